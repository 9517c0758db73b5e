"""The cards that a Klondike game played. Turns, and moves among the piles that turn up nothing, are none."""

from itertools import groupby
from typing import cast

from solitaire.core.card_names import without_names
from solitaire.core.cards import DECK, NAMES, SUIT_CARDS
from solitaire.core.deal import Deal
from solitaire.core.protocol import CardPlay, CardsPlayed

from .rules import FOUNDATION, MOVES, TURN, TURNED, Klondike

_LEAVES_THE_STOCK = {card: CardPlay(f"{NAMES[card]} leaves the stock", final=True) for card in DECK}
_GOES_HOME = {card: CardPlay(f"{NAMES[card]} goes home", final=False) for card in DECK}
_TURNS_UP = [CardPlay(f"pile {pile + 1} turns up a card", final=True) for pile in range(7)]


def cards_played(deal: Deal, moves: list[str]) -> CardsPlayed:
    """The moves must be legal."""
    position = cast(Klondike, deal.start())
    plays: list[CardPlay] = []
    taken_back: set[CardPlay] = set()
    home_at_start = {
        card for suit, height in enumerate(position.foundations) for card in SUIT_CARDS[suit][:height]
    }
    for are_turns, run in groupby(moves, lambda move: move.startswith(TURN)):
        if are_turns:
            position.apply_all(run, [])
            continue
        for move in run:
            source, target = MOVES[without_names(move)]
            card = position.cards_at(source)[-1]
            face_down = len(position.down[source]) if source < TURNED else 0
            position.apply(move)
            if source == TURNED:
                plays.append(_LEAVES_THE_STOCK[card])
            if target == FOUNDATION and card not in home_at_start:
                plays.append(_GOES_HOME[card])
            if source >= FOUNDATION:
                taken_back.add(_GOES_HOME[card])
                plays = [play for play in plays if play != _GOES_HOME[card]]
            if face_down and len(position.down[source]) < face_down:
                plays.append(_TURNS_UP[source])
    return CardsPlayed(tuple(plays), frozenset(taken_back))
