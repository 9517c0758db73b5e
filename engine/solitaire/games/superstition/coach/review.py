"""A review of a Superstition game: what each decision gave up, by what had been seen."""

from collections.abc import Callable
from dataclasses import dataclass, field

from solitaire.core.extras.advice import DIGITS
from solitaire.core.extras.review import Analysis, Decision, Grade, Mistake, grade_of
from solitaire.core.game import Game, position_of, steps

from ..par import BestPlay
from ..position import Superstition
from .odds import MoveOdds, odds_of_moves
from .reasons import why_better
from .sight import SuperstitionSight
from .wording import describe_choice

# Estimates are not trusted below the first of these.
_GRADE_SCALE = (0.5, 1, 2)


@dataclass(frozen=True, kw_only=True)
class SuperstitionAnalysis(Analysis):
    """`par` is None at a real table, where the cards that were never shown are not known."""

    decisions: list[Decision]
    _is_over: bool = field(repr=False)

    def _closing(self) -> list[str]:
        score = f"Score{'' if self._is_over else ' so far'}: {self.score}"
        if self.par is None:
            beside_par = f"{score}. There is no par, since that needs the order of every card."
        else:
            beside_par = f"{score} of a possible {self.par} (the par, with every card known)."
        return [beside_par]


def review(game: Game, advance: Callable[[], None]) -> SuperstitionAnalysis:
    chances, decisions, mistakes = [], [], []
    for (_, before), move in zip(steps(game), [*game.observe().moves, None], strict=True):
        sight = SuperstitionSight.of(before.observe())
        ranked = odds_of_moves(sight) if sight.phase != "over" else []
        chances.append(round(ranked[0].expected_score, DIGITS) if ranked else float(sight.score))
        if move and len(ranked) > 1:
            played = next(odds for odds in ranked if odds.move == move)
            decision = _decision(before.move_count + 1, sight.round, played, ranked[0])
            decisions.append(decision)
            if grade := grade_of(decision.loss, _GRADE_SCALE):
                mistakes.append(_mistake(sight, decision, grade))
        advance()
    start = position_of(game.at(0))
    assert isinstance(start, Superstition)
    return SuperstitionAnalysis(
        measure="expected_score",
        chances=chances,
        cost=round(sum((decision.loss for decision in decisions), 0.0), DIGITS),
        mistakes=mistakes,
        score=game.score,
        par=None if game.has_unknown_cards else BestPlay(start).score(),
        decisions=decisions,
        _is_over=game.status != "playing",
    )


def _decision(number: int, round_number: int, played: MoveOdds, best: MoveOdds) -> Decision:
    loss = round(max(0.0, best.expected_score - played.expected_score), DIGITS)
    return Decision(
        move=number,
        round=round_number,
        played=played.move,
        best=best.move if loss else played.move,
        expected_score=round(played.expected_score, DIGITS),
        loss=loss,
        exact=played.exact and best.exact,
    )


def _mistake(sight: SuperstitionSight, decision: Decision, grade: Grade) -> Mistake:
    reason = why_better(sight, decision.played, decision.best)
    return Mistake(
        move=decision.move,
        played=decision.played,
        better=decision.best,
        better_moves=[decision.best],
        loss=decision.loss,
        grade=grade,
        description=describe_choice(sight, decision.played),
        better_description=describe_choice(sight, decision.best),
        why=reason.text,
        kind=reason.kind,
    )
