"""Klondike's answer to `solve`: a win, the best line, or the chances where some cards are unknown."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from math import factorial
from random import Random
from typing import TYPE_CHECKING

from solitaire.core.cards import names
from solitaire.core.search import Limits, Solution, StopReason, Verdict

from ..real_cards.table import TabletopKlondike
from ..rules import Klondike
from . import verdict
from .kernel import IS_COMPILED
from .pruning import ALL_LINE_PRUNING, LinePruning
from .stuck import StuckCard, stuck_card, stuck_however_they_lie

if TYPE_CHECKING:
    from .best.finder import LineFinder

# Sweeps narrower than this may not beat the tidied line of the goal `win`.
_SURELY_BETTER_WIDTH = 100
# At effort 1. That leaves the share uncertain by five points at most.
_SAMPLES = 400
# A sample that takes longer is left undecided, which widens the interval.
_NODES_PER_SAMPLE = 100_000


def solve(position: Klondike, limits: Limits, *, tidy: bool = True) -> Solution:
    if isinstance(position, TabletopKlondike):
        if position.has_unknown_cards():
            return _with_unknown_cards(position, limits, tidy=tidy)
        position = position.with_stand_ins()
    solution = _with_known_cards(position, limits, tidy=tidy)
    if limits.aim.explains and solution.verdict == "unwinnable" and solution.score is None:
        return _explained(solution, stuck_card(position, limits.after(solution.nodes)))
    return solution


def _with_known_cards(position: Klondike, limits: Limits, *, tidy: bool) -> Solution:
    if limits.aim.goal == "win":
        return verdict.solve(position, limits, tidy=tidy)
    return best_line(position, limits)


def _explained(solution: Solution, stuck: StuckCard | None) -> Solution:
    return replace(solution, why=stuck.text, stuck=names(stuck.stuck)) if stuck else solution


# The goals `moves` and `score`


def best_line(position: Klondike, limits: Limits, pruning: LinePruning = ALL_LINE_PRUNING) -> Solution:
    # A search for any win need not load these modules.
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
    """Start from any win, so that every goal has an answer wherever the goal `win` has one."""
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
    """Make sure that a search that was cut short still does as well as the goal `win`."""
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


# Unknown cards


def _with_unknown_cards(position: TabletopKlondike, limits: Limits, *, tidy: bool) -> Solution:
    stuck = stuck_however_they_lie(position, position.unknown, limits)
    if position.status() == "lost":
        solution = _with_known_cards(position.with_stand_ins(), limits, tidy=tidy)
    elif stuck:
        # A line for the best score might turn unknown cards, which have to be named.
        solution = verdict.solve(position.with_stand_ins(), limits, tidy=tidy)
        solution = replace(solution, stopped_by=None, goal=limits.aim.goal, proven=True)
    else:
        return _sampled(position, limits)
    return _explained(_lost_in_every_layout(solution), stuck if limits.aim.explains else None)


def _sampled(position: TabletopKlondike, limits: Limits) -> Solution:
    """Solve a sample of the ways in which the unknown cards might lie, or all of them if they are few."""
    samples = max(1, round(_SAMPLES * limits.aim.effort))
    layouts = factorial(len(position.unknown))
    nodes_each = _NODES_PER_SAMPLE * max(1, samples // layouts)
    verdicts = _no_verdicts()
    nodes = 0
    stopped_by: StopReason | None = None
    for order in _orders(sorted(position.unknown), samples):
        if verdicts.total() and (stopped_by := limits.reached(nodes)):
            break
        allowed = limits._replace(max_nodes=min(nodes_each, limits.nodes_left(nodes)))
        finding = verdict.decide(_laid_out(position, order), allowed)
        verdicts[finding.verdict] += 1
        nodes += finding.search.nodes
    if verdicts["unknown"]:
        stopped_by = limits.reached(nodes)
    is_lost = verdicts["unwinnable"] == layouts
    return Solution(
        "unwinnable" if is_lost else "unknown",
        moves=[],
        score=None,
        nodes=nodes,
        stopped_by=stopped_by,
        goal=limits.aim.goal,
        proven=is_lost,
        samples=dict(verdicts),
        exact=verdicts["winnable"] + verdicts["unwinnable"] == layouts,
    )


def _lost_in_every_layout(solution: Solution) -> Solution:
    """Where no move can bring an unknown card into play, the solution of one layout stands for them all."""
    samples = {**_no_verdicts(), "unwinnable": 1}
    return replace(solution, verdict="unwinnable", samples=samples, exact=True)


def _no_verdicts() -> Counter[str]:
    return Counter({"winnable": 0, "unwinnable": 0, "unknown": 0})


def _orders(cards: list[int], most: int) -> Iterator[Sequence[int]]:
    chooser = Random(0)
    if factorial(len(cards)) > most:
        return (chooser.sample(cards, len(cards)) for _ in range(most))
    orders = list(permutations(cards))
    # A search that is cut short has then tried a fair sample.
    chooser.shuffle(orders)
    return iter(orders)


def _laid_out(position: TabletopKlondike, order: Sequence[int]) -> Klondike:
    known = position.with_stand_ins()
    known.replace_hidden(dict(zip(sorted(position.unknown), order, strict=True)))
    return known


def is_compiled() -> bool:
    return bool(IS_COMPILED)
