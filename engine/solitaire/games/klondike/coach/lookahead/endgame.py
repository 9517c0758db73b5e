# cython: auto_pickle=False, binding=False, cdivision=True
"""The exact worth of a state: take the best step, and average over the cards that the step may show."""

from typing import Any

import cython

from ...solver import packing
from ...solver.arrays import zeros

if not cython.compiled:
    # The compiled module gets these from endgame.pxd.
    from ...masks import KINGS, ONE, Int, Mask, Sum, count, lowest
    from ...solver.arrays import hold_ints, hold_words
    from ...solver.kernel import WEIGHTS, DealtCards, Stack
    from .successors import Successors, cursor_in, mixed

# The worth of one card at home. It is ten factorial, so that means over ten cards or fewer are whole numbers.
CARD_HOME = cython.declare(Sum, 3_628_800)
WON = cython.declare(Sum, 52 * CARD_HOME)
OUT_OF_NODES = cython.declare(Sum, -1)
# Spaces are the places of `DealtCards.piles`, followed by those of the stock.
FIRST_STOCK_SPACE = cython.declare(Int, 49)
MOST_MEMO_BITS = 20


class Endgame:
    """A search that tries each hidden card in a place, by swapping it with the stand-in there.

    `memo` holds two integers for each state: its hash, and its worth shifted left by one bit. The low bit is
    1 if that worth is exact, and 0 if it is only an upper bound.
    """

    def __init__(self, start: packing.Start, counts_cards_home: bool, node_limit: int) -> None:
        self.successors = Successors(start)
        self.dealt = self.successors.search.dealt
        self.counts_cards_home, self.has_hidden_stock = counts_cards_home, False
        self.arrays: list[Any] = []
        self.memo_bits = max(1, min(MOST_MEMO_BITS, node_limit.bit_length() - 1))
        self.memo = hold_words(self.arrays, zeros("Q", 2 << self.memo_bits))
        self.space_of = hold_ints(self.arrays, zeros("i", 52))
        for pile, cards in enumerate(start.piles):
            for place, card in enumerate(cards):
                self.space_of[card] = 7 * pile + place
        for place, card in enumerate(start.stock):
            self.space_of[card] = FIRST_STOCK_SPACE + place

    def worth(
        self, state: packing.State, hidden: Mask, shown: Mask, node_limit: Sum, floor: float = 0
    ) -> float | None:
        """From 0 to 1, as the hidden cards of `shown` are about to show. None if the nodes run out.

        An answer below `floor` says only that the worth is below it too.
        """
        self.dealt.limit = self.dealt.nodes + node_limit
        self.has_hidden_stock = hidden & self.dealt.stock_cards != 0
        self.successors.found.size = 0
        found: Sum = self.mean(packing.cards_word(state), state[3], hidden, shown, round(floor * WON) - 1)
        return None if found == OUT_OF_NODES else float(found) / WON

    def mean(self, cards: Mask, cursor: Int, hidden: Mask, shown: Mask, to_beat: Sum) -> Sum:
        """The mean of `best` over the cards that may show. Up to `to_beat`, it is only an upper bound."""
        if not shown:
            return self.best(cards, cursor, hidden, to_beat)
        stand_in: Int = lowest(shown)
        ways: Int = count(hidden)
        # Assume that every card wins, and take off what each one falls short by.
        ceiling: Sum = ways * WON
        untried: Mask = hidden
        while untried:
            card: Int = lowest(untried)
            untried &= untried - 1
            # If the card lay in another place that now shows, the stand-in takes that place.
            still_shown: Mask = shown ^ ONE << (card if shown >> card & 1 else stand_in)
            needed: Sum = ways * to_beat - (ceiling - WON)
            self.swap(stand_in, card)
            found: Sum = self.mean(cards, cursor, hidden ^ ONE << card, still_shown, needed)
            self.swap(stand_in, card)
            if found == OUT_OF_NODES:
                return OUT_OF_NODES
            ceiling -= WON - found
            if found <= needed:
                break
        return ceiling // ways

    def best(self, cards: Mask, cursor: Int, hidden: Mask, to_beat: Sum) -> Sum:
        """The worth of a state if it is more than `to_beat`. Otherwise a ceiling no higher than that."""
        successors: Successors = self.successors
        successors.look_at(cards, cursor, hidden)
        if not successors.buried and not successors.in_stock:
            return WON
        key: Mask = self.key(cards, hidden)
        slot: Int = key >> 64 - self.memo_bits << 1
        if self.memo[slot] == key:
            known: Sum = self.memo[slot + 1] >> 1
            if self.memo[slot + 1] & 1 or known <= to_beat:
                return known
        steps: Stack = successors.found
        first: Int = steps.size
        if not successors.expand(cards, hidden):
            return OUT_OF_NODES
        last: Int = steps.size
        # Where cards at home count, the player may stop and keep them.
        most: Sum = successors.most_home * CARD_HOME if self.counts_cards_home else 0
        at: Int
        for at in range(first, last, 3):
            found: Sum = self.mean(
                steps.items[at],
                cursor_in(steps.items[at + 1]),
                hidden,
                steps.items[at + 2],
                max(to_beat, most),
            )
            if found == OUT_OF_NODES:
                return OUT_OF_NODES
            most = max(most, found)
            if most == WON:
                break
        steps.size = first
        self.memo[slot], self.memo[slot + 1] = key, 2 * most + (most > to_beat or most == 0)
        return most

    def key(self, cards: Mask, hidden: Mask) -> Mask:
        """A hash of the state last looked at, and of where the cards that have been shown lie."""
        piles_of_bases: Mask = 0
        bases: Mask = self.successors.bases
        while bases:
            piles_of_bases = piles_of_bases << 3 | self.space_of[lowest(bases)] // 7
            bases &= bases - 1
        key: Mask = mixed(mixed(self.successors.signature(cards), hidden), self.successors.bases)
        key = mixed(key, piles_of_bases)
        known_stock: Mask = self.successors.in_stock & ~hidden if self.has_hidden_stock else 0
        while known_stock:
            key = mixed(key, self.space_of[lowest(known_stock)] << 6 | lowest(known_stock))
            known_stock &= known_stock - 1
        return key

    def swap(self, card: Int, other: Int) -> None:
        space: Int = self.space_of[card]
        self.put(card, self.space_of[other])
        self.put(other, space)

    def put(self, card: Int, space: Int) -> None:
        dealt: DealtCards = self.dealt
        bit: Mask = ONE << card
        self.space_of[card] = space
        dealt.stock_cards &= ~bit
        dealt.settled_kings &= ~bit
        if space >= FIRST_STOCK_SPACE:
            dealt.stock_cards |= bit
            dealt.stock_order[space - FIRST_STOCK_SPACE] = card
            dealt.stock_place[card] = space - FIRST_STOCK_SPACE
        else:
            dealt.piles[space], dealt.depth[card], dealt.weight[card] = card, space % 7, WEIGHTS[space // 7]
            dealt.settled_kings |= 0 if space % 7 else bit & KINGS
