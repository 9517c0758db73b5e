"""An observation in the form that the coach computes with."""

from typing import NamedTuple

from solitaire.core.cards import DECK, NUMBERS
from solitaire.core.observation import Observation

from ..rules import Rules


class KlondikeSight(NamedTuple):
    rules: Rules
    # The cards in dealing order, with None for each one that was never shown.
    deck: tuple[int | None, ...]
    moves: tuple[str, ...]

    @classmethod
    def of(cls, observation: Observation) -> "KlondikeSight":
        known = observation.to_dict()
        deck = tuple(None if name is None else NUMBERS[name] for name in known["seen"]["deck"])
        return cls(Rules.from_values(known["rules"]), deck, tuple(known["moves"]))

    def unseen(self) -> list[int]:
        return sorted(set(DECK).difference(self.deck))
