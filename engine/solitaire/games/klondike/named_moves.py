"""A replay's moves that name a card and its place, such as `7h5`.

A typed move's refusal must not give away where an unseen card lies. A replay holds its whole deal, so here
the refusal tells all that may help its author.
"""

from collections.abc import Container
from typing import TYPE_CHECKING

from solitaire.core.cards import find_card, label
from solitaire.core.errors import IllegalMoveError
from solitaire.core.text import listed

from . import refusals
from .notation import FOUNDATION, MOVES, PILES, TURN, card_and_place
from .shortcuts import move_to_place

if TYPE_CHECKING:
    from .position import Klondike


def canonical_move(position: "Klondike", word: str, unknown: Container[int] = ()) -> str:
    """The legal move that takes this very card there. `unknown` cards have not been named at the table."""
    if position.total == 52:
        raise IllegalMoveError(refusals.GAME_IS_WON)
    card, place = card_and_place(word)
    try:
        move = move_to_place(position, card, place)
        if MOVES[move][1] == FOUNDATION and not position.fits_foundation(card):
            raise refusals.refuse(position, move)
        return move
    except IllegalMoveError as error:
        reason = error.message
    if where := _hiding_place(position, card, unknown):
        reason = f"{label(card)} can't move: it {where}"
    elif (under := find_card(place)) is not None and (where := _hiding_place(position, under, unknown)):
        reason = f"{label(card)} can't go on {label(under)}, which {where}"
        if tops := [
            label(position.up[pile][-1]) for pile in position.piles_taking(card) if position.up[pile]
        ]:
            reason += f". It fits on {listed(tops)}"
    if fitting := _cards_that_can_go(position, place):
        reason += f". {listed(map(label, fitting))} can go there"
    raise IllegalMoveError(reason)


def _hiding_place(position: "Klondike", card: int, unknown: Container[int]) -> str | None:
    """Where a card is and what lies on top there, unless the card is face up on the table."""
    if card in unknown:
        return "has not been named yet"
    for pile, down in enumerate(position.down):
        if card in down:
            return f"is face down in pile {pile + 1}, under {label(position.up[pile][0])}"
    stock = position.stock
    playable = (
        f"the playable turned card is {label(stock.turned[-1])}" if stock.turned else "no card is turned"
    )
    if card in stock.face_down:
        return f"is in the stock, and {playable}"
    if card in stock.turned[:-1]:
        return f"is among the turned cards, but {playable}"
    return None


def _cards_that_can_go(position: "Klondike", place: str) -> list[int]:
    if place == "f":
        target = FOUNDATION
    elif place in PILES:
        target = PILES[place]
    else:
        piles_by_top = {up[-1]: pile for pile, up in enumerate(position.up) if up}
        if (under := find_card(place)) not in piles_by_top:
            return []
        target = piles_by_top[under]
    fitting = []
    for move in position.legal_moves():
        if move != TURN and MOVES[move][1] == target:
            source = MOVES[move][0]
            cards = position.cards_at(source)
            fitting.append(cards[-position.movable(cards, source, target)])
    return fitting
