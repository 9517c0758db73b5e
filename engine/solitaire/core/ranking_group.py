"""Which games rank together."""

from collections.abc import Sequence
from typing import NamedTuple

from .deal import Deal
from .game import Game
from .protocol import RuleValue


class RankingGroup(NamedTuple):
    """Games that may be compared.

    A player can stack a deck, so games with their `own_decks` stay apart from seeded ones. A `position` meets
    only itself, unless its game lets all those `at_table` meet each other.
    """

    game: str
    rules: tuple[tuple[str, RuleValue], ...]
    own_decks: bool
    position: str
    at_table: bool

    @classmethod
    def of_deal(cls, deal: Deal, *, is_trusted: bool = False) -> "RankingGroup":
        """A deck `is_trusted` if an organiser set it. Its player did not stack it, so it counts as a seed."""
        own_decks = deal.seed is None and deal.deck is not None and not is_trusted
        is_shared = deal.is_at_table and deal.kind.ranks_table_games_together
        position = "" if is_shared else deal.position or ""
        return cls(deal.kind.name, tuple(deal.rules.items()), own_decks, position, deal.is_at_table)

    @classmethod
    def of_game(cls, game: Game) -> "RankingGroup":
        return cls.of_deal(game.deal)


def shared_ranks(scores: Sequence[float]) -> list[int]:
    """The ranks of falling scores. Equal ones share a rank: 1, 2, 2, 4."""
    first_places: dict[float, int] = {}
    return [first_places.setdefault(score, place) for place, score in enumerate(scores, start=1)]
