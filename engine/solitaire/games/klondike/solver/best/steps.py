# cython: auto_pickle=False, binding=False, cdivision=True
"""The steps that lead from one position to the next, and what each costs.

A step moves one card. It includes the turns of the stock that reach that card, or the move that bares it by
shifting its rider to its twin. docs/internals/solver.md says why some best line takes only these steps.
"""

from typing import Any

import cython

from ..arrays import zeros
from ..kernel import ALL_PRUNING
from . import problem as problem_module
from .nodes import FEATURE_COUNT
from .problem import LinePruning, Measure, Problem

if not cython.compiled:
    # The compiled module gets these from steps.pxd.
    from ...masks import (
        ALL_CARDS,
        FIRST_TWINS,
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
        top_cards,
        twins_of,
        with_twins,
    )
    from ..arrays import hold_ints, hold_words
    from ..kernel import HEIGHT_STEPS, Search, home_of, safe_at_home
    from .nodes import Bounds, Ranking, SearchNode, tie

# What is awaited after a pile has been emptied.
ANY_KING = cython.declare(Int, 53)
JUDGED_BITS = cython.declare(Int, 16)
MAX_STEPS = cython.declare(Int, 128)
# A cost and a number of moves are each stored in 12 bits.
MAX_COUNT = cython.declare(Int, 4095)
CARD = cython.declare(Int, problem_module.CARD)
GOES_HOME = cython.declare(Int, problem_module.GOES_HOME)
AFTER_TURNING = cython.declare(Int, problem_module.AFTER_TURNING)
RECYCLE = cython.declare(Int, problem_module.RECYCLE)
POINTS_PER_UNIT = cython.declare(Int, problem_module.POINTS_PER_UNIT)
# The search asks of a score only whether it covers a charge, so a larger one is cut to fit a C integer.
_FAR_FROM_ZERO = 1_000_000


class Steps:
    """`enter` sets the position `here`. `expand` then builds each one that follows in `there`, and lists it.

    Each position adds its three words (see `nodes`) to `found_words`. `found_ranks` and `found_progress` get
    its rank and progress, and `found_totals` the total cost of a line that ends there.
    """

    def __init__(self, problem: Problem) -> None:
        self.is_cycle, self.draw = problem.is_cycle, problem.draw
        self.search = Search(self.is_cycle, self.draw, ALL_PRUNING, 0)
        self.search.load(problem.piles, problem.stock)
        self.bounds = Bounds(problem, self.search.dealt)
        self.ranking = Ranking(problem, self.bounds)
        self.top_score = max(-_FAR_FROM_ZERO, min(problem.top_score, _FAR_FROM_ZERO))
        self.counts_moves, self.counts_points = self.bounds.counts_moves, self.bounds.counts_points
        self.has_charges = any(problem.charges)
        pruning = problem.pruning
        self.uses_safe_cards = LinePruning.SAFE_CARDS in pruning
        self.leaves_ties_open = LinePruning.OPEN_TIES in pruning
        self.prepares_late = LinePruning.LATE_PREPARATION in pruning
        self.uses_relaxed_game = (
            LinePruning.RELAXED_GAME in pruning and problem.measure is not Measure.CARDS_LEFT
        )
        self.here, self.there = SearchNode(), SearchNode()
        self.limit = MAX_COUNT
        self.arrays: list[Any] = []
        self.place_of = self.search.dealt.stock_place
        self.charges = hold_ints(self.arrays, problem.charges)
        self.cycle_turns = hold_ints(self.arrays, problem.cycle_turns)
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

    def features_of(self, first: Mask, second: Mask, history: Mask) -> list[int]:
        """For fitting the ranking's weights."""
        self.enter(first, second, history)
        self.ranking.describe(self.here, self.bounds.bound(self.here))
        return [self.ranking.features[number] for number in range(FEATURE_COUNT)]

    def following(self, first: Mask, second: Mask, history: Mask) -> list[tuple[int, ...]]:
        """For fitting the weights: the three words and the progress of each position one step on."""
        self.enter(first, second, history)
        self.limit = MAX_COUNT
        words = self.found_words
        return [
            (words[3 * at], words[3 * at + 1], words[3 * at + 2], self.found_progress[at])
            for at in range(self.expand())
        ]

    def enter(self, first: Mask, second: Mask, history: Mask) -> None:
        here: SearchNode = self.here
        here.unpack(first, second, history)
        here.dealt, here.bases = self.bounds.dealt[here.case], self.bounds.bases[here.case]
        here.home = home_of(here.heights)
        here.in_stock = self.bounds.cards_in(here.stock)
        self.riders = ALL_CARDS & ~(here.dealt | here.in_stock | here.home)
        if self.has_charges:
            # A card earns 10 at home, and 5 for turning up or for going from the stock to a pile.
            to_come: Int = 10 * (52 - count(here.home)) + 5 * count(here.dealt & ~here.bases | here.in_stock)
            self.score = self.top_score - POINTS_PER_UNIT * here.cost - to_come

    def is_lost(self, first: Mask) -> cython.bint:
        """Whether the kernel's relaxed game shows that a position one step from `here` can't be won."""
        there: SearchNode = self.there
        there.unpack(first, 0, 0)
        if not self.uses_relaxed_game or (there.case == self.here.case and there.stock == self.here.stock):
            return False
        # That game sees only the piles, the stock's cards, and whether the waste is shorter than one turn.
        passed: Int = count(there.passed)
        if self.is_cycle or passed >= self.draw:
            passed = 0
        seen: Mask = (there.stock << 2 | passed) << 16 | there.case
        # The lowest bit is left for the answer. The next one is set, so that no key matches an empty slot.
        key: Mask = seen << 2 | 0b10
        slot: Int = (key * GOLDEN & WORD) >> (64 - JUDGED_BITS)
        if self.judged[slot] & ~ONE != key:
            bases: Mask = self.bounds.bases[there.case]
            buried: Mask = self.bounds.dealt[there.case] & ~bases
            in_stock: Mask = self.bounds.cards_in(there.stock)
            self.judged[slot] = key | self.search.is_surely_lost(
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

        tops: Mask = top_cards(here.home)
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
        straight: Mask = with_twins(self.here.ties & FIRST_TWINS)
        crossed: Mask = with_twins(self.here.ties & ~FIRST_TWINS)
        return ((self.riders & straight) | (twins_of(self.riders) & crossed)) << 4

    def play_from_pile(self, card: Int, goes_home: cython.bint, moves: Int, awaited: Int) -> None:
        there: SearchNode = self.there
        there.copy(self.here)
        bit: Mask = ONE << card
        if there.bases & bit:
            there.case -= self.bounds.cards.weight[card]
            there.dealt ^= bit
            there.bases ^= bit | self.bounds.cards.under[card]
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
        there.heights -= HEIGHT_STEPS[card]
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
            self.take_from_stock(step & CARD, extra)
            self.send_home(step, turns + 1, charge + 1)
        if has_place:
            self.take_from_stock(step & CARD, extra)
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
        self.there.heights += HEIGHT_STEPS[step & CARD]
        self.there.home |= ONE << (step & CARD)
        self.add_step(step | GOES_HOME, moves, points)

    def place(self, step: Int, moves: Int, points: Int) -> None:
        """Offer a step that puts a card on a pile, and tie that card to the one that takes it."""
        card: Int = step & CARD
        # The wrong twin costs moves, but no points. If the card's own twin is a rider, there is no choice.
        if self.counts_moves and not KINGS >> card & 1 and not self.riders >> (card ^ 1) & 1:
            pair: Int = card & ~1
            first_taker: Int = pair + 4
            # A bit for each of the two cards that could take it, set if that one is face up.
            takers: Int = ((self.riders | self.here.bases) >> first_taker) & 0b11
            if takers != 0b11:
                self.there.ties |= tie(card, first_taker + (takers >> 1))
            elif not self.leaves_ties_open:
                self.there.ties = self.here.ties | tie(pair, first_taker)
                self.add_step(step, moves, points)
                self.there.ties = self.here.ties | tie(pair, first_taker + 1)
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
        self.found_words[3 * at + 2] = there.history(step)
        self.found_progress[at] = there.progress()
        self.found_ranks[at] = self.ranking.rank(there, bound, self.found_progress[at])
        may_end: cython.bint = there.home == ALL_CARDS or not (self.counts_moves or self.counts_points)
        self.found_totals[at] = there.cost + 52 - count(there.home) if may_end else MAX_COUNT
