"""A review's remarks as a page shows them, with the moves that they propose played out."""

from contextlib import suppress
from typing import NamedTuple

from solitaire.core.errors import SolitaireError, UsageError
from solitaire.core.game import Game
from solitaire.core.review import Remark

from .frames import Frames, ShownMove
from .move_list import move_rows

_MOST_PHRASES = 2


class Alternative(NamedTuple):
    """Moves to make in place of the one that was played.

    The figure from before that move still holds after the first `steady_moves` of them.
    """

    moves: list[ShownMove]
    steady_moves: int = 0

    @property
    def frames(self) -> list[int]:
        return [move.frame for move in self.moves if move.frame is not None]

    @property
    def words(self) -> str:
        phrases = [row.words for row in move_rows(self.moves)]
        more = ", and so on" if len(phrases) > _MOST_PHRASES else ""
        return ", then ".join(phrases[:_MOST_PHRASES]) + more


class Comment(NamedTuple):
    """`better` goes by what the player had seen, and `hindsight` by every card. Either may have no moves."""

    remark: Remark
    better: Alternative
    hindsight: Alternative

    @property
    def mark(self) -> str:
        """A mistake's grade, or else the kind of remark."""
        return self.remark.grade or self.remark.kind

    @property
    def better_keeps_the_win(self) -> bool:
        return self.remark._better_keeps_the_win


def comment_on(game: Game, remark: Remark, frames: Frames) -> Comment:
    """Adds the frames of the remark's moves. Raises `UsageError` if it can't be about this game."""
    if remark.move <= game.move_count:
        with suppress(SolitaireError):
            start = game.at(remark.move - 1)
            better = frames.add_moves(start.copy(), remark.better)
            hindsight = frames.add_moves(start.copy(), remark.hindsight)
            return Comment(
                remark, Alternative(better, _before_a_new_card(start, better)), Alternative(hindsight)
            )
    raise another_games_review(f"what it says of move {remark.move} doesn't fit this one")


def _before_a_new_card(start: Game, line: list[ShownMove]) -> int:
    """How many of the moves are made before luck has a say."""
    setter, seen, moves = start.kind.puzzle_setter, start.observe(), [shown.move for shown in line]
    ends = (made for made in range(len(moves)) if setter.ends_play(seen, moves[: made + 1]))
    return next(ends, len(moves))


def another_games_review(evidence: str) -> UsageError:
    return UsageError(f"the review is of another game: {evidence}")
