"""Reviewing a Klondike game: what its moves cost by what the player had seen, and where it was lost."""

import time
from collections.abc import Callable

from solitaire.core.advice import DIGITS
from solitaire.core.cards import label
from solitaire.core.game import Game, in_hindsight
from solitaire.core.review import Grade, LosingMoveKind, Mistake, Story, grade_of
from solitaire.core.search import Budget, Limits, Solution, par
from solitaire.core.text import listed

from ...rules import TURN
from ...solver.stuck import stuck_card
from ..explanations import why_better
from ..figures import figure_of, loss_of, measure_of
from ..guidance import guidance_at
from ..layouts import LayoutSolver
from ..sight import KlondikeSight, has_unseen_stock, position_after
from ..wording import describe_moves, why_no_win
from .analysis import KlondikeAnalysis
from .causes import Stuck, find_culprit
from .hindsight import Hindsight, look_back, true_position
from .history import History
from .ledger import Ledger, keep_ledger, was_hinted
from .risks import find_risks

# Unless the caller sets a limit, the searches with every card known share this much processor time.
_SHARED_SECONDS = 2.0
# A search that fails leaves time for the later positions, which are easier.
_SHARE_FOR_ONE_SEARCH = 0.75
_GRADE_SCALES = {"win_chance": (0.05, 0.10, 0.20), "expected_score": (5, 15, 30)}
_LAYOUTS_FOR_SHARES = 60
_NODES_FOR_STUCK_CARD = 3_000_000
# A review plans a hundred times, so without the compiled search it must be quicker still than a hint.
_INTERPRETED_EFFORT = 0.002


def review(game: Game, budget: Budget, advance: Callable[[], None]) -> KlondikeAnalysis:
    """Raises `UsageError` for a rule that the coach doesn't know."""
    is_compiled = game.kind.is_search_compiled()
    effort = 1 if is_compiled else _INTERPRETED_EFFORT
    history = History(game)
    end = history.end()
    measure, solver = measure_of(end), LayoutSolver(end)

    ledger = keep_ledger(history, effort, advance, is_lost=game.status == "lost")
    costs = [loss_of(ledger.losses.get(number, 0.0), end) for number in range(1, game.move_count + 1)]
    mistakes = [
        _mistake(history.sight_after(made), history.moves[made], cost, grade, solver, effort)
        for made, cost in enumerate(costs)
        if (grade := grade_of(cost, _GRADE_SCALES[measure]))
    ]
    blamed = {mistake.move for mistake in mistakes}

    known = in_hindsight(game)
    hindsight = _look_back(known, budget, advance)
    losing_move, stuck = hindsight.losing_move, _find_stuck(known, hindsight, budget)
    kind: LosingMoveKind = "mistake" if losing_move in blamed else "unlucky"
    culprit, was_losing_move_hinted = None, False
    if losing_move and kind == "unlucky":
        shut_in = stuck.found if stuck and stuck.move_count == losing_move else None
        before = true_position(known, losing_move - 1)
        culprit = find_culprit(before, history.moves[losing_move - 1], shut_in, effort)
        was_losing_move_hinted = was_hinted(history, losing_move, effort)
    best = par(known, count_moves=game.status == "won") if _has_par(game, hindsight) else None
    return KlondikeAnalysis(
        measure=measure,
        chances=[figure_of(worth, end) for worth in ledger.worths],
        cost=round(sum(costs, 0.0), DIGITS),
        costs=costs,
        mistakes=mistakes,
        score=game.score,
        par=best.score if best else None,
        deal=hindsight.deal,
        losing_move=losing_move,
        better=hindsight.line[0] if losing_move else None,
        losing_range=list(hindsight.losing_range) if hindsight.losing_range else None,
        losing_move_kind=kind if losing_move else None,
        risks=find_risks(history, solver, blamed) if game.status == "won" and is_compiled else [],
        par_move_count=best.move_count if best else None,
        _par=best,
        _hindsight=hindsight,
        _was_losing_move_hinted=was_losing_move_hinted,
        _stuck=stuck,
        _culprit=culprit,
        _secrets=frozenset(end.unseen() if game.status == "playing" else ()),
        _seen_proof=why_no_win(end) if game.status == "playing" else None,
        _stories=_stories(history, ledger, is_lost=game.status == "lost"),
        _least_swing=_GRADE_SCALES[measure][1],
        _game=game.copy(),
    )


def _mistake(
    sight: KlondikeSight, played: str, loss: float, grade: Grade, solver: LayoutSolver, effort: float
) -> Mistake:
    before, better = sight.position(), guidance_at(sight, effort).play
    layouts = max(2, round(_LAYOUTS_FOR_SHARES * effort))
    reason = why_better(before, [played], better)
    return Mistake(
        move=len(sight.moves) + 1,
        played=played,
        better=better[0] if better else "",
        better_moves=better,
        loss=loss,
        grade=grade,
        description=describe_moves(before, [played]),
        better_description=describe_moves(before, better),
        why=reason.text,
        kind=reason.kind,
        played_share=solver.shares(before, [played], layouts).winnable,
        better_share=solver.shares(before, better, layouts).winnable,
    )


def _stories(history: History, ledger: Ledger, *, is_lost: bool) -> dict[int, Story]:
    stories = {}
    for number, move, before in history.walk():
        if number in ledger.losses or ledger.worths[number] != ledger.worths[number - 1]:
            still_unseen = position_after(before, [move]).unseen()
            if shown := [label(card) for card in before.unseen() if card not in still_unseen]:
                source = (
                    f"turning {listed(shown, 'and')}" if move == TURN else f"the {shown[0]} that turned up"
                )
            elif is_lost and number == len(history.moves) and has_unseen_stock(before):
                source = "the rest of the stock, which holds no play,"
            else:
                source = "a closer look by the coach, with no new card,"
            stories[number] = Story(describe_moves(before, [move]), source)
    return stories


def _find_stuck(known: Game, hindsight: Hindsight, budget: Budget) -> Stuck | None:
    """Where the win was lost if that can be proven, and else at the end, where proofs come sooner."""
    if hindsight.first_unwinnable is None:
        return None
    limits = budget._replace(nodes=budget.nodes or _NODES_FOR_STUCK_CARD)
    first = known.move_count if hindsight.undecided else hindsight.first_unwinnable
    for move_count in dict.fromkeys([first, known.move_count]):
        if found := stuck_card(true_position(known, move_count), limits.start()):
            return Stuck(move_count, found)
    return None


def _look_back(game: Game, budget: Budget, advance: Callable[[], None]) -> Hindsight:
    if game.has_unknown_cards:
        # No search can speak for cards that nobody named.
        return Hindsight.blind(game.move_count)
    kind, shared_deadline = game.kind, time.thread_time() + _SHARED_SECONDS

    def next_limits() -> Limits:
        if budget.seconds is not None or budget.nodes is not None:
            return budget.start()
        now = time.thread_time()
        deadline = now + _SHARE_FOR_ONE_SEARCH * (shared_deadline - now)
        return budget.start()._replace(is_time_up=lambda: time.thread_time() >= deadline)

    def solve(earlier: Game) -> Solution:
        solution = kind.solve(earlier.position, next_limits(), tidy=True)
        advance()
        return solution

    return look_back(game, solve)


def _has_par(game: Game, hindsight: Hindsight) -> bool:
    """Under Vegas scoring, a deal that can't be won has a best score too."""
    is_played_for_points = game.rules["scoring"] == "vegas"
    return hindsight.deal == "winnable" or (hindsight.deal == "unwinnable" and is_played_for_points)
