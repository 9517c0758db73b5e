"""A game's worth after each move, and what each move gave up, by what the player had seen."""

from collections.abc import Callable
from typing import NamedTuple

from ...notation import MOVES, TURN, TURNED
from ..guidance import guidance_at, planner_after
from ..sight import KlondikeSight, may_lose_wins, shows_new_card
from .losses import LEAST_CLEAR_LOSS, clear_loss

# No hint has more turns than this before its card.
_MOST_TURNS_IN_A_HINT = 26
# A review may plan after every move. The plans that so much less effort finds are under half a point worse.
_EFFORT_AFTER_A_MOVE = 0.25


class Ledger(NamedTuple):
    """`worths` are for the deal and after each move. `losses` are by move number."""

    worths: list[float]
    losses: dict[int, float]


def keep_ledger(sights: list[KlondikeSight], effort: float, advance: Callable[[], None]) -> Ledger:
    """`sights` are those of the deal and after each move."""
    standing = _Standing(sights[0], effort)
    worths, losses = [standing.worth], {}
    for number, move in enumerate(sights[-1].moves, start=1):
        sight = sights[number - 1]
        if loss := standing.charge_for(move, sights[:number]):
            losses[number] = loss
        if shows_new_card(sight.position(), move):
            standing = _Standing(sights[number], effort)
        worths.append(standing.worth)
        advance()
    return Ledger(worths, losses)


def was_hinted(move: str, sights: list[KlondikeSight], effort: float) -> bool:
    """Whether a hint gives this move, asked at the last of the sights or during the turns that led to it."""
    can_follow_turns = move == TURN or MOVES[move][0] == TURNED
    made = [move]
    for sight in reversed(sights[-_MOST_TURNS_IN_A_HINT:]):
        if guidance_at(sight, effort).next_step[: len(made)] == made:
            return True
        if not can_follow_turns or sight.moves[-1:] != (TURN,):
            break
        made.insert(0, TURN)
    return False


class _Standing:
    """From one new card to the next. An estimate falls only by clear losses, so that noise costs nothing."""

    def __init__(self, sight: KlondikeSight, effort: float) -> None:
        guidance = guidance_at(sight, effort)
        self._planner, self.worth = guidance.planner, guidance.planner.worth
        self._advised, self._effort = guidance.moves_left, effort

    def charge_for(self, move: str, sights: list[KlondikeSight]) -> float:
        """What the move gives up at the last of the sights."""
        is_advised = self._advised[:1] == [move]
        self._advised = self._advised[1:] if is_advised else []
        before = self._planner
        least_loss = 0.0 if before.is_exact else LEAST_CLEAR_LOSS
        if is_advised or self.worth <= least_loss or not may_lose_wins(sights[-1].position(), move):
            return 0.0
        effort = self._effort if before.is_exact else self._effort * _EFFORT_AFTER_A_MOVE
        self._planner = after = planner_after(sights[-1], [move], effort)
        loss = max(self.worth - after.worth, 0.0)
        if not (before.is_exact and after.is_exact):
            confirmed = clear_loss(before, after, self._effort) if loss > least_loss else 0.0
            if not confirmed or was_hinted(move, sights, self._effort):
                loss = 0.0
            elif not after.is_exact:
                loss = min(confirmed, self.worth)
        self.worth = after.worth if after.is_exact else self.worth - loss
        return loss
