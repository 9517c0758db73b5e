"""Finding games in which two players played the same cards in the same order."""

from collections import defaultdict
from collections.abc import Iterable

from solitaire.core.deal import Deal, deal_key
from solitaire.core.protocol import CardsPlayed
from solitaire.replay.verifier import Report

# Below this many plays, honest games often agree, so there only the very same moves count as a copy.
# Not even those do if the game has ended, since some deals end so soon however they are played.
_TELLING_PLAYS = 10


class Copies:
    """A deal's games are played through only when one of them is asked about, and has a rival."""

    def __init__(self, played: Iterable[Report]) -> None:
        self._players: dict[object, set[str]] = defaultdict(set)
        self._games: dict[object, dict[object, Report]] = defaultdict(dict)
        self._by_outline: dict[object, dict[object, list[Report]]] = {}
        self._played: dict[object, CardsPlayed | None] = {}
        for report in played:
            if report.player:
                self._players[_cards(report)].add(report.player)
                self._games[_cards(report)].setdefault((report.player, report.moves_text), report)

    def same_as(self, report: Report) -> str | None:
        """The first other player with the same game."""
        has_rival = any(player != report.player for player in self._players.get(_cards(report), ()))
        ours = self._cards_played(report) if has_rival else None
        if ours is None or (len(ours.plays) < _TELLING_PLAYS and report.status != "playing"):
            return None
        for other in self._alike(report):
            if (
                other.player != report.player
                and (theirs := self._cards_played(other))
                and ours.matches(theirs)
            ):
                return other.player
        return None

    def _alike(self, report: Report) -> list[Report]:
        cards = _cards(report)
        if cards not in self._by_outline:
            self._by_outline[cards] = defaultdict(list)
            for game in self._games[cards].values():
                self._by_outline[cards][self._outline(game)].append(game)
        return self._by_outline[cards][self._outline(report)]

    def _outline(self, report: Report) -> object:
        played = self._cards_played(report)
        return played.outline if played and len(played.plays) >= _TELLING_PLAYS else report.moves_text

    def _cards_played(self, report: Report) -> CardsPlayed | None:
        deal = deal_of_report(report)
        key = deal_key(deal), report.moves_text
        if key not in self._played:
            self._played[key] = deal.kind.cards_played(deal, report.moves_text.split())
        return self._played[key]


def _cards(report: Report) -> object:
    return report.game, deal_of_report(report).cards


def deal_of_report(report: Report) -> Deal:
    assert report.deal, "only a replay that could be read is ranked"
    return report.deal
