"""Finding games in which two players played the same cards in the same order."""

from collections import defaultdict
from collections.abc import Iterable

from solitaire.core.deal import deal_key
from solitaire.core.protocol import CardsPlayed

from .rows import RankedGame

# Below this many plays, honest games often agree, so there only the very same moves count as a copy.
# Not even those do if the game has ended, since some deals end so soon however they are played.
_TELLING_PLAYS = 10


class Copies:
    """A deal's games are played through only when one of them is asked about, and has a rival."""

    def __init__(self, played: Iterable[RankedGame]) -> None:
        self._players: dict[object, set[str]] = defaultdict(set)
        self._games: dict[object, dict[object, RankedGame]] = defaultdict(dict)
        self._by_outline: dict[object, dict[object, list[RankedGame]]] = {}
        self._played: dict[object, CardsPlayed | None] = {}
        for game in played:
            if game.player:
                self._players[_cards(game)].add(game.player)
                self._games[_cards(game)].setdefault((game.player, game.moves_text), game)

    def same_as(self, game: RankedGame) -> str | None:
        """The first other player with the same game."""
        has_rival = any(player != game.player for player in self._players.get(_cards(game), ()))
        ours = self._cards_played(game) if has_rival else None
        if ours is None or (len(ours.plays) < _TELLING_PLAYS and game.status != "playing"):
            return None
        for other in self._alike(game):
            if other.player != game.player and (theirs := self._cards_played(other)) and ours.matches(theirs):
                return other.player
        return None

    def _alike(self, game: RankedGame) -> list[RankedGame]:
        """The games on these cards with the same outline. Only they can match."""
        cards = _cards(game)
        if cards not in self._by_outline:
            self._by_outline[cards] = defaultdict(list)
            for other in self._games[cards].values():
                self._by_outline[cards][self._outline(other)].append(other)
        return self._by_outline[cards][self._outline(game)]

    def _outline(self, game: RankedGame) -> object:
        played = self._cards_played(game)
        return played.outline if played and len(played.plays) >= _TELLING_PLAYS else game.moves_text

    def _cards_played(self, game: RankedGame) -> CardsPlayed | None:
        deal = game.deal
        key = deal_key(deal), game.moves_text
        if key not in self._played:
            self._played[key] = deal.kind.cards_played(deal, game.moves_text.split())
        return self._played[key]


def _cards(game: RankedGame) -> object:
    return game.deal.kind.name, game.deal.cards
