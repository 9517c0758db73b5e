"""Which games rank together."""

from collections.abc import Sequence
from typing import NamedTuple

from .cards import names
from .deal import Deal
from .game import Game


class RankingGroup(NamedTuple):
    """Games that may be compared. Cards that no seed dealt could be made up, so they only meet themselves.

    A game may let all its games `at_table` meet each other, whatever `position` they began with.
    """

    game: str
    rules: tuple[tuple[str, str | int], ...]
    deck: bytes
    position: str
    at_table: bool

    @classmethod
    def of_deal(cls, deal: Deal, *, is_trusted: bool = False) -> "RankingGroup":
        """A deck `is_trusted` if an organiser set it. Its player did not stack it, so it counts as a seed."""
        deck = bytes(deal.deck or ()) if deal.seed is None and not is_trusted else b""
        is_shared = deal.is_at_table and deal.kind.ranks_table_games_together
        position = "" if is_shared else deal.position or ""
        return cls(deal.kind.name, tuple(deal.rules.items()), deck, position, deal.is_at_table)

    @classmethod
    def of_game(cls, game: Game) -> "RankingGroup":
        return cls.of_deal(game.deal)

    @property
    def deck_names(self) -> list[str] | None:
        return names(self.deck) or None


def shared_ranks(scores: Sequence[float]) -> list[int]:
    """The ranks of falling scores. Equal ones share a rank: 1, 2, 2, 4."""
    first_places: dict[float, int] = {}
    return [first_places.setdefault(score, place) for place, score in enumerate(scores, start=1)]
