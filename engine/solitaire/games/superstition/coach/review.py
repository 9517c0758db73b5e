"""A review of a Superstition game: what each decision gave up, by what had been seen."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from solitaire.core.extras.advice import Analysis, Remark, as_sentence, with_styled_cards
from solitaire.core.game import Game, position_of, steps
from solitaire.core.protocol import Style
from solitaire.core.results import Result
from solitaire.render.text_tables import table

from ..narration import describe_move
from ..par import BestPlay
from ..position import Superstition
from .odds import DIGITS, Choice, choices, figure
from .sight import SuperstitionSight

# A choice is a mistake if it gives up this many expected points. Estimates are not trusted below that.
_CLEAR_LOSS = 0.5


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
    _is_played_exact: bool = field(repr=False)


@dataclass(frozen=True)
class SuperstitionAnalysis(Analysis):
    decisions: list[Decision]
    score: int
    # None at a real table, where the cards that were never shown are not known.
    par: int | None
    _is_over: bool = field(repr=False)
    _mistakes: list[Remark] = field(repr=False)

    @property
    def retry_at(self) -> int | None:
        if not self._mistakes:
            return None
        return max(self.decisions, key=lambda decision: decision.loss).move - 1

    def remarks(self, *, unicode: bool = False) -> list[Remark]:
        style = Style(unicode=unicode)
        return [
            replace(remark, text=with_styled_cards(remark.text, style), better=list(remark.better))
            for remark in self._mistakes
        ]

    def text(self, *, color: bool = False, unicode: bool = False) -> str:
        if not self.decisions:
            return self._beside_par()
        decisions = table(
            ("move", "round", "played", "expected", "best", "gave up"), map(_row, self.decisions)
        )
        beside_par, given_up, *luck = self._summary()
        return "\n".join([decisions, "", beside_par, f"{given_up} ~ marks an estimate.", *luck])

    def _summary(self) -> list[str]:
        if not self.decisions:
            return [self._beside_par()]
        loss = sum(decision.loss for decision in self.decisions)
        sentences = [self._beside_par(), f"The choices gave up {loss:.1f} expected points."]
        if self._is_over:
            first = self.decisions[0]
            luck = self.score + loss - (first.expected_score + first.loss)
            sentences.append(f"After the first Fate was shown, luck was worth {luck:+.1f}.")
        return sentences

    def _beside_par(self) -> str:
        so_far = "" if self._is_over else " so far"
        score = f"Score{so_far}: {self.score}"
        if self.par is None:
            return f"{score}. There is no par, since that needs the order of every card."
        return f"{score} of a possible {self.par} (the par, with every card known)."


def review(game: Game, advance: Callable[[], None]) -> SuperstitionAnalysis:
    decisions, mistakes = [], []
    for (_, before), move in zip(steps(game), game.observe().moves, strict=False):
        sight = SuperstitionSight.of(before.observe())
        ranked = choices(sight)
        if len(ranked) > 1:
            played = next(choice for choice in ranked if choice.move == move)
            decision = _decision(before.move_count + 1, sight.round, played, ranked[0])
            decisions.append(decision)
            if decision.loss >= _CLEAR_LOSS:
                mistakes.append(_as_remark(before, decision))
        advance()
    start = position_of(game.at(0))
    assert isinstance(start, Superstition)
    par = None if game.has_unknown_cards else BestPlay(start).score()
    return SuperstitionAnalysis(decisions, game.score, par, game.status != "playing", mistakes)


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


def _as_remark(before: Game, decision: Decision) -> Remark:
    position = position_of(before)
    assert isinstance(position, Superstition)
    played, best = (describe_move(position, move, Style()) for move in (decision.played, decision.best))
    loss = f"{decision.loss:.1f}" if decision.exact else f"about {decision.loss:.1f}"
    better = f"Better was {decision.best}: {best}."
    text = f"{as_sentence(played)} {better} That is worth {loss} more expected points."
    return Remark(decision.move, "mistake", text, [decision.best])


def _row(decision: Decision) -> tuple[int, int, str, str, str, str]:
    expected = figure(decision.expected_score, is_exact=decision._is_played_exact)
    loss = figure(decision.loss, is_exact=decision.exact)
    return decision.move, decision.round, decision.played, expected, decision.best, loss
