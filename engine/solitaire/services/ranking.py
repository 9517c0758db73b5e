"""High-score tables, from replays that verify."""

import os
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from solitaire.core.cards import names
from solitaire.core.errors import SolitaireError, UsageError
from solitaire.core.game import Game, deal_of
from solitaire.core.protocol import WINNING_STATUSES, RuleValues
from solitaire.core.results import Result
from solitaire.core.shuffle import clean_seed
from solitaire.games import find_game
from solitaire.replay.files import StrPath
from solitaire.replay.verifier import Report

from . import game_library
from .checking import verify_all
from .demands import Demands
from .finding import ReplayFiles, as_paths


@dataclass(frozen=True, slots=True)
class ScoreRow(Result):
    rank: int
    score: int
    status: str
    move_count: int
    seed: str | None
    player: str | None
    file: str
    document: int
    assisted: bool


@dataclass(frozen=True)
class ScoreTable(Result):
    """The games of one rule set. `deck` is set in the table of a deal that has no seed."""

    game: str
    rules: RuleValues
    deck: list[str] | None
    played: int
    won: int
    rows: list[ScoreRow]


@dataclass(frozen=True)
class SkippedReplay(Result):
    file: str | None
    document: int
    error: SolitaireError


@dataclass(frozen=True)
class Scores(Result):
    tables: list[ScoreTable]
    skipped: list[SkippedReplay]
    _other_files: int = field(repr=False)

    @property
    def other_files(self) -> int:
        """The files that were passed over because their names are not those of replays."""
        return self._other_files


class Contest(NamedTuple):
    """Games that may be compared. A deck without a seed could be stacked, so it only meets itself."""

    game: str
    rules: tuple[tuple[str, str | int], ...]
    deck: bytes

    @classmethod
    def of_report(cls, report: Report) -> "Contest":
        deck = report._cards if report.seed is None and isinstance(report._cards, bytes) else b""
        return cls(report.game or "", tuple((report.rules or {}).items()), deck)

    @classmethod
    def of_game(cls, game: Game) -> "Contest":
        deal = deal_of(game)
        return cls(game.name, tuple(deal.rules.items()), bytes(deal.deck or ()) if deal.seed is None else b"")


def scores(
    paths: StrPath | Iterable[StrPath] | None = None,
    *,
    game: str | None = None,
    seed: str | int | None = None,
    player: str | None = None,
    like: StrPath | Iterable[StrPath] = (),
    top: int | None = None,
    best_per_player: bool = False,
    jobs: int | None = 1,
) -> Scores:
    """Rank the replays in files and folders, or in the user's library. A deal with no move is left out.

    `game`, `seed` and `player` keep only the games that have them, and `like` those with the game, cards and
    rules of one of those replays. A replay that fails to verify is listed in `skipped`. Raises
    `StorageError` for a missing path, and `UsageError` for a bad argument or if the paths hold no replay.
    """
    if top is not None and top < 1:
        raise UsageError(f"top is 1 or more, not {top}")
    wanted = {
        "game": None if game is None else find_game(game).name,
        "seed": None if seed is None else clean_seed(str(seed)),
        "player": player,
    }
    like = as_paths(like)
    demands = Demands(like=like)
    found = ReplayFiles(filter(os.path.isdir, [game_library.home()]) if paths is None else as_paths(paths))
    contests: dict[Contest, list[Report]] = defaultdict(list)
    skipped = []
    is_empty = True
    for report in verify_all(found.files, jobs=jobs):
        is_empty = False
        is_wanted = all(value is None or value == getattr(report, key) for key, value in wanted.items())
        if report.error:
            skipped.append(SkippedReplay(report.error.file, report.document, report.error))
        elif is_wanted and report.move_count and not demands.unmet(report):
            contest = Contest.of_report(report)
            # A deck that matches a named replay was not stacked by its player.
            contests[contest._replace(deck=b"") if like else contest].append(report)
    if is_empty and paths is not None:
        raise found.nothing_found()
    tables = [
        _table(contest, contests[contest], top, best_per_player) for contest in sorted(contests, key=repr)
    ]
    return Scores(tables, skipped, found.other_files)


def _table(contest: Contest, reports: list[Report], top: int | None, best_per_player: bool) -> ScoreTable:
    return ScoreTable(
        game=contest.game,
        rules=dict(contest.rules),
        deck=names(contest.deck) or None,
        played=len(reports),
        won=sum(report.status in WINNING_STATUSES for report in reports),
        rows=_ranked(reports, best_per_player)[:top],
    )


def _ranked(reports: list[Report], best_per_player: bool) -> list[ScoreRow]:
    """Best first. Equal scores share a rank; among them unassisted and shorter games come first."""
    rows: list[ScoreRow] = []
    players = set()
    for report in sorted(reports, key=lambda one: (-(one.score or 0), one.assisted, one.move_count)):
        if not (best_per_player and report.player in players):
            is_tied = rows and rows[-1].score == report.score
            rows.append(_row(rows[-1].rank if is_tied else len(rows) + 1, report))
        players.add(report.player)
    return rows


def _row(rank: int, report: Report) -> ScoreRow:
    return ScoreRow(
        rank=rank,
        score=report.score or 0,
        status=report.status or "",
        move_count=report.move_count or 0,
        seed=report.seed,
        player=report.player,
        file=report.file,
        document=report.document,
        assisted=report.assisted,
    )
