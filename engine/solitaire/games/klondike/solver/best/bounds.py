# cython: auto_pickle=False, binding=False
"""The least that a position can still cost. Proofs rest on these bounds, so none may ever be too high."""

from array import array
from typing import Any

import cython

from ..arrays import zeros
from ..packing import PILE_CASES
from ..pruning import LinePruning
from .costs import Measure, Passes
from .lookups import FROM_CARD_UP, Tables

if not cython.compiled:
    # The compiled module gets these from bounds.pxd.
    from ..arrays import hold_ints, hold_words
    from ..bits import Int, Mask, count, lowest, whole_pairs
    from .node import SearchNode

ONE = cython.declare(Mask, 1)
KINGS = cython.declare(Mask, 0xF000000000000)
FIRST_TWINS = cython.declare(Mask, 0x5555555555555)
# The bound of a position that can't be won.
HOPELESS = cython.declare(Int, 4000)


class Bounds:
    def __init__(self, tables: Tables, measure: Measure, passes: Passes, pruning: LinePruning) -> None:
        self.counts_moves = measure is Measure.MOVES
        self.counts_points = measure is Measure.POINTS_LOST
        self.is_cycle, self.bottom_cards = tables.rules.cycle, tables.bottom_cards
        self.uses_pile_bound = LinePruning.PILE_BOUND in pruning
        self.uses_stock_bound = LinePruning.STOCK_BOUND in pruning
        self.arrays: list[Any] = []
        self.turns_for = hold_ints(self.arrays, tables.turns_for)
        self.pile_weight = hold_ints(self.arrays, tables.pile_weight)
        self.next_pass = hold_ints(self.arrays, array("i", passes.following))
        self.under = hold_words(self.arrays, tables.under)
        self.from_card_up = hold_words(self.arrays, FROM_CARD_UP)
        self.blocked_places = hold_words(self.arrays, tables.blocked_places)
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
            stuck |= self.from_card_up[card]
            blocked |= self.from_card_up[card] & ~(ONE << card)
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
                case - self.pile_weight[card], dealt ^ bit, bases ^ bit | self.under[card]
            )
            fewest = min(fewest, later + 1 if needs_win and blocked & bit else later)
            waiting ^= bit
        self.pile_bound[case], self.stuck[case] = fewest, stuck
        self.dealt[case], self.bases[case] = dealt, bases
        return fewest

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
