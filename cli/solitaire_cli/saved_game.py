"""A game and the file that it lives in."""

import copy
import os
from collections.abc import Iterator
from contextlib import contextmanager

from solitaire.core.errors import StorageError
from solitaire.core.game import Game
from solitaire.replay import replacing, storage
from solitaire.replay.files import read_replay, write_replay
from solitaire.replay.model import Replay

from . import library


class SavedGame:
    """`path` is None for a game that is not saved. `is_named` is false for a game in the library."""

    def __init__(
        self, replay: Replay, path: str | None = None, data: bytes = b"", is_named: bool = False
    ) -> None:
        self.replay, self.path, self.is_named = replay, path, is_named
        self._data = data

    @classmethod
    def open(cls, named: str | None) -> "SavedGame":
        path = library.chosen_file(named)
        data = storage.read_bytes(path)
        return cls(read_replay(data, path), path, data, is_named=named is not None)

    @classmethod
    def create(cls, replay: Replay, named: str | None, *, force: bool) -> "SavedGame":
        if named is None:
            return cls(replay, *library.add(replay))
        with storage.locked(named):
            check_replaceable(named, force=force)
            return cls(replay, named, write_replay(replay, named), is_named=True)

    @property
    def game(self) -> Game:
        return self.replay.game

    def refresh(self) -> bool:
        """Take up any change that another program made to the file, and say whether there was one."""
        if self.path is None or not os.path.lexists(self.path):
            return False
        data = storage.read_bytes(self.path)
        if data == self._data:
            return False
        self.replay, self._data = read_replay(data, self.path), data
        return True

    @contextmanager
    def editing(self, *, must_be_unchanged: bool = False) -> Iterator[Replay]:
        """The latest replay, saved when the block ends. No other writer gets in between."""
        if self.path is None:
            yield self.replay
            return
        with storage.locked(self.path):
            if self.refresh() and must_be_unchanged:
                raise FileChangedError("another program changed the game, so that line was not played")
            draft = copy.copy(self.replay)
            yield draft
            if _progress(draft) != _progress(self.replay):
                self._data = write_replay(draft, self.path)
            self.replay = draft

    def undo(self, count: int, *, must_be_unchanged: bool = False) -> None:
        with self.editing(must_be_unchanged=must_be_unchanged) as replay:
            replay.game.undo(count)
            replay.undos += count

    def restarted(self, *, force: bool) -> "SavedGame":
        """The same deal again. The library keeps the earlier attempt as a game of its own."""
        self.refresh()
        if self.path and not self.is_named and self.game.move_count:
            again = copy.copy(self.replay)
            _start_again(again)
            return SavedGame.create(again, None, force=False)
        with self.editing() as replay:
            if self.path and self.is_named:
                check_replaceable(self.path, force=force)
            _start_again(replay)
        return self


class FileChangedError(StorageError):
    """The file is no longer the game that the player was looking at."""


def check_replaceable(path: str, *, force: bool) -> None:
    """Only an empty file, or a deal that its seed can bring back, is replaced unasked."""
    if not force:
        replacing.check_replaceable(path)


def _start_again(replay: Replay) -> None:
    replay.game = replay.game.at(0)
    replay.undos += 1


def _progress(replay: Replay) -> tuple[list[str], int, int]:
    return replay.game.moves, replay.undos, replay.hints
