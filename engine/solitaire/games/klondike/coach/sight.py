"""What the player has seen, as positions that the coach can compute with."""

from functools import lru_cache
from typing import NamedTuple

from solitaire.core.advice import DIGITS, Measure
from solitaire.core.cards import DECK, NUMBERS
from solitaire.core.observation import Observation

from ..real_cards.table import TabletopKlondike
from ..real_cards.text import read_position
from ..rules import Klondike, Rules
from ..scoring import VEGAS, standard
from .move_facts import is_lasting, shows_new_card

# With fewer passes than this in hand, each one counts.
_PASSES_TO_SPARE = 5


class Milestones(NamedTuple):
    """The numbers of the last move that showed a new card, and of the last lasting move. 0 is none."""

    last_new_card: int
    last_lasting_move: int


class KlondikeSight(NamedTuple):
    """An observation. Its positions fill the unseen places with the unseen cards, in a fixed order.

    Those cards are called stand-ins.
    """

    rules: Rules
    # The cards in dealing order, with None for each one that was never shown.
    deck: tuple[int | None, ...]
    # In a game that did not begin with a fresh deal, the text of its start takes the place of `deck`.
    start_text: str | None
    moves: tuple[str, ...]

    @classmethod
    def of(cls, observation: Observation) -> "KlondikeSight":
        known = observation.to_dict()
        seen = known["seen"]
        deck = tuple(None if name is None else NUMBERS[name] for name in seen["deck"] or ())
        return cls(Rules.from_values(known["rules"]), deck, seen.get("start"), tuple(known["moves"]))

    def start(self) -> Klondike:
        """The position before the first move. Every position of the coach's comes from here."""
        if self.start_text is not None:
            position = TabletopKlondike(read_position(self.start_text).arrangement, self.rules)
            # The stand-ins stay unseen, but count as named, so that moves may show them.
            position.unknown = frozenset()
            return position
        stand_ins = iter(sorted(set(DECK).difference(self.deck)))
        return Klondike([next(stand_ins) if card is None else card for card in self.deck], self.rules)

    def position(self) -> Klondike:
        return _replayed(self)[0].copy()

    def position_to_plan_from(self) -> Klondike:
        """Under any scoring but Vegas, the coach plays just as it does under `standard`."""
        if self.rules.scoring == VEGAS:
            return self.position()
        return self._replace(rules=self.rules._replace(scoring=standard(self.rules.draw))).position()

    def milestones(self) -> Milestones:
        return _replayed(self)[1]

    def rewound_to(self, move_count: int) -> "KlondikeSight":
        """An earlier sight. No move since then may have shown a new card."""
        return self._replace(moves=self.moves[:move_count])

    def followed_by(self, moves: list[str]) -> "KlondikeSight":
        """A later sight. None of these moves may show a new card."""
        return self._replace(moves=(*self.moves, *moves))


@lru_cache(maxsize=32)
def _replayed(sight: KlondikeSight) -> tuple[Klondike, Milestones]:
    position = sight.start()
    last_new_card = last_lasting_move = 0
    for number, move in enumerate(sight.moves, start=1):
        if is_lasting(position, move):
            last_lasting_move = number
            if shows_new_card(position, move):
                last_new_card = number
        position.apply(move)
    return position, Milestones(last_new_card, last_lasting_move)


def has_unseen_stock(position: Klondike) -> bool:
    """Whether the stock or the waste holds a card that was never shown."""
    return len(position.unseen()) > sum(map(len, position.down))


def has_passes_to_spare(position: Klondike) -> bool:
    passes = position.rules.passes
    return passes is None or passes - position.stock.pass_number >= _PASSES_TO_SPARE


def is_played_for_cards_home(position: Klondike) -> bool:
    return position.rules.scoring == VEGAS


# A worth runs from 0 to 1 under any rules. A figure is what the player is shown.


def measure_of(position: Klondike) -> Measure:
    return "expected_score" if is_played_for_cards_home(position) else "win_chance"


def figure_of(worth: float, position: Klondike) -> float:
    start = position.rules.scoring.start if is_played_for_cards_home(position) else 0
    return round(start + loss_of(worth, position), DIGITS)


def loss_of(worth_lost: float, position: Klondike) -> float:
    scale = len(DECK) * position.rules.scoring.pile_to_foundation if is_played_for_cards_home(position) else 1
    return round(scale * worth_lost, DIGITS)
