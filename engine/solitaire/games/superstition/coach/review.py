"""A review of a Superstition game: what each decision gave up, by what had been seen."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from solitaire.core.advice import DIGITS
from solitaire.core.game import Game, steps
from solitaire.core.observation import Observation
from solitaire.core.review import Analysis, Lesson, Mistake, Story, grade_of
from solitaire.core.search import Budget
from solitaire.core.style import Style
from solitaire.core.text import listed

from ..rules import PLACEMENTS, PLACES, ROUNDS, Superstition, points_for
from ..solver import BestPlay
from .hints import describe_choice, describe_in_full, describe_kept_pairs
from .odds import SuperstitionSight, loss_of, odds_of, odds_of_moves
from .reasons import why_better

# Estimates are not trusted below the first of these.
GRADE_SCALE = (0.5, 1, 2)
# About what one match gains. Most Fates move the expected score by less.
_LEAST_SWING = 2


@dataclass(frozen=True, kw_only=True)
class SuperstitionAnalysis(Analysis):
    """`par` is None at a real table, where the cards that were never shown are not known."""

    _how_lost: str = field(repr=False)

    def _board(self, lesson: Lesson, style: Style, height: int) -> list[str]:
        """Without its line on what to type, since the game has moved on."""
        return [line for line in super()._board(lesson, style, height) if not line.startswith("Type ")]

    def _looking_back(self) -> list[str]:
        par = f"In hindsight, with every card known, par is {self.par}."
        if self.par is None:
            par = "There is no par, since that needs the order of every card."
        return [self._how_lost, f"{self._score()}. {par}"]


def review(game: Game, budget: Budget, advance: Callable[[], None]) -> SuperstitionAnalysis:
    moves = game.observe().moves
    sights = [SuperstitionSight.of(current.observe()) for _, current in steps(game)]
    costs, mistakes, stories = [], [], {}
    for number, (move, (before, after)) in enumerate(zip(moves, pairwise(sights), strict=True), start=1):
        costs.append(loss_of(before, move))
        if mistake := _mistake(before, number, move):
            mistakes.append(mistake)
        # Placing a round's last Fate is forced and shows no card, so it has neither cost nor luck.
        if after.shown is not None:
            stories[number] = Story(_describe_beside_best(before, move), _describe_luck(after))
        advance()
    start = game.at(0).position
    assert isinstance(start, Superstition)
    return SuperstitionAnalysis(
        measure="expected_score",
        chances=[_expected_score(sight) for sight in sights],
        costs=costs,
        mistakes=mistakes,
        score=game.score,
        par=None if game.has_unknown_cards else BestPlay(start).score(),
        _game=game.copy(),
        _stories=stories,
        _least_swing=_LEAST_SWING,
        _how_lost=_how_lost(sights, moves) if game.status == "lost" else "",
    )


def judge_move(observation: Observation, move: str) -> Mistake | None:
    """The mistake that a review would list for this legal move, or None."""
    return _mistake(SuperstitionSight.of(observation), observation.move_count + 1, move)


def _mistake(sight: SuperstitionSight, number: int, played: str) -> Mistake | None:
    loss, best = loss_of(sight, played), odds_of_moves(sight)[0]
    if not (grade := grade_of(loss, GRADE_SCALE)):
        return None
    reason = why_better(sight, played, best.move)
    # An estimate that no fact on the board bears out is too weak to blame anyone.
    if reason.kind == "other" and not (best.exact and odds_of(sight, played).exact):
        return None
    return Mistake(
        move=number,
        played=played,
        better=best.move,
        better_moves=[best.move],
        loss=loss,
        grade=grade,
        description=describe_in_full(sight, played),
        better_description=describe_in_full(sight, best.move),
        why=reason.text,
        advice=reason.advice,
        kind=reason.kind,
        warning=reason.warning,
    )


def _expected_score(sight: SuperstitionSight) -> float:
    if sight.phase == "over":
        return float(sight.score)
    return round(odds_of_moves(sight)[0].expected_score, DIGITS)


def _how_lost(sights: Sequence[SuperstitionSight], moves: Sequence[str]) -> str:
    turns = enumerate(map(_describe_second_turn, sights, moves), start=1)
    return next(f"The game was lost at move {number}: {turn}." for number, turn in turns if turn)


def _describe_beside_best(sight: SuperstitionSight, played: str) -> str:
    """A move in few words, with the best one if that is worth more."""
    if not loss_of(sight, played):
        return describe_choice(sight, played)
    better = odds_of_moves(sight)[0].move
    if sight.shown_name is None:
        return f"keeping {describe_kept_pairs(sight, played)} instead of {describe_kept_pairs(sight, better)}"
    used, spared = (sight.component_names[PLACEMENTS.index(move)] for move in (played, better))
    return f"{sight.shown_name} onto {used} instead of {spared}"


def _describe_second_turn(sight: SuperstitionSight, move: str) -> str:
    """Empty unless the move turns an ace a second time."""
    if sight.shown is None:
        return ""
    place = PLACEMENTS.index(move)
    if points_for(sight.shown, sight.components[place]) or not sight.turns[place]:
        return ""
    turn = (
        f"{sight.shown_name} fell short of {sight.component_names[place]} and turned that ace a second time"
    )
    if sight.round == ROUNDS:
        return f"{turn}. In the last round that takes no points away"
    return f"{turn}, so there was no round {ROUNDS}"


def _describe_luck(after: SuperstitionSight) -> str:
    """The cards that a move brought to light, as the subject of a sentence."""
    free_count = len(after.free_places())
    if free_count == len(PLACES):
        cards = f"Components {' '.join(after.component_names)}, Fate {after.shown_name}"
        # The figure before was a formula's, and part of the change only corrects that.
        return f"round {after.round}'s first cards ({cards}) and a closer estimate"
    which = "last" if free_count == 1 else "next"
    return f"the {which} Fate, {after.shown_name}, {_prospects(after)},"


def _prospects(sight: SuperstitionSight) -> str:
    free, fate = sight.free_places(), sight.shown
    assert fate is not None
    if matched := [sight.component_names[place] for place in free if sight.components[place] == fate]:
        return f"a match for {listed(matched)}"
    if beaten := [sight.component_names[place] for place in free if sight.components[place] < fate]:
        return f"which beats {listed(beaten, 'and')} but matches nothing"
    too_low = f"too low for {listed((sight.component_names[place] for place in free), 'and')}"
    if sight.round < ROUNDS and all(sight.turns[place] for place in free):
        return f"{too_low}, and so bound to turn an ace a second time"
    return too_low
