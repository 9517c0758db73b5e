"""Every function that the manual teaches answers a wrong type of argument with a `UsageError`."""

import datetime
import importlib
import inspect
import json
import pickle
from pathlib import Path

import pytest

import solitaire
from solitaire import UsageError, text
from solitaire.library import SavedGame

TAUGHT_MODULES = ["solitaire", "solitaire.exchange", "solitaire.library", "solitaire.pictures"]
FUNCTIONS = [
    thing
    for module in map(importlib.import_module, TAUGHT_MODULES)
    for thing in (getattr(module, name) for name in module.__all__)
    if inspect.isfunction(thing)
]


@pytest.fixture
def game():
    return solitaire.deal("klondike", 42)


@pytest.mark.parametrize("function", FUNCTIONS, ids=lambda function: function.__qualname__)
def test_every_argument_is_checked(function):
    for name, parameter in inspect.signature(function).parameters.items():
        takes_anything = parameter.annotation is bool or parameter.kind is parameter.VAR_KEYWORD
        if not takes_anything and name not in ("goal", "executor"):
            with pytest.raises(UsageError, match=f"^{name} is "):
                function(**{name: object()})
    assert pickle.loads(pickle.dumps(function)) is function


@pytest.mark.parametrize(
    ("call", "advice"),
    [
        (lambda game: solitaire.solve(game.observe()), r"not an Observation: .* observation.sample\(seed\)"),
        (lambda game: solitaire.hint(solitaire.Replay(game)), "pass replay.game"),
        (lambda game: solitaire.analyze("game.yaml"), r"solitaire.load\(path\).game"),
        (lambda game: solitaire.verify(game), r"solitaire.save\(game, path\)"),
        (lambda game: solitaire.Game("klondike"), r"solitaire.deal\(name\)"),
        (lambda game: solitaire.survey(game, [1]), "pass game.name"),
        (lambda game: solitaire.survey("klondike", [1], executor=2), "executor is a"),
        (lambda game: solitaire.survey("klondike", deals=range(3)), "deals is a list"),
        (lambda game: solitaire.solve(game, goal=[]), "goal is win"),
        (lambda game: solitaire.save("game.yaml", game), "replay is a Replay or a Game"),
        (lambda game: solitaire.deal("klondike", ["a"]), "seed is text, a whole number or None"),
        (lambda game: solitaire.deal("klondike", deck=[1, 2]), "each item text"),
        (lambda game: solitaire.deal("klondike", position=Path("phone.txt")), "position is text"),
        (lambda game: game.apply(solitaire.Hint(["d"], "")), "pass its moves"),
        (lambda game: game.apply([47]), "each item text"),
        (lambda game: game.apply({47}), "each item text"),
        (lambda game: game.apply(b"d"), "moves is text or a list"),
        (lambda game: game.apply(None), "moves is text or a list"),
        (lambda game: game.undo("1"), "count is a whole number"),
        (lambda game: game.at(0.5), "move_count is a whole number"),
        (lambda game: game.observe().sample([]), "seed is text"),
        (lambda game: solitaire.Observation.from_dict(None), "data is a dict or text"),
        (lambda game: SavedGame.create(game), r"pass solitaire.Replay\(game\)"),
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
    solitaire.save(game, b"game.yaml")
    assert solitaire.load(b"game.yaml", document=1.0).game.seed == "42"
    assert [report.file for report in solitaire.verify(b"game.yaml", min_score=-0.5)] == ["game.yaml"]
    assert solitaire.solve(game, max_nodes=1e1, progress=False).stopped_by == "nodes"
    assert solitaire.Observation.from_dict(json.dumps(game.observe().to_dict()).encode()) == game.observe()
    assert solitaire.arena("superstition", "builtin", deals=1, jobs=None).bots[0].played == 1


def test_the_helpers_for_front_ends_take_whatever_works():
    assert text.counted(1.5, "point", None) == "1.5 points"
    assert text.table(["cards"], [[["AS"]]], width=40.0).endswith("['AS']")


@pytest.mark.parametrize("kind", [list, tuple, iter])
def test_a_list_of_moves_is_made_all_or_none(game, kind):
    with pytest.raises(solitaire.IllegalMoveError):
        game.apply(kind(["d", "33"]))
    assert (game.apply(kind([])), game.apply(kind(["47", "dd"]))) == ([], ["47", "d", "d"])
    assert game.move_count == 3
