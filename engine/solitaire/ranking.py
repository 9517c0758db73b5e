"""High-score tables of replays that verify, and the standings of their players over many deals."""

import os
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from solitaire.core.cards import names
from solitaire.core.deal import CardsPlayed, Deal, RankingGroup, clean_seed, deal_key
from solitaire.core.errors import SolitaireError, UsageError
from solitaire.core.game import Game
from solitaire.core.protocol import WINNING_STATUSES, RuleValues, Status, plain_rules, spells_out_table
from solitaire.core.results import NOT_IN_JSON, WHERE_IT_APPLIES, Result
from solitaire.core.text import comparable_name
from solitaire.games import find_game
from solitaire.library import game_files
from solitaire.library.assistance import KnownHelp, note_look
from solitaire.replay.storage import StrPath
from solitaire.replay.verifier import Report, verify_all
from solitaire.verifying.demands import Demands, SetDeal
from solitaire.verifying.finding import PassedOver, ReplayFiles, natural_order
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


@dataclass(frozen=True)
class ScoreTable(Result):
    """The games of one rule set. `own_decks` is True if no seed dealt them.

    Such games may all have one `deck`. Games from a `position` have a table of their own, with
    `at_table` True if they began with unknown cards.
    """

    game: str
    rules: RuleValues
    deck: list[str] | None
    played: int
    won: int
    rows: list[ScoreRow]
    position: str | None = field(default=None, metadata=WHERE_IT_APPLIES)
    at_table: bool | None = field(default=None, metadata=WHERE_IT_APPLIES)
    own_decks: bool | None = field(default=None, metadata=WHERE_IT_APPLIES)


@dataclass(frozen=True)
class SkippedReplay(Result):
    file: str | None
    document: int
    error: SolitaireError


@dataclass(frozen=True)
class Scores(Result):
    """`standings` is None unless it was asked for, and `left_out` unless there is a `like`."""

    tables: list[ScoreTable]
    skipped: list[SkippedReplay]
    standings: list[Standings] | None = field(default=None, metadata=WHERE_IT_APPLIES)
    passed_over: PassedOver | None = field(default=None, metadata=WHERE_IT_APPLIES)
    left_out: list[SkippedReplay] | None = field(default=None, metadata=WHERE_IT_APPLIES)
    # Every deal of `like`, even one that `game` or `seed` keeps out of the tables.
    set_deals: list[SetDeal] = field(default_factory=list, repr=False, compare=False, metadata=NOT_IN_JSON)


def scores(
    paths: StrPath | Iterable[StrPath] | None = None,
    *,
    game: str | None = None,
    seed: str | int | None = None,
    player: str | None = None,
    like: StrPath | Iterable[StrPath] = (),
    top: int | None = None,
    best_per_player: bool = False,
    standings: bool = False,
    par: bool = False,
    jobs: int | None = 1,
    progress: Callable[[], None] | None = None,
) -> Scores:
    """Rank the replays in files and folders, or in the user's library. A deal with no move is left out.

    `game`, `seed` and `player` keep only the games that have them, and `like` those with the game, cards and
    rules of one of those replays, or of one in those folders. `standings` also ranks the players over all
    deals. `par` searches each deal for its par, and calls `progress` after each.

    A replay that fails to verify is listed in `skipped`, and one that `like` rules out in `left_out`.
    """
    if top is not None and top < 1:
        raise UsageError(f"top is 1 or more, not {top}")
    game = None if game is None else find_game(game).name
    seed = None if seed is None else clean_seed(str(seed))
    player = comparable_name(player)
    demands = Demands(like=like)
    if paths is None:
        library = ReplayFiles(filter(os.path.isdir, [game_files.home()]))
        reports, passed_over = list(verify_all(library.files, jobs=jobs)), None
    else:
        found = ReplayFiles(paths)
        reports, passed_over = list(found.reports(jobs=jobs)), found.passed_over
    played = [report for report in reports if report.ok and report.move_count]
    known = KnownHelp()
    wanted, left_out = [], []
    for report in played:
        report.assisted = known.had_help(report)
        if game in (None, report.game) and seed in (None, report.seed) and player in (None, report.player):
            if mismatch := demands.unmet(report):
                left_out.append(SkippedReplay(report.file, report.document, mismatch))
            else:
                wanted.append(report)
    set_deals = [
        one
        for one in demands.set_deals
        if game in (None, one.deal.kind.name) and seed in (None, one.deal.seed)
    ]
    ranking = Ranking(top, best_per_player, standings, par, jobs, progress)
    ranked = ranking.of(wanted, set_deals, originals=played)
    skipped = [SkippedReplay(one.error.file, one.document, one.error) for one in reports if one.error]
    return replace(
        ranked,
        skipped=skipped,
        left_out=left_out if demands.set_deals else None,
        passed_over=passed_over or None,
        set_deals=demands.set_deals,
    )


class Ranking(NamedTuple):
    """How to rank. The fields are the arguments of `scores`."""

    top: int | None = None
    best_per_player: bool = False
    standings: bool = False
    par: bool = False
    jobs: int | None = 1
    progress: Callable[[], None] | None = None

    def of(self, reports: list[Report], set_deals: list[SetDeal], *, originals: list[Report]) -> Scores:
        """The reports are true replays with a move, each on one of the `set_deals` if there are any.

        A game is marked as a copy of one of the `originals`, even if that one is not shown.
        """
        groups = _by_group(map(unranked_row, reports), are_decks_trusted=bool(set_deals))
        shown = self._deals_shown(groups, set_deals) if self.par else ()
        with_par = [deal for deal in shown if deal.kind.can_find_best_score(deal.rules)]
        note_look(*map(Game, with_par))
        copies = Copies(map(unranked_row, originals))
        pars = search_pars(with_par, self.jobs, self.progress)
        row_maker = RowMaker(copies, pars, self.best_per_player)
        tables = [
            ScoreTable(
                played=len(games),
                won=count_wins(games),
                rows=row_maker.rows(games, self.top),
                **group_fields(group, games),
            )
            for group, games in groups.items()
        ]
        if not self.standings:
            return Scores(tables, [])
        # Deals that nobody has played yet have standings too, which tell the players what is open.
        set_in_group: dict[RankingGroup, list[SetDeal]] = {group: [] for group in groups}
        for one in set_deals:
            set_in_group.setdefault(RankingGroup.of_deal(one.deal, is_trusted=True), []).append(one)
        standings = [
            standings_of(group, groups.get(group, []), deals, row_maker, self.top)
            for group, deals in set_in_group.items()
        ]
        return Scores(tables, [], standings, set_deals=set_deals)

    def _deals_shown(
        self, groups: dict[RankingGroup, list[ScoreRow]], set_deals: list[SetDeal]
    ) -> Iterator[Deal]:
        for games in groups.values():
            rows = in_rank_order(games, best_per_player=self.best_per_player)[: self.top]
            yield from (game.deal for game in (games if self.standings else rows))
        if self.standings:
            yield from (one.deal for one in set_deals)


def _by_group(games: Iterable[ScoreRow], *, are_decks_trusted: bool) -> dict[RankingGroup, list[ScoreRow]]:
    groups: dict[RankingGroup, list[ScoreRow]] = defaultdict(list)
    for game in games:
        groups[RankingGroup.of_deal(game.deal, is_trusted=are_decks_trusted)].append(game)
    # Points that a player chose must not head the page.
    in_order = sorted(groups, key=lambda group: (spells_out_table(dict(group.rules)), repr(group)))
    return {group: groups[group] for group in in_order}
