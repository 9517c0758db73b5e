"""High-score tables, from replays that verify."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from solitaire.core.cards import names
from solitaire.core.deal import Deal
from solitaire.core.errors import SolitaireError, UsageError
from solitaire.core.game import Game, deal_of
from solitaire.core.protocol import WINNING_STATUSES, RuleValues
from solitaire.core.results import WHERE_IT_APPLIES, Result
from solitaire.core.shuffle import clean_seed
from solitaire.games import find_game
from solitaire.replay.files import StrPath
from solitaire.replay.verifier import Report
from solitaire.services.library import game_files
from solitaire.services.verifying.batches import verify_all
from solitaire.services.verifying.demands import Demands
from solitaire.services.verifying.finding import ReplayFiles, as_paths

from .rows import Ranker, ScoreRow, deal_of_report
from .standings import Standings, standings_of


@dataclass(frozen=True)
class ScoreTable(Result):
    """The games of one rule set. `deck` or `position` is set in the table of a deal that has no seed.

    `at_table` is True for games that began with unknown cards, and otherwise None.
    """

    game: str
    rules: RuleValues
    deck: list[str] | None
    played: int
    won: int
    rows: list[ScoreRow]
    position: str | None = field(default=None, metadata=WHERE_IT_APPLIES)
    at_table: bool | None = field(default=None, metadata=WHERE_IT_APPLIES)


@dataclass(frozen=True)
class SkippedReplay(Result):
    file: str | None
    document: int
    error: SolitaireError


@dataclass(frozen=True)
class Scores(Result):
    """`standings` is None unless it was asked for."""

    tables: list[ScoreTable]
    skipped: list[SkippedReplay]
    _other_files: int = field(repr=False)
    standings: list[Standings] | None = field(default=None, metadata=WHERE_IT_APPLIES)

    @property
    def other_files(self) -> int:
        """The files that were passed over because their names are not those of replays."""
        return self._other_files


class Contest(NamedTuple):
    """Games that may be compared. Cards that no seed dealt could be made up, so they only meet themselves.

    A game may let all its games `at_table` meet each other, whatever `position` they began with.
    """

    game: str
    rules: tuple[tuple[str, str | int], ...]
    deck: bytes
    position: str
    at_table: bool

    @classmethod
    def of_deal(cls, deal: Deal) -> "Contest":
        deck = bytes(deal.deck or ()) if deal.seed is None else b""
        is_shared = deal.is_at_table and deal.kind.ranks_table_games_together
        position = "" if is_shared else deal.position or ""
        return cls(deal.kind.name, tuple(deal.rules.items()), deck, position, deal.is_at_table)

    @classmethod
    def of_report(cls, report: Report) -> "Contest":
        return cls.of_deal(deal_of_report(report))

    @classmethod
    def of_game(cls, game: Game) -> "Contest":
        return cls.of_deal(deal_of(game))

    def among(self, deals: list[Deal]) -> list[Deal]:
        """Those of the deals that belong to this contest, where a deck counts as much as a seed."""
        return [deal for deal in deals if self.of_deal(deal)._replace(deck=b"") == self]

    def labels(self) -> dict[str, Any]:
        """The fields that say whose table this is."""
        return {
            "game": self.game,
            "rules": dict(self.rules),
            "deck": names(self.deck) or None,
            "position": self.position or None,
            "at_table": self.at_table or None,
        }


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

    A replay that fails to verify is listed in `skipped`. Raises `StorageError` for a missing path, and
    `UsageError` for a bad argument or if the paths hold no replay.
    """
    if top is not None and top < 1:
        raise UsageError(f"top is 1 or more, not {top}")
    game = None if game is None else find_game(game).name
    seed = None if seed is None else clean_seed(str(seed))
    demands = Demands(like=like)
    found = ReplayFiles(filter(os.path.isdir, [game_files.home()]) if paths is None else as_paths(paths))
    reports = list(verify_all(found.files, jobs=jobs))
    if not reports and paths is not None:
        raise found.nothing_found()
    skipped = [SkippedReplay(one.error.file, one.document, one.error) for one in reports if one.error]
    played = [report for report in reports if report.ok and report.move_count]
    wanted = [
        report
        for report in played
        if game in (None, report.game)
        and seed in (None, report.seed)
        and player in (None, report.player)
        and not demands.unmet(report)
    ]
    set_deals = [deal for deal in demands._deals if seed in (None, deal.seed)]
    contests = _by_contest(wanted, are_decks_trusted=bool(demands._deals))
    ranker = Ranker(played, best_per_player=best_per_player)
    if par:
        deals: list[Deal] = []
        for contest, entries in contests.items():
            deals += map(deal_of_report, entries if standings else ranker.shown(entries)[:top])
            deals += contest.among(set_deals) if standings else []
        ranker.find_pars(deals, jobs, progress)
    tables = [_table(contest, entries, ranker, top) for contest, entries in contests.items()]
    overall = [
        standings_of(entries, contest.among(set_deals), contest.labels(), ranker, top)
        for contest, entries in contests.items()
        if standings
    ]
    return Scores(tables, skipped, found.other_files, overall if standings else None)


def _by_contest(reports: list[Report], *, are_decks_trusted: bool) -> dict[Contest, list[Report]]:
    """A deck is trusted if it matches a replay that the caller named: its player did not stack it."""
    contests: dict[Contest, list[Report]] = defaultdict(list)
    for report in reports:
        contest = Contest.of_report(report)
        contests[contest._replace(deck=b"") if are_decks_trusted else contest].append(report)
    return {contest: contests[contest] for contest in sorted(contests, key=repr)}


def _table(contest: Contest, reports: list[Report], ranker: Ranker, top: int | None) -> ScoreTable:
    return ScoreTable(
        **contest.labels(),
        played=len(reports),
        won=sum(report.status in WINNING_STATUSES for report in reports),
        rows=ranker.rows(reports, top),
    )
