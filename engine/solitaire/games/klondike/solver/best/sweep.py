# cython: auto_pickle=False, binding=False, cdivision=True
"""One pass over a game's positions, from the start to the end, for a line that costs less than a limit.

A position's progress is its cards at home plus its cards that have left the place where they were dealt. The
sweep takes positions in layers of equal progress, so every way to a position is compared before it goes on.
Each layer keeps its best `width`. A sweep that never had to drop one has tried every line.
"""

from array import array
from typing import Any, NamedTuple

import cython

if not cython.compiled:
    # The compiled module gets these from sweep.pxd.
    from ..bits import Int, Mask
    from .arrays import hold_bytes, hold_ints
    from .layer import Layer
    from .steps import Steps

LAST_PROGRESS = cython.declare(Int, 104)
BEST_RANK = cython.declare(Int, -(1 << 29))
TRAIL_PAGE = cython.declare(Int, 1 << 14)
# An entry of the trail is an earlier entry's number and a step.
BYTES_PER_TRAIL_ENTRY = 5


class Seed(NamedTuple):
    """A position from which to search, and what reaching it has cost."""

    first: int
    second: int
    progress: int
    cost: int
    moves: int


@cython.final
@cython.cclass
class Trail:
    """For each position that led somewhere, the entry of the one before it, and the step between them."""

    pages: list[Any]
    parents: cython.p_int
    steps: cython.p_uchar
    size: Mask

    def __init__(self) -> None:
        self.pages, self.size = [], 0

    @cython.cfunc
    def add(self, history: Mask) -> Int:
        at: Int = self.size & TRAIL_PAGE - 1
        if not at:
            self.pages.append([])
            self.parents = hold_ints(self.pages[-1], array("i", [0]) * TRAIL_PAGE)
            self.steps = hold_bytes(self.pages[-1], array("B", [0]) * TRAIL_PAGE)
        self.parents[at], self.steps[at] = history >> 32, history & 255
        self.size += 1
        return 0

    def entry(self, number: int) -> tuple[int, int]:
        parents, steps = self.pages[number // TRAIL_PAGE]
        return parents[number % TRAIL_PAGE], steps[number % TRAIL_PAGE]


@cython.final
@cython.cclass
class Sweep:
    """A history is, from the high bits down: the parent's entry in the trail, cost, moves and last step."""

    steps: Steps
    seeds: list[Seed]
    trail: Trail
    most_entries: Mask
    # A step adds at most 2 to the progress. One that adds nothing stays in the current layer.
    current: Layer
    following: Layer
    furthest: Layer
    best_history: Mask
    progress = cython.declare(cython.int, visibility="readonly")
    nodes = cython.declare(cython.longlong, visibility="readonly")
    widest = cython.declare(cython.int, visibility="readonly")
    # The cost of the best line found, or the first limit if there is none.
    limit = cython.declare(cython.int, visibility="readonly")
    has_line = cython.declare(cython.bint, visibility="readonly")
    is_out_of_memory = cython.declare(cython.bint, visibility="readonly")

    def __init__(
        self, steps: Steps, seeds: list[Seed], limit: int, width: int, room: int, most_entries: int
    ) -> None:
        self.steps, self.seeds, self.limit, self.most_entries = steps, seeds, limit, most_entries
        self.current, self.following = Layer(width, room), Layer(width, room)
        self.furthest = Layer(width, room)
        self.nodes = self.widest = self.best_history = 0
        self.has_line = self.is_out_of_memory = False
        # The trail's first entries stand for the seeds.
        self.trail = Trail()
        for _ in seeds:
            self.trail.add(0)
        self.progress = min(seed.progress for seed in seeds)
        self.open_layer()

    @property
    def is_over(self) -> bool:
        return self.progress >= LAST_PROGRESS or self.is_out_of_memory

    @property
    def has_dropped(self) -> bool:
        return self.current.has_dropped or self.following.has_dropped or self.furthest.has_dropped

    def line(self) -> tuple[int, list[int]]:
        """The number of the seed from which the best line starts, and its steps."""
        entry, step = self.best_history >> 32, self.best_history & 255
        steps = []
        while entry >= len(self.seeds):
            steps.append(step)
            entry, step = self.trail.entry(entry)
        return entry, steps[::-1]

    def waiting(self) -> list[Seed]:
        """The current layer's positions, for fitting the ranking's weights."""
        words = self.current.words
        return [
            Seed(
                words[at], words[at + 1], self.progress, words[at + 2] >> 20 & 4095, words[at + 2] >> 8 & 4095
            )
            for at in range(0, 3 * self.current.size, 3)
        ]

    def advance(self, budget: cython.longlong, last_progress: Int = 104) -> None:
        """Expand up to so many more positions, and stop before the layer `last_progress`."""
        last_node: cython.longlong = self.nodes + budget
        self.steps.limit = self.limit
        while self.nodes < last_node and self.progress < last_progress:
            if self.trail.size >= self.most_entries:
                self.is_out_of_memory = True
                return
            if self.current.expanded < self.current.size:
                self.expand_next()
                continue
            self.widest = max(self.widest, self.current.size)
            self.current.clear()
            self.current, self.following, self.furthest = self.following, self.furthest, self.current
            self.progress += 1
            self.open_layer()

    @cython.cfunc
    def open_layer(self) -> Int:
        self.current.thin()
        for number, seed in enumerate(self.seeds):
            if seed.progress == self.progress:
                history = number << 32 | seed.cost << 20 | seed.moves << 8
                slot: Int = self.current.slot_for(seed.first, seed.second, history, BEST_RANK)
                if slot >= 0:
                    self.current.put(slot, seed.first, seed.second, history, BEST_RANK)
        return 0

    @cython.cfunc
    def expand_next(self) -> Int:
        at: Int = 3 * self.current.expanded
        first: Mask = self.current.words[at]
        history: Mask = self.current.words[at + 2]
        self.current.expanded += 1
        self.nodes += 1
        self.steps.enter(first, self.current.words[at + 1], history >> 20 & 4095, history >> 8 & 4095)
        found: Int = self.steps.expand()
        kept: Int = 0
        for at in range(found):
            first = self.steps.found_words[3 * at]
            second: Mask = self.steps.found_words[3 * at + 1]
            later: Mask = self.trail.size << 32 | self.steps.found_words[3 * at + 2]
            if self.steps.found_totals[at] < self.limit:
                self.limit = self.steps.limit = self.steps.found_totals[at]
                self.best_history, self.has_line = later, True
                kept += 1
            gain: Int = self.steps.found_progress[at] - self.progress
            layer: Layer = self.following if gain == 1 else self.furthest if gain == 2 else self.current
            slot: Int = layer.slot_for(first, second, later, self.steps.found_ranks[at])
            # The slow test comes last, and only for a position that is new to the layer.
            if slot >= 0 and (layer.slots[slot] or not self.steps.is_lost(first)):
                layer.put(slot, first, second, later, self.steps.found_ranks[at])
                kept += 1
        if kept:
            self.trail.add(history)
        return 0
