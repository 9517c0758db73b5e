"""Games from a position, and moves that name cards."""

import json
from pathlib import Path

import pytest

import solitaire
from solitaire.exchange import write_position
from tests.support.vectors import FIXTURES, result_of

FILES = sorted((FIXTURES / "format-2").iterdir())
TYPED = (FIXTURES / "format-2/klondike-typed-position.yaml").read_text()


def test_format_2_files_keep_their_start_and_score(snapshot):
    games = {path.name: solitaire.load(path).game for path in FILES}
    facts = (f"{name}: {result_of(game)} {game.rules}\n{game.start_position}" for name, game in games.items())
    assert "\n".join(facts) == snapshot


@pytest.mark.parametrize("name", ["g.yaml", "g.json"])
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_round_trip(path, name, cli):
    game = solitaire.load(path).game
    solitaire.save(game, name)
    again = solitaire.load(name).game
    assert (again.start_position, again.rules, again.moves) == (game.start_position, game.rules, game.moves)
    assert name == "g.json" or max(map(len, Path(name).read_text().splitlines())) < 80
    solitaire.save(game.at(0), name)
    assert "the file holds a game" in cli("new klondike -f", name, code=2).err


def test_playing_on_keeps_the_position_as_it_was_typed():
    Path("g.yaml").write_text(TYPED)
    replay = solitaire.load("g.yaml")
    replay.game.apply("d=10♣")
    solitaire.save(replay, "g.yaml")
    expected = TYPED.replace("=4d", "=4D").replace("d=ad wf", "d=AD wf d=TC").replace("moves: 4", "moves: 5")
    assert Path("g.yaml").read_text() == expected


def test_a_position_that_is_a_fresh_deck_is_written_as_format_1():
    seeded = solitaire.deal("klondike", 42)
    solitaire.save(solitaire.deal("klondike", position=write_position(seeded, show_hidden=True)), "a.yaml")
    solitaire.save(solitaire.deal("klondike", deck=seeded.deck), "b.yaml")
    assert Path("a.yaml").read_text() == Path("b.yaml").read_text()
    assert Path("a.yaml").read_text().startswith("format: 1\n")


def game_from(position):
    Path("g.json").write_text(json.dumps({"game": "klondike", "position": position}))
    return solitaire.load("g.json").game


THREE_IN_BRACKETS = (
    "stock: rest/1: 5C/2: XX 9H/3: (2D 9S) AC/4: (5D QH 5S) 8C/5: XX*4 7D/6: XX*5 6S/7: XX*6 KH"
)
DEALS = [
    THREE_IN_BRACKETS,
    THREE_IN_BRACKETS.replace("(5D QH 5S)", "< 5D QH5S >"),
    f"> `{THREE_IN_BRACKETS}`",
    "pysol:24",
    (FIXTURES / "deals/position-endgame.json").read_text(),
    (FIXTURES / "deals/board-with-comment.txt").read_text(),
]


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("text", DEALS, ids=range(len(DEALS)))
def test_a_position_may_be_anything_that_is_taken_as_a_deal(text):
    dealt = solitaire.deal("klondike", source=text)
    for game in (game_from(text), solitaire.deal("klondike", position=text)):
        assert (game.deck, game.start_position, game.rules) == (dealt.deck, dealt.start_position, dealt.rules)


def test_a_saved_position_keeps_a_meaning_that_a_deal_would_not_have():
    text = THREE_IN_BRACKETS.replace("(5D QH 5S)", "XX*3").replace("rest", "(5D QH 5S) XX*21")
    assert "stock: (5D) QH (5S)" in game_from(text).start_position
    assert "stock: (5D) (QH) (5S)" in solitaire.deal("klondike", source=text).start_position


@pytest.mark.parametrize(
    ("right", "wrong", "line"),
    [("8C", "8C 5C", 8), ("8C", "8X", 8), ("5S)", "5S", 8), ("rest", "5C XX*23", 4), ("7: ", "2: ", 11)],
)
def test_a_fault_in_a_position_is_shown_at_its_line(right, wrong, line):
    lines = THREE_IN_BRACKETS.replace(right, wrong).replace("/", "\n  ")
    Path("g.yaml").write_text(f"format: 2\ngame: klondike\nposition: |\n  {lines}\n")
    (report,) = solitaire.verify("g.yaml")
    assert (report.error.kind, report.error.line) == ("unreadable", line)
