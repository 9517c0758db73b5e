"""Which puzzle comes next: one that was missed on an earlier day, one from a game, or else a fresh one."""

import math
import os
import zlib
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import replace
from time import thread_time
from typing import NamedTuple

from solitaire.core.deal import clean_seed, deal_key, random_seed
from solitaire.core.errors import SolitaireError, StorageError, UsageError
from solitaire.core.game import Game
from solitaire.core.protocol import RuleValues
from solitaire.core.puzzle_setter import LEVELS, Level
from solitaire.core.text import listed, printable, quote, shorten
from solitaire.dealing import DealRequest
from solitaire.games import every_game, find_game, read_rules
from solitaire.library import game_files, played_games, puzzle_record
from solitaire.library.assistance import note_watching
from solitaire.library.marks import digest
from solitaire.library.played_games import PlayedGame, digest_of_game
from solitaire.library.puzzle_record import KeptPuzzle, PuzzleCount, PuzzleRecord
from solitaire.library.reviews import KeptMistake, KeptReview, ReviewCache, review_of
from solitaire.replay import storage
from solitaire.replay.files import load

from .puzzles import Play, Puzzle, fresh_puzzle, puzzle_at

# A solved puzzle earns one rung and a miss costs two, so players settle where they solve two in three.
_RUNGS_FOR_A_MISS = 2
_RUNGS_IN_A_LEVEL = 3
_TOP_RUNG = _RUNGS_IN_A_LEVEL * len(LEVELS) - 1
_NO_THEME = "Other errors have nothing in common, so a fresh puzzle is of any kind."


class PosedPuzzle(NamedTuple):
    """`file` is the name of the library's game that it is from. `notes` tell of the search for it."""

    puzzle: Puzzle
    file: str | None = None
    was_missed: bool = False
    notes: tuple[str, ...] = ()


class PuzzleQueue:
    """Fresh puzzles have the game and rules of `request`, and a seed in it makes the first puzzle.

    With `any_game`, the library's puzzles may be of another game. They always have the request's chosen
    rules, and any chosen `level` and `kind` of mistake. Without `may_write`, the record is only read.
    """

    def __init__(
        self,
        request: DealRequest,
        *,
        any_game: bool,
        level: Level | None = None,
        kind: str | None = None,
        may_write: bool = True,
    ) -> None:
        self._chosen_kind = None if kind is None else kind.strip().lower()
        if self._chosen_kind is not None:
            request = replace(request, game=_game_with(self._chosen_kind, request.game, any_game=any_game))
        self._game, self._any_game, self._chosen_level = find_game(request.game), any_game, level
        self._seed = None if request.seed is None else clean_seed(request.seed)
        self._chosen_rules = read_rules(self._game, request.rules)
        self._fresh_rules = _fresh_rules(request, self._chosen_kind)
        self._unsaved = None if may_write else puzzle_record.read_puzzle_record()

    def next(self) -> PosedPuzzle:
        seed, self._seed = self._seed, None
        if seed is not None:
            return self._fresh(seed, self._chosen_level)
        if posed := self._kept():
            return posed
        notes = self._search_library()
        # One of the player's own mistakes is worth more than a fresh puzzle, even if it is too hard.
        posed = self._kept() or self._kept(however_hard=True)
        # Some kinds of mistake never make a puzzle of the player's level.
        level = self._chosen_level or (None if self._chosen_kind else self.level_in(self._game.name))
        posed = posed or self._fresh(random_seed(), level)
        return posed._replace(notes=(*notes, *posed.notes))

    def note_try(self, posed: PosedPuzzle, *, is_right: bool) -> bool:
        """Record a try. Returns False, and records nothing, if the puzzle is solved or was tried today."""
        with self._editing() as record:
            record.last_deal, record.last_move = _deal_digest(posed.puzzle), posed.puzzle.game.move_count
            kept = record.puzzles.setdefault(_key(posed.puzzle), _to_keep(posed.puzzle, posed.file))
            if kept.state == "solved" or kept.tried_on == game_files.today():
                return False
            kept.state, kept.tried_on = "solved" if is_right else "missed", game_files.today()
            if is_right:
                kept.data = {}
            _move_on_ladder(record, kept.game, posed.puzzle.level, is_right=is_right)
        return True

    def count(self) -> PuzzleCount | None:
        return self._record().count()

    def level_in(self, game: str) -> Level:
        """The one that the player's results have led to."""
        return _level_in(self._record(), game)

    def _fresh(self, seed: str, level: Level | None) -> PosedPuzzle:
        has_no_theme = self._chosen_kind == "other"
        kind = None if has_no_theme else self._chosen_kind
        puzzle = fresh_puzzle(self._game.name, seed, self._fresh_rules, level, kind)
        note_watching(puzzle.game)
        return PosedPuzzle(puzzle, notes=(_NO_THEME,) if has_no_theme else ())

    def _kept(self, *, however_hard: bool = False) -> PosedPuzzle | None:
        record, today = self._record(), game_files.today()
        due = [one for one in record.puzzles.values() if one.state != "solved" and one.tried_on < today]
        for kept in sorted(due, key=lambda one: (one.state == "new", one.tried_on)):
            puzzle, was_missed = _puzzle_of(kept), kept.state == "missed"
            if self._suits(puzzle, record, however_hard=however_hard or was_missed):
                return PosedPuzzle(puzzle, kept.file, was_missed)
        return None

    def _search_library(self) -> list[str]:
        """Add the games' puzzles to the record until one suits, and return the search's notes."""
        record, files = self._record(), self._wanted_files()
        search = LibrarySearch(record, self._chosen_kind)
        found: dict[str, KeptPuzzle] = {}
        for name, puzzles in search.puzzles_by_file(files):
            new = [puzzle for puzzle in puzzles if _key(puzzle) not in record.puzzles]
            found |= {_key(puzzle): _to_keep(puzzle, name) for puzzle in new}
            if any(self._suits(puzzle, record) for puzzle in new):
                break
        if search.searched or search.too_slow:
            with self._editing() as latest:
                latest.searched |= search.searched
                latest.too_slow |= search.too_slow
                latest.puzzles = found | latest.puzzles
        return search.notes()

    def _wanted_files(self) -> list[str]:
        """Newest first. The index tells what they hold without opening them."""
        findings = played_games.findings(game_files.game_files(), jobs=None)
        played = ((path, game) for path, (game, *_) in findings.items() if isinstance(game, PlayedGame))
        return [
            path
            for path, game in played
            if game.move_count and self._is_wanted(game.rule_set.game, game.rule_set.rules)
        ]

    def _suits(self, puzzle: Puzzle, record: PuzzleRecord, *, however_hard: bool = False) -> bool:
        game = puzzle.game
        if not self._is_wanted(game.name, game.rules) or self._chosen_kind not in (None, puzzle.kind):
            return False
        if _is_beside_the_last(puzzle, record):
            return False
        if self._chosen_level:
            return puzzle.level == self._chosen_level
        return however_hard or _levels_above_player(record, game.name, puzzle.level) <= 0

    def _is_wanted(self, game: str, rules: RuleValues) -> bool:
        return (self._any_game or game == self._game.name) and self._chosen_rules.items() <= rules.items()

    def _record(self) -> PuzzleRecord:
        return self._unsaved or puzzle_record.read_puzzle_record()

    def _editing(self) -> AbstractContextManager[PuzzleRecord]:
        return nullcontext(self._unsaved) if self._unsaved else puzzle_record.editing_puzzle_record()


def kinds_of_mistake() -> dict[str, Mapping[str, str]]:
    """For each game, its kinds in plain words."""
    return {game.name: game.puzzle_setter.mistake_kinds for game in every_game()}


def _game_with(kind: str, game: str, *, any_game: bool) -> str:
    """The game that has this kind of mistake: `game` itself, unless any will do."""
    game, kinds = find_game(game).name, kinds_of_mistake()
    candidates = list(dict.fromkeys([game, *kinds])) if any_game else [game]
    for name in candidates:
        if kind in kinds[name]:
            return name
    lists = " ".join(f"{find_game(name).title} has {listed(kinds[name], 'and')}." for name in candidates)
    scope = "" if any_game else " in this game"
    raise UsageError(f"{quote(kind)} is no kind of mistake{scope}. {lists.removesuffix('.')}")


def _fresh_rules(request: DealRequest, kind: str | None) -> RuleValues:
    """The request's rules, changed where that kind of mistake can't be made under them."""
    game = replace(request, seed="any").fulfil().replay.game
    needed = game.kind.puzzle_setter.rules_needed(kind, game.rules) if kind else {}
    if not needed:
        return game.rules
    chosen = read_rules(game.kind, request.rules)
    if all(chosen.get(name, value) == value for name, value in needed.items()):
        with suppress(UsageError):
            return _fresh_rules(replace(request, rules=chosen | needed), None)
    options = " ".join(f"--{name} {value}" for name, value in needed.items())
    raise UsageError(f"there are no {kind} puzzles under these rules: use {options}, or name no rules")


def _is_beside_the_last(puzzle: Puzzle, record: PuzzleRecord) -> bool:
    """Whether the answer to the last puzzle would give this one away. That one itself may come back."""
    distance = abs(puzzle.game.move_count - record.last_move)
    is_near = 0 < distance <= puzzle.game.kind.puzzle_setter.neighbouring_moves
    return is_near and _deal_digest(puzzle) == record.last_deal


def _level_in(record: PuzzleRecord, game: str) -> Level:
    return LEVELS[_within_ladder(record.rungs.get(game, 0)) // _RUNGS_IN_A_LEVEL]


def _levels_above_player(record: PuzzleRecord, game: str, level: Level) -> int:
    return LEVELS.index(level) - LEVELS.index(_level_in(record, game))


def _move_on_ladder(record: PuzzleRecord, game: str, level: Level, *, is_right: bool) -> None:
    """Solving an easier puzzle says nothing about the player's level. Neither does missing a harder one."""
    rung, levels_above = record.rungs.get(game, 0), _levels_above_player(record, game, level)
    if is_right and levels_above >= 0:
        record.rungs[game] = _within_ladder(rung + 1)
    elif not is_right and levels_above <= 0:
        record.rungs[game] = _within_ladder(rung - _RUNGS_FOR_A_MISS)


def _within_ladder(rung: int) -> int:
    return min(max(rung, 0), _TOP_RUNG)


def _puzzle_of(kept: KeptPuzzle) -> Puzzle:
    with suppress(SolitaireError, ValueError, LookupError, TypeError, AttributeError, OverflowError):
        puzzle = Puzzle.from_dict(kept.data)
        if puzzle.game.name == kept.game and _has_a_figure(puzzle) and _has_a_figure(puzzle.tempting):
            return puzzle
    raise puzzle_record.damaged()


def _has_a_figure(play: Puzzle | Play) -> bool:
    (figure,) = (one for one in (play.win_chance, play.expected_score) if one is not None)
    return math.isfinite(figure)


def _to_keep(puzzle: Puzzle, file: str | None) -> KeptPuzzle:
    return KeptPuzzle(puzzle.game.name, puzzle.to_dict(), file)


def _key(puzzle: Puzzle) -> str:
    return digest((deal_key(puzzle.game.deal), puzzle.game.moves))


def _deal_digest(puzzle: Puzzle) -> str:
    return digest(deal_key(puzzle.game.deal))


# Looking through the library's games for mistakes that make puzzles, for a few seconds at a time

# After so long, the games that are left wait for the next search. It is processor time, since by the clock a
# busy machine would finish no review at all.
_SEARCH_SECONDS = 5


class _OutOfTime(Exception):
    pass


class LibrarySearch:
    """One search, whose time runs from when it is made.

    `searched` and `too_slow` are what it has to add to the `PuzzleRecord`. With a `kind`, it takes only
    mistakes of that kind, and small ones too.
    """

    def __init__(self, record: PuzzleRecord, kind: str | None) -> None:
        self._record, self._kind, self._cache = record, kind, ReviewCache()
        self._started = thread_time()
        self.searched: dict[str, int] = {}
        self.too_slow: dict[str, str] = {}
        self._unconfirmed: list[str] = []
        self._obstacle = ""

    def puzzles_by_file(self, files: list[str]) -> Iterator[tuple[str, list[Puzzle]]]:
        """The name and the puzzles of each file that is new or has changed, for as long as there is time."""
        for path, checksum in self._unsearched(files):
            name, left = os.path.basename(path), self._seconds_left()
            try:
                self._check_time()
                puzzles = self._puzzles_in(path)
            except _OutOfTime:
                self._run_out(path, had_most_of_the_time=left > _SEARCH_SECONDS / 2)
                return
            if puzzles is not None:
                self.searched[self._key_of(path)] = checksum
                yield name, puzzles

    def notes(self) -> list[str]:
        """What the player should be told of mistakes and games that gave no puzzle."""
        return [note for note in (self._about_unconfirmed(), self._obstacle) if note]

    def _unsearched(self, files: list[str]) -> Iterator[tuple[str, int]]:
        """Each with its checksum."""
        for path in files:
            with suppress(SolitaireError):
                checksum = zlib.crc32(storage.read_bytes(path))
                if self._record.searched.get(self._key_of(path)) != checksum:
                    yield path, checksum

    def _key_of(self, path: str) -> str:
        """A file is searched once for its large mistakes, and once for each kind."""
        return os.path.basename(path) + (f"/{self._kind}" if self._kind else "")

    def _puzzles_in(self, path: str) -> list[Puzzle] | None:
        """None for a game that is put off."""
        name = os.path.basename(path)
        try:
            game = load(path).game
            review = self._review(game, name)
        except SolitaireError as error:
            # The file holds several replays, or a game that has no review.
            self._obstacle = f"Your game {shorten(name, 60)} makes no puzzles: {error.message}."
            return []
        if review is None:
            return None
        return self._puzzles_from(game, name, review.mistakes)

    def _puzzles_from(self, game: Game, name: str, mistakes: list[KeptMistake]) -> list[Puzzle]:
        margins = game.kind.puzzle_setter.margins(game.observe())
        if self._kind:
            margins = margins.for_one_kind()
            mistakes = [mistake for mistake in mistakes if mistake.kind == self._kind]
        puzzles = []
        for mistake in sorted(mistakes, key=lambda mistake: -mistake.loss):
            if mistake.loss < margins.puzzle or not mistake.better_moves:
                continue
            before = game.at(mistake.move - 1)
            if puzzle := puzzle_at(before, mistake.better_moves.split(), [mistake.played], margins):
                puzzles.append(puzzle)
            else:
                self._unconfirmed.append(f"move {mistake.move} of {shorten(name, 60)}")
        return puzzles

    def _review(self, game: Game, name: str) -> KeptReview | None:
        review = self._cache.get(digest_of_game(game))
        if review is None and self._record.too_slow.get(name) != game_files.today():
            review = review_of(game, progress=self._check_time)
            with suppress(StorageError):
                self._cache.add(review)
        return review

    def _seconds_left(self) -> float:
        return self._started + _SEARCH_SECONDS - thread_time()

    def _check_time(self) -> None:
        if self._seconds_left() <= 0:
            raise _OutOfTime

    def _run_out(self, path: str, *, had_most_of_the_time: bool) -> None:
        self._obstacle = "The search of your games ran out of time"
        if not had_most_of_the_time:
            self._obstacle += ", and goes on with the next puzzle."
            return
        # Otherwise it would use up every search, and no older game would get its turn.
        self.too_slow[os.path.basename(path)] = game_files.today()
        self._obstacle += (
            f" in {printable(path)}. That game waits until tomorrow, or until 'solitaire analyze' reviews it."
        )

    def _about_unconfirmed(self) -> str:
        if not self._unconfirmed:
            return ""
        first, count = self._unconfirmed[0], len(self._unconfirmed)
        subject = f"A mistake, {first}, makes" if count == 1 else f"{count} mistakes, such as {first}, make"
        return f"{subject} no puzzle: on a second look, the better play is not clearly enough ahead."
