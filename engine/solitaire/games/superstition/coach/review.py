"""A review of a Superstition game: what each decision gave up, by what had been seen."""

from collections.abc import Callable
from dataclasses import dataclass

from solitaire.core.advice import Analysis
from solitaire.core.game import Game, position_of, steps
from solitaire.core.results import Result
from solitaire.core.tables import table

from ..par import BestPlay
from ..position import Superstition
from .odds import DIGITS, Choice, choices, figure
from .sight import SuperstitionSight


@dataclass(frozen=True)
class Decision(Result):
    """`expected_score` is that of the move played, and `loss` is how much more the best one offered."""

    move: int
    round: int
    played: str
    best: str
    expected_score: float
    loss: float
    exact: bool
    _is_played_exact: bool


@dataclass(frozen=True)
class SuperstitionAnalysis(Analysis):
    decisions: list[Decision]
    score: int
    par: int
    _is_over: bool

    def text(self, *, color: bool = False, unicode: bool = False) -> str:
        so_far = "" if self._is_over else " so far"
        outcome = f"Score{so_far}: {self.score} of a possible {self.par} (the par, with every card known)."
        if not self.decisions:
            return outcome
        loss = sum(decision.loss for decision in self.decisions)
        lines = [
            table(("move", "round", "played", "expected", "best", "gave up"), map(_row, self.decisions)),
            "",
            outcome,
            f"The choices gave up {loss:.1f} expected points. ~ marks an estimate.",
        ]
        if self._is_over:
            first = self.decisions[0]
            luck = self.score + loss - (first.expected_score + first.loss)
            lines.append(f"After the first Fate was shown, luck was worth {luck:+.1f}.")
        return "\n".join(lines)


def review(game: Game, advance: Callable[[], None]) -> SuperstitionAnalysis:
    decisions = []
    for (_, before), move in zip(steps(game), game.moves, strict=False):
        sight = SuperstitionSight.of(before.observe())
        ranked = choices(sight)
        if len(ranked) > 1:
            played = next(choice for choice in ranked if choice.move == move)
            decisions.append(_decision(before.move_count + 1, sight.round, played, ranked[0]))
        advance()
    start = position_of(game.at(0))
    assert isinstance(start, Superstition)
    return SuperstitionAnalysis(decisions, game.score, BestPlay(start).score(), game.status != "playing")


def _decision(number: int, round_number: int, played: Choice, best: Choice) -> Decision:
    loss = round(max(0.0, best.expected_score - played.expected_score), DIGITS)
    return Decision(
        move=number,
        round=round_number,
        played=played.move,
        best=best.move if loss else played.move,
        expected_score=round(played.expected_score, DIGITS),
        loss=loss,
        exact=played.exact and best.exact,
        _is_played_exact=played.exact,
    )


def _row(decision: Decision) -> tuple[int, int, str, str, str, str]:
    expected = figure(decision.expected_score, is_exact=decision._is_played_exact)
    loss = figure(decision.loss, is_exact=decision.exact)
    return decision.move, decision.round, decision.played, expected, decision.best, loss
