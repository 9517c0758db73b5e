# cython: auto_pickle=False, binding=False, cdivision=True
"""The steps that lead from one position to the next, and what each costs.

A step moves one card. It includes the turns of the stock that reach that card, or the move that bares it by
shifting its rider to its twin. docs/internals/solver.md says why some best line takes only these steps.
"""

from array import array
from typing import Any

import cython

from ..arrays import zeros
from ..packing import HEIGHT_STEPS
from ..pruning import ALL_PRUNING, LinePruning
from . import costs, step_moves
from .costs import Measure, Passes
from .lookups import Tables

if not cython.compiled:
    # The compiled module gets these from steps.pxd.
    from ..arrays import hold_ints, hold_words
    from ..bits import Int, Mask, count, lowest, twins_of, with_twins
    from ..kernel import Search, home_of, more_than, next_up, other_chain, safe_at_home
    from .bounds import Bounds
    from .node import SearchNode
    from .ranking import Ranking

ONE = cython.declare(Mask, 1)
ALL_CARDS = cython.declare(Mask, 0xFFFFFFFFFFFFF)
KINGS = cython.declare(Mask, 0xF000000000000)
FIRST_TWINS = cython.declare(Mask, 0x5555555555555)
# What is awaited after a pile has been emptied.
ANY_KING = cython.declare(Int, 53)
# Interpreted integers don't wrap, so products are cut with this.
WORD = cython.declare(Mask, 0xFFFFFFFFFFFFFFFF)
GOLDEN = cython.declare(Mask, 0x9E3779B97F4A7C15)
JUDGED_BITS = cython.declare(Int, 16)
MAX_STEPS = cython.declare(Int, 128)
# A cost and a number of moves are each stored in 12 bits.
MAX_COUNT = cython.declare(Int, 4095)
GOES_HOME = cython.declare(Int, step_moves.GOES_HOME)
AFTER_TURNING = cython.declare(Int, step_moves.AFTER_TURNING)
RECYCLE = cython.declare(Int, step_moves.RECYCLE)
POINTS_PER_UNIT = cython.declare(Int, costs.POINTS_PER_UNIT)


@cython.cfunc
@cython.inline
@cython.exceptval(check=False)
def tie(rider: Int, taker: Int) -> Mask:
    """The bit of `SearchNode.ties` which says that the rider lies on this taker, and not on its twin."""
    is_crossed: Int = (rider ^ taker) & 1
    return ONE << ((rider & ~1) + is_crossed)


class Steps:
    """`enter` sets the position `here`. `expand` then builds each one that follows in `there`, and lists it.

    Each position adds three integers to `found_words`: its first word, its second word, and its cost, moves
    and step packed together. `found_ranks` and `found_progress` get its rank and progress, and `found_totals`
    the total cost of a line that ends there.
    """

    def __init__(
        self,
        tables: Tables,
        measure: Measure,
        passes: Passes,
        top_score: int,
        weights: Any,
        pruning: LinePruning,
    ) -> None:
        self.bounds = Bounds(tables, measure, passes, pruning)
        self.ranking = Ranking(tables, self.bounds, weights)
        self.is_cycle, self.draw, self.top_score = tables.rules.cycle, tables.rules.draw, top_score
        self.counts_moves = measure is Measure.MOVES
        self.counts_points = measure is Measure.POINTS_LOST
        self.has_charges = any(passes.charges)
        self.uses_safe_cards = LinePruning.SAFE_CARDS in pruning
        self.leaves_ties_open = LinePruning.OPEN_TIES in pruning
        self.prepares_late = LinePruning.LATE_PREPARATION in pruning
        self.relaxed_search = None
        if LinePruning.RELAXED_GAME in pruning and measure is not Measure.CARDS_LEFT:
            self.relaxed_search = Search(self.is_cycle, self.draw, ALL_PRUNING, 0)
            self.relaxed_search.load(tables.piles, tables.stock)
        self.here, self.there = SearchNode(), SearchNode()
        self.limit = MAX_COUNT
        self.arrays: list[Any] = []
        self.place_of = hold_ints(self.arrays, tables.place_of)
        self.height_steps = hold_ints(self.arrays, HEIGHT_STEPS)
        self.charges = hold_ints(self.arrays, array("i", passes.charges))
        self.cycle_turns = hold_ints(self.arrays, tables.cycle_turns)
        self.stock_cards = hold_words(self.arrays, tables.stock_cards)
        # The latest answers of `is_lost`, each a key with the answer in its lowest bit.
        self.judged = hold_words(self.arrays, zeros("Q", 1 << JUDGED_BITS))
        self.found_words = hold_words(self.arrays, zeros("Q", 3 * MAX_STEPS))
        self.found_ranks = hold_ints(self.arrays, zeros("i", MAX_STEPS))
        self.found_progress = hold_ints(self.arrays, zeros("i", MAX_STEPS))
        self.found_totals = hold_ints(self.arrays, zeros("i", MAX_STEPS))

    def admit(self, node: SearchNode) -> int:
        """Get ready to search from this position, and return the least that it can still cost."""
        self.bounds.study_piles(node.case, node.dealt, node.bases)
        return self.bounds.bound(node)

    def features_of(self, first: Mask, second: Mask, cost: Int, moves: Int) -> list[int]:
        """For fitting the ranking's weights."""
        self.enter(first, second, cost, moves)
        return self.ranking.features_of(self.here)

    def following(self, first: Mask, second: Mask, cost: Int, moves: Int) -> list[tuple[int, ...]]:
        """For fitting the weights: each step from a position, and its words, progress, cost and moves."""
        self.enter(first, second, cost, moves)
        self.limit = MAX_COUNT
        words = self.found_words
        return [
            (
                words[3 * at + 2] & 255,
                words[3 * at],
                words[3 * at + 1],
                self.found_progress[at],
                words[3 * at + 2] >> 20,
                words[3 * at + 2] >> 8 & 4095,
            )
            for at in range(self.expand())
        ]

    def enter(self, first: Mask, second: Mask, cost: Int, moves: Int) -> None:
        here: SearchNode = self.here
        here.unpack(first, second)
        here.cost, here.moves = cost, moves
        here.dealt, here.bases = self.bounds.dealt[here.case], self.bounds.bases[here.case]
        here.home = home_of(here.heights)
        here.in_stock = self.cards_in(here.stock)
        self.riders = ALL_CARDS & ~(here.dealt | here.in_stock | here.home)
        if self.has_charges:
            to_come: Int = 10 * (52 - count(here.home)) + 5 * count(here.dealt & ~here.bases | here.in_stock)
            self.score = self.top_score - POINTS_PER_UNIT * cost - to_come

    def cards_in(self, stock: Mask) -> Mask:
        return (
            self.stock_cards[stock & 255]
            | self.stock_cards[256 + (stock >> 8 & 255)]
            | self.stock_cards[512 + (stock >> 16)]
        )

    def is_lost(self, first: Mask) -> cython.bint:
        """Whether the kernel's relaxed game shows that a position one step from `here` can't be won."""
        there: SearchNode = self.there
        there.unpack(first, 0)
        if self.relaxed_search is None or (there.case == self.here.case and there.stock == self.here.stock):
            return False
        # That game sees only the piles, the stock's cards, and whether the waste is shorter than one turn.
        passed: Int = count(there.passed)
        if self.is_cycle or passed >= self.draw:
            passed = 0
        key: Mask = ((there.stock << 2 | passed) << 16 | there.case) << 2 | 2
        slot: Int = (key * GOLDEN & WORD) >> 64 - JUDGED_BITS
        if self.judged[slot] & ~ONE != key:
            bases: Mask = self.bounds.bases[there.case]
            buried: Mask = self.bounds.dealt[there.case] & ~bases
            in_stock: Mask = self.cards_in(there.stock)
            self.judged[slot] = key | self.relaxed_search.is_surely_lost(
                there.case, bases, buried, there.stock, in_stock, passed
            )
        return self.judged[slot] & 1

    def expand(self) -> Int:
        """List the positions one step on whose lines may still cost less than `limit`, and count them."""
        here: SearchNode = self.here
        self.found = 0
        face_up: Mask = self.riders | here.bases
        # These can be bared, if need be by shifting a rider to the twin.
        free: Mask = more_than(face_up, self.riders << 4)
        has_empty_pile: cython.bint = count(here.bases | self.riders & KINGS) < 7
        placeable: Mask = free >> 4 | (KINGS if has_empty_pile else 0)
        wanted: Mask = next_up(here.home)
        rising: Mask = wanted & face_up & free
        tied_down: Mask = self.tied_down()
        safe: Mask = self.safe_cards()
        if not here.awaited and rising & safe & ~tied_down:
            self.play_from_pile(lowest(rising & safe & ~tied_down), True, 1, 0)
            return self.found

        tops: Mask = here.home & ~(other_chain(here.home) >> 4)
        falling: Mask = tops & placeable & ~safe
        moving: Mask = here.bases & ~self.bounds.bottom_cards
        emptying: Mask = here.bases & placeable & self.bounds.bottom_cards & ~KINGS
        if not self.prepares_late:
            moving, emptying = moving | emptying, 0
        elif has_empty_pile or not KINGS & (here.in_stock | tops | moving):
            emptying = 0
        if here.awaited == ANY_KING:
            placeable &= KINGS
            falling &= KINGS
            wanted = rising = 0
        elif here.awaited:
            # A card goes onto the one that came down, or a rider crosses to it so that its twin can go home.
            came_down: Mask = ONE << (here.awaited - 1)
            placeable &= with_twins(came_down) >> 4
            rising &= with_twins(came_down) & ~came_down & with_twins(self.riders) << 4
            wanted = 0
        moving &= placeable

        card: Int
        while rising:
            card = lowest(rising)
            self.play_from_pile(card, True, 2 if tied_down >> card & 1 else 1, 0)
            rising &= rising - 1
        while moving:
            self.play_from_pile(lowest(moving), False, 1, 0)
            moving &= moving - 1
        while emptying:
            self.play_from_pile(lowest(emptying), False, 1, ANY_KING)
            emptying &= emptying - 1
        playable: Mask = here.in_stock & (wanted | placeable)
        while playable:
            card = lowest(playable)
            if self.is_cycle:
                self.play_from_cycle(card, wanted >> card & 1, placeable >> card & 1)
            else:
                self.play_from_waste(card, wanted >> card & 1, placeable >> card & 1)
            playable &= playable - 1
        while falling:
            self.bring_down(lowest(falling))
            falling &= falling - 1
        if self.has_charges and here.passed and self.charge() < self.charges[here.extra]:
            self.recycle()
        return self.found

    def safe_cards(self) -> Mask:
        """The cards that some best line sends home as soon as it can, and leaves there."""
        if not self.uses_safe_cards:
            return 0
        here: SearchNode = self.here
        safe: Mask = safe_at_home(here.home)
        if not self.counts_points:
            return safe
        # A charge takes only the points that the player has, so it may pay to put off earning them. That
        # can't be so if spending the whole score, at most 15 points for each unit of cost, passes the limit.
        may_be_charged: cython.bint = (
            self.has_charges and here.stock != 0 and self.bounds.next_pass[here.extra] != 0
        )
        if may_be_charged and self.score < 3 * POINTS_PER_UNIT * (self.limit - here.cost):
            return 0
        # A stock card earns points by way of a pile, so the cards that could carry it there must stay.
        waiting: Mask = with_twins(here.in_stock)
        return safe & ~(waiting << 4 | waiting << 8)

    def tied_down(self) -> Mask:
        """The cards on which a rider is known to lie."""
        straight: Mask = (self.here.ties & FIRST_TWINS) * 3
        crossed: Mask = (self.here.ties >> 1 & FIRST_TWINS) * 3
        return ((self.riders & straight) | (twins_of(self.riders) & crossed)) << 4

    def play_from_pile(self, card: Int, goes_home: cython.bint, moves: Int, awaited: Int) -> None:
        there: SearchNode = self.there
        there.copy(self.here)
        bit: Mask = ONE << card
        if there.bases & bit:
            there.case -= self.bounds.pile_weight[card]
            there.dealt ^= bit
            there.bases ^= bit | self.bounds.under[card]
        if not goes_home:
            there.awaited = awaited
            self.place(card, moves, 0)
            return
        if self.counts_moves:
            twins: Mask = with_twins(bit)
            if not self.riders & twins & ~bit:
                there.ties &= ~twins
            if self.riders & twins >> 4:
                # The one rider that could have been on this card is now on its twin.
                rider: Int = lowest(self.riders & twins >> 4)
                there.ties = (there.ties & ~(twins >> 4)) | tie(rider, card ^ 1)
        self.send_home(card, moves, 0)

    def bring_down(self, card: Int) -> None:
        there: SearchNode = self.there
        there.copy(self.here)
        there.heights -= self.height_steps[card]
        there.home ^= ONE << card
        there.awaited = card + 1 if self.prepares_late else 0
        self.place(card, 1, 1)

    def play_from_waste(self, card: Int, can_go_home: cython.bint, has_place: cython.bint) -> None:
        """Play a card when it is first on top: in this pass, or else in the next."""
        here: SearchNode = self.here
        size: Int = count(here.stock)
        passed: Int = count(here.passed)
        number: Int = count(here.stock & ((ONE << self.place_of[card]) - 1)) + 1
        turns: Int
        if number >= passed:
            turns = self.bounds.turns_for[number - passed]
            if passed + turns * self.draw == number or number == size:
                self.play_from_stock(card, here.extra, turns, 0, can_go_home, has_place)
                return
        turns = self.bounds.turns_for[number]
        next_pass: Int = self.bounds.next_pass[here.extra]
        if turns * self.draw == number and next_pass:
            turns += self.bounds.turns_for[size - passed] + 1
            self.play_from_stock(card, next_pass, turns, self.charge(), can_go_home, has_place)

    def play_from_cycle(self, card: Int, can_go_home: cython.bint, has_place: cython.bint) -> None:
        """Play a card as the stock stands, or after turning, which may leave more cards turned behind it."""
        here: SearchNode = self.here
        size: Int = count(here.stock)
        shown: Int = min(self.draw, size)
        distance: Int = count(here.stock & ((ONE << self.place_of[card]) - 1)) - count(here.passed)
        if here.extra and not distance:
            self.play_from_stock(card, here.extra - 1, 0, 0, can_go_home, has_place)
            if here.extra == shown:
                return
        distance -= here.extra
        while distance < 0:
            distance += size
        turns: Int = self.cycle_turns[24 * size + distance]
        if turns:
            self.play_from_stock(card | AFTER_TURNING, shown - 1, turns, 0, can_go_home, has_place)

    def take_from_stock(self, card: Int, extra: Int) -> None:
        there: SearchNode = self.there
        there.copy(self.here)
        place: Mask = ONE << self.place_of[card]
        there.stock ^= place
        there.in_stock ^= ONE << card
        there.passed = there.stock & (place - 1)
        if self.is_cycle and there.passed == there.stock:
            there.passed = 0
        there.extra = extra if there.stock else 0

    def play_from_stock(
        self, step: Int, extra: Int, turns: Int, charge: Int, can_go_home: cython.bint, has_place: cython.bint
    ) -> None:
        if can_go_home:
            self.take_from_stock(step & 63, extra)
            self.send_home(step, turns + 1, charge + 1)
        if has_place:
            self.take_from_stock(step & 63, extra)
            self.place(step, turns + 1, charge)

    def recycle(self) -> None:
        """Turn the waste over ahead of need, while the player has too few points to pay the full charge."""
        there: SearchNode = self.there
        there.copy(self.here)
        turns: Int = self.bounds.turns_for[count(there.stock ^ there.passed)] + 1
        there.passed, there.extra = 0, self.bounds.next_pass[there.extra]
        if there.extra:
            self.add_step(RECYCLE, turns, self.charge())

    def charge(self) -> Int:
        if not self.has_charges:
            return 0
        return min(self.charges[self.here.extra], max(self.score, 0) // POINTS_PER_UNIT)

    def send_home(self, step: Int, moves: Int, points: Int) -> None:
        self.there.heights += self.height_steps[step & 63]
        self.there.home |= ONE << (step & 63)
        self.add_step(step | GOES_HOME, moves, points)

    def place(self, step: Int, moves: Int, points: Int) -> None:
        """Offer a step that puts a card on a pile, and tie that card to the one that takes it."""
        card: Int = step & 63
        # The wrong twin costs moves, but no points. If the card's own twin is a rider, there is no choice.
        if self.counts_moves and card < 48 and not self.riders >> (card ^ 1) & 1:
            pair: Int = card & ~1
            # A bit for each of the two cards that could take it, set if that one is face up.
            takers: Int = ((self.riders | self.here.bases) >> (pair + 4)) & 0b11
            if takers != 0b11:
                self.there.ties |= tie(card, pair + 4 + (takers >> 1))
            elif not self.leaves_ties_open:
                self.there.ties = self.here.ties | ONE << pair
                self.add_step(step, moves, points)
                self.there.ties = self.here.ties | ONE << (pair + 1)
        self.add_step(step, moves, points)

    def add_step(self, step: Int, moves: Int, points: Int) -> None:
        """List `there`, if it may beat the limit. The step takes so many moves, and loses so many units."""
        there: SearchNode = self.there
        there.cost = self.here.cost + (moves if self.counts_moves else points if self.counts_points else 0)
        bound: Int = self.bounds.bound(there)
        if there.cost + bound >= self.limit:
            return
        there.moves = min(self.here.moves + moves, MAX_COUNT)
        at: Int = self.found
        self.found += 1
        self.found_words[3 * at] = there.first_word()
        self.found_words[3 * at + 1] = there.second_word()
        self.found_words[3 * at + 2] = cython.cast(Mask, there.cost << 12 | there.moves) << 8 | step
        self.found_progress[at] = there.progress()
        self.found_ranks[at] = self.ranking.rank(there, bound, self.found_progress[at])
        may_end: cython.bint = there.home == ALL_CARDS or not (self.counts_moves or self.counts_points)
        self.found_totals[at] = there.cost + 52 - count(there.home) if may_end else MAX_COUNT
