"""An observation in the form that the coach computes with."""

from collections.abc import Iterable
from typing import NamedTuple

from solitaire.core.advice import check_rules_are_known
from solitaire.core.cards import NUMBERS, names, rank_of
from solitaire.core.observation import Observation

from ..rules import CARDS, DISCARDS


class SuperstitionSight(NamedTuple):
    """Most cards are ranks here, since suits decide nothing."""

    round: int
    phase: str
    score: int
    components: tuple[int, ...]
    fates: tuple[int | None, ...]
    turns: tuple[int, ...]
    shown: int | None
    # The face-down Hand holds the `known` cards and `unknown` more. Those and the Deck make up `pool`.
    known: tuple[int, ...]
    unknown: int
    pool: tuple[int, ...]
    # For wording: the names of the Fate on show, of the Components, and of the Fates that lie on them.
    shown_name: str | None
    component_names: list[str]
    fate_names: list[str | None]

    @classmethod
    def of(cls, observation: Observation) -> "SuperstitionSight":
        """Raises `UsageError` for any rule option, since the coach knows none."""
        check_rules_are_known(observation.rules, {})
        board = observation.board
        components = [place["component"] for place in board["places"]]
        fates = [place["fate"] for place in board["places"]]
        kept = board["kept_in_hand"]
        located = {*components, *fates, board["fate"], *kept, *observation.seen["discarded"]}
        return cls(
            round=board["round"],
            phase=board["phase"],
            score=observation.score,
            components=tuple(map(_rank, components)),
            fates=tuple(None if fate is None else _rank(fate) for fate in fates),
            turns=tuple(place["turns"] for place in board["places"]),
            shown=None if board["fate"] is None else _rank(board["fate"]),
            known=_sorted_ranks(kept),
            unknown=board["hand"] - len(kept),
            pool=_sorted_ranks(name for name in names(CARDS) if name not in located),
            shown_name=board["fate"],
            component_names=components,
            fate_names=fates,
        )

    def free_places(self) -> list[int]:
        return [place for place, fate in enumerate(self.fates) if fate is None]

    def ranks_held_after(self, discard: str) -> list[int]:
        """Those that the next Hand is sure to have."""
        return [*self.known, *(_rank(card) for pair in self.pairs_kept_by(discard) for card in pair)]

    def pairs_kept_by(self, discard: str) -> list[tuple[str, str]]:
        """Each Component's name with its Fate's. A pair whose Fate fell short is never kept."""
        return [
            (component, fate)
            for place, (component, fate) in enumerate(zip(self.component_names, self.fate_names, strict=True))
            if fate and _rank(fate) >= _rank(component) and place not in DISCARDS[discard]
        ]


def _rank(name: str) -> int:
    return rank_of(NUMBERS[name])


def _sorted_ranks(cards: Iterable[str]) -> tuple[int, ...]:
    return tuple(sorted(map(_rank, cards)))
