# cython: auto_pickle=False, binding=False, cdivision=True
"""A small neural net's opinion of a state, in whole numbers, so that it is the same on every machine.

Each card that is not at home is described by `FACTS` facts: where it is, and where the cards are that it
needs or is needed by. A fact is a row of weights. A card's rows are summed, the cards' sums are pooled, and
one more layer gives log-odds. The facts about the game as a whole count as one more card.
"""

from typing import Any

import cython

from ...solver import packing
from ...solver.arrays import zeros

if not cython.compiled:
    # The compiled module gets these from net.pxd.
    from ...masks import ALL_CARDS, KINGS, ONE, Int, Mask, Sum, count, lowest, more_than, next_up
    from ...solver.arrays import hold_ints, hold_shorts, hold_words
    from ...solver.kernel import SUIT_MATES, Search, extra_of, home_of, place_of, places_before, raised
    from .rows import FACTS, WIDTH, sum_rows
    from .successors import Successors

UNLIMITED = cython.declare(Int, packing.UNLIMITED_PASSES)

# A card's situation is four times one of these, plus one if a pile has a place for it, plus two if its
# foundation takes it. A base adds up to four for the cards under it.
AT_HOME = cython.declare(Int, 1)
FREE_RIDER = cython.declare(Int, 2)
COVERED_RIDER = cython.declare(Int, 3)
BASE = cython.declare(Int, 4)
HIDDEN = cython.declare(Int, 9)
OFFERED = cython.declare(Int, 10)
OFFERED_THIS_PASS_ONLY = cython.declare(Int, 11)
OFFERED_NEXT_PASS_ONLY = cython.declare(Int, 12)
UNDER_OFFERED = cython.declare(Int, 13)
DEEP_IN_STOCK = cython.declare(Int, 14)
PASSED_FOR_GOOD = cython.declare(Int, 15)
# The situation of what would come below an ace or above a king.
NO_SUCH_CARD = cython.declare(Int, 1)

# A card's delay is how many other plays it must wait for before it can move, up to this many.
LONG_DELAY = cython.declare(Int, 3)
OUT_OF_REACH = cython.declare(Int, 4)
NEVER_FITS = cython.declare(Int, 5)

# Each kind of fact has this many rows to choose from. Row 0 of the first kind fills the gaps.
ROWS_OF_A_KIND = cython.declare(Int, 832)
ROW_COUNT = 19 * ROWS_OF_A_KIND
# Weights are in 256ths, but for those of the last two layers, which are in 4096ths.
FIRST_SCALE, LATER_SCALE = 256, 4096
LOG_ODDS_SCALE = FIRST_SCALE * LATER_SCALE


class Net:
    """`weights` holds the rows; the second layer's weights and biases; and the last layer, for each aim."""

    def __init__(self, successors: Successors, weights: Any, counts_cards_home: bool) -> None:
        self.successors, self.counts_cards_home = successors, counts_cards_home
        self.arrays: list[Any] = []
        self.facts = hold_shorts(self.arrays, zeros("h", 53 * FACTS))
        self.rows = hold_shorts(self.arrays, weights)
        self.second_layer = hold_shorts(self.arrays, weights[ROW_COUNT * WIDTH :])
        last_layer = (ROW_COUNT + WIDTH + 1) * WIDTH + counts_cards_home * 2 * WIDTH
        self.last_layer = hold_shorts(self.arrays, weights[last_layer:])
        self.situation = hold_ints(self.arrays, zeros("i", 52))
        self.delay = hold_ints(self.arrays, zeros("i", 52))
        self.stock_index = hold_ints(self.arrays, zeros("i", 52))
        self.stock_cards = hold_ints(self.arrays, zeros("i", 24))
        self.earlier = hold_words(self.arrays, zeros("Q", 52))
        self.card_sum = hold_shorts(self.arrays, zeros("h", WIDTH))
        self.pooled = hold_ints(self.arrays, zeros("i", WIDTH))
        self.fact_count = self.stock_size = self.family = self.passes_left = 0
        self.free = self.playable = self.offered = self.moved = self.later_home = 0

    def opinion(self, state: packing.State, hidden: int) -> int:
        """Log-odds, times `LOG_ODDS_SCALE`."""
        return self.judge(packing.cards_word(state), state[3], hidden)

    def facts_of(self, state: packing.State, hidden: int) -> Any:
        """The rows that `opinion` sums, for training."""
        self.describe(packing.cards_word(state), state[3], hidden)
        return self.arrays[0][: self.fact_count]

    def judge(self, cards: Mask, cursor: Int, hidden: Mask) -> Sum:
        self.describe(cards, cursor, hidden)
        rows, card_sum, pooled = self.rows, self.card_sum, self.pooled
        unit: Int
        at: Int
        for unit in range(WIDTH):
            pooled[unit] = 0
        for at in range(self.fact_count // FACTS):
            sum_rows(card_sum, rows, self.facts, at * FACTS)
            for unit in range(WIDTH):
                pooled[unit] += max(card_sum[unit], 0)
        log_odds: Sum = 0
        for unit in range(WIDTH):
            total: Sum = cython.cast(Sum, self.second_layer[WIDTH * WIDTH + unit]) * 256
            for at in range(WIDTH):
                total += cython.cast(Sum, pooled[at]) * self.second_layer[unit * WIDTH + at]
            log_odds += (max(total, 0) >> 12) * self.last_layer[unit]
            log_odds += cython.cast(Sum, pooled[unit]) * self.last_layer[WIDTH + unit]
        return log_odds

    def describe(self, cards: Mask, cursor: Int, hidden: Mask) -> None:
        """Fill `facts`. All hidden cards are alike here, wherever their stand-ins lie."""
        seen: Successors = self.successors
        search: Search = seen.search
        seen.look_at(cards, cursor, hidden)
        in_play: Mask = ALL_CARDS & ~(hidden | seen.buried | seen.in_stock)
        home: Mask = home_of(raised(cards & 0xFFFF, in_play, seen.bases))
        bases: Mask = seen.bases & ~hidden & ~search.dealt.settled_kings
        face_up: Mask = in_play & ~home
        riders: Mask = face_up & ~bases
        empty_piles: Int = 7 - count(seen.bases & hidden | bases | riders & KINGS)
        self.free = more_than(face_up, riders << 4)
        placeable: Mask = self.free >> 4 | (KINGS if empty_piles else 0)
        wanted: Mask = next_up(home)
        self.playable = (placeable | wanted) & ~hidden
        self.family = 3 * search.is_cycle + search.draw - 1
        spare_passes: Int = extra_of(seen.cursor)
        self.passes_left = 4 if search.is_cycle or spare_passes == UNLIMITED else min(spare_passes, 3)
        self.place_stock(cards >> 32, seen.cursor)
        self.guess_delays(home, face_up, bases, placeable, hidden)
        card: Int
        for card in range(52):
            place: Int = self.situation[card]
            if not (seen.in_stock & ~hidden) >> card & 1:
                self.stock_index[card] = -1
                if home >> card & 1:
                    place = AT_HOME
                elif hidden >> card & 1:
                    place = HIDDEN
                elif bases >> card & 1:
                    place = BASE + min(search.dealt.depth[card], 4)
                else:
                    place = FREE_RIDER if self.free >> card & 1 else COVERED_RIDER
            self.situation[card] = 4 * place + (placeable >> card & 1) + 2 * (wanted >> card & 1)

        face_down: Int = count(hidden & ~seen.in_stock)
        hidden_stock: Int = (count(hidden & seen.in_stock) + 2) // 3
        piles_row: Int = (face_down * 4 + min(empty_piles, 3)) * 9 + hidden_stock
        rules_row: Int = (
            (self.family * 5 + self.passes_left) * 9 + hidden_stock
        ) * 2 + self.counts_cards_home
        self.fact_count = 0
        left: Mask = ALL_CARDS & ~home
        while left:
            self.describe_card(lowest(left), home, hidden, bases, cursor)
            self.note(13, piles_row)
            self.note(14, rules_row)
            left &= left - 1
        self.describe_game(cards >> 16 & 0xFFFF, home, hidden, face_down, cursor, cards >> 32)
        self.note(13, piles_row)
        self.note(14, rules_row)

    def place_stock(self, stock: Mask, cursor: Int) -> None:
        """List the stock's cards in order, and put each one's place in `situation`."""
        search: Search = self.successors.search
        options: Mask = search.options(stock, cursor)
        soon: Mask = options | options >> 24 if search.is_cycle else options
        # What a pass offers that begins with the stock's first card. In a cycle, what comes round again.
        later: Mask = options if search.is_cycle else search.options(stock, 0)
        self.offered = search.dealt.cards_in((options | options >> 24) & stock)
        self.stock_size = 0
        earlier: Mask = 0
        places: Mask = stock
        while places:
            place: Int = lowest(places)
            card: Int = search.dealt.stock_order[place]
            places &= places - 1
            self.stock_cards[self.stock_size], self.stock_index[card] = card, self.stock_size
            self.stock_size += 1
            self.earlier[card] = earlier
            earlier |= ONE << card
            if soon >> place & 1:
                self.situation[card] = OFFERED if later >> place & 1 else OFFERED_THIS_PASS_ONLY
            elif options >> 24 + place & 1:
                self.situation[card] = OFFERED_NEXT_PASS_ONLY
            elif not self.passes_left and place < place_of(cursor):
                self.situation[card] = PASSED_FOR_GOOD
            else:
                self.situation[card] = DEEP_IN_STOCK
        index: Int
        for index in range(self.stock_size):
            cover: Int = self.cover_of(index)
            is_next: cython.bint = cover >= 0 and OFFERED <= self.situation[cover] <= OFFERED_NEXT_PASS_ONLY
            if is_next and self.situation[self.stock_cards[index]] == DEEP_IN_STOCK:
                self.situation[self.stock_cards[index]] = UNDER_OFFERED

    def guess_delays(self, home: Mask, face_up: Mask, bases: Mask, placeable: Mask, hidden: Mask) -> None:
        """Fill `delay` by playing the known cards in rounds, as if no play ever hindered another."""
        known_stock: Mask = self.successors.in_stock & ~hidden
        at_hand: Mask = self.offered & known_stock
        free: Mask = self.free
        moved: Mask = 0
        rounds: Int = 0
        card: Int
        for card in range(52):
            self.delay[card] = NEVER_FITS
        while True:
            wanted: Mask = next_up(home)
            rising: Mask = wanted & (at_hand | face_up & free)
            moving: Mask = (rising | placeable & (at_hand | bases | hidden) | wanted & hidden) & ~moved
            if not moving and not rising:
                break
            moved |= moving
            while moving:
                card = lowest(moving)
                moving &= moving - 1
                self.delay[card] = min(rounds, LONG_DELAY)
                if bases >> card & 1 and not self.successors.search.dealt.depth[card]:
                    placeable |= KINGS
            home |= rising
            free |= more_than(placeable & at_hand | (rising & face_up & ~bases) << 4, 0) & ALL_CARDS
            placeable |= free >> 4
            at_hand |= self.brought_up_by(moved & known_stock) & known_stock
            rounds += 1
        waiting: Mask = (placeable | next_up(home)) & known_stock & ~moved
        while waiting:
            self.delay[lowest(waiting)] = OUT_OF_REACH
            waiting &= waiting - 1
        self.moved, self.later_home = moved, home

    def brought_up_by(self, played: Mask) -> Mask:
        """About which stock cards can come up once some of these have been played."""
        search: Search = self.successors.search
        if search.is_cycle or not played:
            return self.successors.in_stock if played else 0
        cards: Mask = 0
        gaps: Int = 0
        index: Int
        for index in range(self.stock_size):
            cover: Int = self.cover_of(index)
            is_shifted: cython.bint = self.passes_left > 0 and gaps >= (index + 1) % search.draw
            if is_shifted or (cover >= 0 and played >> cover & 1):
                cards |= ONE << self.stock_cards[index]
            gaps += played >> self.stock_cards[index] & 1
        return cards

    def cover_of(self, index: Int) -> Int:
        """The stock card that is played just before the one at this index, or -1."""
        index += -1 if self.successors.search.is_cycle else 1
        return self.stock_cards[index] if 0 <= index < self.stock_size else -1

    def describe_card(self, card: Int, home: Mask, hidden: Mask, bases: Mask, cursor: Int) -> None:
        search: Search = self.successors.search
        place: Int = self.situation[card] >> 2
        # 0 for a rider, 1 for a base, 2 for a hidden card and 3 for a stock card.
        sort: Int = (place >= BASE) + (place >= HIDDEN) + (place >= OFFERED)
        self.relate(0, card, sort, card + 4)
        self.relate(0, card, sort, (card + 4) ^ 1)
        self.relate(1, card, sort, card - 4)
        self.relate(1, card, sort, (card - 4) ^ 1)
        self.relate(2, card, sort, card ^ 1)
        # The next two lower cards of its suit, and the next higher one.
        self.relate(3, card, sort, (card ^ 2) - 4)
        self.relate(4, card, sort, card - 8)
        self.relate(5, card, sort, (card ^ 2) + 4)
        self.note(6, self.situation[card] * 13 + (card >> 2))
        lower: Mask = SUIT_MATES[card] & (ONE << card) - 1 & ~home
        known_stock: Mask = self.successors.in_stock & ~hidden
        self.note(7, (place * 9 + min(count(lower), 8)) * 5 + min(count(lower & hidden), 4))
        self.note(8, (place * 5 + min(count(lower & known_stock), 4)) * 4 + min(count(lower & bases), 3))
        parent_delay: Int = NEVER_FITS + 1
        parent: Int
        for parent in range(card + 4 & ~1, (card + 4 & ~1) + 2):
            if known_stock >> parent & 1:
                parent_delay = min(parent_delay, self.delay[parent])
        self.note(16, (place * 6 + self.delay[card]) * 7 + parent_delay)
        if sort == 3:
            self.describe_stock_card(card, home, hidden, cursor)
            return
        depth: Int = search.dealt.depth[card] if sort == 1 else 0
        is_free: Int = self.free >> card & 1
        self.note(9, ((sort * 7 + depth) * 2 + is_free) * 13 + (card >> 2))
        self.note(18, ((sort * 7 + depth) * 6 + self.delay[card]) * 6 + min(count(lower & ~self.moved), 5))
        self.note(0, 0)
        self.note(0, 0)

    def describe_stock_card(self, card: Int, home: Mask, hidden: Mask, cursor: Int) -> None:
        search: Search = self.successors.search
        index: Int = self.stock_index[card]
        playable_before: Int = count(self.earlier[card] & self.playable & self.offered)
        moved_before: Int = count(self.earlier[card] & self.moved & ~hidden)
        in_group: Int = (self.passes_left + search.is_cycle) * 3 + index % search.draw
        self.note(17, (in_group * 6 + min(moved_before, 5)) * 6 + self.delay[card])
        self.note(10, (self.family * 24 + index) * 4 + min(playable_before, 3))
        to_the_end: Int = min(self.stock_size - 1 - index, 3)
        is_ahead: Int = search.dealt.stock_place[card] >= place_of(cursor)
        in_pass: Int = ((self.family * 5 + self.passes_left) * 3 + index % search.draw) * 2 + is_ahead
        self.note(11, in_pass * 4 + to_the_end)
        cover: Int = self.cover_of(index)
        if cover < 0 or hidden >> cover & 1:
            self.note(12, 0)
        else:
            way_home: Int = min(count(SUIT_MATES[cover] & (ONE << cover) - 1 & ~home), 5)
            self.note(12, (self.situation[cover] * 6 + way_home) * 2 + (cover >= 48))

    def relate(self, kind: Int, card: Int, sort: Int, other: Int) -> None:
        """Note where another card is. If both are in the stock, say also which is played first."""
        if not 0 <= other < 52:
            self.note(kind, sort * 64 + NO_SUCH_CARD)
            return
        if sort == 3 and self.stock_index[other] >= 0:
            gap: Int = self.stock_index[other] - self.stock_index[card]
            sort = 7 + max(-3, min(-gap if self.successors.search.is_cycle else gap, 3))
        self.note(kind, sort * 64 + self.situation[other])

    def describe_game(
        self, case: Int, home: Mask, hidden: Mask, face_down: Int, cursor: Int, stock: Mask
    ) -> None:
        pile: Int
        for pile in range(7):
            size: Int = case % (pile + 2)
            case //= pile + 2
            top: Int = self.successors.search.dealt.piles[7 * pile + size - 1] if size else 0
            if size and hidden >> top & 1:
                self.note(15, 8 + size)
            else:
                self.note(15, 0 if size == 1 and top >= 48 else size)
        self.note(15, 16 + self.family * 25 + self.stock_size)
        self.note(15, 170 + self.counts_cards_home * 53 + count(home))
        self.note(15, 280 + self.counts_cards_home * 22 + face_down)
        self.note(15, 330 + self.passes_left * 25 + count(places_before(stock, place_of(cursor))))
        self.note(15, 460 + self.family * 4 + (extra_of(cursor) if self.family >= 3 else 0))
        self.note(15, 490 + min(count(self.playable & self.successors.in_stock), 9))
        self.note(15, 500 + count(hidden & KINGS) * 5 + count(hidden & 15))
        self.note(15, 530 + count(self.successors.in_stock & ~hidden & ~self.moved))
        leaving: Int = count(self.moved & self.successors.bases & ~hidden)
        self.note(15, 560 + leaving * 16 + min(count(self.later_home & ~home), 15))

    def note(self, kind: Int, row: Int) -> None:
        self.facts[self.fact_count] = kind * ROWS_OF_A_KIND + row
        self.fact_count += 1
