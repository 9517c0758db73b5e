"""Reviewing a Klondike game: what its moves cost by what the player had seen, and where it was lost."""

import time
from collections.abc import Callable

from solitaire.core.extras.advice import DIGITS
from solitaire.core.extras.par import par
from solitaire.core.extras.review import Grade, LosingMoveKind, Mistake, Story, grade_of
from solitaire.core.extras.search import Budget, Limits, Solution
from solitaire.core.game import Game, in_hindsight, kind_of, position_of, steps

from ..explanations import why_better
from ..figures import figure_of, loss_of, measure_of
from ..guidance import guidance_at
from ..layouts import LayoutSolver
from ..sight import KlondikeSight
from ..wording import describe_moves
from .analysis import KlondikeAnalysis
from .hindsight import Hindsight, look_back
from .ledger import keep_ledger, was_hinted
from .risks import find_risks

# Unless the caller sets a limit, the searches with every card known share this much processor time.
_SHARED_SECONDS = 2.0
# A search that fails leaves time for the later positions, which are easier.
_SHARE_FOR_ONE_SEARCH = 0.75
_GRADE_SCALES = {"win_chance": (0.05, 0.10, 0.20), "expected_score": (5, 15, 30)}
_LAYOUTS_FOR_SHARES = 60
# A review plans a hundred times, so without the compiled search it must be quicker still than a hint.
_INTERPRETED_EFFORT = 0.002


def review(game: Game, budget: Budget, advance: Callable[[], None]) -> KlondikeAnalysis:
    """Raises `UsageError` for a rule that the coach doesn't know."""
    is_compiled = kind_of(game).is_search_compiled()
    effort = 1 if is_compiled else _INTERPRETED_EFFORT
    sights = [KlondikeSight.of(earlier.observe()) for _, earlier in steps(game)]
    start, moves = sights[0].position(), sights[-1].moves
    measure, solver = measure_of(start), LayoutSolver(start)

    ledger = keep_ledger(sights, effort, advance)
    chances = [figure_of(worth, start) for worth in ledger.worths]
    if game.status == "lost":
        chances[-1] = 0.0 if measure == "win_chance" else game.score
    losses = {number: loss_of(worth, start) for number, worth in ledger.losses.items()}
    mistakes = [
        _mistake(sights[number - 1], moves[number - 1], loss, grade, solver, effort)
        for number, loss in losses.items()
        if (grade := grade_of(loss, _GRADE_SCALES[measure]))
    ]
    blamed = {mistake.move for mistake in mistakes}

    known = in_hindsight(game)
    hindsight = _look_back(known, budget, advance)
    losing_move = hindsight.losing_move
    kind: LosingMoveKind = "mistake" if losing_move in blamed else "unlucky"
    best = par(known, count_moves=game.status == "won") if _has_par(game, hindsight) else None
    return KlondikeAnalysis(
        measure=measure,
        chances=chances,
        cost=round(sum(losses.values(), 0.0), DIGITS),
        costs=[losses.get(number, 0.0) for number in range(1, len(chances))],
        _stories={n: Story("a move", "the card that turned up") for n in range(1, len(chances))},
        _least_swing=_GRADE_SCALES[measure][1],
        mistakes=mistakes,
        score=game.score,
        par=best.score if best else None,
        deal=hindsight.deal,
        losing_move=losing_move,
        better=hindsight.line[0] if losing_move else None,
        losing_range=list(hindsight.losing_range) if hindsight.losing_range else None,
        losing_move_kind=kind if losing_move else None,
        risks=find_risks(sights, solver, blamed) if game.status == "won" and is_compiled else [],
        par_move_count=best.move_count if best else None,
        _par=best,
        _hindsight=hindsight,
        _was_losing_move_hinted=bool(
            losing_move and was_hinted(moves[losing_move - 1], sights[:losing_move], effort)
        ),
        _game=game.copy(),
    )


def _mistake(
    sight: KlondikeSight, played: str, loss: float, grade: Grade, solver: LayoutSolver, effort: float
) -> Mistake:
    before, better = sight.position(), guidance_at(sight, effort).play
    layouts = max(2, round(_LAYOUTS_FOR_SHARES * effort))
    return Mistake(
        move=len(sight.moves) + 1,
        played=played,
        better=better[0],
        better_moves=better,
        loss=loss,
        grade=grade,
        description=describe_moves(before, [played]),
        better_description=describe_moves(before, better),
        why=why_better(before, [played], better),
        played_share=solver.shares(before, [played], layouts).winnable,
        better_share=solver.shares(before, better, layouts).winnable,
    )


def _look_back(game: Game, budget: Budget, advance: Callable[[], None]) -> Hindsight:
    if game.has_unknown_cards:
        # No search can speak for cards that nobody named.
        return Hindsight.blind(game.move_count)
    kind, shared_deadline = kind_of(game), time.thread_time() + _SHARED_SECONDS

    def next_limits() -> Limits:
        if budget.seconds is not None or budget.nodes is not None:
            return budget.start()
        now = time.thread_time()
        deadline = now + _SHARE_FOR_ONE_SEARCH * (shared_deadline - now)
        return budget.start()._replace(is_time_up=lambda: time.thread_time() >= deadline)

    def solve(earlier: Game) -> Solution:
        solution = kind.solve(position_of(earlier), next_limits(), tidy=True)
        advance()
        return solution

    return look_back(game, solve)


def _has_par(game: Game, hindsight: Hindsight) -> bool:
    """Under Vegas scoring, a deal that can't be won has a best score too."""
    is_played_for_points = game.rules["scoring"] == "vegas"
    return hindsight.deal == "winnable" or (hindsight.deal == "unwinnable" and is_played_for_points)
