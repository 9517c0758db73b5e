"""What each game in the library came to, and the index that saves verifying it again.

The files are the only truth: the index is trusted only for a file whose size and times have not changed.
"""

import json
import os
import time
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from solitaire.core.deal import Deal, RankingGroup, deal_key
from solitaire.core.game import Game
from solitaire.core.protocol import RuleValue, RuleValues, Status
from solitaire.games import find_game, settle_rules
from solitaire.replay.documents import Document
from solitaire.replay.model import Replay
from solitaire.replay.verifier import Report, check, verify_all
from solitaire.replay.writer import render

from . import game_files
from .cache import Cache, written_only_if
from .daily import day_of
from .marks import cards_digest, digest

_INDEX_FORMAT = "8"
_SECOND = 1_000_000_000
# A second edit within one tick of the file system's clock leaves a file's times as they were.
_FINE_TICK, _COARSE_TICK = _SECOND // 50, 2 * _SECOND


class RuleSet(NamedTuple):
    """Equal for the games that make one record."""

    game: str
    rule_items: tuple[tuple[str, RuleValue], ...]
    from_position: bool

    @property
    def rules(self) -> RuleValues:
        return dict(self.rule_items)


class PlayedGame(NamedTuple):
    """A replay that verifies."""

    file: str
    rule_set: RuleSet
    # Each digest is equal for games that rank together, that have the same cards, the same moves, or the
    # same deal and moves. The cards of a real pack have none.
    ranking_digest: str
    cards_digest: str | None
    moves_digest: str
    game_digest: str
    seed: str | None
    # The date whose daily deal it is.
    daily_on: str | None
    player: str | None
    status: Status
    # By the cards alone, with no adjustment.
    score: int
    move_count: int
    seconds: int
    # Whether the replay counts hints or undos.
    assisted: bool
    has_undos: bool
    # `assistance.with_known_help` fills these in.
    is_repeat: bool = False
    had_look: bool = False

    @property
    def had_help(self) -> bool:
        return self.assisted or self.is_repeat or self.had_look

    @property
    def was_played(self) -> bool:
        """A game that was undone to its start counts, or undoing would save a streak."""
        return bool(self.move_count) or self.has_undos

    @property
    def was_tried(self) -> bool:
        """Whether the player has learnt anything of its cards."""
        return bool(self.move_count) or self.assisted

    @classmethod
    def of_report(cls, report: Report) -> "PlayedGame":
        assert report.deal and report.status, "the replay verifies"
        deal, day = report.deal, day_of(report.deal)
        return cls(
            file=report.file,
            rule_set=RuleSet(deal.kind.name, tuple(deal.rules.items()), deal.position is not None),
            ranking_digest=digest(RankingGroup.of_deal(deal)),
            cards_digest=cards_digest(deal),
            moves_digest=digest(report.moves_text),
            game_digest=digest_of_report(report),
            seed=deal.seed,
            daily_on=day.isoformat() if day else None,
            player=report.player,
            status=report.status,
            score=report.card_score or 0,
            move_count=report.move_count or 0,
            seconds=report.seconds,
            assisted=report.assisted,
            has_undos=report.has_undos,
        )

    @classmethod
    def of_replay(cls, replay: Replay, file: str) -> "PlayedGame":
        # A name that no file could hold must not fail a game that is never saved.
        return cls.of_report(check(Document(render(replace(replay, player=None, source=None)), file)))


def digest_of_game(game: Game) -> str:
    return _game_digest(game.deal, " ".join(game.moves))


def digest_of_report(report: Report) -> str:
    assert report.deal, "the replay could be read"
    return _game_digest(report.deal, report.moves_text)


def _game_digest(deal: Deal, moves: str) -> str:
    return digest((deal_key(deal), moves))


class Contents(NamedTuple):
    """The replays that verify, and the reports on those that don't, each oldest first."""

    played: list[PlayedGame]
    failed: list[Report]


def library_games(jobs: int | None = None) -> Contents:
    files = game_files.game_files()
    _index().keep_only(map(_key, files))
    return _sorted_out(findings(files, jobs=jobs))


def games_in(files: list[str]) -> list[PlayedGame]:
    """The games in some of the library's files, oldest first. This leaves the index as it is."""
    with written_only_if(False):
        return _sorted_out(findings(files, jobs=None)).played


def _sorted_out(newest_first: dict[str, list[PlayedGame | Report]]) -> Contents:
    found = [one for in_file in reversed(newest_first.values()) for one in in_file]
    played = [one for one in found if isinstance(one, PlayedGame)]
    return Contents(played, [one for one in found if isinstance(one, Report)])


def findings(files: list[str], *, jobs: int | None = 1) -> dict[str, list[PlayedGame | Report]]:
    """For each of these library files, what its replays came to, or else the reports of their failure."""
    index, now = _index(), time.time_ns()
    found: dict[str, list[PlayedGame | Report]] = {}
    changed: dict[str, list[int]] = {}
    for path in files:
        stamp = _stamp(path)
        known_stamp, rows = index.get(_key(path)) or (None, [])
        if known_stamp == stamp:
            found[path] = [PlayedGame(path, _read_rule_set(row[0]), *row[1:]) for row in rows]
        else:
            found[path], changed[path] = [], stamp
    for report in verify_all(changed, jobs=jobs):
        found[report.file].append(PlayedGame.of_report(report) if report.ok else report)
    for path, stamp in changed.items():
        rows = [_as_row(one) for one in found[path] if isinstance(one, PlayedGame)]
        # A failure may be a passing one, such as a file that is locked, so it is never remembered.
        if len(rows) == len(found[path]) and _has_settled(stamp, now):
            index.put(_key(path), [stamp, rows])
    index.save()
    return found


def _index() -> Cache:
    return _index_of(os.path.abspath(game_files.home()))


@cache
def _index_of(home: str) -> Cache:
    """Each library's index is read once in a process, however many games the prompt plays."""
    return Cache("index", edition=_INDEX_FORMAT)


def _key(path: str) -> str:
    # A file's name may hold bytes that are no UTF-8, which SQLite would refuse.
    return ascii(path.rpartition(os.sep)[2])


def _as_row(game: PlayedGame) -> list[object]:
    _file, rule_set, *other_fields = game
    return [json.dumps(rule_set), *other_fields]


@cache
def _read_rule_set(text: str) -> RuleSet:
    game, rule_items, from_position = json.loads(text)
    rules = settle_rules(find_game(game), dict(rule_items))
    return RuleSet(game, tuple(rules.items()), from_position)


def _stamp(path: str) -> list[int]:
    """The file's size and times, which any edit changes."""
    try:
        facts = os.stat(path)
    except OSError:
        return []
    return [facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns]


def _has_settled(stamp: list[int], now: int) -> bool:
    """Whether any edit from `now` on is sure to change the stamp."""
    times = stamp[1:]
    tick = _COARSE_TICK if all(moment % _SECOND == 0 for moment in times) else _FINE_TICK
    return bool(times) and all(abs(now - moment) > tick for moment in times)
