"""Finding the best line with ever wider sweeps, and proving how good it is."""

from typing import Any, NamedTuple

from solitaire.core.search import Limits, Progress, StopReason

from ...rules import TURN, Klondike
from ..pruning import LinePruning
from ..verdict import RESERVED_BYTES
from . import costs
from .costs import Measure
from .layer import BYTES_PER_POSITION
from .lookups import Stored, Tables, weights_for
from .node import SearchNode
from .step_moves import moves_of_steps
from .steps import Steps
from .sweep import BYTES_PER_TRAIL_ENTRY, Sweep

# At effort 1, sweeps widen to this, and then to twice this where that is likely to pay.
_USUAL_WIDTH = 3072
_NARROWEST = 16
_WIDENING = 4
# After each sweep, narrow ones keep close to the best line, with this pull towards it.
_PULL = 250
_GUIDED_WIDTH = 128
# Sweeps that only raise the bound are this many times narrower than the last sweep for a line.
_BOUND_SHARE = 8
# The limits are checked after this many positions.
_STRETCH = 2000
_LEAST_BYTES = 1 << 20
# More than any line costs.
_NO_LINE = 4000
# The search asks of a score only whether it covers a charge, so a larger one is cut to fit a C integer.
_FAR_FROM_ZERO = 1_000_000


class Line(NamedTuple):
    moves: list[str]
    cost: int
    score: int
    is_win: bool


class Route(NamedTuple):
    """A known line. A sweep also starts from each position along it, and so can improve just one part."""

    moves: list[str]
    seeds: list[Stored]
    # For each of those positions, the cards that still lie where they were at the start.
    unmoved: list[int]


class Problem:
    """A starting position and a goal, set up for the compiled search."""

    def __init__(self, start: Klondike, measure: Measure, pruning: LinePruning, weights: Any = None) -> None:
        self.start, self.measure = start, measure
        self._tables, self._passes = Tables(start), costs.passes_for(measure, start)
        weights = weights or weights_for(measure, start.rules)
        top_score = max(-_FAR_FROM_ZERO, min(costs.top_score(start), _FAR_FROM_ZERO))
        self.steps = Steps(self._tables, measure, self._passes, top_score, weights, pruning)
        self.first_bound = self.steps.admit(self._node_of(start, self._passes.current))

    def route_of(self, moves: list[str]) -> Route:
        route = Route(moves, [], [])
        position, pass_number = self.start.copy(), self._passes.current
        self._extend(route, position, pass_number, 0)
        for count, move in enumerate(moves[:-1], start=1):
            passes_before = position.stock.pass_number
            position.apply(move)
            if position.stock.pass_number != passes_before:
                pass_number = self._passes.following[pass_number]
            if move != TURN:
                self._extend(route, position, pass_number, count)
        return route

    def _extend(self, route: Route, position: Klondike, pass_number: int, move_count: int) -> None:
        node = self._node_of(position, pass_number)
        self.steps.admit(node)
        cost = costs.cost_so_far(self.measure, self.start, position, move_count)
        route.seeds.append(Stored(node.first_word(), node.second_word(), node.progress(), cost, move_count))
        route.unmoved.append(node.dealt | node.in_stock)

    def _node_of(self, position: Klondike, pass_number: int) -> SearchNode:
        return self._tables.node_of(position, pass_number, with_ties=self.measure is Measure.MOVES)


class LineFinder:
    """Holds the best `line` so far, if any, and a `bound`: no line costs less. Both hold at every moment."""

    def __init__(self, start: Klondike, limits: Limits, pruning: LinePruning) -> None:
        self._problem = problem = Problem(start, costs.measure_for(limits.aim.goal, start), pruning)
        self._limits = limits
        self.needs_win = problem.measure is not Measure.CARDS_LEFT
        self.line: Line | None = None
        self.bound = problem.first_bound
        self.nodes = 0
        self.stopped_by: StopReason | None = None
        # The width of the widest sweep for a line that ran to its end.
        self.widest_sweep = 0
        self._route: Route | None = None
        usable = max(limits.max_bytes - RESERVED_BYTES, limits.max_bytes // 8, _LEAST_BYTES)
        # A quarter is for the trail. The rest is for three layers, and for one more while it grows.
        self._most_entries = min(usable // 4 // BYTES_PER_TRAIL_ENTRY, 1 << 30)
        self._most_room = min(usable * 3 // 4 // (4 * BYTES_PER_POSITION), 1 << 28)
        if not self.needs_win or start.total == 52:
            self.consider([])

    @property
    def is_proven(self) -> bool:
        return self.bound >= self._cost_to_beat

    @property
    def are_wins_ruled_out(self) -> bool:
        return self.bound >= self._cost_without_win

    def rule_out_wins(self) -> None:
        self.bound = max(self.bound, self._cost_without_win)

    def value_of(self, cost: int) -> int:
        return costs.value_of(self._problem.measure, self._problem.start, cost)

    def consider(self, moves: list[str]) -> None:
        """Replay a line by the rules engine, and keep it if it is the best so far."""
        start = self._problem.start
        end = start.copy()
        end.apply_all(moves, [])
        is_win = end.total == 52
        if self.needs_win and not is_win:
            raise AssertionError("the search's line does not win")
        cost = costs.cost_so_far(self._problem.measure, start, end, len(moves)) + 52 - end.total
        if cost < self.bound:
            raise AssertionError("a line beats the search's bound")
        if self.line is None or (cost, len(moves)) < (self.line.cost, len(self.line.moves)):
            self.line, self._route = Line(moves, cost, end.score, is_win), None

    def glance(self) -> None:
        """One narrow sweep, which takes a moment."""
        self._look_for_line(_NARROWEST)

    def improve(self) -> None:
        """Sweep up to the width that the effort allows or, if a proof is wanted, until there is one."""
        aim = self._limits.aim
        widths = [max(1, round(_USUAL_WIDTH * aim.effort))]
        while widths[0] // _WIDENING >= _NARROWEST:
            widths.insert(0, widths[0] // _WIDENING)
        for width in widths:
            has_gained = self._look_and_polish(width)
        # A line that still improves marks a hard deal. So does a score that is not proven by now.
        if has_gained or aim.goal == "score":
            width *= 2
            self._look_and_polish(width)
        self._raise_bound(width // _BOUND_SHARE)
        while aim.prove and not self._is_finished:
            width *= _WIDENING
            self._look_for_line(width)
            self._raise_bound(width // _BOUND_SHARE)

    @property
    def _cost_to_beat(self) -> int:
        return _NO_LINE if self.line is None else self.line.cost

    @property
    def _cost_without_win(self) -> int:
        return _NO_LINE if self.needs_win else 1

    @property
    def _is_finished(self) -> bool:
        return self.is_proven or self.stopped_by is not None

    def _look_and_polish(self, width: int) -> bool:
        """One free sweep, and then guided ones for as long as they help. Say whether the line is now better.

        A free sweep may end among lost positions. A guided one keeps near a line that is known to win.
        """
        has_gained = self._look_for_line(width)
        if has_gained or width <= _GUIDED_WIDTH:
            while self._look_for_line(min(2 * width, _GUIDED_WIDTH), _PULL):
                has_gained = True
        return has_gained

    def _look_for_line(self, width: int, pull: int = 0) -> bool:
        """Say whether the sweep found a better line."""
        if self._is_finished:
            return False
        cost = self._cost_to_beat
        if self._route is None:
            self._route = self._problem.route_of(self.line.moves if self.line else [])
        self._problem.steps.ranking.follow(self._route.unmoved, pull)
        if self._sweep(self._route, width, cost):
            self.widest_sweep = max(self.widest_sweep, width)
        return self._cost_to_beat < cost

    def _raise_bound(self, width: int) -> None:
        """Rule out one cost after another, for as long as all the positions fit in this width."""
        start_only = self._problem.route_of([])
        while width and not self._is_finished:
            if not self._sweep(start_only, width, self.bound + 1, must_be_whole=True):
                return

    def _sweep(self, route: Route, width: int, limit: int, *, must_be_whole: bool = False) -> bool:
        """Look for a line that costs less than `limit`, and say whether the sweep ran to its end."""
        # A layer needs some room beyond its width, or it would be thinned after each position.
        room = min(2 * width, self._most_room)
        affordable_width = min(width, room - max(1, room // 8))
        sweep = Sweep(self._problem.steps, route.seeds, limit, affordable_width, room, self._most_entries)
        while not sweep.is_over:
            self.stopped_by = self._limits.reached(self.nodes)
            if self._is_finished:
                return False
            self._advance(sweep, route)
            if must_be_whole and sweep.has_dropped:
                return False
        if not sweep.has_dropped and not sweep.is_out_of_memory:
            self.bound = sweep.limit
        elif sweep.is_out_of_memory or affordable_width < width:
            self.stopped_by = "memory"
        return self.stopped_by is None

    def _advance(self, sweep: Sweep, route: Route) -> None:
        counted, limit = sweep.nodes, sweep.limit
        sweep.advance(min(_STRETCH, self._limits.nodes_left(self.nodes)))
        self.nodes += sweep.nodes - counted
        if sweep.limit < limit:
            seed_number, steps = sweep.line()
            opening = route.moves[: route.seeds[seed_number].moves]
            position = self._problem.start.copy()
            position.apply_all(opening, [])
            self.consider(opening + moves_of_steps(position, steps))
        if report := self._limits.aim.report:
            best = None if self.line is None else self.value_of(self.line.cost)
            report(Progress(self.nodes, best, self.value_of(self.bound)))
