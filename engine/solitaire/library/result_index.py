"""What each game in the library came to, remembered so that only changed files are verified again.

The files are the only truth. An index that is missing, damaged or from another release is built anew.
"""

import json
import os
import time
import zlib
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from typing import Any

import solitaire
from solitaire.core.errors import SolitaireError
from solitaire.replay import storage
from solitaire.replay.verifier import Report
from solitaire.verifying.batches import verify_all

from . import game_files
from .played_games import PlayedGame, RuleSet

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
