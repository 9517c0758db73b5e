from pathlib import Path

import pytest

import solitaire


@pytest.mark.parametrize("start", ["", "# mine\n", "x-seconds: 5\n"])
@pytest.mark.parametrize("name", ["game.yaml", "game.json"])
def test_the_time_spent_is_saved_once(start, name):
    Path("game.yaml").write_text(f"{start}game: klondike\nseed: 1\n")
    replay = solitaire.load("game.yaml")
    replay.seconds = 75
    solitaire.save(replay, name)
    assert Path(name).read_text().count("x-seconds") == 1
    assert solitaire.load(name).seconds == solitaire.verify(name)[0].seconds == 75


@pytest.mark.parametrize("value", ["soon", "-3", "[1, 2]", "1.5"])
def test_any_other_value_is_no_time_and_no_error(value):
    Path("game.yaml").write_text(f"game: klondike\nseed: 1\nx-seconds: {value}\n")
    assert solitaire.load("game.yaml").seconds == 0


def test_time_alone_is_nothing_to_keep(cli):
    solitaire.save(solitaire.Replay(solitaire.deal("klondike", 1), seconds=9), "game.yaml")
    cli("new klondike --seed 2 -f game.yaml")
    assert solitaire.load("game.yaml").game.seed == "2"
