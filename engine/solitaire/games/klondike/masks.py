"""Sets of cards as bit masks, and the piles described by such sets alone.

Bit n of a mask is card n. `solitaire.core.cards` numbers the cards so that a rank is four bits, and
twins (the two cards of one rank and colour) are neighbours. Shifting a mask up by a rank turns each card
into one that it may lie on.

The compiled searches get the names that they use in C, from masks.pxd.
"""

from typing import NamedTuple

from solitaire.core.cards import KING, SUIT_CARDS

# In C, these are whole numbers of 64 bits without a sign, of 32 bits, and of 64 bits.
Mask = int
Int = int
Sum = int
ONE = 1
# For hashing. Interpreted integers don't wrap, so a product with `GOLDEN` is cut with `WORD`.
GOLDEN = 0x9E3779B97F4A7C15
WORD = 0xFFFFFFFFFFFFFFFF

_RANK = 4
_ACES = 0b1111
KINGS = _ACES << _RANK * KING
ALL_CARDS = 0xFFFFFFFFFFFFF
# The lower bit of each pair of twins, and the lower pair of each rank.
FIRST_TWINS = 0x5555555555555
_LOW_PAIRS = 0x3333333333333
# By suit and height: the cards of that foundation.
_FOUNDATION_CARDS = [
    [sum(1 << card for card in cards[:height]) for height in range(14)] for cards in SUIT_CARDS
]
count = int.bit_count


def lowest(bits: int) -> int:
    """The number of the lowest bit that is set."""
    return (bits & -bits).bit_length() - 1


def with_twins(cards: int) -> int:
    """These cards and their twins."""
    return ((cards | cards >> 1) & FIRST_TWINS) * 0b11


def whole_pairs(cards: int) -> int:
    """Those of these cards whose twin is among them too."""
    return (cards & cards >> 1 & FIRST_TWINS) * 0b11


def twins_of(cards: int) -> int:
    """The twin of each of these cards."""
    return (cards & FIRST_TWINS) << 1 | (cards >> 1) & FIRST_TWINS


def single_cards(mask: int) -> list[int]:
    """A mask for each card, lowest first."""
    cards = []
    while mask:
        card = mask & -mask
        cards.append(card)
        mask ^= card
    return cards


def cards_that_fit_on(card: int) -> int:
    both_twins = 0b11 << (card & ~1)
    return both_twins >> _RANK


def home_cards(heights: list[int]) -> int:
    return sum(_FOUNDATION_CARDS[suit][height] for suit, height in enumerate(heights))


def next_up(home: int) -> int:
    """The card that each foundation takes next."""
    return (other_chain(home) << _RANK | _ACES) & ~home


def top_cards(home: int) -> int:
    """The top card of each foundation."""
    return home & ~(other_chain(home) >> _RANK)


def other_chain(cards: int) -> int:
    """Swap the two pairs of each rank. A shift by a rank then leads along a card's own suit."""
    return (cards & _LOW_PAIRS) << 2 | (cards >> 2) & _LOW_PAIRS


def more_than(cards: int, others: int) -> int:
    """Both twins of each rank and colour of which `cards` holds more than `others` does."""
    some_against_none = (cards | cards >> 1) & ~(others | others >> 1)
    both_against_fewer = (cards & cards >> 1) & ~(others & others >> 1)
    return ((some_against_none | both_against_fewer) & FIRST_TWINS) * 0b11


class Outline(NamedTuple):
    """The piles, without the detail of which face-up card lies on which.

    That detail decides nothing, because a run can always cross from a card to its bare twin. A pile's lowest
    face-up card is a *base* while it lies where it was dealt. Every other face-up card is a *rider*.
    """

    # The face-up cards and those on the foundations.
    in_play: int
    bases: int
    # The bases that lie on face-down cards.
    covering: int
    # The number of piles with no base.
    open_piles: int

    def free_and_placeable(self, home: int) -> tuple[int, int]:
        """With these cards home: the face-up cards that can be laid bare, and the cards that a pile takes."""
        face_up = self.in_play & ~home
        riders = face_up & ~self.bases
        # Each rider needs one card of the rank and colour above it.
        free = more_than(face_up, riders << _RANK)
        placeable = free >> _RANK
        if (riders & KINGS).bit_count() < self.open_piles:
            placeable |= KINGS
        return free & face_up, placeable

    def after_exit(self, card: int) -> "Outline":
        """Once this card (a mask) has left the stock or its dealt place, and before another turns up."""
        opens_pile = bool(card & self.bases & ~self.covering)
        return Outline(
            self.in_play | card, self.bases & ~card, self.covering & ~card, self.open_piles + opens_pile
        )
