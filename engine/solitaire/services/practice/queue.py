"""Which puzzle comes next: one that was missed on an earlier day, one from a game, or else a fresh one."""

import math
import os
import zlib
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from hashlib import sha256
from time import monotonic
from typing import NamedTuple

from solitaire.core.errors import SolitaireError
from solitaire.core.game import Game, deal_of
from solitaire.core.protocol import RuleValues
from solitaire.core.shuffle import clean_seed, random_seed
from solitaire.games import find_game, read_rules
from solitaire.replay import storage
from solitaire.replay.files import load
from solitaire.services.analysis.puzzles import Play, Puzzle, fresh_puzzle, puzzles_in
from solitaire.services.dealing.request import DealRequest
from solitaire.services.library import game_files, puzzle_record, result_index
from solitaire.services.library.played_games import PlayedGame
from solitaire.services.library.puzzle_record import KeptPuzzle, PuzzleCount, PuzzleRecord
from solitaire.services.verifying.set_deals import deal_key

# After so long, the games that are left wait for the next search.
_SECONDS_OF_SEARCH = 5


class PosedPuzzle(NamedTuple):
    """`file` is the name of the library's game that it is from."""

    puzzle: Puzzle
    file: str | None = None
    was_missed: bool = False


class PuzzleQueue:
    """Fresh puzzles have the game and rules of `request`, and a seed in it makes the first puzzle.

    With `any_game`, the library's puzzles may be of another game. They always have the request's chosen
    rules. Without `may_write`, the record of puzzles is only read.
    """

    def __init__(self, request: DealRequest, *, any_game: bool, may_write: bool = True) -> None:
        self._kind, self._any_game = find_game(request.game), any_game
        self._seed = None if request.seed is None else clean_seed(request.seed)
        self._chosen_rules = read_rules(self._kind, request.rules)
        self._fresh_rules = replace(request, seed="any").fulfil().replay.game.rules
        self._unsaved = None if may_write else puzzle_record.read_record()

    def next(self) -> PosedPuzzle:
        seed, self._seed = self._seed, None
        if seed is None and (posed := self._kept() or self._from_games()):
            return posed
        return PosedPuzzle(fresh_puzzle(self._kind.name, seed or random_seed(), self._fresh_rules))

    def note_try(self, posed: PosedPuzzle, *, is_right: bool) -> bool:
        """Says whether it counts: not if the puzzle is solved, or its answer was shown earlier today."""
        with self._editing() as record:
            kept = record.puzzles.setdefault(_key(posed.puzzle), _to_keep(posed.puzzle, posed.file))
            if kept.state == "solved" or kept.tried_on == game_files.today():
                return False
            kept.state, kept.tried_on = "solved" if is_right else "missed", game_files.today()
            if is_right:
                kept.data = {}
        return True

    def count(self) -> PuzzleCount | None:
        return self._record().count()

    def _kept(self) -> PosedPuzzle | None:
        today = game_files.today()
        due = [
            one for one in self._record().puzzles.values() if one.state != "solved" and one.tried_on < today
        ]
        for kept in sorted(due, key=lambda one: (one.state == "new", one.tried_on)):
            puzzle = _puzzle_of(kept)
            if self._is_wanted(kept.game, puzzle.game.rules):
                return PosedPuzzle(puzzle, kept.file, was_missed=kept.state == "missed")
        return None

    def _from_games(self) -> PosedPuzzle | None:
        record, files = self._record(), self._wanted_files()
        deadline = monotonic() + _SECONDS_OF_SEARCH
        searched: dict[str, int] = {}
        found: dict[str, KeptPuzzle] = {}
        for path, checksum in _unsearched(files, record):
            name = os.path.basename(path)
            searched[name] = checksum
            new = (puzzle for puzzle in _puzzles_in_file(path) if _key(puzzle) not in record.puzzles)
            found = {_key(puzzle): _to_keep(puzzle, name) for puzzle in new}
            if found or monotonic() > deadline:
                break
        if searched:
            with self._editing() as latest:
                latest.searched |= searched
                latest.puzzles = found | latest.puzzles
        return self._kept() if found else None

    def _wanted_files(self) -> list[str]:
        """Newest first. The index tells what they hold without opening them."""
        findings = result_index.findings(game_files.game_files(), jobs=None)
        played = ((path, game) for path, (game, *_) in findings.items() if isinstance(game, PlayedGame))
        return [
            path
            for path, game in played
            if game.move_count and self._is_wanted(game.rule_set.game, game.rule_set.rules)
        ]

    def _is_wanted(self, game: str, rules: RuleValues) -> bool:
        return (self._any_game or game == self._kind.name) and self._chosen_rules.items() <= rules.items()

    def _record(self) -> PuzzleRecord:
        return self._unsaved or puzzle_record.read_record()

    def _editing(self) -> AbstractContextManager[PuzzleRecord]:
        return nullcontext(self._unsaved) if self._unsaved else puzzle_record.editing_record()


def _puzzles_in_file(path: str) -> list[Puzzle]:
    try:
        return puzzles_in(load(path).game)
    except SolitaireError:
        # The file holds several replays, or a game that has no review.
        return []


def _unsearched(files: list[str], record: PuzzleRecord) -> Iterator[tuple[str, int]]:
    """Each with its checksum."""
    for path in files:
        with suppress(SolitaireError):
            checksum = zlib.crc32(storage.read_bytes(path))
            if record.searched.get(os.path.basename(path)) != checksum:
                yield path, checksum


def _puzzle_of(kept: KeptPuzzle) -> Puzzle:
    """Raises `StorageError` unless it is whole, and both its plays can be made."""
    with suppress(SolitaireError, ValueError, LookupError, TypeError, AttributeError, OverflowError):
        puzzle = Puzzle.from_dict(kept.data)
        plays = Play(puzzle.best, puzzle.win_chance, puzzle.expected_score), puzzle.tempting
        if puzzle.game.name == kept.game and all(_is_sound(play, puzzle.game) for play in plays):
            return puzzle
    raise puzzle_record.damaged()


def _is_sound(play: Play, game: Game) -> bool:
    (figure,) = (one for one in (play.win_chance, play.expected_score) if one is not None)
    made = game.observe().sample(0).apply(play.moves)
    return math.isfinite(figure) and bool(made) and made == play.moves


def _to_keep(puzzle: Puzzle, file: str | None) -> KeptPuzzle:
    return KeptPuzzle(puzzle.game.name, puzzle.to_dict(), file)


def _key(puzzle: Puzzle) -> str:
    return sha256(ascii((deal_key(deal_of(puzzle.game)), puzzle.game.moves)).encode()).hexdigest()[:16]
