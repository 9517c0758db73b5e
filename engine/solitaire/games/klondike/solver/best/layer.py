# cython: auto_pickle=False, binding=False
"""The positions that wait at one stage of a sweep: each only once, and only the best if there are many."""

from array import array
from typing import Any

import cython

if not cython.compiled:
    # The compiled module gets these from layer.pxd.
    from ..arrays import hold_ints, hold_words
    from ..bits import Int, Mask

# Interpreted integers don't wrap, so products are cut with this.
WORD = cython.declare(Mask, 0xFFFFFFFFFFFFFFFF)
GOLDEN = cython.declare(Mask, 0x9E3779B97F4A7C15)
MIXER = cython.declare(Mask, 0xD6E8FEB86659FD93)
COST_AND_MOVES = cython.declare(Mask, 0xFFFFFF00)
NO_CUTOFF = cython.declare(Int, 1 << 30)
# Ranks this far above the best all count as the worst.
RANK_SPREAD = cython.declare(Int, 4096)
FIRST_ROOM = cython.declare(Int, 256)
# The parts of a position's first word that hold its pile case and its stock.
SAME_PILES = cython.declare(Mask, 0xFFFF)
SAME_STOCK = cython.declare(Mask, 0xFFFFFF0000)
FOLLOWER_PENALTY = cython.declare(Int, 130)
# Three words and two ranks for each position, and up to four slots.
BYTES_PER_POSITION = 48


class Layer:
    """Each position takes three `words`: two that name it, and its history (see `Sweep`).

    `slots` is a hash table of the positions' numbers, from 1. The first `expanded` have had their turn.
    """

    def __init__(self, width: int, most_room: int) -> None:
        self.width, self.most_room = width, most_room
        self.arrays: list[Any] = []
        self.words = hold_words(self.arrays, array("Q", [0]))
        self.ranks = hold_ints(self.arrays, array("i", [0]))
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
        words = hold_words(arrays, array("Q", [0]) * (3 * self.room))
        ranks = hold_ints(arrays, array("i", [0]) * self.room)
        at: Int
        for at in range(3 * self.size):
            words[at] = self.words[at]
        for at in range(self.size):
            ranks[at] = self.ranks[at]
        self.words, self.ranks, self.arrays = words, ranks, arrays
        self.shift, self.slot_count = 64, 1
        while self.slot_count < 2 * self.room:
            self.shift, self.slot_count = self.shift - 1, 2 * self.slot_count
        self.slots = hold_ints(arrays, array("i", [0]) * self.slot_count)
        self.crowded_ranks = hold_ints(arrays, array("i", [0]) * self.room)
        self.tally = hold_ints(arrays, array("i", [0]) * RANK_SPREAD)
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
