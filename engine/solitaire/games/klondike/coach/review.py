"""Reviewing a Klondike game: where it was lost, and which moves were mistakes by what the player had seen."""

import time
from collections.abc import Callable

from solitaire.core.extras.par import par
from solitaire.core.extras.search import Budget, Limits, Solution
from solitaire.core.game import Game, in_hindsight, kind_of, position_of

from .analysis import KlondikeAnalysis, LosingMoveKind
from .hindsight import Hindsight, look_back
from .layouts import LayoutSolver
from .mistakes import Decision, Mistake, Risk
from .sight import KlondikeSight
from .suspects import Suspect, find_suspects

# Unless the caller sets a limit, the searches with every card known share this much processor time.
_SHARED_SECONDS = 2.0
# A search that fails leaves time for the later positions, which are easier.
_SHARE_FOR_ONE_SEARCH = 0.75
_SECONDS_FOR_INTERPRETED_SEARCH = 3.0
# Suspects are judged, the worst first, until this much of `LayoutSolver.work` is spent on them.
_WORK_FOR_SUSPECTS = 6_000_000
# Asking for the hints that a judgement needs is about as much work as this.
_WORK_OF_HINTS = 400_000
_MOST_RISKS = 3
_LEAST_RISK = 0.10


def review(game: Game, budget: Budget, advance: Callable[[], None]) -> KlondikeAnalysis:
    """Raises `UsageError` for a rule that the coach doesn't know."""
    solver = LayoutSolver(KlondikeSight.of(game.observe()).start())
    known = in_hindsight(game)
    hindsight = _look_back(known, budget, advance)
    # Interpreted, a look at every move would take minutes.
    looks_at_every_move = kind_of(game).is_search_compiled()
    suspects = find_suspects(game, solver, advance) if looks_at_every_move else []
    suspects = [suspect for suspect in suspects if suspect.move != hindsight.losing_move]
    mistakes, cleared = _judge_suspects(game, suspects, solver, advance)
    risks = _risks_taken(cleared) if game.status == "won" else []

    kind: LosingMoveKind | None = None
    bad_luck = None
    if hindsight.losing_move:
        decision = Decision(game, hindsight.losing_move, solver)
        if mistake := decision.as_mistake(hindsight.line):
            kind = "mistake"
            mistakes.append(mistake)
        else:
            kind, bad_luck = "unlucky", decision.as_bad_luck()
        advance()

    best = par(known, count_moves=game.status == "won") if _has_par(game, hindsight) else None
    return KlondikeAnalysis(
        deal=hindsight.deal,
        losing_move=hindsight.losing_move,
        better=hindsight.line[0] if hindsight.losing_move else None,
        losing_range=list(hindsight.losing_range) if hindsight.losing_range else None,
        losing_move_kind=kind,
        mistakes=sorted(mistakes, key=lambda mistake: mistake.move),
        risks=risks,
        score=game.score,
        par=best.score if best else None,
        par_move_count=best.move_count if best else None,
        _par=best,
        _bad_luck=bad_luck,
        _hindsight=hindsight,
        _looked_at_every_move=looks_at_every_move,
        _game=game.copy(),
    )


def _look_back(game: Game, budget: Budget, advance: Callable[[], None]) -> Hindsight:
    if game.has_unknown_cards:
        # No search can speak for cards that nobody named.
        return Hindsight.blind(game.move_count)
    kind, shared_deadline = kind_of(game), time.thread_time() + _SHARED_SECONDS

    def next_limits() -> Limits:
        if budget.seconds is not None or budget.nodes is not None:
            return budget.start()
        if not kind.is_search_compiled():
            return budget._replace(seconds=_SECONDS_FOR_INTERPRETED_SEARCH).start()
        now = time.thread_time()
        deadline = now + _SHARE_FOR_ONE_SEARCH * (shared_deadline - now)
        return budget.start()._replace(is_time_up=lambda: time.thread_time() >= deadline)

    def solve(earlier: Game) -> Solution:
        solution = kind.solve(position_of(earlier), next_limits(), tidy=True)
        advance()
        return solution

    return look_back(game, solve)


def _judge_suspects(
    game: Game, suspects: list[Suspect], solver: LayoutSolver, advance: Callable[[], None]
) -> tuple[list[Mistake], list[Decision]]:
    """The mistakes, and the suspects that proved to be none."""
    mistakes, cleared = [], []
    work_limit = solver.work + _WORK_FOR_SUSPECTS
    for judged, suspect in enumerate(suspects):
        if solver.work + judged * _WORK_OF_HINTS >= work_limit:
            break
        decision = Decision(game, suspect.move, solver)
        if mistake := decision.as_mistake():
            mistakes.append(mistake)
        else:
            cleared.append(decision)
        advance()
    return mistakes, cleared


def _risks_taken(cleared: list[Decision]) -> list[Risk]:
    risks = [decision.as_risk() for decision in cleared[:_MOST_RISKS]]
    large = [risk for risk in risks if risk.share_before - risk.played_share >= _LEAST_RISK]
    return sorted(large, key=lambda risk: risk.move)


def _has_par(game: Game, hindsight: Hindsight) -> bool:
    """Under Vegas scoring, a deal that can't be won has a best score too."""
    is_played_for_points = game.rules["scoring"] == "vegas"
    return hindsight.deal == "winnable" or (hindsight.deal == "unwinnable" and is_played_for_points)
