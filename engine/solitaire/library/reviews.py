"""What the reviews of games found, kept so that each is worked out once."""

import zlib
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import solitaire
from solitaire.core.game import Game
from solitaire.games import every_game

from .cache import Cache
from .played_games import digest_of_game

if TYPE_CHECKING:
    from solitaire.core.review import Analysis, Grade

_FORMAT = 3
# The folders of the package that a review depends on, and the suffixes of their code and weights.
_COACH_FOLDERS, _COACH_SUFFIXES = ("core", "games"), (".py", ".bin", ".tsv")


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
        words = game.kind.puzzle_setter.mistake_kinds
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
        # Without the compiled search, the coach thinks less hard.
        is_compiled = all(kind.is_search_compiled() for kind in every_game())
        coach = _checksum_of_coach(Path(solitaire.__file__).parent)
        self._cache = Cache("reviews", edition=f"{_FORMAT} {is_compiled} {coach}")

    def get(self, game_digest: str) -> KeptReview | None:
        kept = self._cache.get(game_digest)
        if kept is None:
            return None
        _, cost, mistakes = kept
        return KeptReview(game_digest, cost, [KeptMistake(*mistake) for mistake in mistakes])

    def add(self, review: KeptReview) -> None:
        """It is saved at once, so that Ctrl-C loses no finished review."""
        self._cache.put(review.game_digest, review)
        self._cache.save()


def review_of(game: Game, progress: Callable[[], None] | None = None) -> KeptReview:
    from solitaire.coaching import analyze

    # A kept review holds no hindsight, so the searches for that are cut short.
    return KeptReview.of_analysis(game, analyze(game, max_nodes=1, progress=progress))


def remember(game: Game, analysis: "Analysis") -> None:
    """Keep a review that the player asked to read."""
    ReviewCache().add(KeptReview.of_analysis(game, analysis))


@cache
def _checksum_of_coach(package: Path) -> int:
    """The version alone would miss a coach that was changed or trained again between releases."""
    checksum = 0
    for folder in _COACH_FOLDERS:
        for path in sorted((package / folder).rglob("*")):
            if path.suffix in _COACH_SUFFIXES:
                checksum = zlib.crc32(path.read_bytes(), checksum)
    return checksum
