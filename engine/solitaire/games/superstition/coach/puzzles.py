"""Superstition's part in making and judging puzzles. Every play is one move."""

import random
from collections.abc import Iterator

from solitaire.core.advice import DIGITS
from solitaire.core.game import Game
from solitaire.core.observation import Observation
from solitaire.core.puzzle_setter import Appraisal, Level, Margins, PuzzleSetter
from solitaire.core.review import Reason

from ..rules import DISCARDS, PLACEMENTS, points_for
from .hints import describe_choice
from .odds import SuperstitionSight, odds_of_moves
from .reasons import MISTAKE_KINDS, why_better


class SuperstitionPuzzleSetter(PuzzleSetter):
    # As far apart as a round's first and last Fates.
    neighbouring_moves = 3
    mistake_kinds = MISTAKE_KINDS

    def margins(self, observation: Observation) -> Margins:
        return Margins(as_good=0.15, puzzle=1, estimated_puzzle=1.6, one_kind=0.5)

    def best_play(self, observation: Observation, effort: float) -> list[str]:
        sight = SuperstitionSight.of(observation)
        return [] if sight.phase == "over" else [odds_of_moves(sight)[0].move]

    def level_of(self, observation: Observation, best: list[str]) -> Level:
        """Hard if the best move goes against the grain, and easy if it has at most one natural rival."""
        natural = self.natural_plays(observation)
        if not natural:
            return "medium"
        if best not in natural:
            return "hard"
        return "easy" if len(natural) <= 2 else "medium"

    def natural_plays(self, observation: Observation) -> list[list[str]]:
        """Keeping every pair, or a placement that scores most at once. Nothing tempts if none scores."""
        sight = SuperstitionSight.of(observation)
        if sight.shown is None:
            return [[move] for move in observation.legal if not DISCARDS[move]]
        points = {
            move: points_for(sight.shown, sight.components[PLACEMENTS.index(move)])
            for move in observation.legal
        }
        return [[move] for move in points if points[move] == max(points.values()) > 0]

    def chances_to_err(self, game: Game, kind: str) -> Iterator[list[str]]:
        chooser = random.Random(game.seed)
        while game.status == "playing":
            yield game.legal_moves()
            natural = self.natural_plays(game.observe())
            game.apply(chooser.choice(natural) if natural else chooser.choice(game.legal_moves()))

    def appraise(self, observation: Observation, plays: list[list[str]], effort: float) -> list[Appraisal]:
        by_move = {odds.move: odds for odds in odds_of_moves(SuperstitionSight.of(observation))}
        return [
            Appraisal(round(by_move[move].expected_score, DIGITS), by_move[move].exact) for (move,) in plays
        ]

    def describe(self, observation: Observation, moves: list[str]) -> str:
        return describe_choice(SuperstitionSight.of(observation), moves[0])

    def why_better(self, observation: Observation, played: list[str], better: list[str]) -> Reason:
        return why_better(SuperstitionSight.of(observation), played[0], better[0])


PUZZLE_SETTER = SuperstitionPuzzleSetter()
