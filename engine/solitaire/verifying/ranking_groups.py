"""Which games rank together."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from solitaire.core.cards import names
from solitaire.core.deal import Deal
from solitaire.core.game import Game
from solitaire.replay.verifier import Report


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
    def of_report(cls, report: Report) -> "RankingGroup":
        return cls.of_deal(deal_of_report(report))

    @classmethod
    def of_game(cls, game: Game) -> "RankingGroup":
        return cls.of_deal(game.deal)

    @property
    def deck_names(self) -> list[str] | None:
        return names(self.deck) or None


def by_group(reports: list[Report], *, are_decks_trusted: bool) -> dict[RankingGroup, list[Report]]:
    groups: dict[RankingGroup, list[Report]] = defaultdict(list)
    for report in reports:
        groups[RankingGroup.of_deal(deal_of_report(report), is_trusted=are_decks_trusted)].append(report)
    return {group: groups[group] for group in sorted(groups, key=repr)}


def deal_of_report(report: Report) -> Deal:
    assert report._deal, "only a replay that could be read is ranked"
    return report._deal


def shared_ranks(scores: Sequence[float]) -> list[int]:
    """The ranks of falling scores. Equal ones share a rank: 1, 2, 2, 4."""
    first_places: dict[float, int] = {}
    return [first_places.setdefault(score, place) for place, score in enumerate(scores, start=1)]
