"""The rows of a score table: their order, their ranks, and what is noted beside them."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from solitaire.core.cards import names
from solitaire.core.deal import Deal, RankingGroup, deal_key
from solitaire.core.game import Game
from solitaire.core.protocol import WINNING_STATUSES, CardsPlayed, Status
from solitaire.core.results import NOT_IN_JSON, WHERE_IT_APPLIES, Result
from solitaire.core.rule_options import plain_rules
from solitaire.replay.verifier import Report
from solitaire.workers import ordered_map

WITH_PAR = {"omit_without": "par_proven"}
# The four fields of par, by name.
ParFields = dict[str, Any]
# Below this many plays, honest games often agree, so there only the very same moves count as a copy.
# Not even those do if the game has ended, since some deals end so soon however they are played.
_TELLING_PLAYS = 10


@dataclass(frozen=True, slots=True)
class ScoreRow(Result):
    """`score` is that of the cards alone. A game with adjustments also has its `adjusted_score`, and their
    gains add up to `unchecked`. `same_as` is another player who played the same cards in the same order.

    `par` is the best score found for the deal and `par_move_count` the fewest moves, each None if no win was
    found or cards are unknown. The `_proven` fields say whether none can be better, and are None unless par
    was asked for and can be searched under these rules. `deck` is set if no seed dealt it.
    """

    rank: int
    score: int
    status: Status
    move_count: int
    seed: str | None
    player: str | None
    file: str
    document: int
    assisted: bool
    unchecked: int = 0
    adjusted_score: int | None = field(default=None, metadata=WHERE_IT_APPLIES)
    same_as: str | None = field(default=None, metadata=WHERE_IT_APPLIES)
    par: int | None = field(default=None, metadata=WITH_PAR)
    par_proven: bool | None = field(default=None, metadata=WITH_PAR)
    par_move_count: int | None = field(default=None, metadata=WITH_PAR)
    par_move_count_proven: bool | None = field(default=None, metadata=WITH_PAR)
    deck: list[str] | None = field(default=None, metadata=WHERE_IT_APPLIES)
    deal: Deal = field(kw_only=True, repr=False, compare=False, metadata=NOT_IN_JSON)
    moves_text: str = field(kw_only=True, repr=False, compare=False, metadata=NOT_IN_JSON)


def unranked_row(report: Report) -> ScoreRow:
    """For a replay whose moves are legal. `RowMaker` gives the row its rank, its par and its `same_as`."""
    assert report.deal and report.status and report.card_score is not None and report.move_count
    return ScoreRow(
        rank=0,
        # A replay's author chooses its adjustments, so they must not lift its rank.
        score=report.card_score,
        adjusted_score=report.score if report.adjustments else None,
        unchecked=report.unchecked or 0,
        status=report.status,
        move_count=report.move_count,
        seed=report.deal.seed,
        deck=own_deck(report.deal),
        player=report.player,
        file=report.file,
        document=report.document,
        assisted=report.assisted,
        deal=report.deal,
        moves_text=report.moves_text,
    )


class Copies:
    """Finds games in which two players played the same cards in the same order.

    A deal's games are played through only when one of them is asked about, and has a rival.
    """

    def __init__(self, played: Iterable[ScoreRow]) -> None:
        self._players: dict[object, set[str]] = defaultdict(set)
        self._games: dict[object, dict[object, ScoreRow]] = defaultdict(dict)
        self._by_outline: dict[object, dict[object, list[ScoreRow]]] = {}
        self._played: dict[object, CardsPlayed | None] = {}
        for game in played:
            if game.player:
                self._players[_cards(game)].add(game.player)
                self._games[_cards(game)].setdefault((game.player, game.moves_text), game)

    def same_as(self, game: ScoreRow) -> str | None:
        """The first other player with the same game."""
        has_rival = any(player != game.player for player in self._players.get(_cards(game), ()))
        ours = self._cards_played(game) if has_rival else None
        if ours is None or (len(ours.plays) < _TELLING_PLAYS and game.status != "playing"):
            return None
        for other in self._alike(game):
            if other.player != game.player and (theirs := self._cards_played(other)) and ours.matches(theirs):
                return other.player
        return None

    def _alike(self, game: ScoreRow) -> list[ScoreRow]:
        """The games on these cards with the same outline. Only they can match."""
        cards = _cards(game)
        if cards not in self._by_outline:
            self._by_outline[cards] = defaultdict(list)
            for other in self._games[cards].values():
                self._by_outline[cards][self._outline(other)].append(other)
        return self._by_outline[cards][self._outline(game)]

    def _outline(self, game: ScoreRow) -> object:
        played = self._cards_played(game)
        return played.outline if played and len(played.plays) >= _TELLING_PLAYS else game.moves_text

    def _cards_played(self, game: ScoreRow) -> CardsPlayed | None:
        deal = game.deal
        key = deal_key(deal), game.moves_text
        if key not in self._played:
            self._played[key] = deal.kind.cards_played(deal, game.moves_text.split())
        return self._played[key]


def _cards(game: ScoreRow) -> object:
    return game.deal.kind.name, game.deal.cards


class RowMaker(NamedTuple):
    """`pars` come from `search_pars`."""

    copies: Copies
    pars: dict[object, ParFields]
    best_per_player: bool

    def rows(self, games: list[ScoreRow], top: int | None = None) -> list[ScoreRow]:
        shown = in_rank_order(games, best_per_player=self.best_per_player)[:top]
        ranks = shared_ranks([game.score for game in shown])
        return [
            replace(game, rank=rank, same_as=self.copies.same_as(game), **self.par_of(game.deal))
            for rank, game in zip(ranks, shown, strict=True)
        ]

    def par_of(self, deal: Deal) -> ParFields:
        """Empty for a deal that was not searched."""
        return self.pars.get(deal_key(deal), {}) if self.pars else {}


def in_rank_order(games: list[ScoreRow], *, best_per_player: bool) -> list[ScoreRow]:
    """Among equal scores, unassisted and shorter games come first."""
    ordered = sorted(games, key=lambda game: (-game.score, game.assisted, game.move_count))
    if not best_per_player:
        return ordered
    best: dict[str | None, ScoreRow] = {}
    for game in ordered:
        best.setdefault(game.player, game)
    return list(best.values())


def count_wins(games: list[ScoreRow]) -> int:
    return sum(game.status in WINNING_STATUSES for game in games)


def own_deck(deal: Deal) -> list[str] | None:
    """The names of the cards, if they are a deck that no seed dealt."""
    return names(deal.deck) if deal.seed is None and deal.deck else None


def group_fields(group: RankingGroup, games: list[ScoreRow]) -> dict[str, Any]:
    """The fields of a `ScoreTable`, and of `Standings`, that say which games it holds."""
    share_a_deck = group.own_decks and len({game.deal.deck for game in games}) == 1
    return {
        "game": group.game,
        "rules": plain_rules(dict(group.rules)),
        "deck": games[0].deck if share_a_deck else None,
        "position": group.position or None,
        "at_table": group.at_table or None,
        "own_decks": group.own_decks or None,
    }


def search_pars(
    deals: Iterable[Deal], jobs: int | None, progress: Callable[[], None] | None
) -> dict[object, ParFields]:
    """The par of each distinct deal, by its `deal_key`."""
    distinct = {deal_key(deal): deal for deal in deals}
    pars: dict[object, ParFields] = {}
    with closing(ordered_map(_search_par, distinct.values(), jobs)) as answers:
        for key, found in zip(distinct, answers, strict=True):
            pars[key] = found
            if progress:
                progress()
    return pars


def _search_par(deal: Deal) -> ParFields:
    from solitaire.core.search import par

    if deal.is_at_table:
        return {"par_proven": False, "par_move_count_proven": False}
    found = par(Game(deal))
    return {
        "par": found.score,
        "par_proven": found.score_proven,
        "par_move_count": found.move_count,
        "par_move_count_proven": found.move_count_proven,
    }


def shared_ranks(scores: Sequence[float]) -> list[int]:
    """The ranks of falling scores. Equal ones share a rank: 1, 2, 2, 4."""
    first_places: dict[float, int] = {}
    return [first_places.setdefault(score, place) for place, score in enumerate(scores, start=1)]
