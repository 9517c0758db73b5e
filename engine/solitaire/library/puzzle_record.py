"""The puzzles that wait, were missed or were solved, kept in the library beside the games."""

import datetime
import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from typing import Any, Literal, get_args

from solitaire.core.errors import StorageError
from solitaire.core.results import Result
from solitaire.replay import storage

from . import game_files

PuzzleState = Literal["new", "missed", "solved"]


@dataclass(frozen=True)
class PuzzleCount(Result):
    """`waiting` are those of the puzzles `tried` that were missed, and will come back."""

    tried: int
    solved: int
    waiting: int


@dataclass
class KeptPuzzle:
    """`data` is `Puzzle.to_dict()`, until it is solved. `file` names the game that it is from, if any."""

    game: str
    data: dict[str, Any]
    file: str | None
    state: PuzzleState = "new"
    tried_on: str = ""


@dataclass
class PuzzleRecord:
    """`searched` has a checksum of each game's file when it was searched for mistakes.

    `too_slow` has the day on which a file's review last ran out of time. `rungs` has, for each game, where
    the player stands on the ladder of levels. `last_deal` and `last_move` place the puzzle that was tried
    last: a digest of its deal, and the number of moves made on it.
    """

    puzzles: dict[str, KeptPuzzle] = field(default_factory=dict)
    searched: dict[str, int] = field(default_factory=dict)
    too_slow: dict[str, str] = field(default_factory=dict)
    rungs: dict[str, int] = field(default_factory=dict)
    last_deal: str = ""
    last_move: int = 0

    def count(self, game: str | None = None) -> PuzzleCount | None:
        """None until a puzzle has been tried."""
        states = [kept.state for kept in self.puzzles.values() if game in (None, kept.game)]
        solved, missed = states.count("solved"), states.count("missed")
        return PuzzleCount(solved + missed, solved, missed) if solved or missed else None


def read_puzzle_record() -> PuzzleRecord:
    """Raises `StorageError` if the file can't be read or is damaged."""
    if not os.path.isfile(_file()):
        return PuzzleRecord()
    try:
        data = json.loads(storage.read_bytes(_file()))
        puzzles = {key: _kept_puzzle(kept) for key, kept in data["puzzles"].items()}
        record = PuzzleRecord(puzzles, data["searched"], data.get("too_slow", {}), data.get("rungs", {}))
        record.last_deal, record.last_move = data.get("last_deal", ""), data.get("last_move", 0)
        _require_all(int, record.last_move, *record.searched.values(), *record.rungs.values())
        _require_all(str, record.last_deal, *record.too_slow.values())
        return record
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise damaged() from None


@contextmanager
def editing_puzzle_record() -> Iterator[PuzzleRecord]:
    """The latest record, saved when the block ends. No other writer gets in between."""
    game_files.create_home()
    with storage.locked(_file()):
        record = read_puzzle_record()
        yield record
        storage.replace(_file(), json.dumps(asdict(record)).encode())


def damaged() -> StorageError:
    return StorageError("the record of your puzzles is damaged: delete it to start a new one", file=_file())


def _kept_puzzle(values: dict[str, Any]) -> KeptPuzzle:
    """What `data` holds is checked only when the puzzle is due, since that means playing its game."""
    kept = KeptPuzzle(**values)
    _require_all(str, kept.game, kept.tried_on)
    _require_all(str | None, kept.file)
    _require_all(dict, kept.data)
    if kept.state not in get_args(PuzzleState):
        raise ValueError("unknown state")
    if kept.tried_on:
        kept.tried_on = datetime.date.fromisoformat(kept.tried_on).isoformat()
    return kept


def _require_all(wanted: Any, *values: object) -> None:
    if not all(isinstance(value, wanted) for value in values):
        raise TypeError("a value has the wrong type")


def _file() -> str:
    # The suffix .json would make `scores` take it for a replay.
    return os.path.join(game_files.home(), "puzzles")
