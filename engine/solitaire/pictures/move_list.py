"""A page's list of moves, in which a run of turns is one row."""

from collections import Counter
from collections.abc import Container
from typing import NamedTuple

from solitaire.core.text import listed

from .frames import ShownMove
from .rendering import CARD_IN_WORDS


class MoveRow(NamedTuple):
    """The moves from number `first` on: one move, or the same one several times."""

    first: int
    moves: list[ShownMove]

    @property
    def last(self) -> int:
        return self.first + len(self.moves) - 1

    @property
    def points(self) -> int:
        return sum(move.points for move in self.moves)

    @property
    def words(self) -> str:
        counts = Counter(move.words for move in self.moves)
        return listed(
            (words if times == 1 else f"{words} ({times} times)" for words, times in counts.items()), "and"
        )


def move_rows(moves: list[ShownMove], alone: Container[int] = ()) -> list[MoveRow]:
    """The moves whose numbers are in `alone` get a row to themselves."""
    rows: list[MoveRow] = []
    for number, move in enumerate(moves, start=1):
        may_join = rows and number not in alone and number - 1 not in alone
        if may_join and _is_another_turn(rows[-1].moves[-1], move):
            rows[-1].moves.append(move)
        else:
            rows.append(MoveRow(number, [move]))
    return rows


def _is_another_turn(previous: ShownMove, move: ShownMove) -> bool:
    """A move that plays a card names it, and is worth a row even if it is written like the one before."""
    return move.move == previous.move and not CARD_IN_WORDS.search(move.words)
