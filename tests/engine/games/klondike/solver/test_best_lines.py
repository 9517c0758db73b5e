"""The goals `moves` and `score`, as a caller sees them."""

from collections import Counter
from itertools import count

import pytest

import solitaire
from solitaire.core.search import Aim, Limits
from solitaire.games.klondike.solver import goals
from tests.support.endgames import needs_speed
from tests.support.real_cards import at_the_table, table_twin
from tests.support.vectors import SCALE, played, rows

pytestmark = needs_speed
# At waste draw 3. The last one's shortest line takes millions of positions to prove.
WINNABLE, UNWINNABLE, HARD_TO_DECIDE, HARD_TO_PROVE = 1, 11, 876, 8


def dealt(seed, **rules):
    return solitaire.deal("klondike", seed, stock="waste", **rules)


def result_of(game, solution):
    end = game.copy()
    end.apply(" ".join(solution.moves))
    assert end.score == solution.score
    assert (end.status == "won") == (solution.verdict == "winnable")
    return len(solution.moves) if solution.goal == "moves" else solution.score


def test_lines_come_close_to_the_best_known_which_never_beat_a_bound():
    shortfall = Counter()
    for row in rows("best-lines.jsonl")[:: max(1, 5 // SCALE)]:
        goal, game = row["goal"], played(row).at(0)
        solution = solitaire.solve(game, goal=goal, max_nodes=10**7)
        sign = 1 if goal == "moves" else -1
        found, known, bound = (
            sign * n for n in (result_of(game, solution), row["result"][goal], solution.bound)
        )
        assert bound <= min(found, known), row["seed"]
        assert solution.proven == (found == bound)
        shortfall[goal] += found - known
    assert shortfall["moves"] <= 5 and shortfall["score"] <= 0


def test_no_rest_of_a_known_line_beats_a_proof():
    for number, row in enumerate(rows("best-lines.jsonl")):
        goal, whole = row["goal"], played(row)
        game = whole.at(max(0, whole.move_count - 30 - number % 35))
        solution = solitaire.solve(game, goal=goal, effort=0.05, prove=True, max_nodes=50_000 * SCALE)
        if goal == "moves":
            assert solution.proven and len(solution.moves) <= whole.move_count - game.move_count, row["seed"]
        else:
            assert solution.bound >= whole.score, row["seed"]
        assert solution.proven == (result_of(game, solution) == solution.bound)


def test_a_whole_deal_is_proven_only_when_the_search_has_finished():
    game = dealt(WINNABLE)
    hasty = solitaire.solve(game, goal="moves", effort=0.05)
    assert (hasty.proven, hasty.stopped_by) == (False, None) and hasty.bound < 104
    proof = solitaire.solve(game, goal="moves", effort=0.05, prove=True, max_nodes=10**7)
    assert (len(proof.moves), proof.bound, proof.proven) == (104, 104, True)
    assert game.move_count == 0


@pytest.mark.parametrize("goal", ["moves", "score"])
def test_with_just_the_nodes_for_a_win_the_line_is_no_worse(goal):
    game = dealt(WINNABLE)
    win = solitaire.solve(game)
    best = solitaire.solve(game, goal=goal, max_nodes=win.nodes)
    assert (best.verdict, best.nodes, best.stopped_by) == ("winnable", win.nodes, "nodes")
    assert len(best.moves) <= len(win.moves) if goal == "moves" else best.score >= win.score


def test_without_a_win_only_vegas_has_a_best_score():
    for goal in ("moves", "score"):
        lost = solitaire.solve(dealt(UNWINNABLE), goal=goal)
        assert (lost.verdict, lost.moves, lost.score, lost.bound, lost.proven) == (
            "unwinnable",
            [],
            None,
            None,
            True,
        )
    vegas = solitaire.solve(dealt(UNWINNABLE, scoring="vegas"), goal="score")
    assert (vegas.verdict, vegas.score, vegas.bound, vegas.proven) == ("unwinnable", -42, -42, True)


def test_an_undecided_deal_has_a_bound_and_under_vegas_a_line():
    solution = solitaire.solve(dealt(HARD_TO_DECIDE), goal="moves", max_nodes=5000)
    assert (solution.verdict, solution.score, solution.stopped_by) == ("unknown", None, "nodes")
    assert solution.bound > 52 and not solution.proven
    game = dealt(HARD_TO_DECIDE, scoring="vegas", passes="unlimited")
    vegas = solitaire.solve(game, goal="score", max_nodes=5000)
    assert vegas.verdict == "unknown" and -52 < result_of(game, vegas) < vegas.bound


@pytest.mark.parametrize("goal", ["moves", "score"])
def test_a_won_game_needs_no_moves(goal):
    game = played(rows("best-lines.jsonl")[0])
    solution = solitaire.solve(game, goal=goal)
    assert (solution.verdict, solution.moves, solution.proven) == ("winnable", [], True)
    assert solution.bound == (0 if goal == "moves" else game.score)


def test_at_draw_1_the_best_score_turns_the_waste_over_while_that_is_cheap():
    game = dealt(WINNABLE, draw=1)
    solution = solitaire.solve(game, goal="score", effort=0.1)
    charges = []
    for move in solution.moves:
        score, pass_number = game.score, game.view()["pass"]
        game.apply(move)
        if game.view()["pass"] > pass_number:
            charges.append(score - game.score)
    assert charges and min(charges) < 100


@pytest.mark.parametrize("reason", ["nodes", "time", "memory"])
def test_a_limit_gives_the_best_so_far(reason):
    calls = count()
    limits = {
        "nodes": Limits(max_nodes=30_001),
        "time": Limits(is_time_up=lambda: next(calls) > 20),
        "memory": Limits(max_bytes=1),
    }[reason]
    game = dealt(HARD_TO_PROVE)
    solution = goals.solve(game.position, limits._replace(aim=Aim("moves", prove=True)))
    assert (solution.stopped_by, solution.proven) == (reason, False)
    assert solution.bound <= 104 <= result_of(game, solution)
    assert reason != "nodes" or solution.nodes == 30_001


def test_progress_narrows_and_ctrl_c_keeps_the_best_line():
    reports = []

    def watch(progress):
        reports.append(progress)
        if progress.best < reports[0].best:
            raise KeyboardInterrupt

    game = dealt(HARD_TO_PROVE)
    with pytest.raises(solitaire.Interrupted) as interruption:
        solitaire.solve(game, goal="moves", prove=True, progress=watch)
    solution = interruption.value.result
    assert (solution.stopped_by, solution.proven) == ("interrupt", False)
    assert (solution.nodes, result_of(game, solution), solution.bound) == reports[-1]
    bests = [report.best for report in reports]
    assert bests == sorted(bests, reverse=True)


@pytest.mark.parametrize("arguments", [{"goal": "fastest"}, {"goal": None}, {"effort": 0}, {"effort": "2"}])
def test_bad_arguments_are_named(arguments):
    with pytest.raises(solitaire.UsageError, match=next(iter(arguments))):
        solitaire.solve(dealt(WINNABLE), **arguments)


def test_par_is_for_the_deal_whatever_was_played():
    game = dealt(2)
    game.apply("d d d")
    par = solitaire.par(game)
    assert (par.verdict, par.score, par.score_proven, par.move_count) == ("winnable", 745, True, 99)
    assert solitaire.par(game, count_moves=False) == solitaire.Par("winnable", 745, True)
    assert solitaire.par(dealt(UNWINNABLE)) == solitaire.Par("unwinnable", None, True)
    superstition = solitaire.deal("superstition", 1)
    assert solitaire.par(superstition) == solitaire.Par(None, solitaire.solve(superstition).score, True)


def test_a_game_at_the_table_has_par_and_goals_once_its_cards_are_known():
    won = played(rows("best-lines.jsonl")[1])
    assert solitaire.par(table_twin(won)) == solitaire.Par("unknown", None, False)
    assert solitaire.par(at_the_table(won), count_moves=False).score == 745
    late = won.at(won.move_count - 4)
    assert not at_the_table(late).has_unknown_cards
    assert solitaire.solve(at_the_table(late), goal="moves") == solitaire.solve(late, goal="moves")
