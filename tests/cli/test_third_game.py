"""A game is one module and one line in the table of games."""

from pathlib import Path

import pytest

from solitaire.games import GAMES


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setitem(GAMES, "countdown", "tests.support.countdown")


def test_it_is_dealt_played_verified_and_ranked(cli, snapshot):
    cli("new countdown --seed 1 --heap 4 -f g.yaml")
    cli("move 2 1 -f g.yaml")
    cli("move 2 -f g.yaml", code=1)
    cli("undo -f g.yaml")
    cli("move 2 -f g.yaml")
    cli("verify g.yaml --require won")
    cli("scores g.yaml")
    assert cli.transcript + Path("g.yaml").read_text() == snapshot


@pytest.mark.parametrize(
    ("line", "extra"),
    [("solve", "solver"), ("survey countdown", "solver"), ("hint", "coach"), ("analyze", "review")],
)
def test_what_it_lacks_is_named(cli, line, extra):
    cli("new countdown")
    assert cli(line, code=2).err == f"error: Countdown has no {extra}\n"


def test_its_rule_becomes_a_flag_that_other_games_refuse(cli):
    assert "--heap N" in cli("new --help").out
    assert "heap is 1 to 20, not '21'" in cli("new countdown --heap 21", code=2).err
    assert "unknown rule 'heap'" in cli("new klondike --heap 3", code=2).err
