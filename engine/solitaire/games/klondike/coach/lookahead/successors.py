# cython: auto_pickle=False, binding=False, cdivision=True
"""The steps that a player can take from a state without knowing the `hidden` cards.

A state of the kernel is passed as two numbers: `cards` packs the stock, the piles and the foundations, and
`cursor` tells how far the stock has been turned.
A step is an exit. While the stock holds hidden cards, each turn is a step too, since it may show one.
"""

import cython

from ...solver import packing
from ...solver.kernel import QUICK_PRUNING

if not cython.compiled:
    # The compiled module gets these from successors.pxd.
    from ...masks import ALL_CARDS, ONE, WORD, Int, Mask, count, lowest
    from ...solver.kernel import (
        WEIGHTS,
        DealtCards,
        Search,
        Stack,
        cursor_at,
        detail_in,
        extra_of,
        heights_in,
        home_of,
        last_place,
        place_of,
        places_before,
        raised,
    )

MIXER = cython.declare(Mask, 0xD6E8FEB86659FD93)
UNLIMITED = cython.declare(Int, packing.UNLIMITED_PASSES)
NO_CARD = cython.declare(Int, packing.NO_CARD)


def mixed(hash_so_far: Mask, more: Mask) -> Mask:
    product: Mask = (hash_so_far ^ more) * MIXER & WORD
    return (product ^ product >> 32) * MIXER & WORD


def cursor_in(about: Mask) -> Int:
    """`about` is the second of a step's three integers in `Successors.found`."""
    return about & 1023


def card_in(about: Mask) -> Int:
    return about >> 10 & 63


class Successors:
    """Each step adds three integers to `found`.

    They are the packed position; the move count, card and stock cursor; and the cards revealed.
    """

    def __init__(self, start: packing.Start) -> None:
        self.search = Search(start.is_cycle, start.draw, QUICK_PRUNING, 0)
        self.search.load(start.piles, start.stock)
        self.found = Stack()
        self.bases = self.buried = self.in_stock = self.options = 0
        self.has_hidden_stock, self.cursor, self.most_home = False, 0, 0

    def look_at(self, cards: Mask, cursor: Int, hidden: Mask) -> None:
        """Unpack a state, for the methods below."""
        search: Search = self.search
        stock: Mask = cards >> 32
        case: Int = cards >> 16 & 0xFFFF
        self.bases = self.buried = 0
        pile: Int
        place: Int
        for pile in range(7):
            size: Int = case % (pile + 2)
            case //= pile + 2
            for place in range(size - 1):
                self.buried |= ONE << search.dealt.piles[7 * pile + place]
            if size:
                self.bases |= ONE << search.dealt.piles[7 * pile + size - 1]
        self.in_stock = search.dealt.cards_in(stock)
        self.has_hidden_stock = self.in_stock & hidden != 0
        if self.has_hidden_stock:
            # In a cycle, this is the option that needs no turn.
            self.options = self.playable_place(stock, cursor) << 24 * search.is_cycle
        else:
            if not search.is_cycle and extra_of(cursor) >= count(stock):
                cursor = cursor_at(place_of(cursor), UNLIMITED)
            self.options = search.options(stock, cursor)
        self.cursor = cursor

    def signature(self, cards: Mask) -> Mask:
        """A hash of the state last looked at. Two cursors that offer the same cards get the same hash."""
        stands_at: Mask = self.cursor if self.has_hidden_stock else extra_of(self.cursor)
        return mixed(mixed(0, cards), stands_at << 50 | self.options)

    def expand(self, cards: Mask, hidden: Mask) -> cython.bint:
        """Add the steps from the state last looked at, likeliest first. False if the nodes have run out."""
        search: Search = self.search
        stock: Mask = cards >> 32
        case: Mask = cards >> 16 & 0xFFFF
        in_play: Mask = ALL_CARDS & ~self.buried & ~self.in_stock
        heights: Int = raised(cards & 0xFFFF, in_play, self.bases)
        search.exits.size = search.peaks.size = 0
        search.peaks.push(heights)
        if not search.dealt.enter():
            return False
        if not search.flood(self.bases, in_play, heights, stock, self.cursor, self.options):
            return False
        self.most_home = 0
        at: Int
        for at in range(search.peaks.size):
            self.most_home = max(self.most_home, count(home_of(search.peaks.items[at])))
        while search.exits.size:
            chosen: Mask = search.take_best_exit(0)
            card: Int = detail_in(chosen)
            bit: Mask = ONE << card
            # The card that this exit uncovers is not yet in play, so nothing here depends on it.
            after: Mask = raised(heights_in(chosen), in_play | bit, self.bases & ~bit)
            if self.bases & bit:
                smaller_case: Mask = case - search.dealt.weight[card]
                uncovered: Mask = self.card_under(card) & hidden
                self.add((stock << 16 | smaller_case) << 16 | after, self.cursor, card, 1, uncovered)
            else:
                self.add_stock_plays(case << 16 | after, stock, card, hidden)
        if self.has_hidden_stock:
            self.add_turn(cards, hidden)
        return True

    def card_under(self, base: Int) -> Mask:
        """The card under a base. The endgame swaps cards without updating `under`, so this reads the pile."""
        dealt: DealtCards = self.search.dealt
        pile: Int = 0
        while WEIGHTS[pile] != dealt.weight[base]:
            pile += 1
        return ONE << dealt.piles[7 * pile + dealt.depth[base] - 1] if dealt.depth[base] else 0

    def add_stock_plays(self, case_and_heights: Mask, stock: Mask, card: Int, hidden: Mask) -> Int:
        search: Search = self.search
        place: Int = search.dealt.stock_place[card]
        rest: Mask = stock ^ ONE << place
        way: Int
        for way in range(2):
            if self.options >> 24 * way + place & 1:
                cursor: Int = search.cursor_after(stock, self.cursor, place, way)
                turns: Int = search.turns_to(place, stock, self.cursor)
                if not way and self.options >> 24 + place & 1 and search.is_cycle:
                    # The card could be played now, and this way goes round to it.
                    turns = count(stock)
                shown: Mask = 0
                if self.has_hidden_stock:
                    shown = search.dealt.cards_in(self.playable_place(rest, cursor)) & hidden
                self.add(rest << 32 | case_and_heights, cursor, card, turns + 1, shown)
        return 0

    def add_turn(self, cards: Mask, hidden: Mask) -> Int:
        search: Search = self.search
        stock: Mask = cards >> 32
        extra: Int = extra_of(self.cursor)
        ahead: Mask = stock ^ places_before(stock, place_of(self.cursor))
        turned: Mask = 0
        cursor: Int
        done: Int
        if search.is_cycle:
            size: Int = min(search.draw, count(stock))
            cursor = 0
            for done in range(extra + size):
                ahead = ahead or stock
                if done == extra:
                    cursor = cursor_at(lowest(ahead), size)
                if done >= extra:
                    turned |= ONE << lowest(ahead)
                ahead &= ahead - 1
        elif ahead:
            cursor = 0
            while ahead and count(turned) < search.draw:
                cursor = cursor_at(lowest(ahead) + 1, extra)
                turned |= ONE << lowest(ahead)
                ahead &= ahead - 1
        elif extra:
            cursor = cursor_at(0, extra if extra == UNLIMITED else extra - 1)
        else:
            return 0
        return self.add(cards, cursor, NO_CARD, 1, search.dealt.cards_in(turned) & hidden)

    def playable_place(self, stock: Mask, cursor: Int) -> Mask:
        """The place of the turned card that can be played now, if there is one."""
        behind: Mask = places_before(stock, place_of(cursor))
        if not self.search.is_cycle:
            return last_place(behind)
        return ONE << lowest(stock ^ behind or stock) if extra_of(cursor) and stock else 0

    def add(self, cards: Mask, cursor: Int, card: Int, moves: Int, shown: Mask) -> Int:
        self.found.push(cards)
        self.found.push((moves << 6 | card) << 10 | cursor)
        return self.found.push(shown)

    def lay_out(self, start: packing.Start, layout: bytes = packing.AS_DEALT) -> None:
        self.search.load(start.piles, start.stock, layout)

    def expand_alone(self, state: packing.State, hidden: int) -> None:
        cards: Mask = packing.cards_word(state)
        self.search.dealt.limit = self.search.dealt.nodes + 14**4
        self.found.size = 0
        self.look_at(cards, state[3], hidden)
        self.expand(cards, hidden)

    def most_home_in(self, state: packing.State, hidden: int) -> int:
        self.expand_alone(state, hidden)
        return self.most_home

    def steps_from(self, state: packing.State, hidden: int) -> list[tuple[int, packing.State, int]]:
        """Each step's card, or `NO_CARD` for a turn; the state after it; and the cards that it shows."""
        self.expand_alone(state, hidden)
        steps = []
        at: Int
        for at in range(0, self.found.size, 3):
            about: Mask = self.found.items[at + 1]
            after = packing.state_of(self.found.items[at], cursor_in(about))
            steps.append((card_in(about), after, self.found.items[at + 2]))
        return steps
