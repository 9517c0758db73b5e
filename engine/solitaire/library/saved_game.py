"""A game, the file that it lives in, and the clock that times it."""

import copy
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from time import monotonic
from typing import TYPE_CHECKING

from solitaire.core.errors import SolitaireError, StorageError, UsageError
from solitaire.core.game import Game
from solitaire.core.text import counted
from solitaire.replay import storage
from solitaire.replay.files import check_replaceable, read_replay, write_replay
from solitaire.replay.model import Replay
from solitaire.replay.record import DETAIL_KEYS
from solitaire.replay.storage import StrPath

from . import game_files
from .assistance import HELP_FROM_HERE, note_look, note_try

if TYPE_CHECKING:
    from solitaire.core.advice import Hint


class FileChangedError(StorageError):
    """The file is no longer the game that the player was looking at."""


class SavedGame:
    """A replay that is saved at every change, with its undos and hints counted.

    `SavedGame(replay)` is kept in memory alone, and its `path` is None. `is_named` is true for a file that
    the user named, and false in the library. Each method that reads or writes raises what `solitaire.load`
    and `solitaire.save` do.
    """

    replay: Replay
    path: str | None
    is_named: bool

    def __init__(self, replay: Replay) -> None:
        self.replay, self.path, self.is_named = replay, None, False
        # The file's content when it was last read or written.
        self._data = b""
        self._is_try_noted = False

    def __repr__(self) -> str:
        return f"<SavedGame {self.game!r} path={self.path!r}>"

    @classmethod
    def open(cls, path: StrPath | None = None) -> "SavedGame":
        """The game in a file, or the library's current game. Raises `NoCurrentGameError` if it has none."""
        name = game_files.chosen_file(path)
        data = storage.read_bytes(name)
        saved = cls(read_replay(data, name))
        saved.path, saved.is_named, saved._data = name, path is not None, data
        return saved

    @classmethod
    def create(cls, replay: Replay, path: StrPath | None = None, *, force: bool = False) -> "SavedGame":
        """Save a new game in a file, or as the library's current game.

        Without `force`, raises `WouldReplaceError` if the file holds anything that would be lost.
        """
        saved = cls(replay)
        if path is None:
            saved.path, saved._data = game_files.add(replay)
        else:
            saved.path, saved.is_named = os.fspath(path), True
            with storage.locked(saved.path):
                if not force:
                    check_replaceable(saved.path)
                saved._data = write_replay(replay, saved.path)
        # Such as a retry or a restart.
        if replay.game.move_count or replay.undos:
            note_try(replay.game, saved.path)
        return saved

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
        """The latest replay, saved when the block ends. No other writer gets in between.

        With `must_be_unchanged`, raises `FileChangedError` if another program has changed the deal or moves.
        """
        with self._saving(must_be_unchanged) as replay:
            move_count, hints = replay.game.move_count, replay.hints
            yield replay
        if replay.game.move_count > move_count or replay.hints > hints:
            self._note_try(is_under_way=move_count > 0)

    def _note_try(self, *, is_under_way: bool) -> None:
        """Once is enough, which keeps the later moves quick."""
        if self._is_try_noted:
            return
        # A library game was noted at its first move. Any other may be a copy that was made since.
        if not (is_under_way and game_files.is_library_file(self.path)):
            note_try(self.game, self.path)
        self._is_try_noted = True

    @contextmanager
    def _saving(self, must_be_unchanged: bool) -> Iterator[Replay]:
        if self.path is None:
            yield self.replay
            return
        with storage.locked(self.path):
            shown = self.game
            if self.refresh() and must_be_unchanged and not is_same_game(shown, self.game):
                raise FileChangedError("another program changed the game, so that line was not played")
            draft = copy.copy(self.replay)
            yield draft
            if _content(draft) != _content(self.replay):
                self._data = write_replay(draft, self.path)
            self.replay = draft

    def undo(self, count: int = 1, *, must_be_unchanged: bool = False) -> None:
        """`Game.undo`, counted in the replay's `undos`."""
        with self.editing(must_be_unchanged=must_be_unchanged) as replay:
            replay.game.undo(count)
            replay.undos += count

    def hint(self, *, effort: float | None = None) -> "Hint":
        """`solitaire.hint`, counted in the replay's `hints` if it advises a move."""
        from solitaire.coaching import hint

        while True:
            # Thinking happens outside the lock. If the game moved on meanwhile, the hint is out of date.
            game = self.game
            advice = hint(game, effort=effort)
            # A hint works out its figures when they are read, and one that is interrupted must not count.
            advice.to_dict()
            with self.editing() as replay:
                if is_same_game(replay.game, game):
                    replay.hints += bool(advice.moves)
                    return advice

    def restarted(self, *, force: bool = False) -> "SavedGame":
        """The same deal again, which counts as an undo. The library keeps the earlier attempt as well.

        A named file doesn't, so without `force` this raises `WouldReplaceError` if it has moves.
        """
        self.refresh()
        if self.path and not self.is_named and self.game.move_count:
            again = copy.copy(self.replay)
            _start_again(again)
            return SavedGame.create(again)
        with self.editing() as replay:
            # A restart keeps the file's deal, notes and comments, so only moves can be lost.
            if self.path and self.is_named and replay.game.move_count and not force:
                check_replaceable(self.path)
            _start_again(replay)
        return self


def resume(number: int) -> SavedGame:
    """Make a game of the library the current one. 1 is the newest."""
    files = game_files.game_files()
    if not 1 <= number <= len(files):
        raise UsageError(f"there is no game {number}: the library holds {counted(len(files), 'game')}")
    saved = open_in_library(files[number - 1])
    game_files.make_current(files[number - 1])
    return saved


def note_peek(saved: SavedGame) -> str:
    """`note_look` for a game at the prompt. Returns what its player should be told of that, if anything.

    No mark follows a game outside the library, so there the look counts as a hint.
    """
    is_marked = note_look(saved.game)
    if saved.game.status != "playing" or game_files.is_library_file(saved.path):
        return HELP_FROM_HERE if is_marked else ""
    with saved.editing() as replay:
        replay.hints += 1
    return "The game is still in play, so that counts as a hint."


def is_same_game(one: Game, other: Game) -> bool:
    return one is other or (one.deal == other.deal and one.moves == other.moves)


def open_in_library(path: str) -> SavedGame:
    saved = SavedGame.open(path)
    saved.is_named = False
    return saved


def _start_again(replay: Replay) -> None:
    replay.game = Game(replay.game.deal)
    replay.undos += 1
    replay.seconds = 0


def _content(replay: Replay) -> tuple[object, ...]:
    details = [getattr(replay, attribute) for attribute in DETAIL_KEYS]
    return details, replay.game.deal, replay.game.moves, replay.game.adjustments


class GameClock:
    """Runs while a game is in play, and adds to its replay's `seconds`. One that is not on does nothing."""

    def __init__(self, saved: SavedGame, *, is_on: bool) -> None:
        self._saved, self.is_on = saved, is_on
        # The time since then has not been added to the replay yet.
        self._start = monotonic()
        # The replay's seconds at that moment. Another window may have added the same stretch of time since.
        self._seconds_at_start = saved.replay.seconds

    def text(self) -> str:
        if not self.is_on:
            return ""
        unsaved = int(monotonic() - self._start) if self._is_in_play() else 0
        return f"time {clock_text(self._total(self._saved.replay, unsaved))}"

    def add_to(self, draft: Replay, *, was_in_play: bool = True) -> None:
        """`draft` is the replay as it is about to be saved."""
        # The fraction of a second stays on the clock, or quick moves would take no time.
        seconds = int(monotonic() - self._start)
        self._start += seconds
        if self.is_on and was_in_play:
            # No seconds would mean that the game was not timed.
            draft.seconds = max(self._total(draft, seconds), 1)
        self._seconds_at_start = draft.seconds

    def save(self) -> None:
        """For when the player leaves the game, which a file that can't be saved must not prevent."""
        if self.is_on and self._is_in_play():
            with suppress(SolitaireError), self._saved.editing(must_be_unchanged=True) as draft:
                self.add_to(draft)

    def skip_if_over(self) -> None:
        """Call this before a finished game may come back into play."""
        if not self._is_in_play():
            self._start = monotonic()

    @contextmanager
    def paused(self) -> Iterator[None]:
        so_far = monotonic() - self._start
        try:
            yield
        finally:
            self._start = monotonic() - so_far

    def _total(self, replay: Replay, unsaved: int) -> int:
        # The replay has fewer seconds than it had if another window restarted it.
        ours = min(self._seconds_at_start, replay.seconds) + unsaved
        return max(ours, replay.seconds)

    def _is_in_play(self) -> bool:
        return self._saved.game.status == "playing"


def clock_text(seconds: float) -> str:
    """Such as 4:07, or 1:04:07."""
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{rest:02}" if minutes >= 60 else f"{minutes}:{rest:02}"
