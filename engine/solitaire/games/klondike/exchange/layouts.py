"""Cards laid out as piles and a stock, which is how most programs write a deal."""

from collections.abc import Sequence
from typing import NamedTuple

from solitaire.core.cards import find_card, full_deck, read_card, with_suit_letters
from solitaire.core.errors import UnreadableError
from solitaire.core.text import counted, quote

from ..position import DEALT_TO, TABLEAU_CARDS


class Placed(NamedTuple):
    name: str
    is_face_down: bool


class Layout(NamedTuple):
    """Cards as they were written. Piles are bottom card first, and the stock is next card first."""

    piles: list[list[Placed]]
    stock: list[str]
    waste: Sequence[str] = ()
    foundations: Sequence[str] = ()


def _under_way(sign: str) -> UnreadableError:
    return UnreadableError(f"this game is already under way ({sign}): only a fresh deal can be brought in")


def find_either_way(name: str) -> int | None:
    """The card of a name such as `10H`, or with the suit first, as KSolve writes it: `h10`."""
    letters = with_suit_letters(name)
    card = find_card(letters)
    return find_card(letters[1:] + letters[:1]) if card is None else card


def known_card(name: str) -> int:
    if name and not name.strip("#?*xX-"):
        raise UnreadableError(f"a face-down card is given as {quote(name)}: a deal must name all 52 cards")
    card = find_either_way(name)
    return read_card(name) if card is None else card


def deck_of(layout: Layout) -> tuple[int, ...]:
    """The deck that deals this layout."""
    piles, stock, waste, foundations = layout
    if waste or foundations:
        raise _under_way(f"there are cards on the {'foundations' if foundations else 'waste'}")
    cards = [[known_card(placed.name) for placed in pile] for pile in piles]
    stock_cards = [known_card(name) for name in stock]
    if len(piles) != 7:
        raise UnreadableError(f"the deal has {counted(len(piles), 'pile')}, not 7")
    deck = [0] * TABLEAU_CARDS
    for number, (pile, places) in enumerate(zip(cards, DEALT_TO, strict=True), start=1):
        if len(pile) != number:
            doubt = ": is this game already under way?" if sum(map(len, cards)) + len(stock) == 52 else ""
            raise UnreadableError(f"pile {number} has {counted(len(pile), 'card')}, not {number}{doubt}")
        for place, card in zip(places, pile, strict=True):
            deck[place] = card
    # Some tools print a deal with every card open.
    if any(placed.is_face_down for pile in piles for placed in pile):
        for number, (*covered, last) in enumerate(piles, start=1):
            if last.is_face_down:
                raise UnreadableError(f"the last card of pile {number}, {last.name}, must be face up")
            if not all(placed.is_face_down for placed in covered):
                raise _under_way(f"pile {number} has more than one card face up")
    return full_deck(deck + stock_cards)


def piles_of(deck: Sequence[str]) -> list[list[Placed]]:
    return [[Placed(deck[place], place != places[-1]) for place in places] for places in DEALT_TO]
