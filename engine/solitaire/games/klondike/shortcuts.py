"""Typed-only Klondike input: a card's name, `f5` and `auto`."""

from typing import TYPE_CHECKING

from solitaire.core.cards import SUIT_CARDS, SUIT_OF, SUITS, find_card, label, rank_of
from solitaire.core.errors import IllegalMoveError
from solitaire.core.text import listed

from .notation import FOUNDATION, MOVE_NAMES, TURNED
from .refusals import GAME_IS_WON, foundation_needs

if TYPE_CHECKING:
    from .position import Klondike

_FROM_A_FOUNDATION = {f"f{dash}{pile + 1}": pile for pile in range(7) for dash in ("", "-")}


def interpret(position: "Klondike", word: str) -> list[str] | None:
    word = word.lower()
    card = find_card(word)
    if card is None and word != "auto" and word not in _FROM_A_FOUNDATION:
        return None
    if position.total == 52:
        raise IllegalMoveError(GAME_IS_WON)
    if card is not None:
        return [_move_of_card(position, card)]
    if word == "auto":
        return auto_moves(position)
    return [_move_from_foundation(position, _FROM_A_FOUNDATION[word])]


def is_safe_on_foundation(position: "Klondike", card: int) -> bool:
    """Whether no pile can need this card any more (Blake and Gent's rule; see docs/solver.md)."""
    heights, rank, suit = position.foundations, rank_of(card), SUIT_OF[card]
    # Suits 0 and 3 are black, 1 and 2 red.
    return rank <= min(heights[suit ^ 1], heights[suit ^ 2]) + 1 and rank <= heights[suit ^ 3] + 2


def auto_moves(position: "Klondike") -> list[str]:
    position = position.copy()
    # At draw 2 or 3, taking a turned card changes which cards come up later.
    sources = range(TURNED + 1 if position.rules.draw == 1 else TURNED)
    moves: list[str] = []
    while True:
        tops = sorted((cards[-1], source) for source in sources if (cards := position.cards_at(source)))
        # With only face-up piles left, the lowest card of all is on top and safe, so this ends the game.
        for card, source in tops:
            if position.fits_foundation(card) and is_safe_on_foundation(position, card):
                moves.append(position.apply(MOVE_NAMES[source, FOUNDATION]))
                break
        else:
            return moves


def _move_of_card(position: "Klondike", card: int) -> str:
    name = label(card)
    if position.stock.turned[-1:] == [card]:
        source = TURNED
    else:
        source = next((pile for pile, up in enumerate(position.up) if card in up), -1)
    if source < 0:
        if card in position.stock.visible():
            raise IllegalMoveError(f"{name} must wait: {label(position.stock.turned[-1])} is played first")
        if rank_of(card) < position.foundations[SUIT_OF[card]]:
            example = f"f{SUITS[SUIT_OF[card]].lower()}5"
            raise IllegalMoveError(
                f"{name} is on its foundation: a move like {example} brings the top card down"
            )
        raise IllegalMoveError("that card is neither face up on a pile nor the playable turned card")
    is_on_top = position.cards_at(source)[-1] == card
    if is_on_top and position.fits_foundation(card):
        return MOVE_NAMES[source, FOUNDATION]
    if piles := position.piles_taking(card):
        return MOVE_NAMES[source, piles[0]]
    obstacle = f"its foundation needs {foundation_needs(position, card)}" if is_on_top else "it is covered"
    raise IllegalMoveError(f"{name} has nowhere to go: no pile takes it, and {obstacle}")


def _move_from_foundation(position: "Klondike", pile: int) -> str:
    fitting = {
        MOVE_NAMES[FOUNDATION + suit, pile]: label(SUIT_CARDS[suit][height - 1])
        for suit, height in enumerate(position.foundations)
        if height and pile in position.piles_taking(SUIT_CARDS[suit][height - 1])
    }
    if not fitting:
        raise IllegalMoveError(f"no foundation's top card fits pile {pile + 1}")
    if len(fitting) > 1:
        raise IllegalMoveError(
            f"{listed(fitting.values(), 'and')} fit pile {pile + 1}: say {listed(fitting)}"
        )
    return next(iter(fitting))
