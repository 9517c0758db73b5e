"""Judging a move by what the player had seen: it is set against a better one in many layouts."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from solitaire.core.game import Game
from solitaire.core.moves.card_names import without_names
from solitaire.core.results import Result

from ..notation import MOVES, TURN, TURNED
from ..position import Klondike
from .course import advised_moves, next_advice
from .explanations import why_better
from .layouts import LayoutSolver, layout_count, patience_for, sample_layouts
from .sight import KlondikeSight, is_lasting, position_after, shows_new_card
from .wording import describe_moves

_LAYOUTS = 150
# Neither the planner nor the first look has used these layouts, so choosing a move can't bias its share.
_LAYOUT_SEED = 3
_LAYOUTS_BETWEEN_CHECKS = 30
# A loss is clear if it is this large, or if it is the smaller share and at least half of what was left.
_CLEAR_LOSS = 0.10
_CLEAR_LOSS_OF_LITTLE = 0.05
# It must also be this many standard errors, which chance gives about once in 700 comparisons.
_STANDARD_ERRORS = 3
_HINT_EFFORT = 1
# No hint has more turns than this before its card.
_MOST_TURNS_IN_A_HINT = 26


@dataclass(frozen=True)
class Mistake(Result):
    """`better` is the first of `better_moves`. The shares are winnable shares, as in hints."""

    move: int
    played: str
    better: str
    better_moves: list[str]
    played_share: float
    better_share: float
    description: str
    better_description: str
    why: str


@dataclass(frozen=True)
class Risk(Result):
    """A move that was no mistake, with the share of winnable layouts before it and after it."""

    move: int
    played: str
    share_before: float
    played_share: float
    description: str


class BadLuck(NamedTuple):
    """A move that lost the game, and was no mistake."""

    risk: Risk
    was_hinted: bool


class _Comparison(NamedTuple):
    played_share: float
    other_share: float
    is_clear_loss: bool


class Decision:
    """One move of a game, as the player saw it."""

    def __init__(self, game: Game, number: int, solver: LayoutSolver) -> None:
        self._game, self._solver = game, solver
        self._moves = [without_names(move) for move in game.moves[:number]]
        self.number, self.played = number, self._moves[-1]
        self._sight = self._sight_at(number - 1)
        self._before = self._sight.position()
        self._layouts = sample_layouts(self._before, _LAYOUTS, _LAYOUT_SEED)
        self._patience = patience_for(self._layouts, _LAYOUTS)
        self._after = position_after(self._before, [self.played])
        self._played_verdicts: list[bool | None] = []

    @property
    def description(self) -> str:
        return describe_moves(self._before, [self.played])

    def as_mistake(self, winning_line: list[str] | None = None) -> Mistake | None:
        """Set the move against the hint's plan, and against the start of a line that is known to win."""
        advised = advised_moves(self._sight, _HINT_EFFORT)
        if advised[:1] == [self.played]:
            return None
        plans = [advised, _first_plan_of(self._before, winning_line or [])]
        for plan in filter(None, plans):
            comparison = self._compare(position_after(self._before, plan), may_stop_early=True)
            if comparison.is_clear_loss:
                return None if self._was_hinted() else self._mistake(plan, comparison)
        return None

    def as_risk(self) -> Risk:
        played_share, share_before, _ = self._compare(self._before, may_stop_early=False)
        # A layout that is won after the move was won before it, even if that search gave up.
        return Risk(self.number, self.played, max(share_before, played_share), played_share, self.description)

    def as_bad_luck(self) -> BadLuck:
        return BadLuck(self.as_risk(), self._was_hinted())

    def _was_hinted(self) -> bool:
        """Whether a hint gives this move, asked just before it or during the turns that led to it."""
        can_follow_turns = self.played == TURN or MOVES[self.played][0] == TURNED
        for asked_at in reversed(range(max(0, self.number - _MOST_TURNS_IN_A_HINT), self.number)):
            made = self._moves[asked_at:]
            if next_advice(self._sight_at(asked_at), _HINT_EFFORT).step[: len(made)] == made:
                return True
            if not can_follow_turns or self._moves[asked_at - 1] != TURN:
                break
        return False

    def _compare(self, other: Klondike, *, may_stop_early: bool) -> _Comparison:
        """Both positions meet the same layouts, so only those in which they differ count."""
        played_wins = other_wins = proven_losses = gains = 0
        for tried, layout in enumerate(self._layouts, start=1):
            if len(self._played_verdicts) < tried:
                self._played_verdicts.append(self._solver.is_winnable(self._after, layout, self._patience))
            is_played_won = self._played_verdicts[tried - 1]
            is_other_won = self._solver.is_winnable(other, layout, self._patience)
            played_wins += is_played_won is True
            other_wins += is_other_won is True
            # A search that gives up never counts against the player.
            proven_losses += is_other_won is True and is_played_won is False
            gains += is_played_won is True and is_other_won is not True
            is_checkpoint = may_stop_early and tried % _LAYOUTS_BETWEEN_CHECKS == 0
            if is_checkpoint and (proven_losses - gains) / tried < _CLEAR_LOSS_OF_LITTLE:
                break
        loss = (proven_losses - gains) / tried
        is_large = loss >= _CLEAR_LOSS or (loss >= _CLEAR_LOSS_OF_LITTLE and 2 * played_wins <= other_wins)
        is_exact = tried == layout_count(self._before)
        is_beyond_noise = proven_losses - gains >= _STANDARD_ERRORS * math.sqrt(proven_losses + gains)
        shares = round(played_wins / tried, 3), round(other_wins / tried, 3)
        return _Comparison(*shares, is_clear_loss=is_large and (is_exact or is_beyond_noise))

    def _mistake(self, plan: list[str], comparison: _Comparison) -> Mistake:
        return Mistake(
            move=self.number,
            played=self.played,
            better=plan[0],
            better_moves=plan,
            played_share=comparison.played_share,
            better_share=comparison.other_share,
            description=self.description,
            better_description=describe_moves(self._before, plan),
            why=why_better(self._before, self.played, plan),
        )

    def _sight_at(self, move_count: int) -> KlondikeSight:
        return KlondikeSight.of(self._game.at(move_count).observe())


def _first_plan_of(start: Klondike, line: list[str]) -> list[str]:
    """The line up to its first new card or, if every card is known, up to its first lasting card move."""
    position = start.copy()
    for length, move in enumerate(line, start=1):
        is_decisive = move != TURN and is_lasting(position, move) and not position.unseen()
        if is_decisive or shows_new_card(position, move):
            return line[:length]
        position.apply(move)
    return line
