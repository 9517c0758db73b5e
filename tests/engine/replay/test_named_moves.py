"""Moves in a file that name a card and its place."""

from pathlib import Path

import pytest

import solitaire
from tests.support.vectors import FIXTURES


def report_on(moves, start="seed: 42"):
    Path("g.yaml").write_text(f"game: klondike\n{start}\nrules: {{stock: waste}}\nmoves: {moves}\n", "utf-8")
    return solitaire.verify("g.yaml")[0]


def test_they_come_to_the_canonical_moves():
    named, right = (
        solitaire.load(FIXTURES / f"from-an-app/{name}.json") for name in ("cards-named", "right")
    )
    assert named.game.moves == right.game.moves


@pytest.mark.parametrize("word", ["9s7", "9S-7", "9sTd", "9s-10D", "9♠10♦"])
def test_each_way_to_write_one(word):
    assert report_on(f"{word} d").ok
    replay = solitaire.load("g.yaml")
    replay.game.apply("d")
    solitaire.save(replay, "g.yaml")
    assert "47 d d" in Path("g.yaml").read_text("utf-8")


def test_a_refusal_tells_which_card_lies_there(snapshot):
    lines = ["9c7", "9s10h", "9s1", "9sf", "qh7", "d 9s7 5h1", "d 4d1", "ac1", "9s4", "9s8", "9s"]
    errors = [report_on(line).error for line in lines]
    assert "\n".join(f"{error.kind} {error}" for error in errors) == snapshot


def test_another_card_of_the_run_does_not_do():
    start = (
        "position: 'stock: rest/1: 9S 8H/2: XX 10D/3: XX*2 5C/4: XX*3 KD/5: XX*4 2C/6: XX*5 3C/7: XX*6 4C'"
    )
    assert report_on("9s2", start).legal_part.moves == ["12"]
    assert report_on("8h2", start).error.message.endswith("one rank at a time. 9S can go there")


def test_at_the_table():
    start = "position: QD 2S 4C 9S QH 6S TD"
    assert report_on("9s7=9c", start).legal_part.moves == ["47=9C"]
    assert "9C can't move: it has not been named yet" in report_on("9c7", start).error.message
