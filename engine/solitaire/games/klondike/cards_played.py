"""The cards that a Klondike game played. Turns, and moves among the piles that turn up nothing, are none."""

from solitaire.core.cards import NAMES, SUIT_CARDS
from solitaire.core.extras.cards_played import CardsPlayed, Play
from solitaire.core.moves.card_names import without_names

from .notation import FOUNDATION, MOVES, TURN, TURNED
from .position import Klondike


def cards_played(position: Klondike, moves: list[str]) -> CardsPlayed:
    """Makes the moves, which must be legal, on the position."""
    plays: list[Play] = []
    taken_back: set[Play] = set()
    home_at_start = {
        NAMES[card] for suit, height in enumerate(position.foundations) for card in SUIT_CARDS[suit][:height]
    }
    for move in moves:
        if without_names(move) == TURN:
            position.apply(move)
            continue
        source, target = MOVES[without_names(move)]
        card = NAMES[position.cards_at(source)[-1]]
        face_down = len(position.down[source]) if source < TURNED else 0
        position.apply(move)
        if source == TURNED:
            plays.append(Play(f"{card} leaves the stock", final=True))
        if target == FOUNDATION and card not in home_at_start:
            plays.append(_going_home(card))
        if source >= FOUNDATION:
            taken_back.add(arrival := _going_home(card))
            plays = [play for play in plays if play != arrival]
        if face_down and len(position.down[source]) < face_down:
            plays.append(Play(f"pile {source + 1} turns up a card", final=True))
    return CardsPlayed(tuple(plays), frozenset(taken_back))


def _going_home(card: str) -> Play:
    return Play(f"{card} goes home", final=False)
