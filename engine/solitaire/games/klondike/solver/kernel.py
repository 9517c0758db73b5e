# cython: auto_pickle=False, binding=False, cdivision=True
"""The search for a win in Klondike. Cython compiles this file; without a compiler it runs as it is.

docs/internals/solver.md explains the method. This is one module, because the C compiler can only inline
a function within one. kernel.pxd declares the classes' fields. Sets of cards are bit masks (see `masks`),
and a position is four numbers:

- `case`: how many dealt cards each pile still has, as one number. The top one of them is the pile's base.
- `stock`: which of the stock's cards are left, as a mask over their places in `load`'s list.
- `heights`: the foundations, four bits for each suit.
- `cursor`: the place where the stock stands, in the low five bits, and above them an extra number. In a cycle
  that is the number of cards still turned, and otherwise the times that the waste may yet be turned over.

Other face-up cards are riders. Sending a rider home and bringing a card down can both be undone. So the
search lists all that those moves reach (a flood). It branches only on exits: a base or a stock card leaving
its place for good.
"""

from array import array
from enum import Flag, auto
from typing import Any

import cython

from . import packing
from .arrays import zeros

if not cython.compiled:
    # The compiled module gets these from kernel.pxd.
    from ..masks import (
        ALL_CARDS,
        GOLDEN,
        KINGS,
        ONE,
        WORD,
        Int,
        Mask,
        count,
        lowest,
        more_than,
        next_up,
        other_chain,
        top_cards,
        twins_of,
        whole_pairs,
        with_twins,
    )
    from .arrays import hold_bytes, hold_ints, hold_words

IS_COMPILED = cython.compiled
DEAD = cython.declare(Int, 0)
WON = cython.declare(Int, 1)
UNDECIDED = cython.declare(Int, 2)

# An option is a way to play a stock card: bit i is the usual way to card i, and bit 24 + i the other way
# (cycle: without turning; limited waste: in the next pass). Bit 48 stands for playing none.
PLACES = cython.declare(Mask, 0xFFFFFF)
OTHER_WAY = cython.declare(Int, 24)
NO_STOCK_CARD = cython.declare(Mask, 1 << 48)
UNLIMITED = cython.declare(Int, packing.UNLIMITED_PASSES)
PILE_CASES = cython.declare(Int, 40320)
MAX_MEMO_ENTRIES = cython.declare(Int, 1 << 19)
# An entry of the relaxed game's memo is two words: `played`, and a link to the next entry above `front`.
LINK_SHIFT = cython.declare(Int, 32)
FRONT = cython.declare(Mask, 0xFFFFFFFF)
RELAXED_NODES = cython.declare(Int, 200)

# packing.py makes the tables: a comprehension here, outside a function, would cost `None` a reference when
# compiled by Cython 3.3, and Python 3.11 could then abort as it exits.
_LOOKUPS: list[Any] = []
WEIGHTS = hold_ints(_LOOKUPS, array("i", packing.PILE_WEIGHTS))
HEIGHT_STEPS = hold_ints(_LOOKUPS, packing.HEIGHT_STEPS)
SUIT_MATES = hold_words(_LOOKUPS, packing.SUIT_MATES)
HOME_CARDS = hold_words(_LOOKUPS, packing.HOME_CARDS)
EVERY_FEW = hold_ints(_LOOKUPS, packing.EVERY_FEW)


class Pruning(Flag):
    """The shortcuts. Each can be switched off, so that tests can compare the search without it."""

    SAFE_CARDS = auto()
    SETTLED_KINGS = auto()
    SHARED_EXITS = auto()
    SPARE_PASSES = auto()
    DEAD_TABLE = auto()
    RELAXED_GAME = auto()
    # These three tighten the relaxed game.
    LINKED_SUITS = auto()
    PLAYED_CARDS = auto()
    LOCKED_FRONT = auto()


ALL_PRUNING = ~Pruning(0)
# For short runs, which are over before the relaxed game would pay for itself.
QUICK_PRUNING = ALL_PRUNING & ~Pruning.RELAXED_GAME


def safe_at_home(home: Mask) -> Mask:
    """The cards that no other card needs as a place to lie.

    The 7 of hearts is one of them once both black fives and the 4 of diamonds are home.
    """
    # The lowest ranks have no such cards below them, so they always pass.
    other_colour_is_home: Mask = other_chain(whole_pairs(home)) << 8 | 0xFF
    same_colour_is_home: Mask = other_chain(twins_of(home)) << 12 | 0xFFF
    return other_colour_is_home & same_colour_is_home


def home_of(heights: Int) -> Mask:
    return HOME_CARDS[heights & 255] | HOME_CARDS[256 + (heights >> 8)]


def card_or_none(number: Int) -> Mask:
    """The mask of card `number - 1`. Zero stands for no card."""
    return ONE << number >> 1


def front_card(front: Int, index: Int) -> Mask:
    """The card of a front (see `RelaxedGame`) that comes out after `index` others, or 0."""
    return card_or_none(front >> (6 * index) & 63)


def places_before(stock: Mask, place: Int) -> Mask:
    return stock & ((ONE << place) - 1)


def cursor_at(place: Int, extra: Int) -> Int:
    return extra << 5 | place


def place_of(cursor: Int) -> Int:
    return cursor & 31


def extra_of(cursor: Int) -> Int:
    return cursor >> 5


def table_key(variant: Mask, case: Int, stock: Mask) -> Mask:
    """A position's key in the `DeadTable`, with the lowest 16 bits left for its heights."""
    return ((variant << 16 | case) << 24 | stock) << 16


def entry(order: Mask, heights: Int, detail: Int) -> Mask:
    """An exit or a step of a flood as one word. Of two entries, the greater has the higher `order`."""
    return (order << 16 | heights) << 16 | detail


def order_in(word: Mask) -> Int:
    return word >> 32


def heights_in(word: Mask) -> Int:
    return word >> 16 & 0xFFFF


def detail_in(word: Mask) -> Int:
    return word & 0xFFFF


def last_place(places: Mask) -> Mask:
    """The highest of up to 32 bits, or 0."""
    places |= places >> 1
    places |= places >> 2
    places |= places >> 4
    places |= places >> 8
    places |= places >> 16
    return places ^ places >> 1


def raised(heights: Int, in_play: Mask, bases: Mask) -> Int:
    """The heights after sending up riders, lowest first, until none can go."""
    home: Mask = home_of(heights)
    while True:
        riders: Mask = in_play & ~home & ~bases
        rising: Mask = next_up(home) & riders & more_than(in_play & ~home, riders << 4)
        if not rising:
            return heights
        card: Int = lowest(rising)
        home |= ONE << card
        heights += HEIGHT_STEPS[card]


def memo_lists(case: Int, front: Int) -> Int:
    """Where the relaxed game's two lists start. For any one front, each case has lists of its own."""
    return 2 * ((case + 1009 * front) % PILE_CASES)


class Stack:
    def __init__(self) -> None:
        self.size, self.room = 0, 256
        self.arrays: list[Any] = []
        self.items = hold_words(self.arrays, zeros("Q", self.room))

    def push(self, item: Mask) -> Int:
        if self.size == self.room:
            self.grow()
        self.items[self.size] = item
        self.size += 1
        return self.size

    def grow(self) -> Int:
        self.items = hold_words(self.arrays, self.arrays[0] + zeros("Q", self.room))
        del self.arrays[0]
        self.room *= 2
        return self.room


class DeadTable:
    """For each position, the options with which it is proven lost. A hash slot is two words: key, options."""

    def __init__(self, max_bytes: int) -> None:
        # Growing holds the old slots beside the new: 24 bytes for each new one.
        self.max_bits = max(10, (max_bytes // 24).bit_length() - 1)
        self.bits, self.used, self.is_full = 10, 0, False
        self.arrays: list[Any] = []
        self.slots = hold_words(self.arrays, zeros("Q", 2 << self.bits))

    def find(self, key: Mask) -> Mask:
        slot: Mask = (key * GOLDEN & WORD) >> (64 - self.bits) << 1
        while self.slots[slot + 1] and self.slots[slot] != key:
            slot = (slot + 2) & ((ONE << (self.bits + 1)) - 1)
        return slot

    def add(self, key: Mask, options: Mask) -> cython.bint:
        if self.used * 4 > 3 * (ONE << self.bits) and not self.grow():
            return False
        slot: Mask = self.find(key)
        self.used += not self.slots[slot + 1]
        self.slots[slot] = key
        self.slots[slot + 1] |= options
        return True

    def grow(self) -> cython.bint:
        old = self.slots
        if self.bits >= self.max_bits:
            self.is_full = True
            return False
        self.slots = hold_words(self.arrays, zeros("Q", ONE << (self.bits + 2)))
        self.bits += 1
        at: Mask
        for at in range(ONE << (self.bits - 1)):
            if old[2 * at + 1]:
                slot: Mask = self.find(old[2 * at])
                self.slots[slot] = old[2 * at]
                self.slots[slot + 1] = old[2 * at + 1]
        del self.arrays[0]
        return True

    def clear(self) -> Int:
        at: Mask
        if self.used:
            for at in range(ONE << self.bits):
                self.slots[2 * at + 1] = 0
        self.used, self.is_full = 0, False
        return 0


class DealtCards:
    """Where each card lay when the search began, and the count of positions entered since."""

    def __init__(self) -> None:
        self.arrays: list[Any] = []
        self.under = hold_words(self.arrays, zeros("Q", 52))
        self.depth = hold_ints(self.arrays, zeros("i", 52))
        self.weight = hold_ints(self.arrays, zeros("i", 52))
        self.piles = hold_ints(self.arrays, zeros("i", 49))
        self.stock_order = hold_ints(self.arrays, zeros("i", 24))
        self.stock_place = hold_ints(self.arrays, zeros("i", 52))
        self.nodes = self.limit = self.stock_cards = self.settled_kings = self.goal = 0

    def enter(self) -> cython.bint:
        """Count one more position, unless the budget is spent."""
        if self.nodes >= self.limit:
            return False
        self.nodes += 1
        return True

    def cards_in(self, places: Mask) -> Mask:
        cards: Mask = 0
        while places:
            cards |= ONE << self.stock_order[lowest(places)]
            places &= places - 1
        return cards


class RelaxedGame:
    """An easier game, without the foundations and most of the stock's order. A loss here is a real loss.

    Its position is a pile case; `played`, the stock cards that are stuck on piles; and `front`, the first
    cards of a waste stock, which come out last to first (six bits each, the next one lowest).
    """

    def __init__(self, dealt: DealtCards, pruning: Pruning) -> None:
        self.dealt = dealt
        self.links_suits = Pruning.LINKED_SUITS in pruning
        self.tracks_played = Pruning.PLAYED_CARDS in pruning
        self.memo = Stack()
        self.start_lists()

    def start_lists(self) -> Int:
        arrays: list[Any] = []
        self.heads = hold_ints(arrays, zeros("i", 2 * PILE_CASES))
        self.arrays, self.memo.size = arrays, 0
        return 0

    def clear(self) -> Int:
        return self.start_lists() if self.memo.size else 0

    def judge(self, case: Int, bases: Mask, buried: Mask, played: Mask, front: Int) -> Int:
        """WON, DEAD, or UNDECIDED if the budget runs out. `buried` are the face-down cards."""
        if not buried or self.dealt.goal & ~(bases | buried):
            return WON
        # Drop cards from the front for as long as the next one is out of the way.
        while True:
            key: Mask = front_card(front, 0)
            locked: Mask = front_card(front, 1) | front_card(front, 2)
            can_be_home: Mask = self.below_all(bases | buried | locked)
            if not locked:
                front = 0
            if not front or not key & (can_be_home | played):
                break
            front >>= 6
        played = played & ~can_be_home if self.tracks_played else 0
        verdict: Int = self.recall(case, played, front)
        if verdict != UNDECIDED:
            return verdict
        # Try an easier position first. If that one is lost, its memo entry settles many harder ones too.
        if front or played:
            verdict = self.judge(case, bases, buried, played if front else 0, 0)
            if verdict != WON:
                return verdict
        if not self.dealt.enter():
            return UNDECIDED
        at_hand: Mask = ALL_CARDS & ~(bases | buried | locked)
        verdict = self.try_exits(case, bases, buried, played, front, at_hand, can_be_home)
        if verdict != UNDECIDED:
            if self.memo.size >= 2 * MAX_MEMO_ENTRIES:
                self.clear()
            self.memo.push(played)
            head: Int = memo_lists(case, front) + verdict
            link: Mask = self.heads[head]
            self.heads[head] = self.memo.push(link << LINK_SHIFT | front)
        return verdict

    def below_all(self, stuck: Mask) -> Mask:
        """The cards that have none of these at or below them in their suit."""
        cards: Mask = 0
        ace: Int
        for ace in range(4):
            in_suit: Mask = stuck & SUIT_MATES[ace]
            cards |= SUIT_MATES[ace] & ~in_suit & (in_suit - 1)
        return cards

    def recall(self, case: Int, played: Mask, front: Int) -> Int:
        """Look in the memo. A win also holds with fewer played cards, and a loss with more."""
        lists: Int = memo_lists(case, front)
        end: Int = self.heads[lists + WON]
        while end:
            tail: Mask = self.memo.items[end - 1]
            if not played & ~self.memo.items[end - 2] and tail & FRONT == cython.cast(Mask, front):
                return WON
            end = tail >> LINK_SHIFT
        end = self.heads[lists + DEAD]
        while end:
            tail = self.memo.items[end - 1]
            if not self.memo.items[end - 2] & ~played and tail & FRONT == cython.cast(Mask, front):
                return DEAD
            end = tail >> LINK_SHIFT
        return UNDECIDED

    def try_exits(
        self, case: Int, bases: Mask, buried: Mask, played: Mask, front: Int, at_hand: Mask, can_be_home: Mask
    ) -> Int:
        riders: Mask = at_hand & (played | ~self.dealt.stock_cards) & ~can_be_home
        verdict: Int = DEAD
        if front:
            key: Mask = front_card(front, 0)
            verdict = self.place_riders(case, bases, buried, played | key, front, -1, at_hand, riders | key)
        rising: Mask = bases & next_up(can_be_home)
        while rising and verdict == DEAD:
            card: Int = lowest(rising)
            spare: Mask = at_hand & ~(can_be_home & SUIT_MATES[card])
            verdict = self.place_riders(case, bases, buried, played, front, card, spare, riders)
            rising &= rising - 1
        moving: Mask = bases & ~self.dealt.settled_kings
        while moving and verdict == DEAD:
            card = lowest(moving)
            verdict = self.place_riders(
                case, bases, buried, played, front, card, at_hand, riders | ONE << card
            )
            moving &= moving - 1
        return verdict

    def place_riders(
        self,
        case: Int,
        bases: Mask,
        buried: Mask,
        played: Mask,
        front: Int,
        leaver: Int,
        spare: Mask,
        riders: Mask,
    ) -> Int:
        """Find a card for every rider to lie on, adding `spare` cards as needed, and play on.

        `leaver` is the base that leaves its pile, or -1 for none.
        """
        dealt: DealtCards = self.dealt
        staying: Mask = bases & ~card_or_none(leaver + 1)
        lacking: Mask = more_than(riders << 4 & ALL_CARDS, riders | staying)
        if not lacking:
            if count(bases) + count(riders & KINGS) > 7:
                return DEAD
            if leaver < 0:
                return self.judge(case, bases, buried, played, front)
            uncovered: Mask = dealt.under[leaver]
            return self.judge(
                case - dealt.weight[leaver], staying | uncovered, buried ^ uncovered, played, front
            )
        choices: Mask = with_twins(ONE << lowest(lacking)) & spare & ~riders
        verdict: Int = DEAD
        while choices and verdict == DEAD:
            card: Int = lowest(choices)
            added: Mask = ONE << card
            now_played: Mask = played | added & dealt.stock_cards
            if self.links_suits:
                # A card on a pile keeps the higher cards of its suit off the foundation.
                added |= spare & SUIT_MATES[card] & ~(added - 1) & (played | ~dealt.stock_cards)
            verdict = self.place_riders(case, bases, buried, now_played, front, leaver, spare, riders | added)
            choices &= choices - 1
        return verdict


class Search:
    """A depth-first search over exits. What one `run` proves lost, later runs skip, until the next `load`."""

    def __init__(self, is_cycle: bool, draw: int, pruning: Pruning, max_bytes: int) -> None:
        self.dealt = DealtCards()
        self.dead, self.relaxed = DeadTable(max_bytes), RelaxedGame(self.dealt, pruning)
        self.is_cycle, self.draw = is_cycle, draw
        self.uses_safe_cards = Pruning.SAFE_CARDS in pruning
        self.uses_table = Pruning.DEAD_TABLE in pruning
        self.uses_relaxed_game = Pruning.RELAXED_GAME in pruning
        self.locks_front = Pruning.LOCKED_FRONT in pruning and not is_cycle
        self.shares_exits = Pruning.SHARED_EXITS in pruning
        self.settles_kings = Pruning.SETTLED_KINGS in pruning
        self.forgets_spare_passes = Pruning.SPARE_PASSES in pruning
        self.exits, self.peaks = Stack(), Stack()
        self.line: list[tuple[int, int, int]] = []
        self.arrays: list[Any] = []
        self.queue, self.is_met = Stack(), hold_bytes(self.arrays, zeros("B", 1 << 16))
        self.random, self.noise, self.turn_penalty, self.most_home = 1, 0, 0, 0
        self.ever_moved = self.ever_home = self.ever_offered = 0

    @property
    def nodes(self) -> int:
        return self.dealt.nodes

    @property
    def is_full(self) -> bool:
        return self.dead.is_full

    def load(self, piles: list[list[int]], stock: list[int], layout: bytes = packing.AS_DEALT) -> None:
        """Lay out each pile's dealt cards, bottom first, and the stock's cards in the order they come.

        `layout` gives, for each of these cards, the one to put in its place.
        """
        dealt: DealtCards = self.dealt
        dealt.stock_cards = dealt.settled_kings = 0
        pile: Int
        place: Int
        listed: Int
        card: Int
        for pile in range(7):
            under: Mask = 0
            for place, listed in enumerate(piles[pile]):
                card = layout[listed]
                dealt.piles[7 * pile + place], dealt.under[card] = card, under
                dealt.depth[card], dealt.weight[card] = place, WEIGHTS[pile]
                under = ONE << card
                if not place and self.settles_kings:
                    dealt.settled_kings |= under & KINGS
        for place, listed in enumerate(stock):
            card = layout[listed]
            dealt.stock_order[place], dealt.stock_place[card] = card, place
            dealt.stock_cards |= ONE << card
        self.forget()

    def forget(self) -> None:
        self.dead.clear()
        self.relaxed.clear()

    def aim_at(self, card: int) -> None:
        """From now on a line also wins once this pile card leaves. A later aim must lie under this one."""
        self.dealt.goal = ONE << cython.cast(Int, card)
        self.relaxed.clear()

    def run(
        self, state: tuple[int, int, int, int], budget: int, noise: int = 0, turn_penalty: int = 0
    ) -> bool | None:
        """Whether `state` can be won, or None if `budget` more positions don't tell.

        `noise` shuffles the order of exits, and `turn_penalty` prefers stock cards that take few turns.
        """
        case, stock, heights, cursor = state
        self.dealt.limit = self.dealt.nodes + budget
        self.noise, self.turn_penalty = noise, turn_penalty
        self.exits.size = self.peaks.size = self.most_home = 0
        self.line = []
        bases: Mask = self.dealt_cards(case, True)
        buried: Mask = self.dealt_cards(case, False)
        verdict: Int = self.visit(case, bases, buried, stock, self.dealt.cards_in(stock), heights, cursor)
        return None if verdict == UNDECIDED else verdict == WON

    def dealt_cards(self, case: Int, wants_bases: cython.bint) -> Mask:
        cards: Mask = 0
        pile: Int
        place: Int
        for pile in range(7):
            size: Int = case // WEIGHTS[pile] % (pile + 2)
            for place in range(size):
                if (place == size - 1) == wants_bases:
                    cards |= ONE << self.dealt.piles[7 * pile + place]
        return cards

    def visit(
        self, case: Int, bases: Mask, buried: Mask, stock: Mask, in_stock: Mask, heights: Int, cursor: Int
    ) -> Int:
        """Try each exit from a position. `in_stock` holds the cards whose places are in `stock`."""
        dealt: DealtCards = self.dealt
        if not dealt.enter():
            return UNDECIDED
        in_play: Mask = ALL_CARDS & ~buried & ~in_stock
        self.ever_moved |= in_play & ~bases
        if not (buried or stock) or dealt.goal & in_play & ~bases:
            return WON
        heights = raised(heights, in_play, bases)
        self.most_home = max(self.most_home, count(home_of(heights)))
        if not self.is_cycle and self.forgets_spare_passes and extra_of(cursor) >= count(stock):
            cursor = cursor_at(place_of(cursor), UNLIMITED)
        # The key leaves out where the stock stands. The table holds the options that have failed instead.
        variant: Mask = extra_of(cursor) == 1 if self.is_cycle else extra_of(cursor)
        key: Mask = table_key(variant, case, stock)
        options: Mask = self.options(stock, cursor) & ~self.dead.slots[self.dead.find(key | heights) + 1]
        if not options:
            return DEAD
        verdict: Int
        if self.uses_relaxed_game:
            front: Int = self.front(stock, count(places_before(stock, place_of(cursor))))
            verdict = self.relaxed.judge(case, bases, buried, dealt.stock_cards & ~in_stock, front)
            if verdict != WON:
                return verdict

        first_exit: Int = self.exits.size
        first_peak: Int = self.peaks.size
        self.peaks.push(heights)
        if not self.flood(bases, in_play, heights, stock, cursor, options):
            return UNDECIDED
        while self.exits.size > first_exit:
            chosen: Mask = self.take_best_exit(first_exit)
            card: Int = detail_in(chosen)
            bit: Mask = ONE << card
            after: Int = heights_in(chosen)
            moved: Int = cursor
            if bases & bit:
                uncovered: Mask = dealt.under[card]
                verdict = self.visit(
                    case - dealt.weight[card],
                    bases ^ bit | uncovered,
                    buried ^ uncovered,
                    stock,
                    in_stock,
                    after,
                    cursor,
                )
            else:
                place: Int = dealt.stock_place[card]
                verdict = DEAD
                way: Int = 2
                # Of a card's two options, try the second first, because in a cycle it needs no turn.
                while way and verdict == DEAD:
                    way -= 1
                    if (options >> (OTHER_WAY * way + place)) & 1:
                        moved = self.cursor_after(stock, cursor, place, way)
                        verdict = self.visit(
                            case, bases, buried, stock ^ ONE << place, in_stock ^ bit, after, moved
                        )
            if verdict == WON:
                self.line.append((card, after, moved))
            if verdict != DEAD:
                return verdict
        while self.peaks.size > first_peak:
            self.peaks.size -= 1
            if self.uses_table and not self.dead.add(key | self.peaks.items[self.peaks.size], options):
                return UNDECIDED
        return DEAD

    def flood(
        self, bases: Mask, in_play: Mask, start: Int, stock: Mask, cursor: Int, options: Mask
    ) -> cython.bint:
        """Visit all heights that reversible moves reach, and push their exits. False if the budget runs out.

        It also pushes the peaks: the heights from which no rider can go home.
        """
        dealt: DealtCards = self.dealt
        offered: Mask = dealt.cards_in((options | options >> OTHER_WAY) & PLACES)
        self.ever_offered |= offered
        is_stock_free: cython.bint = self.draw == 1 and (self.is_cycle or extra_of(cursor) == UNLIMITED)
        forceable: Mask = bases | offered if is_stock_free else bases
        empty_piles: Int = 7 - count(bases)
        first_exit: Int = self.exits.size
        queue: Stack = self.queue
        at: Int
        for at in range(0, queue.size, 3):
            self.is_met[heights_in(queue.items[at])] = False
        queue.size = 0
        # The start counts as its own parent. Its exits are still empty, so none is skipped as shared.
        self.enqueue(0, start, 0)
        at = 0
        while at < queue.size:
            parent: Int = order_in(queue.items[at])
            heights: Int = heights_in(queue.items[at])
            distance: Int = detail_in(queue.items[at])
            home: Mask = home_of(heights)
            self.ever_home |= home
            riders: Mask = in_play & ~home & ~bases
            free: Mask = more_than(in_play & ~home, riders << 4)
            placeable: Mask = free >> 4 | (KINGS if count(riders & KINGS) < empty_piles else 0)
            wanted: Mask = next_up(home)
            safe: Mask = safe_at_home(home) if self.uses_safe_cards else 0
            rising: Mask = wanted & (offered | bases & free)
            moving: Mask = placeable & (offered | bases) & ~dealt.settled_kings
            if rising & safe & forceable:
                card: Int = lowest(rising & safe & forceable)
                self.exits.size = first_exit
                self.exits.push(entry(0, heights + HEIGHT_STEPS[card], card))
                return True
            leaving: Mask = rising | moving
            if self.shares_exits:
                leaving &= ~(rising & queue.items[parent + 1] | moving & queue.items[parent + 2])
                queue.items[at + 1], queue.items[at + 2] = rising, moving
            while leaving:
                card = lowest(leaving)
                goes_home: cython.bint = rising >> card & 1
                priority: Mask = self.priority(card, goes_home, distance, stock, cursor)
                self.exits.push(entry(priority, heights + goes_home * HEIGHT_STEPS[card], card))
                leaving &= leaving - 1

            up: Mask = wanted & riders & free
            if not up and at:
                self.peaks.push(heights)
            steps: Mask = up | (top_cards(home) & placeable & ~safe)
            while steps:
                card = lowest(steps)
                reached: Int = (
                    heights + HEIGHT_STEPS[card] if up >> card & 1 else heights - HEIGHT_STEPS[card]
                )
                if not self.is_met[reached]:
                    if not dealt.enter():
                        return False
                    self.enqueue(at, reached, distance + 1)
                steps &= steps - 1
            at += 3
        return True

    def enqueue(self, parent: Int, heights: Int, distance: Int) -> Int:
        self.is_met[heights] = True
        self.queue.push(entry(parent, heights, distance))
        self.queue.push(0)
        return self.queue.push(0)

    def priority(self, card: Int, goes_home: cython.bint, distance: Int, stock: Mask, cursor: Int) -> Int:
        """Uncover cards first, deep piles first; then late stock cards, which shift fewest others."""
        dealt: DealtCards = self.dealt
        value: Int = 1_000_000 - 3 * distance
        if dealt.stock_cards >> card & 1:
            value += (100 if goes_home else 80) + dealt.stock_place[card] // 2
            if self.turn_penalty:
                value -= self.turn_penalty * self.turns_to(dealt.stock_place[card], stock, cursor)
        elif dealt.depth[card]:
            value += 200 + 10 * dealt.depth[card]
        else:
            value += 120 if goes_home else 60
        if self.noise:
            self.random = (self.random * GOLDEN + 1) & WORD
            value += (self.random >> 40) % self.noise
        return value

    def take_best_exit(self, first: Int) -> Mask:
        exits: Stack = self.exits
        best: Int = first
        chosen: Mask = exits.items[first]
        at: Int
        for at in range(first + 1, exits.size):
            best = at if exits.items[at] > chosen else best
            chosen = max(chosen, exits.items[at])
        exits.size -= 1
        exits.items[best] = exits.items[exits.size]
        return chosen

    def options(self, stock: Mask, cursor: Int) -> Mask:
        """The ways in which turning alone can offer stock cards."""
        if not stock:
            return NO_STOCK_CARD
        size: Int = count(stock)
        behind: Mask = places_before(stock, place_of(cursor))
        passed: Int = count(behind)
        extra: Int = extra_of(cursor)
        if self.is_cycle:
            step: Int = min(self.draw, size)
            shown: Mask = stock if size % step else self.every(stock, (passed + extra) % step, step)
            if 0 < extra < step:
                shown |= ONE << (OTHER_WAY + lowest(stock ^ behind or stock))
            return shown | NO_STOCK_CARD
        last: Mask = last_place(stock)
        new_pass: Mask = self.every(stock, self.draw - 1, self.draw) | last
        from_top: Mask = stock ^ behind | last_place(behind)
        this_pass: Mask = self.every(from_top, 0, self.draw) | last if passed else new_pass
        if extra == UNLIMITED:
            return this_pass | new_pass | NO_STOCK_CARD
        return this_pass | ((new_pass & ~this_pass) << OTHER_WAY if extra else 0) | NO_STOCK_CARD

    def every(self, stock: Mask, skipped: Int, step: Int) -> Mask:
        """Every `step`th place of the stock, after skipping fewer than `step`."""
        places: Mask = 0
        first: Int
        for first in range(0, 24, 8):
            row: Int = 3 * (step - 1) + skipped
            found: Mask = EVERY_FEW[256 * row + (stock >> first & 255)]
            places |= (found & 255) << first
            skipped = found >> 8
        return places

    def cursor_after(self, stock: Mask, cursor: Int, place: Int, is_other_way: cython.bint) -> Int:
        extra: Int = extra_of(cursor)
        if self.is_cycle and not is_other_way:
            extra = min(self.draw, count(stock)) - 1
        return cursor_at(place, extra - is_other_way)

    def turns_to(self, place: Int, stock: Mask, cursor: Int) -> Int:
        """About how many turns offer this card. It only orders exits."""
        size: Int = count(stock)
        passed: Int = count(places_before(stock, place_of(cursor)))
        index: Int = count(places_before(stock, place))
        if self.is_cycle:
            if extra_of(cursor) and index == passed % size:
                return 0
            turns: Int = 1
            while turns <= size and (passed + extra_of(cursor) + (turns - 1) * self.draw) % size != index:
                turns += 1
            return turns
        if index + 1 >= passed and (index + 1 == size or (index + 1 - passed) % self.draw == 0):
            return (index - passed + self.draw) // self.draw
        return (size - passed + self.draw - 1) // self.draw + index // self.draw + 2

    def front(self, stock: Mask, passed: Int) -> Int:
        """The waste stock's first group of cards, for the relaxed game. `passed` is the waste's size."""
        if not self.locks_front:
            return 0
        size: Int = passed if 0 < passed < self.draw else self.draw
        cards: Int = 0
        while size and stock:
            cards = cards << 6 | self.dealt.stock_order[lowest(stock)] + 1
            stock &= stock - 1
            size -= 1
        return cards

    def is_surely_lost(
        self, case: Int, bases: Mask, buried: Mask, stock: Mask, in_stock: Mask, passed: Int
    ) -> cython.bint:
        """Whether the relaxed game soon shows a position to be lost."""
        self.dealt.limit = self.dealt.nodes + RELAXED_NODES
        played: Mask = self.dealt.stock_cards & ~in_stock
        return self.relaxed.judge(case, bases, buried, played, self.front(stock, passed)) == DEAD
