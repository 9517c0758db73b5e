# cython: auto_pickle=False, binding=False, cdivision=True
"""One pass over a game's positions, from the start to the end, for a line that costs less than a limit.

A position's progress is its cards at home plus its cards that have left the place where they were dealt. The
sweep takes positions in layers of equal progress, so every way to a position is compared before it goes on.
Each layer keeps its best `width`. A sweep that never had to drop one has tried every line.
"""

from typing import Any, NamedTuple

import cython

from ..arrays import zeros
from .problem import LAST_PROGRESS

if not cython.compiled:
    # The compiled module gets these from sweep.pxd.
    from ...masks import GOLDEN, WORD, Int, Mask
    from ..arrays import hold_bytes, hold_ints, hold_words
    from .steps import Steps

MIXER = cython.declare(Mask, 0xD6E8FEB86659FD93)
# The parts of a position's first word that hold its pile case and its stock.
SAME_PILES = cython.declare(Mask, 0xFFFF)
SAME_STOCK = cython.declare(Mask, 0xFFFFFF0000)
# The parts of its history (see `nodes`).
STEP = cython.declare(Mask, 0xFF)
COST_AND_MOVES = cython.declare(Mask, 0xFFFFFF00)
PARENT_SHIFT = cython.declare(Int, 32)

NO_CUTOFF = cython.declare(Int, 1 << 30)
BEST_RANK = cython.declare(Int, -(1 << 29))
# Ranks this far above the best all count as the worst.
RANK_SPREAD = cython.declare(Int, 4096)
FOLLOWER_PENALTY = cython.declare(Int, 130)
FIRST_ROOM = cython.declare(Int, 256)
TRAIL_PAGE = cython.declare(Int, 1 << 14)
BYTES_PER_TRAIL_ENTRY = 5
# Three words and two ranks for each position, and up to four slots.
BYTES_PER_POSITION = 48


class Stored(NamedTuple):
    """A position's three words, and its layer."""

    first: int
    second: int
    history: int
    progress: int


class Layer:
    """The positions that wait at one stage of a sweep: each only once, and only the best if there are many.

    Each takes three `words`. `slots` is a hash table of the positions' numbers, from 1. The first `expanded`
    have had their turn.
    """

    def __init__(self, width: int, most_room: int) -> None:
        self.width, self.most_room = width, most_room
        self.arrays: list[Any] = []
        self.words = hold_words(self.arrays, zeros("Q", 1))
        self.ranks = hold_ints(self.arrays, zeros("i", 1))
        self.size = self.expanded = self.room = 0
        self.cutoff, self.has_dropped = NO_CUTOFF, False
        self.make_room()

    def slot_of(self, first: Mask, second: Mask) -> Int:
        mixed: Mask = first * GOLDEN + (second ^ second >> 29) & WORD
        return ((mixed ^ mixed >> 32) * MIXER & WORD) >> self.shift

    def find(self, first: Mask, second: Mask) -> Int:
        """The slot that holds this position, or else the free slot where it belongs."""
        slot: Int = self.slot_of(first, second)
        while self.slots[slot]:
            at: Int = 3 * (self.slots[slot] - 1)
            if self.words[at] == first and self.words[at + 1] == second:
                break
            slot = slot - 1 if slot else self.slot_count - 1
        return slot

    def slot_for(self, first: Mask, second: Mask, history: Mask, rank: Int) -> Int:
        """The slot in which to `put` a position, or -1 if it ranks too low or is known by a way as cheap."""
        if self.size == self.room:
            self.make_room()
        if rank >= self.cutoff or self.size == self.room:
            self.has_dropped = True
            return -1
        slot: Int = self.find(first, second)
        at: Int = self.slots[slot] - 1
        if at >= 0 and (self.words[3 * at + 2] & COST_AND_MOVES) <= (history & COST_AND_MOVES):
            return -1
        return slot

    def put(self, slot: Int, first: Mask, second: Mask, history: Mask, rank: Int) -> None:
        at: Int = self.slots[slot] - 1
        if at < self.expanded:
            at = self.size
            self.size += 1
            self.slots[slot] = self.size
            self.words[3 * at], self.words[3 * at + 1] = first, second
        self.words[3 * at + 2], self.ranks[at] = history, rank

    def make_room(self) -> Int:
        if self.room == self.most_room:
            return 0 if self.expanded else self.thin()
        self.room = min(max(2 * self.room, FIRST_ROOM), self.most_room)
        arrays: list[Any] = []
        words = hold_words(arrays, zeros("Q", 3 * self.room))
        ranks = hold_ints(arrays, zeros("i", self.room))
        at: Int
        for at in range(3 * self.size):
            words[at] = self.words[at]
        for at in range(self.size):
            ranks[at] = self.ranks[at]
        self.words, self.ranks, self.arrays = words, ranks, arrays
        self.shift, self.slot_count = 64, 1
        while self.slot_count < 2 * self.room:
            self.shift, self.slot_count = self.shift - 1, 2 * self.slot_count
        self.slots = hold_ints(arrays, zeros("i", self.slot_count))
        self.crowded_ranks = hold_ints(arrays, zeros("i", self.room))
        self.tally = hold_ints(arrays, zeros("i", RANK_SPREAD))
        self.index()
        return 0

    def thin(self) -> Int:
        """Keep the `width` positions that rank best, and from now on refuse any that are no better."""
        if self.size <= self.width:
            return 0
        best: Int = NO_CUTOFF
        at: Int
        for at in range(self.size):
            best = min(best, self.ranks[at])
            self.crowded_ranks[at] = self.ranks[at]
        self.mark_down_followers(SAME_PILES)
        self.mark_down_followers(SAME_STOCK)
        highest: Int = 0
        for at in range(self.size):
            excess: Int = min(self.crowded_ranks[at] - best, RANK_SPREAD - 1)
            self.tally[excess] += 1
            highest = max(highest, excess)
        last: Int = 0
        places_for_last: Int = self.width
        while self.tally[last] < places_for_last:
            places_for_last -= self.tally[last]
            last += 1
        for at in range(highest + 1):
            self.tally[at] = 0

        kept: Int = 0
        for at in range(self.size):
            excess = min(self.crowded_ranks[at] - best, RANK_SPREAD - 1)
            if excess == last:
                places_for_last -= 1
            if excess < last or (excess == last and places_for_last >= 0):
                self.words[3 * kept] = self.words[3 * at]
                self.words[3 * kept + 1] = self.words[3 * at + 1]
                self.words[3 * kept + 2] = self.words[3 * at + 2]
                self.ranks[kept] = self.ranks[at]
                kept += 1
        self.size, self.cutoff, self.has_dropped = kept, best + last, True
        self.index()
        return 0

    def mark_down_followers(self, part: Mask) -> None:
        """Among positions that share this part of their first word, rank all but the best one lower.

        A layer would otherwise fill with small variations on one plan. This uses `slots` for the best ranks.
        """
        at: Int
        for at in range(self.slot_count):
            self.slots[at] = NO_CUTOFF
        for at in range(self.size):
            group: Int = self.slot_of(self.words[3 * at] & part, 0)
            self.slots[group] = min(self.slots[group], self.ranks[at])
        for at in range(self.size):
            gap: Int = self.ranks[at] - self.slots[self.slot_of(self.words[3 * at] & part, 0)]
            if gap:
                self.crowded_ranks[at] += FOLLOWER_PENALTY + (gap >> 1)

    def index(self) -> None:
        at: Int
        for at in range(self.slot_count):
            self.slots[at] = 0
        for at in range(self.size):
            self.slots[self.find(self.words[3 * at], self.words[3 * at + 1])] = at + 1

    def clear(self) -> None:
        was_used: cython.bint = self.size > 0
        self.size, self.expanded, self.cutoff = 0, 0, NO_CUTOFF
        if was_used:
            self.index()


class Trail:
    """For each position that led somewhere: the entry of the one before it, and the step between them."""

    def __init__(self) -> None:
        self.pages: list[Any] = []
        self.size = 0

    def add(self, history: Mask) -> Int:
        at: Int = self.size % TRAIL_PAGE
        if not at:
            self.pages.append([])
            self.parents = hold_ints(self.pages[-1], zeros("i", TRAIL_PAGE))
            self.steps = hold_bytes(self.pages[-1], zeros("B", TRAIL_PAGE))
        self.parents[at], self.steps[at] = history >> PARENT_SHIFT, history & STEP
        self.size += 1
        return 0

    def entry(self, number: Int) -> tuple[int, int]:
        parents, steps = self.pages[number // TRAIL_PAGE]
        return parents[number % TRAIL_PAGE], steps[number % TRAIL_PAGE]


class Sweep:
    """`limit` falls to the cost of each better line that is found."""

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
        entry, step = self.best_history >> PARENT_SHIFT, self.best_history & STEP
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
        number: Mask
        for number, seed in enumerate(self.seeds):
            if seed.progress == self.progress:
                history = number << PARENT_SHIFT | seed.history
                slot: Int = self.current.slot_for(seed.first, seed.second, history, BEST_RANK)
                if slot >= 0:
                    self.current.put(slot, seed.first, seed.second, history, BEST_RANK)

    def waiting(self) -> list[Stored]:
        """The current layer's positions, for fitting the ranking's weights."""
        words = self.current.words
        return [
            Stored(words[3 * at], words[3 * at + 1], words[3 * at + 2], self.progress)
            for at in range(self.current.size)
        ]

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
        steps.enter(self.current.words[at], self.current.words[at + 1], history)
        leads_somewhere: cython.bint = False
        for at in range(steps.expand()):
            first: Mask = steps.found_words[3 * at]
            second: Mask = steps.found_words[3 * at + 1]
            later: Mask = cython.cast(Mask, self.trail.size) << PARENT_SHIFT | steps.found_words[3 * at + 2]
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
