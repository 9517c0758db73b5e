"""Players ranked over many deals, by the total of their best game on each."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, field

from solitaire.core.deal import Deal, RankingGroup
from solitaire.core.results import NOT_IN_JSON, WHERE_IT_APPLIES, Result
from solitaire.core.rule_options import RuleValues
from solitaire.verifying.demands import SetDeal
from solitaire.verifying.finding import natural_order

from .rows import (
    WITH_PAR,
    RowMaker,
    ScoreRow,
    count_wins,
    group_fields,
    in_rank_order,
    own_deck,
    shared_ranks,
)


@dataclass(frozen=True, slots=True)
class StandingsRow(Result):
    """`deals`, `won` and `mean` are of the deals that the player played. `total` is of all the deals.

    `assisted` and `same_as` are set if they are for any game that counts.
    """

    rank: int
    player: str | None
    deals: int
    won: int
    total: int
    mean: float
    assisted: bool
    same_as: str | None = field(default=None, metadata=WHERE_IT_APPLIES)


@dataclass(frozen=True)
class DealTable(Result):
    """All the games on one deal, which has a `seed`, a `deck` or a `position`. `par` is as in a `ScoreRow`.

    `missing_score` is the score before any move, which counts for a player who has no game on this deal.
    A deal of `like` has the `name` of its file, and is `closed` if that lies in a folder called closed.
    """

    seed: str | None
    deck: list[str] | None
    missing_score: int
    rows: list[ScoreRow]
    par: int | None = field(default=None, metadata=WITH_PAR)
    par_proven: bool | None = field(default=None, metadata=WITH_PAR)
    position: str | None = field(default=None, metadata=WHERE_IT_APPLIES)
    par_move_count: int | None = field(default=None, metadata=WITH_PAR)
    par_move_count_proven: bool | None = field(default=None, metadata=WITH_PAR)
    name: str | None = field(default=None, metadata=WHERE_IT_APPLIES)
    closed: bool | None = field(default=None, metadata=WHERE_IT_APPLIES)
    deal: Deal = field(kw_only=True, repr=False, compare=False, metadata=NOT_IN_JSON)

    def best_of_each_player(self) -> list[ScoreRow]:
        return in_rank_order(self.rows, best_per_player=True)


@dataclass(frozen=True)
class Standings(Result):
    """The players of one rule set, and its deals. The other fields are as in a `ScoreTable`."""

    game: str
    rules: RuleValues
    deck: list[str] | None
    rows: list[StandingsRow]
    deals: list[DealTable]
    position: str | None = field(default=None, metadata=WHERE_IT_APPLIES)
    at_table: bool | None = field(default=None, metadata=WHERE_IT_APPLIES)
    own_decks: bool | None = field(default=None, metadata=WHERE_IT_APPLIES)


def standings_of(
    group: RankingGroup, games: list[ScoreRow], set_deals: list[SetDeal], row_maker: RowMaker, top: int | None
) -> Standings:
    """The games and the deals all belong to the group. `set_deals` count even if nobody has played them."""
    set_by_cards = {set_deal.deal.cards: set_deal for set_deal in set_deals}
    deals = {cards: set_deal.deal for cards, set_deal in set_by_cards.items()}
    games_on: dict[Hashable, list[ScoreRow]] = defaultdict(list)
    for game in games:
        games_on[game.deal.cards].append(game)
    for game in sorted(games, key=lambda game: natural_order(game.deal.seed or "")):
        deals.setdefault(game.deal.cards, game.deal)
    tables = [
        _deal_table(deal, set_by_cards.get(cards), games_on[cards], row_maker)
        for cards, deal in deals.items()
    ]
    return Standings(rows=_ranked_players(tables)[:top], deals=tables, **group_fields(group, games))


def _deal_table(
    deal: Deal, set_deal: SetDeal | None, games: list[ScoreRow], row_maker: RowMaker
) -> DealTable:
    return DealTable(
        deal=deal,
        seed=deal.seed,
        deck=own_deck(deal),
        missing_score=deal.start().score,
        rows=row_maker.rows(games),
        position=deal.position,
        name=set_deal.name if set_deal else None,
        closed=set_deal.closed if set_deal else None,
        **row_maker.par_of(deal),
    )


def _ranked_players(tables: list[DealTable]) -> list[StandingsRow]:
    counting: dict[str | None, list[ScoreRow]] = defaultdict(list)
    # Everyone starts as if they had missed every deal, and each game that counts replaces one of those.
    total_of_none = sum(table.missing_score for table in tables)
    totals: dict[str | None, int] = defaultdict(lambda: total_of_none)
    for table in tables:
        for best in table.best_of_each_player():
            counting[best.player].append(best)
            totals[best.player] += best.score - table.missing_score
    players = sorted(
        counting, key=lambda player: (-totals[player], -count_wins(counting[player]), player or "")
    )
    ranks = shared_ranks([totals[player] for player in players])
    return [_row(rank, totals[player], counting[player]) for rank, player in zip(ranks, players, strict=True)]


def _row(rank: int, total: int, games: list[ScoreRow]) -> StandingsRow:
    return StandingsRow(
        rank=rank,
        player=games[0].player,
        deals=len(games),
        won=count_wins(games),
        total=total,
        mean=sum(game.score for game in games) / len(games),
        assisted=any(game.assisted for game in games),
        same_as=next((game.same_as for game in games if game.same_as), None),
    )
