"""A review of a Superstition game: what each decision gave up, by what had been seen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from solitaire.core.advice import DIGITS
from solitaire.core.game import Game, steps
from solitaire.core.review import Analysis, Grade, Mistake, Story, grade_of
from solitaire.core.search import Budget
from solitaire.core.text import listed

from ..rules import PLACEMENTS, PLACES, ROUNDS, Superstition, points_for
from ..solver import BestPlay
from .hints import describe_choice, describe_kept_pairs
from .odds import MoveOdds, odds_of_moves
from .reasons import why_better
from .sight import SuperstitionSight

# Estimates are not trusted below the first of these.
_GRADE_SCALE = (0.5, 1, 2)
# About what one match gains. Most Fates move the expected score by less.
_LEAST_SWING = 2


@dataclass(frozen=True, kw_only=True)
class SuperstitionAnalysis(Analysis):
    """`par` is None at a real table, where the cards that were never shown are not known."""

    _is_over: bool = field(repr=False)
    _how_lost: str = field(default="", repr=False)

    def _closing(self) -> list[str]:
        score = f"Score{'' if self._is_over else ' so far'}: {self.score}"
        if self.par is None:
            beside_par = f"{score}. There is no par, since that needs the order of every card."
        else:
            beside_par = f"{score} of a possible {self.par} (the par, with every card known)."
        return [self._how_lost, beside_par] if self._how_lost else [beside_par]


class Decision(NamedTuple):
    move: int
    played: str
    best: str
    loss: float
    exact: bool


def review(game: Game, budget: Budget, advance: Callable[[], None]) -> SuperstitionAnalysis:
    moves = game.observe().moves
    sights = [SuperstitionSight.of(current.observe()) for _, current in steps(game)]
    chances, decisions, mistakes = [], [], []
    for number, (sight, move) in enumerate(zip(sights, [*moves, None], strict=True), start=1):
        ranked = odds_of_moves(sight) if sight.phase != "over" else []
        chances.append(round(ranked[0].expected_score, DIGITS) if ranked else float(sight.score))
        if move and len(ranked) > 1:
            played = next(odds for odds in ranked if odds.move == move)
            decision = _decision(number, played, ranked[0])
            decisions.append(decision)
            if grade := grade_of(decision.loss, _GRADE_SCALE):
                mistake = _mistake(sight, decision, grade)
                # An estimate that no fact on the board bears out is too weak to blame anyone.
                if decision.exact or mistake.kind != "other":
                    mistakes.append(mistake)
        advance()
    start = game.at(0).position
    assert isinstance(start, Superstition)
    losses = {decision.move: decision.loss for decision in decisions}
    return SuperstitionAnalysis(
        measure="expected_score",
        chances=chances,
        cost=round(sum(losses.values(), 0.0), DIGITS),
        costs=[losses.get(number, 0.0) for number in range(1, len(moves) + 1)],
        mistakes=mistakes,
        score=game.score,
        par=None if game.has_unknown_cards else BestPlay(start).score(),
        _stories=_stories(sights, moves, decisions),
        _least_swing=_LEAST_SWING,
        _is_over=game.status != "playing",
        _how_lost=_how_lost(sights, moves) if game.status == "lost" else "",
    )


def _stories(
    sights: Sequence[SuperstitionSight], moves: Sequence[str], decisions: Sequence[Decision]
) -> dict[int, Story]:
    """Placing a round's last Fate is forced and shows no card, so it has neither cost nor luck."""
    best = {decision.move: decision.best for decision in decisions}
    stories = {}
    for number, move in enumerate(moves, start=1):
        before, after = sights[number - 1], sights[number]
        if after.shown is not None:
            action = _describe_beside(before, move, best.get(number, move))
            stories[number] = Story(action, _describe_luck(after))
    return stories


def _how_lost(sights: Sequence[SuperstitionSight], moves: Sequence[str]) -> str:
    turns = enumerate(map(_describe_second_turn, sights, moves), start=1)
    return next(f"The game was lost at move {number}: {turn}." for number, turn in turns if turn)


def _decision(number: int, played: MoveOdds, best: MoveOdds) -> Decision:
    loss = round(max(0.0, best.expected_score - played.expected_score), DIGITS)
    return Decision(
        move=number,
        played=played.move,
        best=best.move if loss else played.move,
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


def _describe_beside(sight: SuperstitionSight, played: str, better: str) -> str:
    """A move in few words, with the better one if they differ."""
    if played == better:
        return describe_choice(sight, played)
    if sight.shown_name is None:
        return f"keeping {describe_kept_pairs(sight, played)} instead of {describe_kept_pairs(sight, better)}"
    used, spared = (sight.pairs[PLACEMENTS.index(move)][0] for move in (played, better))
    return f"{sight.shown_name} onto {used} instead of {spared}"


def _describe_second_turn(sight: SuperstitionSight, move: str) -> str:
    """Empty unless the move turns an ace a second time."""
    if sight.shown is None:
        return ""
    place = PLACEMENTS.index(move)
    if points_for(sight.shown, sight.components[place]) or not sight.turns[place]:
        return ""
    turn = f"{sight.shown_name} fell short of {sight.pairs[place][0]} and turned that ace a second time"
    if sight.round == ROUNDS:
        return f"{turn}. In the last round that takes no points away"
    return f"{turn}, so there was no round {ROUNDS}"


def _describe_luck(after: SuperstitionSight) -> str:
    """The cards that a move brought to light, as the subject of a sentence."""
    free_count = len(after.free_places())
    if free_count == len(PLACES):
        cards = f"Components {' '.join(pair[0] for pair in after.pairs)}, Fate {after.shown_name}"
        # The figure before was a formula's, and part of the change only corrects that.
        return f"round {after.round}'s first cards ({cards}) and a closer estimate"
    which = "last" if free_count == 1 else "next"
    return f"the {which} Fate, {after.shown_name}, {_prospects(after)},"


def _prospects(sight: SuperstitionSight) -> str:
    free, fate = sight.free_places(), sight.shown
    assert fate is not None
    if matched := [sight.pairs[place][0] for place in free if sight.components[place] == fate]:
        return f"a match for {listed(matched)}"
    if beaten := [sight.pairs[place][0] for place in free if sight.components[place] < fate]:
        return f"which beats {listed(beaten, 'and')} but matches nothing"
    too_low = f"too low for {listed((sight.pairs[place][0] for place in free), 'and')}"
    if sight.round < ROUNDS and all(sight.turns[place] for place in free):
        return f"{too_low}, and so bound to turn an ace a second time"
    return too_low
