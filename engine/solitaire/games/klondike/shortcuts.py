"""Klondike's typed shortcuts: a card's name, alone or with a place for it, `f5` and `auto`."""

from typing import TYPE_CHECKING

from solitaire.core.cards import (
    SUIT_CARDS,
    SUIT_OF,
    SUITS,
    find_card,
    label,
    rank_of,
    read_card,
    with_suit_letters,
)
from solitaire.core.errors import IllegalMoveError
from solitaire.core.text import listed

from .notation import FOUNDATION, MOVE_NAMES, PILES, TURNED, card_and_place, names_card_and_place
from .refusals import GAME_IS_WON, foundation_needs, why_not_on_pile

if TYPE_CHECKING:
    from .position import Klondike

_FROM_A_FOUNDATION = {f"f{dash}{pile + 1}": pile for pile in range(7) for dash in ("", "-")}


def interpret(position: "Klondike", word: str) -> list[str] | None:
    word = with_suit_letters(word).lower()
    card = find_card(word)
    by_card = card_and_place(word) if names_card_and_place(word) else None
    if card is None and by_card is None and word != "auto" and word not in _FROM_A_FOUNDATION:
        return None
    if position.total == 52:
        raise IllegalMoveError(GAME_IS_WON)
    if card is not None:
        return [_move_of_card(position, card)]
    if by_card:
        return [move_to_place(position, *by_card)]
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


def _source_of(position: "Klondike", card: int) -> int:
    """Where a card can be played from. The refusal is the same for every card that is out of sight."""
    for source in range(FOUNDATION + len(SUITS)):
        cards = position.cards_at(source)
        if card in (cards if source < TURNED else cards[-1:]):
            return source
    if card in position.stock.visible():
        raise IllegalMoveError(f"{label(card)} must wait: {label(position.stock.turned[-1])} is played first")
    if _is_home(position, card):
        raise IllegalMoveError(f"{label(card)} is on its foundation, where only the top card can move")
    raise IllegalMoveError("that card is neither face up on a pile nor the playable turned card")


def _is_home(position: "Klondike", card: int) -> bool:
    return rank_of(card) < position.foundations[SUIT_OF[card]]


def move_to_place(position: "Klondike", card: int, place: str) -> str:
    """`place` is `f`, a pile's number or a card's name."""
    source = _source_of(position, card)
    if place == "f":
        target = FOUNDATION
    elif place in PILES:
        target = PILES[place]
    else:
        target = _target_under(position, card, read_card(place))
    if target == FOUNDATION:
        if source >= FOUNDATION:
            raise IllegalMoveError(f"{label(card)} is on its foundation already")
        if (top := position.cards_at(source)[-1]) != card:
            raise IllegalMoveError(f"{label(card)} can't go to its foundation: {label(top)} covers it")
    elif source == target:
        raise IllegalMoveError(f"{label(card)} is in pile {target + 1} already")
    elif target not in position.piles_taking(card):
        # Checked here, because a move between these two piles might be legal for another card of the run.
        raise IllegalMoveError(why_not_on_pile([card], position.up[target], target))
    return MOVE_NAMES[source, target]


def _target_under(position: "Klondike", card: int, under: int) -> int:
    if under == card:
        raise IllegalMoveError("a card can't go on itself")
    for pile, up in enumerate(position.up):
        if under in up:
            if under != up[-1] and card not in up:
                raise IllegalMoveError(f"{label(card)} can't go on {label(under)}: {label(up[-1])} covers it")
            return pile
    if not _is_home(position, under):
        raise IllegalMoveError(f"{label(card)} can't go on that card, which is not face up on a pile")
    if SUIT_OF[under] != SUIT_OF[card] or rank_of(under) + 1 != rank_of(card):
        raise IllegalMoveError(f"{label(card)} can't go on {label(under)}, which is on its foundation")
    return FOUNDATION


def _move_of_card(position: "Klondike", card: int) -> str:
    name = label(card)
    if _is_home(position, card):
        example = f"f{SUITS[SUIT_OF[card]].lower()}5"
        raise IllegalMoveError(f"{name} is on its foundation: a move like {example} brings the top card down")
    source = _source_of(position, card)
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
