"""The library's caches: each is an SQLite file of JSON values under text keys.

Whatever a cache holds can be worked out again. So one that is damaged, locked or read-only costs time, and
never fails a command.
"""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Set
from contextlib import closing, contextmanager, suppress
from contextvars import ContextVar
from typing import Any

import solitaire
from solitaire.core.errors import StorageError

from . import game_files

_SECONDS_TO_WAIT_FOR_A_LOCK = 2
# SQLite's message about a damaged file may quote bytes that are no UTF-8.
_FAULTS = (sqlite3.Error, UnicodeDecodeError)

_may_write = ContextVar("may_write", default=True)


@contextmanager
def written_only_if(is_allowed: bool) -> Iterator[None]:
    """Holds for all that the block calls, so that a game outside the library writes no cache."""
    token = _may_write.set(_may_write.get() and is_allowed)
    try:
        yield
    finally:
        _may_write.reset(token)


class Cache:
    """The file is read once, when this is made. Changes wait in memory until `save`.

    `edition` names what the values depend on. Those of another edition or release count as missing.
    """

    def __init__(self, name: str, edition: str) -> None:
        self._path = os.path.abspath(os.path.join(game_files.home(), name))
        self._edition = f"{solitaire.__version__} {edition}"
        self._texts = self._read()
        self._changed: set[str] = set()

    def get(self, key: str) -> Any:
        return json.loads(self._texts[key]) if key in self._texts else None

    def put(self, key: str, value: object) -> None:
        self._texts[key] = json.dumps(value, separators=(",", ":"))
        self._changed.add(key)

    def keep_only(self, keys: Iterable[str]) -> None:
        for key in self._texts.keys() - keys:
            del self._texts[key]
            self._changed.add(key)

    def save(self) -> None:
        is_no_file = os.path.lexists(self._path) and not os.path.isfile(self._path)
        if not self._changed or not _may_write.get() or is_no_file:
            return
        with suppress(StorageError, OSError, *_FAULTS):
            game_files.create_home()
            try:
                self._store(self._changed)
            except sqlite3.OperationalError:
                # The file is locked or read-only, or the disk is full. What it holds is still good.
                return
            except _FAULTS:
                os.remove(self._path)
                self._store(self._texts.keys())
            self._changed.clear()

    def _read(self) -> dict[str, str]:
        if not os.path.isfile(self._path):
            return {}
        try:
            with closing(self._connect()) as database:
                rows = database.execute("SELECT key, value, checksum FROM entries")
                return {key: text for key, text, checksum in rows if checksum == self._checksum(key, text)}
        except _FAULTS:
            return {}

    def _store(self, keys: Set[str]) -> None:
        texts = self._texts
        rows = [(key, texts[key], self._checksum(key, texts[key])) for key in keys if key in texts]
        removed = [(key,) for key in keys if key not in texts]
        with closing(self._connect()) as database, database:
            # There is no need to wait for the disk: the checksums show what a power cut has spoilt.
            database.execute("PRAGMA synchronous = OFF")
            database.execute("CREATE TABLE IF NOT EXISTS entries (key PRIMARY KEY, value, checksum)")
            database.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?)", rows)
            database.executemany("DELETE FROM entries WHERE key = ?", removed)

    def _connect(self) -> sqlite3.Connection:
        database = sqlite3.connect(self._path, timeout=_SECONDS_TO_WAIT_FOR_A_LOCK)
        # A row with damaged text then only fails its checksum, and the others are still read.
        database.text_factory = lambda data: data.decode(errors="replace")
        return database

    def _checksum(self, key: object, value: object) -> int:
        """SQLite notices damage to its own structure, but not to a value."""
        return zlib.crc32(f"{self._edition} {key} {value}".encode())
