# cython: auto_pickle=False, binding=False, cdivision=True
"""How unpromising a position looks: a weighted sum of its features. No proof rests on this guess."""

from typing import Any

import cython

from ..arrays import zeros
from ..packing import PILE_CASES
from .lookups import Tables

if not cython.compiled:
    # The compiled module gets these from ranking.pxd.
    from ..arrays import hold_ints, hold_shorts, hold_words
    from ..bits import Int, Mask, count, lowest, whole_pairs, with_twins
    from ..kernel import more_than, next_up
    from .bounds import Bounds
    from .node import SearchNode

ALL_CARDS = cython.declare(Mask, 0xFFFFFFFFFFFFF)
KINGS = cython.declare(Mask, 0xF000000000000)
ACES_TO_FOURS = cython.declare(Mask, 0xFFFF)
TENS_TO_KINGS = cython.declare(Mask, 0xFFFF000000000)
FEATURE_COUNT = cython.declare(Int, 32)


class Ranking:
    def __init__(self, tables: Tables, bounds: Bounds, weights: Any) -> None:
        """`weights` has a row for each value of a position's progress."""
        self.bounds, self.draw = bounds, tables.rules.draw
        self.arrays: list[Any] = []
        self.depth = hold_ints(self.arrays, tables.depth)
        self.stock_cards = hold_words(self.arrays, tables.stock_cards)
        self.weights = hold_shorts(self.arrays, weights)
        self.features = hold_shorts(self.arrays, zeros("h", FEATURE_COUNT))
        self.route, self.pull = hold_words(self.arrays, zeros("Q", 53)), 0
        self.pile_features = hold_ints(self.arrays, zeros("i", PILE_CASES))

    def follow(self, route: list[int], pull: Int) -> None:
        """Add `pull` to a rank for each card that has left its place out of turn.

        `route` lists, for each position of a known line, the cards that still lie where they were dealt.
        """
        self.pull = pull
        for number in range(53):
            self.route[number] = 0
        unmoved: Mask
        for unmoved in route:
            self.route[count(unmoved)] = unmoved

    def features_of(self, node: SearchNode) -> list[int]:
        """For fitting the weights."""
        self.describe(node, self.bounds.bound(node))
        return [self.features[number] for number in range(FEATURE_COUNT)]

    def rank(self, node: SearchNode, bound: Int, progress: Int) -> Int:
        self.describe(node, bound)
        # With a literal count and an unsigned index, the C compiler multiplies many pairs at once.
        row: Mask = 32 * progress
        total: Int = 0
        number: Mask
        for number in range(32):
            total += self.weights[row + number] * self.features[number]
        if self.pull:
            unmoved: Mask = node.dealt | node.in_stock
            total += self.pull * count(self.route[count(unmoved)] & ~unmoved)
        return total

    def describe(self, node: SearchNode, bound: Int) -> None:
        """Set `features`, in the order in which weights.py names them."""
        features = self.features
        buried: Mask = node.dealt & ~node.bases
        riders: Mask = ALL_CARDS & ~(node.dealt | node.in_stock | node.home)
        face_up: Mask = riders | node.bases
        free: Mask = more_than(face_up, riders << 4)
        has_empty_pile: cython.bint = count(node.bases | riders & KINGS) < 7
        placeable: Mask = free >> 4 | (KINGS if has_empty_pile else 0)
        wanted: Mask = next_up(node.home)
        stuck: Mask = self.bounds.stuck[node.case]
        # A taker is one of the two cards on which a card may lie.
        away: Mask = buried | node.home
        no_taker: Mask = whole_pairs(away) >> 4
        taker_home: Mask = with_twins(node.home) >> 4
        size: Int = count(node.stock)
        piles: Int = self.pile_features[node.case] or self.describe_piles(node)

        features[0] = node.cost
        features[1] = bound
        features[2] = node.moves
        features[3] = node.awaited != 0  # preparing
        features[4] = count(node.ties)
        features[5] = count(riders)

        features[6] = min(self.bounds.pile_bound[node.case], 52)
        features[7] = count(buried)
        features[8] = count(node.bases)
        features[9] = piles & 255  # depths
        features[10] = piles >> 8 & 255  # lowness
        features[11] = piles >> 16 & 255  # buried_lowness
        features[12] = count(stuck)
        features[13] = count(node.bases & placeable & ~self.bounds.bottom_cards)  # mobile_bases
        features[14] = count(node.dealt & no_taker)  # dealt_no_taker
        features[15] = count(node.dealt & KINGS & ~self.bounds.bottom_cards)  # kings
        features[16] = has_empty_pile  # empty
        features[17] = count(wanted & free & face_up)  # rising
        features[18] = count(wanted & buried)  # wanted_buried

        features[19] = size  # stock
        features[20] = count(node.in_stock & ACES_TO_FOURS)  # low_stock
        features[21] = count(node.in_stock & TENS_TO_KINGS)  # high_stock
        features[22] = count(node.in_stock & placeable)  # placeable_stock
        features[23] = count(node.in_stock & wanted)  # wanted_stock
        features[24] = count(node.in_stock & no_taker)  # stock_no_taker
        features[25] = count(node.in_stock & taker_home)  # stock_taker_home
        if self.bounds.is_cycle:
            # A cycle has no waste, so two features of its own take those places.
            features[26] = node.extra
            # Turning then comes back to the same few cards.
            features[27] = size if size % self.draw == 0 else 0
            return
        waste: Mask = (
            self.stock_cards[node.passed & 255]
            | self.stock_cards[256 + (node.passed >> 8 & 255)]
            | self.stock_cards[512 + (node.passed >> 16)]
        )
        blocked: Int = count(self.bounds.blocked_in(node.passed))
        is_last_pass: cython.bint = not self.bounds.next_pass[node.extra]
        features[26] = count(waste)
        features[27] = count(waste & stuck)  # waste_stuck
        features[28] = blocked
        features[29] = min(node.extra, 4) * size  # passes
        features[30] = count(waste) if is_last_pass else 0  # last_waste
        features[31] = blocked if is_last_pass else 0  # last_blocked

    def describe_piles(self, node: SearchNode) -> Int:
        """Three features of the pile case, a byte each: how deep the piles are, and how low their cards."""
        depths: Int = 0
        lowness: Int = 0
        buried_lowness: Int = 0
        cards: Mask = node.dealt
        while cards:
            card: Int = lowest(cards)
            depths += self.depth[card]
            lowness += 12 - (card >> 2)
            below: Mask = self.bounds.under[card]
            while below:
                buried_lowness += 12 - (lowest(below) >> 2)
                below = self.bounds.under[lowest(below)]
            cards &= cards - 1
        # Bit 24 marks the entry as known.
        self.pile_features[node.case] = 1 << 24 | (buried_lowness // 4) << 16 | lowness << 8 | depths
        return self.pile_features[node.case]
