"""Superstition with a real pack: the player names each card as it is shown.

The Hand and the Deck hold stand-ins for the cards never shown. A named card changes places with one of them.
"""

from typing import Any

from solitaire.core.cards import (
    UNKNOWN_CARD,
    ImpossibleCardError,
    card_words,
    check_names,
    read_card,
    split_names,
    with_names,
)
from solitaire.core.errors import IllegalMoveError, UnreadableError
from solitaire.core.text import counted, without_comments

from .rules import CARDS, DISCARDS, PLACES, Superstition

# A round opens with its Components and its first Fate.
_OPENING_CARDS = len(PLACES) + 1
_LONGEST_TEXT = 1000


class TabletopSuperstition(Superstition):
    def __init__(self, opening: list[int]) -> None:
        # Any seed will do, since it only orders stand-ins.
        super().__init__("table")
        self._open_round(opening)

    def has_unknown_cards(self) -> bool:
        return True

    def names_needed(self, move: str) -> int:
        after = self.copy()
        Superstition.apply(after, move)
        if after.phase != "place":
            return 0
        return _OPENING_CARDS if move in DISCARDS else 1

    def apply(self, move: str) -> str:
        move, named = split_names(move)
        needed = self.names_needed(move)
        after = self.copy()
        canonical = Superstition.apply(after, move)
        shows = "shows the next Fate" if needed == 1 else "shows four Components and the first Fate"
        possible = after.hand + after.components if move in DISCARDS else after.hand
        check_names(canonical, named, needed, shows, sorted(possible))
        if move in DISCARDS:
            after._open_round(named)
        elif named:
            after._take_from_hand(named[0])
            after.hand.insert(0, named[0])
        vars(self).update(vars(after))
        return with_names(canonical, named)

    def view(self, show_hidden: bool = False) -> dict[str, Any]:
        view = super().view(show_hidden)
        if show_hidden:
            view["hidden"] = {name: [UNKNOWN_CARD] * view[name] for name in ("hand", "deck")}
        return view

    def _open_round(self, cards: list[int]) -> None:
        self.hand, self.components = self.components + self.hand, []
        for card in cards:
            self._take_from_hand(card)
            self.components = [*self.components, card]
        *self.components, first_fate = self.components
        self.hand.insert(0, first_fate)

    def _take_from_hand(self, card: int) -> None:
        if card in self.hand:
            self.hand.remove(card)
            return
        stand_in = next((other for other in self.hand if other not in self.kept), None)
        if card not in self.deck or stand_in is None:
            raise ImpossibleCardError.about(card, self._why_not(card))
        self.hand.remove(stand_in)
        self.deck = [stand_in if other == card else other for other in self.deck]

    def _why_not(self, card: int) -> str:
        if card not in CARDS:
            return "the Deck holds only the cards from 2 to 7"
        if card in self.discarded:
            return "it was discarded"
        if card in self.components:
            return f"it is Component {self.components.index(card) + 1}"
        for place, fate in self.fates.items():
            if fate == card:
                return f"it is the Fate on Component {place + 1}"
        room = len(self.hand) + len(self.components) + len(self.fates) - len(self.kept)
        return f"beside its {len(self.kept)} kept cards, the Hand holds only {counted(room, 'new one')}"


def read_opening(text: str) -> list[int]:
    """The four Components and the first Fate. Raises `UnreadableError`."""
    words = card_words(without_comments(text[:_LONGEST_TEXT].lstrip("\ufeff")))
    if len(words) != _OPENING_CARDS or len(text) > _LONGEST_TEXT:
        raise UnreadableError(
            "Superstition shuffles as it goes, so its only deal is five cards: the Components from north "
            "to west, then the first Fate, like 2C 7H 4S 4D 6C"
        )
    cards = [read_card(word) for word in words]
    try:
        TabletopSuperstition(cards)
    except IllegalMoveError as error:
        raise UnreadableError(f"the position is wrong: {error.message}") from None
    return cards
