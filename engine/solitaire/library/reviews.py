"""What the reviews of games found, remembered so that each is worked out once.

The file has a line that names the coach, and then a line for each review, with a checksum of its own. A line
that is damaged counts as missing, and a file from another coach as empty.
"""

import json
import os
import zlib
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import solitaire
from solitaire.core.errors import SolitaireError, storage_error
from solitaire.core.game import Game
from solitaire.games import every_game
from solitaire.replay import storage

from . import game_files, played_games
from .played_games import digest_of_game

if TYPE_CHECKING:
    from solitaire.core.review import Analysis, Grade

_FORMAT = 2
# The folders of the package that a review depends on, and the suffixes of their code and weights.
_COACH_FOLDERS, _COACH_SUFFIXES = ("core", "games"), (".py", ".bin")


class KeptMistake(NamedTuple):
    """Part of a `Mistake`, in a form that is quick to read: with `kind_in_words`, no coach has to load."""

    move: int
    played: str
    better_moves: str
    loss: float
    grade: "Grade"
    kind: str
    kind_in_words: str


class KeptReview(NamedTuple):
    """As much of an `Analysis` as statistics and puzzles need. `game_digest` is that of its `PlayedGame`."""

    game_digest: str
    cost: float
    mistakes: list[KeptMistake]

    @classmethod
    def of_analysis(cls, game: Game, analysis: "Analysis") -> "KeptReview":
        words = game.kind.puzzle_setter.mistake_kinds()
        mistakes = [
            KeptMistake(
                one.move,
                one.played,
                " ".join(one.better_moves),
                one.loss,
                one.grade,
                one.kind,
                words[one.kind],
            )
            for one in analysis.mistakes
        ]
        return cls(digest_of_game(game), analysis.cost, mistakes)


class ReviewCache:
    """The reviews that the library held when this was made, and those that were added through it."""

    def __init__(self) -> None:
        self._path = os.path.join(game_files.home(), "reviews")
        self._reviews = {review.game_digest: review for review in _read(self._path)}

    def get(self, game_digest: str) -> KeptReview | None:
        return self._reviews.get(game_digest)

    def add(self, review: KeptReview) -> None:
        """It is written at once, where the index may be. Raises `StorageError` if that fails."""
        is_new = review.game_digest not in self._reviews
        self._reviews[review.game_digest] = review
        if is_new and played_games.may_write():
            _append(self._path, review)


def review_of(game: Game, progress: Callable[[], None] | None = None) -> KeptReview:
    """Raises what `analyze` does."""
    from solitaire.coaching import analyze

    # Hindsight plays no part here, so its searches get no room.
    return KeptReview.of_analysis(game, analyze(game, max_nodes=1, progress=progress))


def remember(game: Game, analysis: "Analysis") -> None:
    """Keep a review that was made to be read. If it can't be kept, it is only worked out again later."""
    with suppress(SolitaireError):
        ReviewCache().add(KeptReview.of_analysis(game, analysis))


def _read(path: str) -> Iterator[KeptReview]:
    if not os.path.isfile(path):
        return
    with suppress(OSError), open(path, "rb") as stream:
        if stream.readline() != _header():
            return
        for line in stream:
            checksum, _, body = line.strip().partition(b" ")
            if body and checksum == _checksum(body):
                digest, cost, mistakes = json.loads(body)
                yield KeptReview(digest, cost, [KeptMistake(*mistake) for mistake in mistakes])


def _append(path: str, review: KeptReview) -> None:
    body = json.dumps(review, separators=(",", ":")).encode()
    # The line break comes first, to end any line that a killed writer left unfinished.
    line = b"\n" + _checksum(body) + b" " + body
    game_files.create_home()
    with storage.locked(path):
        try:
            if storage.replaceable(path):
                with open(path, "r+b") as stream:
                    if stream.readline() == _header():
                        stream.seek(0, os.SEEK_END)
                        stream.write(line)
                        return
        except OSError as cause:
            raise storage_error("save it", path, cause) from None
        storage.replace(path, _header() + line)


def _checksum(body: bytes) -> bytes:
    return b"%08x" % zlib.crc32(body)


def _header() -> bytes:
    # Without the compiled search, the coach thinks less hard.
    build = "compiled" if all(kind.is_search_compiled() for kind in every_game()) else "interpreted"
    coach = _checksum_of_coach(Path(solitaire.__file__).parent)
    return f"solitaire {solitaire.__version__} reviews {_FORMAT} {build} coach {coach}\n".encode()


@cache
def _checksum_of_coach(package: Path) -> int:
    """The version alone would miss a coach that was changed or trained again between releases."""
    checksum = 0
    for folder in _COACH_FOLDERS:
        for path in sorted((package / folder).rglob("*")):
            if path.suffix in _COACH_SUFFIXES:
                checksum = zlib.crc32(path.read_bytes(), checksum)
    return checksum
