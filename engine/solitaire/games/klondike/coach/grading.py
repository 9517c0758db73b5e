"""What each move gave up, judged by what the player had seen."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from solitaire.core.game import Game

from ..rules import FOUNDATION, MOVES, TURN, TURNED, Klondike
from .estimates import whole_batches
from .hints import guidance_at, planner_after
from .layouts import has_passes_to_spare
from .planner import Planner
from .plans import Horizon
from .sight import (
    KlondikeSight,
    is_played_for_cards_home,
    may_lose_wins,
    shows_new_card,
    turn_keeps_the_order,
)

# No hint has more turns than this before its card.
_MOST_TURNS_IN_A_HINT = 26
# A review may plan after every move. The plans that so much less effort finds are under half a point worse.
_EFFORT_AFTER_A_MOVE = 0.25
_LAYOUTS = 160
_FEWEST_LAYOUTS = 8
# No plan was chosen in these layouts, so choosing can't have biased its worth.
_SEED = 3
# An estimated gap counts only if it is this large, which is just under one card at home, and is this many
# standard errors.
LEAST_CLEAR_LOSS = 0.019
_STANDARD_ERRORS = 2


class History:
    """A sight holds every move before it, so a long game can afford one only where the coach must think."""

    def __init__(self, game: Game) -> None:
        self._game, self._last_sight = game, KlondikeSight.of(game.observe())
        self.moves = self._last_sight.moves

    def sight_after(self, move_count: int) -> KlondikeSight:
        return KlondikeSight.of(self._game.at(move_count).observe())

    def end(self) -> Klondike:
        return self._last_sight.position()

    def walk(self) -> Iterator[tuple[int, str, Klondike]]:
        """Each move's number, the move, and the position before it. That one object moves on as you iterate.

        Cards that showed later in the game lie in their true places, so the coach must not plan from it.
        """
        position = self._last_sight.start()
        for number, move in enumerate(self.moves, start=1):
            yield number, move, position
            position.apply(move)


class Ledger(NamedTuple):
    """`worths` are for the deal and after each move. `losses` are by move number."""

    worths: list[float]
    losses: dict[int, float]


def keep_ledger(history: History, effort: float, advance: Callable[[], None], *, is_lost: bool) -> Ledger:
    stretch = _Stretch(history, 0, effort)
    ledger = Ledger([stretch.worth], {})
    for number, move, before in history.walk():
        if loss := stretch.charge_for(number, before):
            ledger.losses[number] = loss
        if shows_new_card(before, move):
            stretch = _Stretch(history, number, effort)
        ledger.worths.append(stretch.worth)
        advance()
    if is_lost:
        _close_at_dead_end(ledger, history)
    return ledger


def was_hinted(history: History, number: int, effort: float) -> bool:
    """Whether a hint gives this move, asked just before it or during the turns that led to it."""
    move = history.moves[number - 1]
    can_follow_turns = move == TURN or MOVES[move][0] == TURNED
    for asked_after in reversed(range(max(0, number - _MOST_TURNS_IN_A_HINT), number)):
        made = list(history.moves[asked_after:number])
        if guidance_at(history.sight_after(asked_after), effort).next_step[: len(made)] == made:
            return True
        if not can_follow_turns or history.moves[asked_after - 1] != TURN:
            break
    return False


def _close_at_dead_end(ledger: Ledger, history: History) -> None:
    """A card that could still go back home was given away by the move that last brought it down."""
    end = history.end()
    horizon = Horizon(end)
    if is_played_for_cards_home(end):
        descents = {
            before.total: number
            for number, move, before in history.walk()
            if move != TURN and MOVES[move][0] >= FOUNDATION
        }
        one_card, most_home = horizon.worth_of_stopping(1), horizon.most_home_after(horizon.empty_plan)
        for number in [descents[total] for total in descents if end.total < total <= most_home]:
            ledger.losses[number] = ledger.losses.get(number, 0.0) + one_card
            ledger.worths[number:] = [worth - one_card for worth in ledger.worths[number:]]
    ledger.worths[-1] = horizon.worth_of_stopping(end.total)


class _Stretch:
    """From one new card to the next. An estimate falls only by clear losses, so that noise costs nothing."""

    def __init__(self, history: History, move_count: int, effort: float) -> None:
        guidance = guidance_at(history.sight_after(move_count), effort)
        self._history, self._effort = history, effort
        self._planner, self.worth = guidance.planner, guidance.planner.worth
        self._advised = guidance.moves_left

    def charge_for(self, number: int, before: Klondike) -> float:
        """What the move with this number gives up."""
        move = self._history.moves[number - 1]
        is_advised = self._advised[:1] == [move]
        self._advised = self._advised[1:] if is_advised else []
        loss = 0.0 if is_advised or not self._may_cost(move, before) else self._loss_through(number)
        cards_home = before.total + (move != TURN and MOVES[move][1] == FOUNDATION)
        cards_home -= move != TURN and MOVES[move][0] >= FOUNDATION
        # Under Vegas scoring, no estimate may fall below what stopping would keep.
        floor = self._planner.horizon.worth_of_stopping(cards_home)
        if self.worth < floor:
            loss, self.worth = max(0.0, loss - (floor - self.worth)), floor
        return loss

    def _may_cost(self, move: str, before: Klondike) -> bool:
        if self._planner.is_exact:
            return self.worth > 0 and may_lose_wins(before, move)
        # No estimate can tell many passes from one more.
        is_idle_turn = move == TURN and has_passes_to_spare(before) and turn_keeps_the_order(before)
        return self.worth > LEAST_CLEAR_LOSS and may_lose_wins(before, move) and not is_idle_turn

    def _loss_through(self, number: int) -> float:
        history, before = self._history, self._planner
        effort = self._effort if before.is_exact else self._effort * _EFFORT_AFTER_A_MOVE
        sight = history.sight_after(number - 1)
        self._planner = after = planner_after(sight, [history.moves[number - 1]], effort)
        loss = max(self.worth - after.worth, 0.0)
        if not (before.is_exact and after.is_exact):
            least_loss = 0.0 if before.is_exact else LEAST_CLEAR_LOSS
            confirmed = clear_loss(before, after, self._effort) if loss > least_loss else 0.0
            if not confirmed or was_hinted(history, number, self._effort):
                loss = 0.0
            elif not after.is_exact:
                loss = min(confirmed, self.worth)
        self.worth = after.worth if after.is_exact else self.worth - loss
        return loss


def second_opinions(planners: list[Planner], effort: float) -> list[float]:
    """Each planner's worth, measured afresh in the same layouts."""
    return [_Measurement(planner, effort).worth for planner in planners]


def clear_loss(better: Planner, played: Planner, effort: float) -> float:
    """How much less the second is worth than the first, or 0 if chance could explain the gap."""
    ours, theirs = _Measurement(better, effort), _Measurement(played, effort)
    gap = ours.worth - theirs.worth
    if better.is_exact and played.is_exact:
        return max(gap, 0.0)
    error = 0.0
    if ours.trials and theirs.trials:
        error = ours.trials.error_of_gap(better.plan, theirs.trials, played.plan)
    return gap if gap >= max(LEAST_CLEAR_LOSS, _STANDARD_ERRORS * error) else 0.0


class _Measurement:
    def __init__(self, planner: Planner, effort: float) -> None:
        is_estimated = not planner.is_exact and planner.plan.shown
        self.trials = planner.new_trials(_SEED) if is_estimated else None
        layouts = whole_batches(planner.horizon, max(_LAYOUTS * effort, _FEWEST_LAYOUTS))
        self.worth = self.trials.worth(planner.plan, layouts) if self.trials else planner.worth
