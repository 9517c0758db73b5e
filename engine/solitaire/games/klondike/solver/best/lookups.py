"""Tables that the compiled search looks things up in, made once for each starting position."""

from array import array
from functools import lru_cache
from itertools import pairwise
from math import ceil
from typing import Any, NamedTuple

from solitaire.core.cards import DECK, SUIT_OF

from ...outline import home_cards
from ...rules import Klondike, Rules
from ..arrays import zeros
from ..packing import PILE_WEIGHTS, encode, pack_heights
from . import weights
from .costs import Measure
from .node import SearchNode

LAST_PROGRESS = 104
# From this progress on, the ranking uses its weights for the end of a game.
LATE_PROGRESS = 80
# For each card: itself and the higher cards of its suit.
FROM_CARD_UP = array(
    "Q", [sum(1 << other for other in DECK[card:] if SUIT_OF[other] == SUIT_OF[card]) for card in DECK]
)


class Stored(NamedTuple):
    """A `SearchNode` as its two words, with what the line to it has cost."""

    first: int
    second: int
    progress: int
    cost: int
    moves: int


class Tables:
    def __init__(self, position: Klondike) -> None:
        self.rules = position.rules
        start = encode(position)
        self.piles, self.stock = start.piles, start.stock
        self.bottom_cards = sum(1 << cards[0] for cards in self.piles if cards)
        # For each dealt card: the card under it as a mask, how many are under it, and its weight in a case.
        self.under, self.depth, self.pile_weight = zeros("Q", 52), zeros("i", 52), zeros("i", 52)
        for pile, cards in enumerate(self.piles):
            for depth, card in enumerate(cards):
                self.under[card] = 1 << cards[depth - 1] if depth else 0
                self.depth[card], self.pile_weight[card] = depth, PILE_WEIGHTS[pile]
        self.place_of = array("i", [self.stock.index(card) if card in self.stock else 0 for card in DECK])
        # The turns that show so many cards.
        self.turns_for = array("i", [ceil(cards / self.rules.draw) for cards in range(25)])
        self.cycle_turns = _cycle_turns(self.rules.draw)
        self.stock_cards = _unions_by_byte([1 << card for card in self.stock])
        self.blocked_places = _unions_by_byte([self._blocked_by(place) for place in range(len(self.stock))])

    def _blocked_by(self, place: int) -> int:
        """The later places of the stock whose cards can't go home before this one's."""
        higher = FROM_CARD_UP[self.stock[place]]
        return sum(
            1 << later for later, card in enumerate(self.stock) if later > place and higher >> card & 1
        )

    def node_of(self, position: Klondike, pass_number: int, *, with_ties: bool) -> SearchNode:
        """The starting position, or any that moves from it lead to."""
        node = SearchNode()
        for pile, (down, up) in enumerate(zip(position.down, position.up, strict=True)):
            # A king that has moved to an empty pile is a rider.
            if down or (up and up[:1] == self.piles[pile][:1]):
                node.case += (len(down) + 1) * PILE_WEIGHTS[pile]
                node.bases |= 1 << up[0]
                node.dealt |= sum(1 << card for card in (*down, up[0]))
            for taker, rider in pairwise(up if with_ties else ()):
                is_crossed = (rider ^ taker) & 1
                node.ties |= 1 << ((rider & ~1) + is_crossed)
        node.heights = pack_heights(position.foundations)
        node.home = home_cards(position.foundations)
        turned = position.stock.turned
        cards = position.stock.face_down + turned
        node.in_stock = sum(1 << card for card in cards)
        node.stock = sum(1 << self.place_of[card] for card in cards)
        if cards and self.rules.cycle:
            node.passed, node.extra = node.stock & ((1 << self.place_of[cards[-1]]) - 1), len(turned)
        elif cards:
            node.passed, node.extra = sum(1 << self.place_of[card] for card in turned), pass_number
        return node


def weights_for(measure: Measure, rules: Rules) -> Any:
    column = 0 if rules.cycle else 1 if rules.draw == 1 else 2
    return weights_by_progress(tuple(row[column] for row in getattr(weights, measure.name).values()))


@lru_cache(maxsize=16)
def weights_by_progress(pairs: tuple[tuple[int, int], ...]) -> Any:
    """A row of weights for each progress, which passes evenly from the early ones to the late ones."""
    return array(
        "h",
        [
            early + (late - early) * min(progress, LATE_PROGRESS) // LATE_PROGRESS
            for progress in range(LAST_PROGRESS + 1)
            for early, late in pairs
        ],
    )


def _unions_by_byte(sets: list[int]) -> Any:
    """From a set for each place of the stock: their union, for each value of each byte of a mask."""
    padded = sets + [0] * (24 - len(sets))
    table = array("Q")
    for first in (0, 8, 16):
        unions = [0]
        for members in padded[first : first + 8]:
            unions += [others | members for others in unions]
        table.extend(unions)
    return table


def _cycle_turns(draw: int) -> Any:
    """By 24 * size + distance: the turns until the card that far down a cycle is playable, or 0 for never."""
    table = zeros("i", 25 * 24)
    for size in range(1, 25):
        for turns in range(size, 0, -1):
            table[24 * size + (turns - 1) * min(draw, size) % size] = turns
    return table
