# cython: auto_pickle=False, binding=False
"""A position as the search for the best line sees it, and the two words in which it is stored."""

from __future__ import annotations

import cython

if not cython.compiled:
    # The compiled module gets these from node.pxd.
    from ..bits import Int, Mask, count, lowest

ONE = cython.declare(Mask, 1)
TIES = cython.declare(Mask, 0xFFFFFFFFFFFF)


class SearchNode:
    """Sets of cards are bit masks. The search changes a few of these objects in place, and makes no more."""

    def __init__(self) -> None:
        # As in the kernel: how many dealt cards each pile has, the stock's places, and the foundations.
        self.case = self.stock = self.heights = 0
        # The stock's places before the point where it stands. In a waste stock, they are the waste.
        self.passed = 0
        # In a cycle, the number of cards still turned. Otherwise the number of the pass.
        self.extra = 0
        # Which of two twins a rider lies on. Each pair of twin riders has two bits: the low one if card c
        # lies on c + 4, and the high one if it lies on that card's twin. With neither, both were free when
        # it came, and the choice stays open until one of them goes home.
        self.ties = 0
        # After a move that only prepares another: one more than the card that the next step must use.
        self.awaited = 0
        # The cards that still lie where they were dealt, the top ones of those, the stock's cards and the
        # cards at home. They follow from the fields above, and are not stored.
        self.dealt = self.bases = self.in_stock = self.home = 0
        # What the line to here has cost, and its number of moves.
        self.cost = self.moves = 0

    def copy(self, other: SearchNode) -> None:
        self.case, self.stock, self.heights = other.case, other.stock, other.heights
        self.passed, self.extra, self.ties, self.awaited = other.passed, other.extra, other.ties, 0
        self.dealt, self.bases = other.dealt, other.bases
        self.in_stock, self.home = other.in_stock, other.home
        self.cost, self.moves = other.cost, other.moves

    def first_word(self) -> Mask:
        """High bits first: `awaited`, `extra` (7 bits), next place (5), `stock` (24), `case` (16)."""
        next_place: Int = lowest(self.stock & ~self.passed | ONE << 24)
        cursor: Mask = (self.awaited << 7 | self.extra) << 5 | next_place
        return (cursor << 24 | self.stock) << 16 | self.case

    def second_word(self) -> Mask:
        return cython.cast(Mask, self.heights) << 48 | self.ties

    def unpack(self, first: Mask, second: Mask) -> None:
        self.case, self.stock = first & 0xFFFF, first >> 16 & 0xFFFFFF
        self.passed = self.stock & ((ONE << (first >> 40 & 31)) - 1)
        self.extra, self.awaited = first >> 45 & 127, first >> 52
        self.ties, self.heights = second & TIES, second >> 48

    def progress(self) -> Int:
        """The cards at home, plus the cards that have left the place where they were dealt."""
        return count(self.home) + 52 - count(self.dealt | self.in_stock)
