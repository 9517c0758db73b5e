"""Playing out a game that is no longer played to win: for what points are left, or just to end it."""

import heapq
import math
from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from ...rules import TURN, Klondike
from ..layouts import has_passes_to_spare
from ..sight import position_after
from .plans import Horizon, Plan, moves_to_fill_home

# At effort 1, the search for points goes on from so many positions.
_POSITIONS = 60
_FEWEST_POSITIONS = 10


class _Line(NamedTuple):
    """A plan in real moves, which are what scores."""

    plan: Plan
    moves: list[str]
    end: Klondike


def richest_moves(start: Klondike, effort: float) -> list[str]:
    """The line with the highest score that was found, up to a new card. It is empty if none gains a point."""
    horizon, ticket = Horizon(start), count()
    best = _Line(horizon.empty_plan, [], start)
    pending, scores = [(0, next(ticket), best)], {best.plan.state: start.score}
    for _ in range(max(_FEWEST_POSITIONS, round(_POSITIONS * math.sqrt(effort)))):
        if not pending:
            break
        *_, line = heapq.heappop(pending)
        best = max(best, _with_cards_sent_home(line), key=_merit)
        for longer in _longer_lines(horizon, line):
            best = max(best, longer, key=_merit)
            if not longer.plan.shown and longer.end.score > scores.get(longer.plan.state, -math.inf):
                scores[longer.plan.state] = longer.end.score
                heapq.heappush(pending, (-longer.end.score, next(ticket), longer))
    return best.moves


def moves_towards_the_end(start: Klondike) -> list[str]:
    """The cheapest moves that can't be taken back. A player who repeats this comes to a dead end."""
    if not has_passes_to_spare(start) and (turns := _free_turns_to_a_dead_end(start)):
        return turns
    horizon = Horizon(start)
    lines = list(_longer_lines(horizon, _Line(horizon.empty_plan, [], start)))
    if not lines:
        return moves_to_fill_home(start, start.best_total + 1)
    return max(lines, key=lambda line: _merit(_with_cards_sent_home(line))).moves


def _merit(line: _Line) -> tuple[int, bool, int]:
    """Seeing a card may lead to more points."""
    return line.end.score, bool(line.plan.shown), -len(line.moves)


def _longer_lines(horizon: Horizon, line: _Line) -> Iterator[_Line]:
    for plan in horizon.extensions(line.plan):
        if moves := plan._replace(exits=plan.exits[-1:]).moves_from(line.end):
            yield _Line(plan, line.moves + moves, position_after(line.end, moves))


def _with_cards_sent_home(line: _Line) -> _Line:
    """As far as that pays. Some cards go up only after others have come down."""
    best = line
    while not line.plan.shown and (moves := moves_to_fill_home(line.end, line.end.total + 1)):
        line = _Line(line.plan, line.moves + moves, position_after(line.end, moves))
        best = max(best, line, key=_merit)
    return best


def _free_turns_to_a_dead_end(start: Klondike) -> list[str]:
    position, turns = start.copy(), []
    while position.stock.can_turn() and not position.stock.unseen():
        turns.append(position.apply(TURN))
        if position.score == start.score and position.status() == "lost":
            return turns
    return []
