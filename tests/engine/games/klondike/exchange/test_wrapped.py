"""Deals and lines as other programs print them, and as people pass them on."""

import random

import pytest

import solitaire
from solitaire.core.cards import names
from solitaire.games.klondike.exchange.deals import WRITERS, read_deal
from solitaire.games.klondike.exchange.lines import apply_line
from tests.support.vectors import FIXTURES, SCALE, rows

SEEDS = {
    "board-with-comment": "c1",
    "board-with-arrows": "t1",
    "board-numbered": "n1",
    "digits-with-label": "n2",
    "board-suit-first": "k1",
    "solver-output-0": "n1",
    "solver-output-1": "n1",
}
TEXTS = {name: (FIXTURES / "deals" / f"{name}.txt").read_text() for name in SEEDS}
DECK = solitaire.deal("klondike", "n1").deck
WRAPPINGS = {
    "as it is": lambda text: text,
    "fence": lambda text: f"Can anyone win this?\n```text\n{text}\n```\nThanks: ann",
    "quotation": lambda text: "".join(f"> {line}\r\n" for line in text.splitlines()),
    "comments": lambda text: f"\ufeff## From the train\n# Talon: AS\n{text.rstrip()}  # hard\n#end",
    "labels": lambda text: f"Deal: {text.removeprefix('Deal:')}\n\nMoves: @AF",
    "colours": lambda text: f"// exported\n\x1b[32m{text}\x1b[0m",
    "hard spaces": lambda text: text.replace(": ", ":\xa0"),
}


def deck_in(text):
    return names(read_deal(text).deck)


@pytest.mark.parametrize("wrapping", WRAPPINGS)
def test_every_form_is_read_in_every_wrapping(wrapping):
    wrapped = WRAPPINGS[wrapping]
    for name, seed in SEEDS.items():
        assert deck_in(wrapped(TEXTS[name])) == solitaire.deal("klondike", seed).deck, name
    for form, write in WRITERS.items():
        assert deck_in(wrapped(write(DECK))) == DECK, form
    assert read_deal(wrapped("pysol: #24")).source == "pysol:24"


def test_ksolves_boards():
    rows = [line.partition(":")[2] for line in TEXTS["board-numbered"].splitlines()]
    labels = ["WASTE    ", *(f"TABLEAU {pile}" for pile in range(1, 8)), "STOCK    ", "CLUBS    "]
    named = "".join(f"{label}:{row}\n" for label, row in zip(labels, rows, strict=False))
    assert deck_in(named + "Minimum Moves: 80") == DECK
    assert deck_in("\n".join([f"nolaT:{rows[8]}", *rows[1:8]]).replace("-", " ")) == DECK


def test_solvitaires_numbered_ranks():
    text = WRITERS["solvitaire"](DECK)
    assert deck_in(text.replace('"A', '"1').replace('"K', '"13')) == DECK


@pytest.mark.parametrize("name", ["solver-output-0", "solver-output-1"])
def test_klondike_solvers_whole_output_is_also_its_line(name):
    game = solitaire.deal("klondike", "n1", stock="waste")
    apply_line(game, TEXTS[name], "klondike-solver")
    assert game.status == "won"


def test_minimal_klondikes_whole_output_is_a_deal_and_a_line():
    row = rows("deals.jsonl")[0]
    line = next(line for line in row["lines"] if line["notation"] == "minimal-klondike")
    output = (
        f"Deal: {row['digits']}\n\n  A        B  C  D  E\n\n  F  G  H  I  J  K  L\n+5C 7H 2D\n\n"
        f"Moves: {line['moves']}\n\n(Deal Result: Minimal Foundation: 52 Moves: 99)\nDone 00:00:01.2\n"
    )
    game = solitaire.deal("klondike", deck=deck_in(output), stock="waste", draw=row["draw"])
    apply_line(game, output, "minimal-klondike")
    assert game.status == "won"


def test_a_damaged_deal_is_refused_or_is_no_other_deck():
    chooser, refused = random.Random(1), 0
    samples = [(TEXTS[name], solitaire.deal("klondike", seed).deck) for name, seed in SEEDS.items()]
    samples += [(write(DECK), DECK) for write in WRITERS.values()]
    for _ in range(1500 * SCALE):
        text, deck = chooser.choice(samples)
        at = chooser.randrange(len(text))
        splinter = chooser.choice(["", "\n```\n", "==>", *'#:<>-"[]{},\n 1Ad\ud800'])
        try:
            imported = read_deal(text[:at] + splinter + text[at + chooser.choice((0, 1, 3)) :])
            # A card that has become a placeholder leaves a position.
            assert imported.position or names(imported.deck) == deck
        except solitaire.SolitaireError:
            refused += 1
    assert 500 * SCALE < refused < 1400 * SCALE
