"""Reviews of recorded games, which may use every card."""

from collections.abc import Callable
from typing import NamedTuple

from solitaire.core.advice import Choice
from solitaire.core.game import Game, steps
from solitaire.core.search import Solution, Verdict

from ...superstition.coach.odds import choices
from .sight import see_superstition

# Solves one position, within whatever limits the caller sets.
Solver = Callable[[Game], Solution]
_MAX_UNDECIDED = 4


class KlondikeReview(NamedTuple):
    """A won game stays won going back, and a lost one going on, so two move numbers say all that is known."""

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


class Decision(NamedTuple):
    number: int
    round: int
    played: Choice
    best: Choice

    @property
    def loss(self) -> float:
        return max(0.0, self.best.expected_score - self.played.expected_score)


class SuperstitionReview(NamedTuple):
    decisions: list[Decision]
    score: int
    par: int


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


def review_superstition(game: Game, solve: Solver) -> SuperstitionReview:
    decisions = []
    for (_, before), move in zip(steps(game), game.moves, strict=False):
        sight = see_superstition(before)
        ranked = choices(sight)
        if len(ranked) > 1:
            played = next(choice for choice in ranked if choice.move == move)
            decisions.append(Decision(before.move_count + 1, sight.round, played, ranked[0]))
    return SuperstitionReview(decisions, game.score, solve(game.at(0)).score or 0)
