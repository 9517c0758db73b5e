# cython: auto_pickle=False, binding=False, cdivision=True
"""A position of the search for the best line, the least that it can still cost, and how promising it looks.

A position is stored in three words. Two name it, and the third is its *history*. From the high bits down,
that holds its parent's entry in the sweep's trail, its cost (12 bits), its moves (12) and the step to it (8).
"""

from __future__ import annotations

from array import array
from typing import Any

import cython

from ..arrays import zeros
from ..packing import PILE_CASES
from .problem import LinePruning, Measure, Problem

if not cython.compiled:
    # The compiled module gets these from nodes.pxd.
    from ...masks import (
        ALL_CARDS,
        FIRST_TWINS,
        KINGS,
        ONE,
        Int,
        Mask,
        count,
        lowest,
        more_than,
        next_up,
        whole_pairs,
        with_twins,
    )
    from ..arrays import hold_ints, hold_shorts, hold_words
    from ..kernel import SUIT_MATES, DealtCards

TIES = cython.declare(Mask, 0xFFFFFFFFFFFF)
ACES_TO_FOURS = cython.declare(Mask, 0xFFFF)
TENS_TO_KINGS = cython.declare(Mask, 0xFFFF000000000)
# The bound of a position that can't be won.
HOPELESS = cython.declare(Int, 4000)
FEATURE_COUNT = 32


def tie(rider: Int, taker: Int) -> Mask:
    """The bit of `SearchNode.ties` which says that the rider lies on this taker, and not on its twin."""
    is_crossed: Int = (rider ^ taker) & 1
    return ONE << ((rider & ~1) + is_crossed)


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

    def history(self, step: Int) -> Mask:
        """The sweep adds the parent."""
        return cython.cast(Mask, self.cost << 12 | self.moves) << 8 | step

    def unpack(self, first: Mask, second: Mask, history: Mask) -> None:
        self.case, self.stock = first & 0xFFFF, first >> 16 & 0xFFFFFF
        self.passed = self.stock & ((ONE << (first >> 40 & 31)) - 1)
        self.extra, self.awaited = first >> 45 & 127, first >> 52
        self.ties, self.heights = second & TIES, second >> 48
        self.cost, self.moves = history >> 20 & 0xFFF, history >> 8 & 0xFFF

    def progress(self) -> Int:
        """The cards at home, plus the cards that have left the place where they were dealt."""
        return count(self.home) + 52 - count(self.dealt | self.in_stock)


class Bounds:
    """The least that a position can still cost. Proofs rest on these bounds, so none may ever be too high."""

    def __init__(self, problem: Problem, cards: DealtCards) -> None:
        self.counts_moves = problem.measure is Measure.MOVES
        self.counts_points = problem.measure is Measure.POINTS_LOST
        self.cards, self.is_cycle, self.bottom_cards = cards, problem.is_cycle, problem.bottom_cards
        self.uses_pile_bound = LinePruning.PILE_BOUND in problem.pruning
        self.uses_stock_bound = LinePruning.STOCK_BOUND in problem.pruning
        self.arrays: list[Any] = []
        self.turns_for = hold_ints(self.arrays, problem.turns_for)
        self.next_pass = hold_ints(self.arrays, problem.next_pass)
        self.stock_cards = hold_words(self.arrays, problem.stock_cards)
        self.blocked_places = hold_words(self.arrays, problem.blocked_places)
        # `study_piles` fills these four, by pile case. A stuck card can't go home before some base has left.
        self.pile_bound = hold_ints(self.arrays, array("i", [-1]) * PILE_CASES)
        self.dealt = hold_words(self.arrays, zeros("Q", PILE_CASES))
        self.bases = hold_words(self.arrays, zeros("Q", PILE_CASES))
        self.stuck = hold_words(self.arrays, zeros("Q", PILE_CASES))

    def study_piles(self, case: Int, dealt: Mask, bases: Mask) -> Int:
        """Solve an easier game, in which only the dealt cards matter, from this case and from all after it.

        A base goes home for nothing once no lower card of its suit lies where it was dealt. It goes to a
        pile, for one move, if a card that could take it is not buried. The result is the fewest such moves
        that clear the piles or, where a line may stop short of a win, the fewest cards that stay stuck.
        """
        if self.pile_bound[case] >= 0:
            return self.pile_bound[case]
        stuck: Mask = 0
        blocked: Mask = 0
        waiting: Mask = dealt
        card: Int
        while waiting:
            card = lowest(waiting)
            from_card_up: Mask = SUIT_MATES[card] >> card << card
            stuck |= from_card_up
            blocked |= from_card_up & ~(ONE << card)
            waiting &= ~stuck
        buried: Mask = dealt & ~bases
        movable: Mask = ~(whole_pairs(buried) >> 4 | KINGS)
        if count(bases) < 7:
            movable |= KINGS & ~self.bottom_cards

        needs_win: cython.bint = self.counts_moves or self.counts_points
        fewest: Int = HOPELESS if needs_win and dealt else count(stuck)
        waiting = bases & (movable | ~blocked)
        while waiting:
            card = lowest(waiting)
            bit: Mask = ONE << card
            later: Int = self.study_piles(
                case - self.cards.weight[card], dealt ^ bit, bases ^ bit | self.cards.under[card]
            )
            fewest = min(fewest, later + 1 if needs_win and blocked & bit else later)
            waiting ^= bit
        self.pile_bound[case], self.stuck[case] = fewest, stuck
        self.dealt[case], self.bases[case] = dealt, bases
        return fewest

    def cards_in(self, stock: Mask) -> Mask:
        return (
            self.stock_cards[stock & 255]
            | self.stock_cards[256 + (stock >> 8 & 255)]
            | self.stock_cards[512 + (stock >> 16)]
        )

    def blocked_in(self, stock: Mask) -> Mask:
        """The places of the stock whose cards come after a lower card of their suit."""
        return stock & (
            self.blocked_places[stock & 255]
            | self.blocked_places[256 + (stock >> 8 & 255)]
            | self.blocked_places[512 + (stock >> 16)]
        )

    def bound(self, node: SearchNode) -> Int:
        piles: Int = self.pile_bound[node.case] if self.uses_pile_bound else 0
        if self.counts_moves:
            return 52 - count(node.home) + piles + (self.stock_moves(node) if self.uses_stock_bound else 0)
        if not self.counts_points or piles >= HOPELESS:
            return piles
        if not self.uses_stock_bound:
            return 0
        # If both cards that could take a stock card are home, it skips the piles or one of them comes down.
        both_home: Mask = node.home & node.home >> 1 & FIRST_TWINS
        return count((node.in_stock | node.in_stock >> 1) & both_home >> 4)

    def stock_moves(self, node: SearchNode) -> Int:
        """The fewest turns, and moves from the waste to a pile, that can empty the stock.

        The face-down cards must be turned. A waste card that lies over a lower card of its suit must go to a
        pile, unless it stays for the next pass. Then all under it stay too, and they must be turned again.
        """
        if self.is_cycle:
            return self.turns_for[count(node.stock) - node.extra]
        turns: Int = self.turns_for[count(node.stock ^ node.passed)]
        blocked: Mask = self.blocked_in(node.passed)
        to_piles: Int = 0
        best_saving: Int = 0
        while blocked:
            to_piles += 1
            staying: Int = count(node.passed & (blocked ^ (blocked - 1)))
            best_saving = max(best_saving, to_piles - 1 - self.turns_for[staying])
            blocked &= blocked - 1
        return turns + to_piles - (best_saving if self.next_pass[node.extra] else 0)


class Ranking:
    """How unpromising a position looks: a weighted sum of its features. No proof rests on this guess."""

    def __init__(self, problem: Problem, bounds: Bounds) -> None:
        self.bounds, self.draw = bounds, problem.draw
        self.arrays: list[Any] = []
        self.weights = hold_shorts(self.arrays, problem.weights)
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
        """Set `features`, in the order in which weights.tsv names them."""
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
        waste: Mask = self.bounds.cards_in(node.passed)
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
            depths += self.bounds.cards.depth[card]
            lowness += 12 - (card >> 2)
            below: Mask = self.bounds.cards.under[card]
            while below:
                buried_lowness += 12 - (lowest(below) >> 2)
                below = self.bounds.cards.under[lowest(below)]
            cards &= cards - 1
        # Bit 24 marks the entry as known.
        self.pile_features[node.case] = 1 << 24 | (buried_lowness // 4) << 16 | lowness << 8 | depths
        return self.pile_features[node.case]
