"""What a game came to, as far as a player's record needs it."""

import json
import os
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any, NamedTuple

import solitaire
from solitaire.core.deal import Deal, deal_key
from solitaire.core.errors import SolitaireError
from solitaire.core.game import Game
from solitaire.core.protocol import RuleValues, Status
from solitaire.core.ranking_group import RankingGroup
from solitaire.replay import storage
from solitaire.replay.model import Replay
from solitaire.replay.verifier import Report, verify_all

from . import game_files
from .daily import day_of
from .marks import cards_digest, digest


class RuleSet(NamedTuple):
    """What many games have in common. `ranking_group` is equal for those that rank together."""

    game: str
    rules: RuleValues
    from_position: bool
    ranking_group: str

    @classmethod
    def of_deal(cls, deal: Deal) -> "RuleSet":
        return cls(deal.kind.name, deal.rules, deal.position is not None, repr(RankingGroup.of_deal(deal)))

    @property
    def group(self) -> tuple[object, ...]:
        """Equal for the games that make one record."""
        return self.game, self.from_position, *self.rules.values()


class PlayedGame(NamedTuple):
    """A replay that verifies.

    `cards_digest` is equal for the same cards, and None where they are not known. `daily_on` is the date
    whose daily deal it is, if any. `game_digest` is equal for the same moves on the same deal, and
    `moves_digest` for the same moves.
    """

    rule_set: RuleSet
    cards_digest: str | None
    seed: str | None
    daily_on: str | None
    game_digest: str
    moves_digest: str
    player: str | None
    status: Status
    score: int
    move_count: int
    assisted: bool
    seconds: int
    has_undos: bool
    # What the library knows of help: see `assistance`.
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
        return bool(self.move_count) or self.assisted

    @classmethod
    def of_report(cls, report: Report) -> "PlayedGame":
        assert report.deal
        about = (*_about_deal(report.deal), digest_of_report(report), digest(report.moves_text))
        result = (report.status or "playing", report.score or 0, report.move_count or 0)
        return cls(*about, report.player, *result, report.assisted, report.seconds, report.has_undos)

    @classmethod
    def of_replay(cls, replay: Replay) -> "PlayedGame":
        game = replay.game
        about = (*_about_deal(game.deal), digest_of_game(game), digest(" ".join(game.moves)))
        result = (game.status, game.score, game.move_count)
        assisted = bool(replay.undos or replay.hints)
        return cls(*about, replay.player, *result, assisted, replay.seconds, bool(replay.undos))


def digest_of_game(game: Game) -> str:
    return digest((deal_key(game.deal), " ".join(game.moves)))


def digest_of_report(report: Report) -> str:
    assert report.deal
    return digest((deal_key(report.deal), report.moves_text))


def _about_deal(deal: Deal) -> tuple[RuleSet, str | None, str | None, str | None]:
    """The first fields of a `PlayedGame`."""
    day = day_of(deal)
    return RuleSet.of_deal(deal), cards_digest(deal), deal.seed, day.isoformat() if day else None


# What each game in the library came to, remembered so that only changed files are verified again.
#
# The files are the only truth. An index that is missing, damaged or from another release is built anew.

_FORMAT = 5
# While fewer of the files have changed, verifying them again is quicker than writing the index.
_CHANGED_SHARE_WORTH_WRITING = 0.01
_SECOND = 1_000_000_000
# A second edit within one tick of the file system's clock leaves a file's times as they were.
_FINE_TICK, _COARSE_TICK = _SECOND // 50, 2 * _SECOND

# For each replay in a file, what it came to, or else the report of its failure.
Findings = list[PlayedGame | Report]
# A file's size and times, which any edit changes.
Stamp = list[int]
Index = dict[str, tuple[Stamp, Findings]]

# The index that this process last worked out, under the name of its file.
_in_memory: dict[str, Index] = {}
_may_write = ContextVar("may_write", default=True)


@contextmanager
def written_only_if(is_allowed: bool) -> Iterator[None]:
    """Holds for all that the block calls, so that a game that is kept elsewhere leaves no cache behind."""
    token = _may_write.set(_may_write.get() and is_allowed)
    try:
        yield
    finally:
        _may_write.reset(token)


def may_write() -> bool:
    return _may_write.get()


def findings(files: list[str], *, jobs: int | None = 1) -> dict[str, Findings]:
    """What each of the library's `files` holds, in their order. Files that are not given leave the index."""
    index_file = os.path.abspath(os.path.join(game_files.home(), "index"))
    index = _in_memory.get(index_file) or _read(index_file)
    now = time.time_ns()
    found: dict[str, Findings] = {}
    changed: dict[str, Stamp] = {}
    fresh: Index = {}
    for path in files:
        name, stamp = path.rpartition(os.sep)[2], _stamp(path)
        known = index.get(name)
        if known and known[0] == stamp:
            found[path], fresh[name] = known[1], known
        else:
            found[path], changed[path] = [], stamp
    unchanged = len(fresh)
    for path, results in _verified(list(changed), jobs).items():
        found[path] = results
        # A failure may be a passing one, such as a file that is locked, so it is never remembered.
        if _has_settled(changed[path], now) and all(isinstance(result, PlayedGame) for result in results):
            fresh[os.path.basename(path)] = (changed[path], results)
    dropped, added = len(index) - unchanged, len(fresh) - unchanged
    _in_memory[index_file] = fresh
    if may_write() and dropped + added > _CHANGED_SHARE_WORTH_WRITING * len(fresh):
        _write(index_file, fresh)
    return found


def _verified(files: list[str], jobs: int | None) -> dict[str, Findings]:
    results: dict[str, Findings] = defaultdict(list)
    for report in verify_all(files, jobs=jobs):
        results[report.file].append(PlayedGame.of_report(report) if report.ok else report)
    return results


def _stamp(path: str) -> Stamp:
    try:
        facts = os.stat(path)
    except OSError:
        return []
    return [facts.st_size, facts.st_mtime_ns, facts.st_ctime_ns]


def _has_settled(stamp: Stamp, now: int) -> bool:
    """Whether any edit from `now` on is sure to change the stamp."""
    times = stamp[1:]
    tick = _COARSE_TICK if all(moment % _SECOND == 0 for moment in times) else _FINE_TICK
    return bool(times) and all(abs(now - moment) > tick for moment in times)


def _header(body: bytes) -> bytes:
    return f"solitaire {solitaire.__version__} index {_FORMAT} checksum {zlib.crc32(body)}".encode()


def _read(path: str) -> Index:
    if not os.path.isfile(path):
        return {}
    try:
        with open(path, "rb") as stream:
            header, _, body = stream.read().partition(b"\n")
        if header != _header(body):
            return {}
        data = json.loads(body)
        rule_sets = [RuleSet(*row) for row in data["rule_sets"]]
        return {
            name: (stamp, [PlayedGame(rule_sets[row[0]], *row[1:]) for row in rows])
            for name, stamp, *rows in data["files"]
        }
    except (OSError, ValueError, LookupError, TypeError):
        return {}


def _write(path: str, index: Index) -> None:
    numbers: dict[tuple[object, ...], int] = {}
    rule_sets: list[RuleSet] = []

    def row(game: Any) -> list[Any]:
        key = (game.rule_set.group, game.rule_set.ranking_group)
        if key not in numbers:
            numbers[key] = len(rule_sets)
            rule_sets.append(game.rule_set)
        return [numbers[key], *game[1:]]

    files = [[name, stamp, *map(row, games)] for name, (stamp, games) in index.items()]
    body = json.dumps({"rule_sets": rule_sets, "files": files}, separators=(",", ":")).encode()
    # A library that can't be written to only makes the next look slower.
    with suppress(SolitaireError), storage.locked(path):
        storage.replace(path, _header(body) + b"\n" + body)
