"""Finding the best line with ever wider sweeps, and proving how good it is."""

from typing import NamedTuple

from solitaire.core.search import Limits, Progress, StopReason

from ...notation import TURN
from ...position import Klondike
from ..pruning import LinePruning
from . import costs
from .costs import Measure
from .layer import BYTES_PER_POSITION
from .spelling import moves_of_steps
from .steps import Steps
from .sweep import BYTES_PER_TRAIL_ENTRY, Seed, Sweep
from .tables import Tables, weights_for

# The width of the last sweep at effort 1.
_USUAL_WIDTH = 4096
_NARROWEST = 16
_WIDENING = 6
# Sweeps that only raise the bound may be this many times narrower than the last search for a line.
_BOUND_SHARE = 16
# The limits are checked after this many positions.
_STRETCH = 2000
# Of the memory cap, this much is for the interpreter and the relaxed game's memo.
_RESERVED_BYTES = 64 << 20
_LEAST_BYTES = 1 << 20
_NO_LINE = 1000


class Line(NamedTuple):
    moves: list[str]
    cost: int
    score: int
    is_win: bool


class LineFinder:
    """Holds the best `line` so far, if any, and a `bound`: no line costs less. Both hold at every moment."""

    def __init__(self, start: Klondike, limits: Limits, pruning: LinePruning) -> None:
        measure = costs.measure_for(limits.aim.goal, start)
        self.needs_win = measure is not Measure.CARDS_LEFT
        self.line: Line | None = None
        self.nodes = 0
        # The width of the widest sweep for a line that ran to its end.
        self.widest_sweep = 0
        self.stopped_by: StopReason | None = None
        self._start, self._measure, self._limits = start, measure, limits
        self._tables, self._passes = Tables(start), costs.passes_for(measure, start)
        weights = weights_for(measure, start.rules)
        self._steps = Steps(self._tables, measure, self._passes, costs.top_score(start), weights, pruning)
        self._first_seed, self.bound = self._seed(start, self._passes.current, 0)
        usable = max(limits.max_bytes - _RESERVED_BYTES, _LEAST_BYTES)
        # A quarter is for the trail. The rest is for three layers, and for one more while it grows.
        self._most_entries = usable // 4 // BYTES_PER_TRAIL_ENTRY
        self._most_room = min(usable * 3 // 4 // (4 * BYTES_PER_POSITION), 1 << 28)
        if not self.needs_win or start.total == 52:
            self.consider([])

    @property
    def is_proven(self) -> bool:
        return self.bound >= self._cost_to_beat

    @property
    def _cost_to_beat(self) -> int:
        return _NO_LINE if self.line is None else self.line.cost

    @property
    def are_wins_ruled_out(self) -> bool:
        return self.bound >= self._cost_without_win

    @property
    def _cost_without_win(self) -> int:
        return _NO_LINE if self.needs_win else 1

    def rule_out_wins(self) -> None:
        self.bound = max(self.bound, self._cost_without_win)

    def value_of(self, cost: int) -> int:
        return costs.value_of(self._measure, self._start, cost)

    def consider(self, moves: list[str]) -> None:
        """Replay a line by the rules engine, and keep it if it is the best so far."""
        end = self._start.copy()
        end.apply_all(moves, [])
        is_win = end.total == 52
        if self.needs_win and not is_win:
            raise AssertionError("the search's line does not win")
        cost = costs.cost_so_far(self._measure, self._start, end, len(moves)) + 52 - end.total
        line = Line(moves, cost, end.score, is_win)
        if line.cost < self.bound:
            raise AssertionError("a line beats the search's bound")
        if self.line is None or (line.cost, len(line.moves)) < (self.line.cost, len(self.line.moves)):
            self.line = line

    def glance(self) -> None:
        """One narrow sweep, which takes a moment."""
        self._sweep(_NARROWEST, self._cost_to_beat)

    def improve(self) -> None:
        """Sweep up to the width that the effort allows or, if a proof is wanted, until there is one."""
        aim = self._limits.aim
        widths = [max(1, round(_USUAL_WIDTH * aim.effort))]
        while widths[0] // _WIDENING >= _NARROWEST:
            widths.insert(0, widths[0] // _WIDENING)
        for width in widths:
            self._sweep(width, self._cost_to_beat)
        self._raise_bound(width // _BOUND_SHARE)
        while aim.prove and not self._is_finished:
            width *= _WIDENING
            self._sweep(width, self._cost_to_beat)
            self._raise_bound(width // _BOUND_SHARE)

    @property
    def _is_finished(self) -> bool:
        return self.is_proven or self.stopped_by is not None

    def _raise_bound(self, width: int) -> None:
        """Rule out one cost after another, for as long as all the positions fit in this width."""
        while width and not self._is_finished:
            bound = self.bound
            self._sweep(width, bound + 1, must_be_whole=True)
            if self.bound == bound:
                return

    def _sweep(self, width: int, limit: int, *, must_be_whole: bool = False) -> None:
        """Look for a line that costs less than `limit`. If no position is dropped, that settles the bound."""
        if self._is_finished:
            return
        # A layer needs some room beyond its width, or it would be thinned after each position.
        room = min(2 * width, self._most_room)
        affordable_width = min(width, room - max(1, room // 8))
        seeds = {self._first_seed: []} if must_be_whole else self._seeds()
        sweep = Sweep(self._steps, list(seeds), limit, affordable_width, room, self._most_entries)
        while not (sweep.is_over or self.is_proven or (must_be_whole and sweep.has_dropped)):
            self.stopped_by = self._limits.reached(self.nodes)
            if self.stopped_by:
                return
            counted, limit = sweep.nodes, sweep.limit
            sweep.advance(min(_STRETCH, self._limits.nodes_left(self.nodes)))
            self.nodes += sweep.nodes - counted
            if sweep.limit < limit:
                seed_number, steps = sweep.line()
                self._finish_line(list(seeds.values())[seed_number], steps)
            self._report()
        if not must_be_whole:
            self.widest_sweep = max(self.widest_sweep, affordable_width)
        if sweep.is_over and not sweep.has_dropped and not sweep.is_out_of_memory:
            self.bound = sweep.limit
        elif not self.is_proven and (sweep.is_out_of_memory or affordable_width < width):
            self.stopped_by = "memory"

    def _finish_line(self, opening: list[str], steps: list[int]) -> None:
        position = self._start.copy()
        position.apply_all(opening, [])
        self.consider(opening + moves_of_steps(position, steps))

    def _seeds(self) -> dict[Seed, list[str]]:
        """The positions along the best line, with the moves to each.

        Where every line that a sweep prefers comes to nothing, it can still better a part of this one.
        """
        seeds: dict[Seed, list[str]] = {self._first_seed: []}
        moves = self.line.moves if self.line else []
        position, pass_number = self._start.copy(), self._passes.current
        for count, move in enumerate(moves[:-1], start=1):
            passes_before = position.stock.pass_number
            position.apply(move)
            if position.stock.pass_number != passes_before:
                pass_number = self._passes.following[pass_number]
            if move != TURN:
                seed, _ = self._seed(position, pass_number, count)
                seeds[seed] = moves[:count]
        return seeds

    def _seed(self, position: Klondike, pass_number: int, move_count: int) -> tuple[Seed, int]:
        """A position to search from, and the least that it can still cost."""
        spot = self._tables.spot_of(position, pass_number, with_ties=self._measure is Measure.MOVES)
        cost = costs.cost_so_far(self._measure, self._start, position, move_count)
        seed = Seed(spot.first_word(), spot.second_word(), spot.progress(), cost, move_count)
        return seed, self._steps.admit(spot)

    def _report(self) -> None:
        if report := self._limits.aim.report:
            best = None if self.line is None else self.value_of(self.line.cost)
            report(Progress(self.nodes, best, self.value_of(self.bound)))
