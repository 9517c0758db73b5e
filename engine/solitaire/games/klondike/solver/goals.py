"""Klondike's answer to `solve`: a win, the best line, or the chances where some cards are unknown."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from math import factorial
from random import Random

from solitaire.core.cards import names
from solitaire.core.search import Limits, Solution, StopReason

from ..real_cards.table import TabletopKlondike
from ..rules import Klondike
from . import verdict
from .kernel import IS_COMPILED
from .stuck import StuckCard, stuck_card, stuck_however_they_lie

# At effort 1. That leaves the share uncertain by five points at most.
_SAMPLES = 400
# A sample that takes longer is left undecided, which widens the interval.
_NODES_PER_SAMPLE = 100_000
_NO_VERDICTS = {"winnable": 0, "unwinnable": 0, "unknown": 0}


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


def best_line(position: Klondike, limits: Limits) -> Solution:
    # A search for any win need not load these modules.
    from .best.finder import LineFinder

    return LineFinder(position, limits).solve()


def _explained(solution: Solution, stuck: StuckCard | None) -> Solution:
    return replace(solution, why=stuck.text, stuck=names(stuck.stuck)) if stuck else solution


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
    # No move can bring an unknown card into play, so the solution of one layout stands for them all.
    solution = replace(solution, verdict="unwinnable", samples={**_NO_VERDICTS, "unwinnable": 1}, exact=True)
    return _explained(solution, stuck if limits.aim.explains else None)


def _sampled(position: TabletopKlondike, limits: Limits) -> Solution:
    """Solve a sample of the ways in which the unknown cards might lie, or all of them if they are few."""
    samples = max(1, round(_SAMPLES * limits.aim.effort))
    layouts = factorial(len(position.unknown))
    nodes_each = _NODES_PER_SAMPLE * max(1, samples // layouts)
    verdicts = Counter(_NO_VERDICTS)
    nodes = 0
    stopped_by: StopReason | None = None
    for order in _orders(sorted(position.unknown), samples):
        if verdicts.total() and (stopped_by := limits.reached(nodes)):
            break
        allowed = limits._replace(max_nodes=min(nodes_each, limits.nodes_left(nodes)))
        layout = position.with_stand_ins()
        layout.replace_hidden(dict(zip(sorted(position.unknown), order, strict=True)))
        finding = verdict.decide(layout, allowed)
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


def _orders(cards: list[int], most: int) -> Iterator[Sequence[int]]:
    chooser = Random(0)
    if factorial(len(cards)) > most:
        return (chooser.sample(cards, len(cards)) for _ in range(most))
    orders = list(permutations(cards))
    # A search that is cut short has then tried a fair sample.
    chooser.shuffle(orders)
    return iter(orders)


def is_compiled() -> bool:
    return bool(IS_COMPILED)
