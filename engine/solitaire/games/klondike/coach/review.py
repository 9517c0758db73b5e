"""A review of a Klondike game: the move after which it could no longer be won."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

from solitaire.core.advice import Analysis
from solitaire.core.game import Game, kind_of, position_of
from solitaire.core.search import Budget, Solution, Verdict

from ..notation import TURN

# Solves one position, within whatever limits the caller sets.
Solver = Callable[[Game], Solution]
_MAX_UNDECIDED = 4
_OPENINGS = {
    "winnable": "The deal was winnable.",
    "unwinnable": "The deal was unwinnable: no play could have won it.",
    "unknown": "It is unknown whether the deal could be won.",
}


class KlondikeReview(NamedTuple):
    """Every position before a winnable one is winnable, so two move numbers say all that is known."""

    move_count: int
    last_winnable: int | None
    first_unwinnable: int | None
    # A winning line from `last_winnable`.
    line: list[str]

    @property
    def deal(self) -> Verdict:
        if self.last_winnable is not None:
            return "winnable"
        return "unwinnable" if self.first_unwinnable == 0 else "unknown"

    @property
    def undecided(self) -> range:
        """The numbers of moves after which the verdict is not known."""
        start = 0 if self.last_winnable is None else self.last_winnable + 1
        return range(start, self.move_count + 1 if self.first_unwinnable is None else self.first_unwinnable)

    @property
    def losing_range(self) -> tuple[int, int] | None:
        """The first and the last move that may have lost the game, where searches left that open."""
        if not self.undecided or not self.move_count:
            return None
        return max(1, self.undecided.start), min(self.move_count, self.undecided.stop)

    @property
    def losing_move(self) -> int | None:
        return None if self.undecided else self.first_unwinnable or None


@dataclass(frozen=True)
class KlondikeAnalysis(Analysis):
    deal: Verdict
    losing_move: int | None
    better: str | None
    losing_range: list[int] | None
    _found: KlondikeReview = field(repr=False, compare=False)
    _game: Game = field(repr=False, compare=False)

    @property
    def is_complete(self) -> bool:
        return not self._found.undecided

    def text(self, *, color: bool = False, unicode: bool = False) -> str:
        return "\n".join([_OPENINGS[self.deal], *_course_of_game(self._game, self._found, color, unicode)])


def review(game: Game, budget: Budget, advance: Callable[[], None]) -> KlondikeAnalysis:
    def solve(position: Game) -> Solution:
        solution = kind_of(position).solve(position_of(position), budget.start(), tidy=True)
        advance()
        return solution

    found = review_klondike(game, solve)
    better = found.line[0] if found.losing_move else None
    losing_range = list(found.losing_range) if found.losing_range else None
    return KlondikeAnalysis(found.deal, found.losing_move, better, losing_range, found, game.copy())


def review_klondike(game: Game, solve: Solver) -> KlondikeReview:
    end = game.move_count
    review = KlondikeReview(
        end, end if game.status == "won" else None, end if game.status == "lost" else None, []
    )
    given_up: set[int] = set()
    while len(given_up) < _MAX_UNDECIDED and (left := [at for at in review.undecided if at not in given_up]):
        at = _next_to_try(left, given_up, end)
        solution = solve(game.at(at))
        if solution.verdict == "winnable":
            review = review._replace(last_winnable=at, line=solution.moves)
        elif solution.verdict == "unwinnable":
            review = review._replace(first_unwinnable=at)
        else:
            given_up.add(at)
    return review


def _next_to_try(left: list[int], given_up: set[int], end: int) -> int:
    """The two ends, then the middle. Later positions are easier, so after a failure it looks there."""
    if left[-1] == end or left[0] == 0:
        return end if left[-1] == end else 0
    later = [at for at in left if at > max(given_up, default=0)] or left
    return later[len(later) // 2]


def _course_of_game(game: Game, found: KlondikeReview, color: bool, unicode: bool) -> list[str]:
    if found.undecided:
        certain = found.deal == "winnable" and found.first_unwinnable is not None
        lead = "The win was lost" if certain else "If a win was lost, it was"
        moves = found.losing_range
        place = [f"{lead} between move {moves[0]} and move {moves[1]}."] if moves else []
        return ["A search ran out of time, nodes or memory.", *place]
    if number := found.losing_move:
        turns = next(index for index, move in enumerate(found.line) if move != TURN)
        return [
            f"Move {number} ({game.moves[number - 1]}) lost it. The board before that move:",
            "",
            game.at(number - 1).board(color=color, unicode=unicode),
            "",
            f"{' '.join(found.line[: turns + 1])} would have kept the win.",
        ]
    if found.deal == "winnable":
        return [
            "The game was won."
            if game.status == "won"
            else "No move has spoiled it: the game can still be won."
        ]
    return []
