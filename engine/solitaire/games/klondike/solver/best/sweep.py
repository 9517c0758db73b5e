# cython: auto_pickle=False, binding=False, cdivision=True
"""One pass over a game's positions, from the start to the end, for a line that costs less than a limit.

A position's progress is its cards at home plus its cards that have left the place where they were dealt. The
sweep takes positions in layers of equal progress, so every way to a position is compared before it goes on.
Each layer keeps its best `width`. A sweep that never had to drop one has tried every line.
"""

from array import array
from typing import Any

import cython

from .lookups import LAST_PROGRESS, Stored

if not cython.compiled:
    # The compiled module gets these from sweep.pxd.
    from ..arrays import hold_bytes, hold_ints
    from ..bits import Int, Mask
    from .layer import Layer
    from .steps import Steps

BEST_RANK = cython.declare(Int, -(1 << 29))
TRAIL_PAGE = cython.declare(Int, 1 << 14)
BYTES_PER_TRAIL_ENTRY = 5


class Trail:
    """For each position that led somewhere: the entry of the one before it, and the step between them."""

    def __init__(self) -> None:
        self.pages: list[Any] = []
        self.size = 0

    def add(self, history: Mask) -> Int:
        at: Int = self.size % TRAIL_PAGE
        if not at:
            self.pages.append([])
            self.parents = hold_ints(self.pages[-1], array("i", [0]) * TRAIL_PAGE)
            self.steps = hold_bytes(self.pages[-1], array("B", [0]) * TRAIL_PAGE)
        self.parents[at], self.steps[at] = history >> 32, history & 255
        self.size += 1
        return 0

    def entry(self, number: Int) -> tuple[int, int]:
        parents, steps = self.pages[number // TRAIL_PAGE]
        return parents[number % TRAIL_PAGE], steps[number % TRAIL_PAGE]


class Sweep:
    """A position's history is, from the high bits down: its parent's entry in the trail, its cost (12 bits),
    its moves (12) and the step to it (8). `limit` falls to the cost of each better line that is found.
    """

    def __init__(
        self, steps: Steps, seeds: list[Stored], limit: int, width: int, room: int, most_entries: int
    ) -> None:
        """The sweep starts from each of the `seeds` when it reaches that one's layer."""
        self.steps, self.seeds, self.limit, self.most_entries = steps, seeds, limit, most_entries
        # A step adds at most 2 to the progress. One that adds nothing stays in the current layer.
        self.current = Layer(width, room)
        self.following = Layer(width, room)
        self.furthest = Layer(width, room)
        self.progress = min([seed.progress for seed in seeds]) - 1
        self.nodes = self.best_history = 0
        self.is_out_of_memory = False
        # The trail's first entries stand for the seeds.
        self.trail = Trail()
        for _ in seeds:
            self.trail.add(0)

    @property
    def has_dropped(self) -> bool:
        return self.current.has_dropped or self.following.has_dropped or self.furthest.has_dropped

    @property
    def is_over(self) -> bool:
        return self.is_out_of_memory or self.progress >= LAST_PROGRESS

    def line(self) -> tuple[int, list[int]]:
        """The number of the seed from which the best line starts, and its steps."""
        entry, step = self.best_history >> 32, self.best_history & 255
        steps = []
        while entry >= len(self.seeds):
            steps.append(step)
            entry, step = self.trail.entry(entry)
        return entry, steps[::-1]

    def open_next_layer(self) -> None:
        self.current.clear()
        self.current, self.following, self.furthest = self.following, self.furthest, self.current
        self.progress += 1
        self.current.thin()
        for number, seed in enumerate(self.seeds):
            if seed.progress == self.progress:
                history = number << 32 | seed.cost << 20 | seed.moves << 8
                slot: Int = self.current.slot_for(seed.first, seed.second, history, BEST_RANK)
                if slot >= 0:
                    self.current.put(slot, seed.first, seed.second, history, BEST_RANK)

    def waiting(self) -> list[Stored]:
        """The current layer's positions, for fitting the ranking's weights."""
        positions = []
        at: Int
        for at in range(0, 3 * self.current.size, 3):
            first, second, history = (
                self.current.words[at],
                self.current.words[at + 1],
                self.current.words[at + 2],
            )
            positions.append(Stored(first, second, self.progress, history >> 20 & 4095, history >> 8 & 4095))
        return positions

    def advance(self, budget: Int, last_layer: Int = LAST_PROGRESS) -> None:
        """Expand up to so many more positions, and open no layer after `last_layer`."""
        self.steps.limit = self.limit
        while budget:
            if self.current.expanded == self.current.size:
                if self.progress >= last_layer:
                    return
                self.open_next_layer()
            elif self.trail.size >= self.most_entries:
                self.is_out_of_memory = True
                return
            else:
                self.expand_next()
                self.nodes += 1
                budget -= 1

    def expand_next(self) -> Int:
        steps: Steps = self.steps
        at: Int = 3 * self.current.expanded
        history: Mask = self.current.words[at + 2]
        self.current.expanded += 1
        steps.enter(
            self.current.words[at], self.current.words[at + 1], history >> 20 & 4095, history >> 8 & 4095
        )
        leads_somewhere: cython.bint = False
        for at in range(steps.expand()):
            first: Mask = steps.found_words[3 * at]
            second: Mask = steps.found_words[3 * at + 1]
            later: Mask = cython.cast(Mask, self.trail.size) << 32 | steps.found_words[3 * at + 2]
            if steps.found_totals[at] < self.limit:
                self.limit = steps.limit = steps.found_totals[at]
                self.best_history, leads_somewhere = later, True
            gain: Int = steps.found_progress[at] - self.progress
            layer: Layer = self.following if gain == 1 else self.furthest if gain == 2 else self.current
            slot: Int = layer.slot_for(first, second, later, steps.found_ranks[at])
            # The slow test comes last, and only for a position that is new to the layer.
            if slot >= 0 and (layer.slots[slot] or not steps.is_lost(first)):
                layer.put(slot, first, second, later, steps.found_ranks[at])
                leads_somewhere = True
        if leads_somewhere:
            self.trail.add(history)
        return 0
