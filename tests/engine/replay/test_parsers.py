"""Whether a file verifies does not depend on libyaml."""

import random

import pytest
import yaml

import solitaire
from solitaire.replay.syntax import parsing
from solitaire.replay.syntax.documents import split
from solitaire.replay.syntax.nodes import Scalar
from tests.engine.replay.test_fuzz import SPLINTERS
from tests.engine.replay.test_reading import report_on
from tests.support.vectors import SCALE

SAMPLES = [
    'game: klondike\nseed: 42\nmoves: d d\n  d\nplayer: "a b\n  c"\n',
    "%YAML 1.1\n---\nmoves: | # c\n  d\n\n  d\nrules: {a: b, c: [d, 'e f']}\nx-a:\n- a\n- b: !!str c\n",
    "{a: b,\n c: d e\n  f}\n",
    "a: &x >-\n  b\n   c\n# d\n? e\n: f\n",
]


@pytest.mark.parametrize(
    "moves",
    [
        "moves: d\td",
        "moves:\td d\t# c",
        "moves:\n  d\n  \td\n\t\n\t# c",
        "moves: [d,\n\td]\nx-a: [why?]",
        "moves:\n-\td\n-\td",
        "moves: |\t# c\n  d\td",
        "moves: |# c\n  d\n  \td",
    ],
)
def test_tabs_and_surrogate_pairs(moves, either_parser):
    report = report_on(f'game: klondike\nseed: "\\ud83d\\udca1"\nplayer: "\\ud83d\\ude00\t!"\n{moves}\n')
    assert (report.error, report.seed, report.player, report.move_count) == (None, "💡", "😀\t!", 2)


def values(node):
    return node.text if isinstance(node, Scalar) else (node.is_mapping, [values(item) for item in node.items])


def reading(text):
    try:
        return [values(parsing.parse(document, keep_everything=True)) for document in split([text], None)]
    except solitaire.SolitaireError as error:
        return str(error)


@pytest.mark.skipif(not yaml.__with_libyaml__, reason="there is only one parser")
def test_both_parsers_read_damaged_text_alike(monkeypatch):
    chooser, accepted = random.Random(1), 0
    splinters = [splinter.decode(errors="ignore") for splinter in SPLINTERS] + ["\t", "\n\t", "\\\t"]
    for _ in range(1500 * SCALE):
        text = chooser.choice(SAMPLES)
        for _ in range(chooser.choice((1, 2, 3))):
            at = chooser.randrange(len(text))
            text = text[:at] + chooser.choice(splinters) + text[at + chooser.choice((0, 0, 1, 3)) :]
        monkeypatch.setattr(parsing, "_Parser", yaml.CBaseLoader)
        with_libyaml = reading(text)
        monkeypatch.setattr(parsing, "_Parser", yaml.BaseLoader)
        without = reading(text)
        assert with_libyaml == without or type(with_libyaml) is type(without) is str, text
        accepted += isinstance(without, list)
    assert accepted > 300
