"""Cards laid out as piles and a stock, which is how most programs write a deal."""

from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from solitaire.core.cards import (
    SUIT_NAMES,
    SUIT_OF,
    find_card,
    full_deck,
    rank_of,
    read_card,
    with_suit_letters,
)
from solitaire.core.errors import UnreadableError
from solitaire.core.text import counted, quote

from ..rules import DEALT_TO, TABLEAU_CARDS
from ..real_cards.arrangement import Arrangement, Slot

_DEALT_FACE_DOWN = [[place != places[-1] for place in places] for places in DEALT_TO]


class Placed(NamedTuple):
    name: str
    is_face_down: bool


class PilesAndStock(NamedTuple):
    """Cards as they were written. Piles and waste are bottom card first; the stock is next card first."""

    piles: list[list[Placed]]
    stock: list[str]
    waste: Sequence[str] = ()
    foundations: Sequence[str] = ()


def find_either_way(name: str) -> int | None:
    """The card of a name such as `10H`, or with the suit first, as KSolve writes it: `h10`."""
    letters = with_suit_letters(name)
    card = find_card(letters)
    return find_card(letters[1:] + letters[:1]) if card is None else card


def is_unknown(name: str) -> bool:
    return bool(name) and not name.strip("#?*xX-")


def known_card(name: str) -> int:
    if is_unknown(name):
        raise UnreadableError(
            f"a card is given as {quote(name)}: name all 52, or only the seven that are face up"
        )
    card = find_either_way(name)
    return read_card(name) if card is None else card


def is_fresh_deal(written: PilesAndStock) -> bool:
    """Whether nothing has been played, and every card is named."""
    piles = _marked_piles(written)
    names = [*written.stock, *(placed.name for pile in piles for placed in pile)]
    is_as_dealt = [[placed.is_face_down for placed in pile] for pile in piles] == _DEALT_FACE_DOWN
    return is_as_dealt and not (written.waste or written.foundations or any(map(is_unknown, names)))


def deck_of(written: PilesAndStock) -> tuple[int, ...]:
    """The deck of a fresh deal."""
    deck = [0] * TABLEAU_CARDS
    for pile, places in zip(written.piles, DEALT_TO, strict=True):
        for place, placed in zip(places, pile, strict=True):
            deck[place] = known_card(placed.name)
    return full_deck(deck + [known_card(name) for name in written.stock])


def arrangement_of(written: PilesAndStock) -> Arrangement:
    """Any cards, not yet checked. The player is taken to have seen none of the stock."""
    down: list[list[Slot]] = []
    up: list[list[int]] = []
    for number, pile in enumerate(_marked_piles(written), start=1):
        covered = list(takewhile(_is_covered, pile))
        shown = pile[len(covered) :]
        if any(map(_is_covered, shown)):
            raise UnreadableError(f"in pile {number}, a face-down or unknown card lies on a face-up one")
        down.append([_slot(placed.name) for placed in covered])
        up.append([known_card(placed.name) for placed in shown])
    stock = [_slot(name) for name in written.stock]
    return Arrangement(
        down,
        up,
        _heights([known_card(name) for name in written.foundations]),
        stock,
        turned=[_slot(name) for name in written.waste],
        unseen_stock=frozenset(card for card in stock if card is not None),
    )


def _marked_piles(written: PilesAndStock) -> list[list[Placed]]:
    piles = written.piles
    if len(piles) != len(DEALT_TO):
        raise UnreadableError(f"the deal has {counted(len(piles), 'pile')}, not 7")
    has_dealt_sizes = list(map(len, piles)) == list(map(len, DEALT_TO))
    if not has_dealt_sizes or any(placed.is_face_down for pile in piles for placed in pile):
        return piles
    # Some tools print a deal with every card open.
    return [[Placed(placed.name, at < len(pile) - 1) for at, placed in enumerate(pile)] for pile in piles]


def _is_covered(placed: Placed) -> bool:
    return placed.is_face_down or is_unknown(placed.name)


def _slot(name: str) -> Slot:
    return None if is_unknown(name) else known_card(name)


def _heights(home: list[int]) -> list[int]:
    """Programs list either all the cards of a foundation or only its top one."""
    heights = []
    for suit, suit_name in enumerate(SUIT_NAMES):
        ranks = sorted(rank_of(card) for card in home if SUIT_OF[card] == suit)
        if len(ranks) > 1 and ranks != list(range(len(ranks))):
            raise UnreadableError(f"the {suit_name} foundation does not run up from its ace, each card once")
        heights.append(ranks[-1] + 1 if ranks else 0)
    return heights


def piles_of(deck: Sequence[str]) -> list[list[Placed]]:
    return [[Placed(deck[place], place != places[-1]) for place in places] for places in DEALT_TO]
