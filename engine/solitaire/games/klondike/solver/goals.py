"""Klondike's answer to `solve`, for each goal."""

from dataclasses import replace
from typing import TYPE_CHECKING

from solitaire.core.cards import names
from solitaire.core.extras.search import Limits, Solution, Verdict

from ..rules import Klondike
from ..real_cards.table import TabletopKlondike
from . import chances, verdict
from .pruning import ALL_LINE_PRUNING, LinePruning

if TYPE_CHECKING:
    from .best.finder import LineFinder
    from .stuck.finding import StuckCard

# Sweeps narrower than this may not beat the tidied line of the goal `win`.
_SURELY_BETTER_WIDTH = 100


def solve(position: Klondike, limits: Limits, *, tidy: bool = True) -> Solution:
    if isinstance(position, TabletopKlondike):
        if position.has_unknown_cards():
            return _with_unknown_cards(position, limits, tidy=tidy)
        position = position.with_stand_ins()
    solution = _with_known_cards(position, limits, tidy=tidy)
    if limits.aim.explains and solution.verdict == "unwinnable" and solution.score is None:
        from .stuck.finding import stuck_card

        return _explained(solution, stuck_card(position, limits.after(solution.nodes)))
    return solution


def _with_known_cards(position: Klondike, limits: Limits, *, tidy: bool) -> Solution:
    if limits.aim.goal == "win":
        return verdict.solve(position, limits, tidy=tidy)
    return best_line(position, limits)


def _with_unknown_cards(position: TabletopKlondike, limits: Limits, *, tidy: bool) -> Solution:
    from .stuck.finding import stuck_however_they_lie

    stuck = stuck_however_they_lie(position, position.unknown, limits)
    if position.status() == "lost":
        solution = _with_known_cards(position.with_stand_ins(), limits, tidy=tidy)
    elif stuck:
        # A line for the best score might turn unknown cards, which have to be named.
        solution = verdict.solve(position.with_stand_ins(), limits, tidy=tidy)
        solution = replace(solution, stopped_by=None, goal=limits.aim.goal, proven=True)
    else:
        return chances.sampled(position, limits)
    return _explained(chances.lost_in_every_layout(solution), stuck if limits.aim.explains else None)


def _explained(solution: Solution, stuck: "StuckCard | None") -> Solution:
    return replace(solution, why=stuck.text, stuck=names(stuck.stuck)) if stuck else solution


def best_line(position: Klondike, limits: Limits, pruning: LinePruning = ALL_LINE_PRUNING) -> Solution:
    from .best.finder import LineFinder

    finder = LineFinder(position, limits, pruning)
    try:
        if not finder.needs_win:
            # The search for a win may use up the limits, and it leaves no line if it fails.
            finder.glance()
        if not finder.is_proven:
            _look_for_any_win(finder, position, limits)
        finder.improve()
        if finder.needs_win and not finder.is_proven and finder.widest_sweep < _SURELY_BETTER_WIDTH:
            _consider_tidied_win(finder, position, limits)
    except KeyboardInterrupt:
        finder.stopped_by = "interrupt"
    except MemoryError:
        finder.stopped_by = "memory"
    return _solution(finder, limits)


def _look_for_any_win(finder: "LineFinder", position: Klondike, limits: Limits) -> None:
    """Because this comes first, every goal has an answer wherever the goal `win` has one."""
    # Tidying is slow, and sweeps do better. But where any win has the best score, no sweep will follow.
    any_win = verdict.solve(position, limits.after(finder.nodes), tidy=not finder.needs_win)
    finder.nodes += any_win.nodes
    if any_win.verdict == "winnable":
        finder.consider(any_win.moves)
    elif any_win.verdict == "unwinnable":
        finder.rule_out_wins()
    elif finder.needs_win:
        finder.stopped_by = any_win.stopped_by


def _consider_tidied_win(finder: "LineFinder", position: Klondike, limits: Limits) -> None:
    """So that a search that was cut short still does as well as the goal `win`."""
    if finder.line and not limits.is_time_up():
        tidied = verdict.solve(position, limits, tidy=True)
        if tidied.verdict == "winnable":
            finder.consider(tidied.moves)


def _solution(finder: "LineFinder", limits: Limits) -> Solution:
    line = finder.line
    known: Verdict = "unknown"
    if line is not None and line.is_win:
        known = "winnable"
    elif finder.are_wins_ruled_out:
        known = "unwinnable"
    return Solution(
        known,
        moves=line.moves if line else [],
        score=line.score if line else None,
        nodes=finder.nodes,
        stopped_by=None if finder.is_proven else finder.stopped_by,
        goal=limits.aim.goal,
        bound=None if finder.needs_win and known == "unwinnable" else finder.value_of(finder.bound),
        proven=finder.is_proven,
    )
