"""The library checks no types, but it names the mix-ups that are easy to make."""

import datetime
import json
from pathlib import Path

import pytest

import solitaire
from solitaire import UsageError
from solitaire.library import SavedGame

TAKE_A_GAME = [
    solitaire.solve,
    solitaire.par,
    solitaire.analyze,
    solitaire.Replay,
    solitaire.pictures.svg,
    solitaire.exchange.write_deal,
    solitaire.exchange.write_position,
]


@pytest.fixture
def game():
    return solitaire.deal("klondike", 42)


@pytest.mark.parametrize("function", TAKE_A_GAME)
def test_what_is_given_in_place_of_a_game(game, function):
    replay = solitaire.Replay(game)
    for given, advice in [
        (game.observe(), r"observation.sample\(seed\)"),
        (replay, "pass replay.game"),
        (SavedGame(replay), "pass saved.game"),
        ("game.yaml", r"solitaire.load\(path\).game"),
    ]:
        with pytest.raises(UsageError, match=advice):
            function(given)


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda game: solitaire.hint(solitaire.Replay(game)), "pass replay.game"),
        (lambda game: solitaire.Game("klondike"), r"solitaire.deal\(name\)"),
        (lambda game: solitaire.solve(game, goal=[]), "goal is win"),
        (lambda game: game.apply(solitaire.Hint(["d"], "")), "a hint's moves"),
        (lambda game: game.apply([47]), "text or a list of texts"),
        (lambda game: solitaire.Observation.from_dict(None), "no observation"),
    ],
)
def test_the_error_says_what_to_pass(game, call, advice):
    with pytest.raises(UsageError, match=advice):
        call(game)


def test_whatever_reads_as_text_is_a_seed():
    seeds = [datetime.date(2026, 12, 25), 1.5, Path("a"), (1, 2), b"x"]
    texts = ["2026-12-25", "1.5", "a", "(1, 2)", "b'x'"]
    assert [solitaire.deal("klondike", seed).seed for seed in seeds] == texts


def test_a_value_with_a_clear_meaning_is_taken(game):
    assert solitaire.solve(game, max_nodes=1e1).stopped_by == "nodes"
    assert solitaire.Observation.from_dict(json.dumps(game.observe().to_dict()).encode()) == game.observe()
    assert solitaire.arena("superstition", "builtin", deals=1, jobs=None).bots[0].played == 1


@pytest.mark.parametrize("kind", [list, tuple, iter])
def test_a_list_of_moves_is_made_all_or_none(game, kind):
    with pytest.raises(solitaire.IllegalMoveError):
        game.apply(kind(["d", "33"]))
    assert (game.apply(kind([])), game.apply(kind(["47", "dd"]))) == ([], ["47", "d", "d"])
    assert game.move_count == 3
