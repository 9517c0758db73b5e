"""Users' text stays text."""

import csv
import io
import os
from pathlib import Path
from xml.etree import ElementTree

import pytest

import solitaire

TEXTS = ["\x1b[2Jx", "a\n::error::b", "::error::b", "##[error]b", "<b>&]]>|[a](b)`", "=1+1", "a\u202eb\x00"]


@pytest.fixture(params=TEXTS, ids=ascii)
def text(request):
    """A good and a bad replay, with the text in every place that takes it."""
    text = request.param
    name = text.replace("\x00", "")
    game = solitaire.deal("klondike", text if text.isprintable() else "1")
    game.apply("d")
    solitaire.save(solitaire.Replay(game, player=text), f"{name}.yaml")
    Path(f"{name}-bad.yaml").write_text(Path(f"{name}.yaml").read_text().replace("player: ", "") + ": 1\n")
    Path("key.yaml").write_text(
        Path(f"{name}.yaml").read_text().replace("game:", "x-game:").replace("player:", "game:")
    )
    return text


def test_no_output_steers_a_terminal_or_a_ci_log(cli, text):
    name = text.replace("\x00", "")
    outcomes = [
        cli("verify . --junit report.xml", code=1),
        cli("scores ."),
        cli("show -f", f"{name}.yaml"),
        cli("show -f", f"{name}-bad.yaml", code=1),
        cli("move -f", f"{name}.yaml", name, code=1),
    ]
    for line in (line for outcome in outcomes for line in (outcome.out + outcome.err).split("\n")):
        assert line.isprintable() and "::" not in line and "##[" not in line
    assert len(ElementTree.parse("report.xml").findall(".//testcase")) == 3


def test_each_failure_is_one_annotation(cli, text):
    lines = cli("verify . --github --quiet", code=1).out.splitlines()
    assert [line.count("::") for line in lines if "::" in line] == [2, 2]


def test_tables_keep_their_shape(cli, text):
    *_, row = cli("scores . --format markdown").out.splitlines()
    assert row.replace("\\|", "").count("|") == 8 and "<" not in row and "[a]" not in row
    header, row = csv.reader(io.StringIO(cli("scores . --format csv").out))
    assert len(row) == len(header) and not any(cell.startswith("=") for cell in row)


def test_a_seed_cant_choose_where_a_file_goes(cli):
    Path("seeds.txt").write_text("../../up\n/root\nUP\nup\n")
    cli("new klondike --seed ../../up")
    cli("survey superstition --seeds-from seeds.txt --save saved --jobs 1")
    assert sorted(os.listdir()) == ["library", "saved", "seeds.txt"]
    assert (len(os.listdir("library/games")), len({name.lower() for name in os.listdir("saved")})) == (1, 4)
