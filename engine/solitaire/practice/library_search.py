"""Looking through the library's games for mistakes that make puzzles, for a few seconds at a time."""

import os
import zlib
from collections.abc import Iterator
from contextlib import suppress
from time import thread_time

from solitaire.core.errors import SolitaireError, StorageError
from solitaire.core.game import Game
from solitaire.core.text import printable, shorten
from solitaire.library import game_files
from solitaire.library.played_games import digest_of_game
from solitaire.library.puzzle_record import PuzzleRecord
from solitaire.library.reviews import KeptMistake, KeptReview, ReviewCache, review_of
from solitaire.replay import storage
from solitaire.replay.files import load

from .puzzles import Puzzle, puzzle_at

# After so long, the games that are left wait for the next search. It is processor time, since by the clock a
# busy machine would finish no review at all.
_SECONDS = 5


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
                self._run_out(path, had_most_of_the_time=left > _SECONDS / 2)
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
        return self._started + _SECONDS - thread_time()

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
