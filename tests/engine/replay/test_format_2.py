"""Games from a position, and moves that name cards."""

from pathlib import Path

import pytest

import solitaire
from solitaire.exchange import write_position
from solitaire.replay.replacing import reason_to_keep
from tests.support.vectors import FIXTURES, result_of

FILES = sorted((FIXTURES / "format-2").iterdir())
TYPED = (FIXTURES / "format-2/klondike-typed-position.yaml").read_text()


def test_format_2_files_keep_their_start_and_score(snapshot):
    games = {path.name: solitaire.load(path).game for path in FILES}
    facts = (f"{name}: {result_of(game)} {game.rules}\n{game.start_position}" for name, game in games.items())
    assert "\n".join(facts) == snapshot


@pytest.mark.parametrize("name", ["g.yaml", "g.json"])
@pytest.mark.parametrize("path", FILES, ids=lambda path: path.stem)
def test_a_round_trip(path, name):
    game = solitaire.load(path).game
    solitaire.save(game, name)
    again = solitaire.load(name).game
    assert (again.start_position, again.rules, again.moves) == (game.start_position, game.rules, game.moves)
    assert name == "g.json" or max(map(len, Path(name).read_text().splitlines())) < 80
    solitaire.save(game.at(0), name)
    assert reason_to_keep(name) == "the file holds a game"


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
