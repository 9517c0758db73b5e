"""What a Superstition player remembers beside what is on show, and shuffles that agree with it."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from solitaire.core.cards import NUMBERS, names
from solitaire.core.protocol import View
from solitaire.core.shuffle import shuffled

from .notation import PLACEMENTS
from .position import CARDS, PLACES, ROUNDS, Superstition

if TYPE_CHECKING:
    from solitaire.core.observation import Observation


def seen(position: Superstition) -> View:
    rounds = [
        {"components": names(components), "fates": names(fates[place] for place in PLACES)}
        for components, fates in position.earlier_rounds
    ]
    return {"discarded": names(position.discarded), "rounds": rounds}


def sampled_shuffles(observation: "Observation", seed: str) -> tuple[tuple[int, ...], ...]:
    """Each round's shuffle begins with the cards that it showed, and goes on at random."""
    shown = list(_shown_by_round(observation))
    # Shuffle 1 also orders the Deck, which has to give up each card by the round that first showed it.
    shown[0] = [card for cards in shown for card in cards]
    shown += [[]] * (ROUNDS - len(shown))
    return tuple(
        tuple(dict.fromkeys([*cards, *shuffled(CARDS, seed, number)]))
        for number, cards in enumerate(shown, start=1)
    )


def _shown_by_round(observation: "Observation") -> Iterator[list[int]]:
    """The Components, and then the Fates in the order in which they came."""
    board = observation.board
    rounds: list[tuple[list[str], Sequence[str | None]]] = [
        (earlier["components"], earlier["fates"]) for earlier in observation.seen["rounds"]
    ]
    places = board["places"]
    rounds.append(([place["component"] for place in places], [place["fate"] for place in places]))
    chosen = [PLACEMENTS.index(move) for move in observation.moves if move in PLACEMENTS]
    for index, (components, fates) in enumerate(rounds):
        placed = [fates[place] for place in chosen[len(PLACES) * index :][: len(PLACES)]]
        on_show = board["fate"] if index == len(rounds) - 1 else None
        yield [NUMBERS[name] for name in (*components, *placed, on_show) if name]
