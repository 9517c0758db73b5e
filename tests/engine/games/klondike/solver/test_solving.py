import statistics
import subprocess
import sys
from collections import Counter, namedtuple
from itertools import count

import pytest

import solitaire
from solitaire.core.search import Aim, Limits
from solitaire.games.klondike.rules import Rules
from solitaire.games.klondike.solver import goals, verdict
from tests.support.endgames import needs_speed
from tests.support.vectors import played, rows

# The hardest of the first thousand waste deals.
HARD_SEED = 876


def solve(game, limits, **options):
    return verdict.solve(game.position, limits, **options)


def hard_game():
    return solitaire.deal("klondike", HARD_SEED, stock="waste")


def test_the_node_limit_is_exact():
    assert solve(hard_game(), Limits(max_nodes=12_345)) == solitaire.Solution(
        "unknown", [], None, 12_345, "nodes"
    )


def test_the_callers_clock_stops_the_search():
    calls = count()
    solution = solve(hard_game(), Limits(is_time_up=lambda: next(calls) > 3))
    assert (solution.verdict, solution.stopped_by) == ("unknown", "time")


def test_the_memory_cap_stops_the_search():
    solution = solve(hard_game(), Limits(max_bytes=1))
    assert (solution.verdict, solution.stopped_by) == ("unknown", "memory")


@needs_speed
def test_positions_on_other_solvers_winning_lines_are_found_winnable():
    verdicts = Counter()
    for number, row in enumerate(rows("peer-wins.jsonl")):
        game = played(row)
        game = game.at(game.move_count * (number % 10) // 10)
        moves = game.moves
        verdicts[solve(game, Limits(50_000), tidy=False).verdict] += 1
        assert not verdicts["unwinnable"], row["seed"]
        assert game.moves == moves
    assert verdicts["winnable"] >= 0.97 * verdicts.total()


def test_a_rule_that_the_search_does_not_know_is_refused():
    class LaterRules(namedtuple("Later", [*Rules._fields, "open_piles"], defaults=[False]), Rules):
        pass

    position = solitaire.deal("klondike", 1).position
    usual = position.rules
    position.rules = LaterRules(*usual)
    assert verdict.solve(position, Limits(), tidy=False).verdict == "winnable"
    for rules, name in [
        (LaterRules(*usual, open_piles=True), "open_piles"),
        (usual._replace(draw=4), "draw 4"),
    ]:
        position.rules = rules
        for goal in ("win", "moves", "score"):
            with pytest.raises(solitaire.UsageError, match=name):
                goals.solve(position, Limits(aim=Aim(goal)))
    position.rules = usual._replace(scoring=usual.scoring._replace(turn_up=7))
    assert goals.solve(position, Limits(), tidy=False).verdict == "winnable"
    with pytest.raises(solitaire.UsageError, match="scoring"):
        goals.solve(position, Limits(aim=Aim("score")))


@needs_speed
@pytest.mark.parametrize("stock", ["waste", "cycle"])
def test_lines_are_short_and_never_return_to_a_position(stock):
    lengths = []
    for seed in range(1, 16):
        game = solitaire.deal("klondike", seed, stock=stock)
        seen = set()
        for move in solve(game, Limits(50_000)).moves:
            game.apply(move)
            position = repr(game.view(show_hidden=True) | {"pass": 0})
            assert position not in seen, seed
            seen.add(position)
        if seen:
            assert game.status == "won"
            lengths.append(game.move_count)
    assert statistics.median(lengths) <= 140


def test_a_program_that_imports_little_but_the_search_exits_cleanly():
    """A compiled module that gives up references to None makes Python 3.11 abort as it exits."""
    subprocess.run([sys.executable, "-c", "import solitaire.games.klondike.solver.kernel"], check=True)
