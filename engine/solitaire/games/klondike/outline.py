"""The tableau without the detail of which face-up card lies on which, in bit masks (see `cards`).

A run can always cross from a card to its free twin, so that detail decides nothing. A pile's lowest face-up
card is a base while it lies where it was dealt; every other face-up card is a rider.
"""

from typing import TYPE_CHECKING, NamedTuple

from solitaire.core.cards import KING, SUIT_CARDS, rank_of

if TYPE_CHECKING:
    from .position import Klondike

KINGS = 0xF << 4 * KING
_FIRST_TWINS = 0x5555555555555
_LOW_CHAIN = 0x3333333333333
_UP_TO = [[sum(1 << card for card in cards[:height]) for height in range(14)] for cards in SUIT_CARDS]


class Outline(NamedTuple):
    """`in_play` are the face-up and foundation cards. Methods take `home`, the foundation cards."""

    in_play: int
    bases: int
    # The bases that lie on face-down cards, and the piles that have no dealt card left.
    covering: int
    open_piles: int

    @classmethod
    def of(cls, position: "Klondike") -> "Outline":
        in_play = home_cards(position.foundations) | sum(1 << card for up in position.up for card in up)
        covering = sum(1 << up[0] for down, up in zip(position.down, position.up, strict=True) if down)
        # A king at the bottom of a pile is as well off as a king that was moved there.
        bases = covering | sum(1 << up[0] for up in position.up if up and rank_of(up[0]) != KING)
        return cls(in_play, bases, covering, 7 - bases.bit_count())

    def free_and_housed(self, home: int) -> tuple[int, int]:
        """The face-up cards that can be laid bare, and the cards for which a pile has a place."""
        face_up = self.in_play & ~home
        riders = face_up & ~self.bases
        free = _more_than(face_up, riders << 4)
        has_empty_pile = (riders & KINGS).bit_count() < self.open_piles
        return free & face_up, free >> 4 | KINGS * has_empty_pile

    def after_exit(self, card: int) -> "Outline":
        """Once this card (a mask) has left the stock or its dealt place, and before another turns up."""
        opens_pile = bool(card & self.bases & ~self.covering)
        return Outline(
            self.in_play | card, self.bases & ~card, self.covering & ~card, self.open_piles + opens_pile
        )


def home_cards(heights: list[int]) -> int:
    return sum(_UP_TO[suit][height] for suit, height in enumerate(heights))


def next_up(home: int) -> int:
    return (_other_chain(home) << 4 | 0xF) & ~home


def top_cards(home: int) -> int:
    return home & ~(_other_chain(home) >> 4)


def single_cards(mask: int) -> list[int]:
    bits = []
    while mask:
        bits.append(mask & -mask)
        mask &= mask - 1
    return bits


def _more_than(cards: int, others: int) -> int:
    """Both twins of each rank and colour of which `cards` holds more than `others` does."""
    more = (cards | cards >> 1) & ~(others | others >> 1) | cards & cards >> 1 & ~(others & others >> 1)
    return (more & _FIRST_TWINS) * 3


def _other_chain(cards: int) -> int:
    """Shifted by a rank, these are the neighbours of `cards` in their suits."""
    return (cards & _LOW_CHAIN) << 2 | cards >> 2 & _LOW_CHAIN
