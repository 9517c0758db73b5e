"""Finding the best line with ever wider sweeps, and proving how good it is."""

from typing import NamedTuple

from solitaire.core.search import Limits, Progress, Solution, StopReason, Verdict

from ...rules import Klondike
from .. import verdict
from .lines import Route, moves_of_steps, node_of
from .problem import ALL_LINE_PRUNING, LinePruning, Measure, Problem, measure_for
from .steps import Steps
from .sweep import BYTES_PER_POSITION, BYTES_PER_TRAIL_ENTRY, Sweep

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
# Sweeps narrower than this may not beat the tidied line of the goal `win`.
_SURELY_BETTER_WIDTH = 100


class Line(NamedTuple):
    moves: list[str]
    cost: int
    score: int
    is_win: bool


class LineFinder:
    """Holds the best `line` so far, if any, and a `bound`: no line costs less. Both hold at every moment."""

    def __init__(self, start: Klondike, limits: Limits, pruning: LinePruning = ALL_LINE_PRUNING) -> None:
        self.problem = problem = Problem(start, measure_for(limits.aim.goal, start), pruning)
        self._steps, self._limits = Steps(problem), limits
        self.needs_win = problem.measure is not Measure.CARDS_LEFT
        self.line: Line | None = None
        self.bound = self._steps.admit(node_of(problem, start, problem.first_pass))
        self.nodes = 0
        self.stopped_by: StopReason | None = None
        # The width of the widest sweep for a line that ran to its end.
        self.widest_sweep = 0
        self._route: Route | None = None
        usable = max(limits.max_bytes - verdict.RESERVED_BYTES, limits.max_bytes // 8, _LEAST_BYTES)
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

    def solve(self) -> Solution:
        try:
            if not self.needs_win:
                # The search for a win may use up the limits, and it leaves no line if it fails.
                self._look_for_line(_NARROWEST)
            if not self.is_proven:
                self._look_for_any_win()
            self.improve()
            if self.needs_win and not self.is_proven and self.widest_sweep < _SURELY_BETTER_WIDTH:
                self._consider_tidied_win()
        except KeyboardInterrupt:
            self.stopped_by = "interrupt"
        except MemoryError:
            self.stopped_by = "memory"
        return self._solution()

    def _look_for_any_win(self) -> None:
        """Start from any win, so that every goal has an answer wherever the goal `win` has one."""
        # Tidying is slow, and sweeps do better. But where any win has the best score, no sweep will follow.
        any_win = verdict.solve(self.problem.start, self._limits.after(self.nodes), tidy=not self.needs_win)
        self.nodes += any_win.nodes
        if any_win.verdict == "winnable":
            self.consider(any_win.moves)
        elif any_win.verdict == "unwinnable":
            self.bound = max(self.bound, self._cost_without_win)
        elif self.needs_win:
            self.stopped_by = any_win.stopped_by

    def _consider_tidied_win(self) -> None:
        """Make sure that a search that was cut short still does as well as the goal `win`."""
        if self.line and not self._limits.is_time_up():
            tidied = verdict.solve(self.problem.start, self._limits, tidy=True)
            if tidied.verdict == "winnable":
                self.consider(tidied.moves)

    def _solution(self) -> Solution:
        line = self.line
        known: Verdict = "unknown"
        if line is not None and line.is_win:
            known = "winnable"
        elif self.are_wins_ruled_out:
            known = "unwinnable"
        return Solution(
            known,
            moves=line.moves if line else [],
            score=line.score if line else None,
            nodes=self.nodes,
            stopped_by=None if self.is_proven else self.stopped_by,
            goal=self._limits.aim.goal,
            bound=None if self.needs_win and known == "unwinnable" else self.problem.value_of(self.bound),
            proven=self.is_proven,
        )

    def consider(self, moves: list[str]) -> None:
        """Replay a line by the rules engine, and keep it if it is the best so far."""
        end = self.problem.start.after(moves)
        is_win = end.total == 52
        if self.needs_win and not is_win:
            raise AssertionError("the search's line does not win")
        cost = self.problem.cost_so_far(end, len(moves)) + 52 - end.total
        if cost < self.bound:
            raise AssertionError("a line beats the search's bound")
        if self.line is None or (cost, len(moves)) < (self.line.cost, len(self.line.moves)):
            self.line, self._route = Line(moves, cost, end.score, is_win), None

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
            self._route = Route(self.problem, self._steps, self.line.moves if self.line else [])
        self._steps.ranking.follow(self._route.unmoved, pull)
        if self._sweep(self._route, width, cost):
            self.widest_sweep = max(self.widest_sweep, width)
        return self._cost_to_beat < cost

    def _raise_bound(self, width: int) -> None:
        """Rule out one cost after another, for as long as all the positions fit in this width."""
        start_only = Route(self.problem, self._steps, [])
        while width and not self._is_finished:
            if not self._sweep(start_only, width, self.bound + 1, must_be_whole=True):
                return

    def _sweep(self, route: Route, width: int, limit: int, *, must_be_whole: bool = False) -> bool:
        """Look for a line that costs less than `limit`, and say whether the sweep ran to its end."""
        # A layer needs some room beyond its width, or it would be thinned after each position.
        room = min(2 * width, self._most_room)
        affordable_width = min(width, room - max(1, room // 8))
        sweep = Sweep(self._steps, route.seeds, limit, affordable_width, room, self._most_entries)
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
            opening = route.moves[: route.move_counts[seed_number]]
            position = self.problem.start.after(opening)
            self.consider(opening + moves_of_steps(position, steps))
        if report := self._limits.aim.report:
            best = None if self.line is None else self.problem.value_of(self.line.cost)
            report(Progress(self.nodes, best, self.problem.value_of(self.bound)))
