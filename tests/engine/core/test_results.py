"""What Python returns is what the commands print, and it behaves as a value."""

import copy
import pickle
import re
import shutil

import pytest

import solitaire
from tests.support.endgames import needs_speed
from tests.support.vectors import FIXTURES, REPLAYS

pytestmark = needs_speed
CALLS = {
    "solve -f g.yaml --max-nodes 50000": lambda game: solitaire.solve(game, max_nodes=50_000),
    "hint -f g.yaml --effort 0.1": lambda game: solitaire.hint(game, effort=0.1),
    "analyze g.yaml": solitaire.analyze,
    "scores g.yaml claim-wrong.yaml": lambda _: solitaire.scores(["g.yaml", "claim-wrong.yaml"]),
    "survey {} --seeds 1..3 --jobs 1": lambda game: solitaire.survey(game.name, range(1, 4)),
}


@pytest.fixture(params=["klondike-cycle-win", "superstition-complete"])
def game(request):
    game = solitaire.load(REPLAYS / f"{request.param}.yaml").game.at(11)
    solitaire.save(game, "g.yaml")
    shutil.copy(FIXTURES / "broken/claim-wrong.yaml", ".")
    return game


def without_times(data):
    return re.sub(r"'seconds': [0-9.e-]+", "", repr(data))


@pytest.mark.parametrize("line", CALLS, ids=lambda line: line.split()[0])
def test_a_result_is_the_commands_json_and_a_value(cli, game, line):
    before = game.moves, game.view(show_hidden=True)
    result = CALLS[line](game)
    data = result.to_dict()
    assert without_times(data) == without_times(cli(f"{line.format(game.name)} --json").json)
    assert all(hasattr(result, key) for key in data)
    assert (game.moves, game.view(show_hidden=True)) == before
    assert pickle.loads(pickle.dumps(result)).to_dict() == data
    assert type(result).__name__ in repr(result) and " at 0x" not in repr(result)
    twin = copy.copy(result)
    for key in data:
        if isinstance(getattr(twin, key), list):
            getattr(twin, key).clear()
    assert result.to_dict() == data


@pytest.mark.parametrize("protocol", range(pickle.HIGHEST_PROTOCOL + 1))
def test_games_and_observations_pickle(game, protocol):
    twin = pickle.loads(pickle.dumps(game, protocol))
    assert twin.observe() == game.observe() == pickle.loads(pickle.dumps(game.observe(), protocol))
    assert (twin.seed, twin.view(show_hidden=True)) == (game.seed, game.view(show_hidden=True))


def test_a_copied_game_shares_no_state(game):
    twin = copy.copy(game)
    twin.apply(twin.legal_moves()[0])
    assert (game.move_count, twin.move_count) == (11, 12) and twin.view() != game.view()


@pytest.mark.parametrize(
    "call",
    [
        lambda game: solitaire.solve(game, timeout=-1),
        lambda game: solitaire.solve(game, timeout=float("nan")),
        lambda game: solitaire.solve(game, max_nodes=0),
        lambda game: solitaire.analyze(game, max_memory="1G"),
        lambda game: solitaire.hint(game, effort=0),
        lambda game: solitaire.scores("g.yaml", top=0),
        lambda game: solitaire.survey(game.name, "1..100"),
        lambda game: solitaire.survey(game.name, [1], jobs=0),
        lambda game: solitaire.survey(game.name, [1], bot=True, timeout=1),
        lambda game: solitaire.survey(game.name, [1], stok="waste"),
    ],
)
def test_a_bad_argument_is_a_usage_error_that_names_no_flag(game, call):
    with pytest.raises(solitaire.UsageError) as raised:
        call(game)
    assert "--" not in raised.value.message
