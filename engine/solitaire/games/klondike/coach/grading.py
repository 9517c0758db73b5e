"""What each move gave up, judged by what the player had seen. The review and the tutor both grade here."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from solitaire.core.advice import Measure
from solitaire.core.cards import NUMBERS, label
from solitaire.core.game import Game
from solitaire.core.observation import Observation
from solitaire.core.review import GradeScale, Mistake, grade_of
from solitaire.core.style import cards_named_in

from ..rules import FOUNDATION, MOVES, TURN, TURNED, Klondike
from .estimates import whole_batches
from .hints import describe_moves, guidance_at, planner_after
from .move_facts import comes_down, may_lose_wins, shows_new_card, turn_keeps_the_order
from .planner import Planner
from .plans import Horizon
from .reasons import why_better
from .sight import KlondikeSight, has_passes_to_spare, is_played_for_cards_home, loss_of, measure_of

GRADE_SCALES: dict[Measure, GradeScale] = {"win_chance": (0.05, 0.10, 0.20), "expected_score": (5, 15, 30)}
# A review plans a hundred times, so without the compiled search it must be quicker still than a hint.
_INTERPRETED_EFFORT = 0.002
# A review may plan after every move. A quarter of the effort finds plans that are within half a point.
_EFFORT_AFTER_A_MOVE = 0.25
# No hint has more turns than this before its card.
_MOST_TURNS_IN_A_HINT = 26
# A loss is confirmed in fresh layouts. No plan was chosen in those, so they flatter none.
_SEED, _LAYOUTS, _FEWEST_LAYOUTS = 3, 160, 8
# An estimated gap counts only if it is this large, which is just under one card at home, and is this many
# standard errors.
_LEAST_CLEAR_LOSS = 0.019
_STANDARD_ERRORS = 2


class History:
    """A game's past as its player saw it. Each sight replays the game, so ask for one only where needed."""

    def __init__(self, game: Game) -> None:
        self._game, self._last_sight = game, KlondikeSight.of(game.observe())
        self.moves = self._last_sight.moves
        self.effort = 1 if game.kind.is_search_compiled() else _INTERPRETED_EFFORT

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


def keep_ledger(history: History, advance: Callable[[], None], *, is_lost: bool) -> Ledger:
    standing = _standing_at_new_card(history.sight_after(0), history.effort)
    ledger = Ledger([standing.worth], {})
    for number, move, before in history.walk():
        standing = _standing_after_move(standing, history, number, before)
        if standing.loss:
            ledger.losses[number] = standing.loss
        if shows_new_card(before, move):
            standing = _standing_at_new_card(history.sight_after(number), history.effort)
        ledger.worths.append(standing.worth)
        advance()
    if is_lost:
        _close_at_dead_end(ledger, history)
    return ledger


def judge_move(observation: Observation, move: str) -> Mistake | None:
    """The mistake that a review would list for this legal move, or None. No unseen card plays a part."""
    sight, game = KlondikeSight.of(observation), observation.sample(0)
    game.apply(move)
    history, last_new_card = History(game), sight.milestones().last_new_card
    standing = _remembered_standing(sight.rewound_to(last_new_card), history.effort)
    for number, made, before in history.walk():
        if number > last_new_card:
            if made not in standing.following:
                standing.following[made] = _standing_after_move(standing, history, number, before)
            standing = standing.following[made]
    return mistake_at(history, game.move_count, standing.loss)


def mistake_at(history: History, number: int, worth_lost: float) -> Mistake | None:
    """None if the loss is too small for a grade."""
    loss = loss_of(worth_lost, history.end())
    if not (grade := grade_of(loss, GRADE_SCALES[measure_of(history.end())])):
        return None
    sight, played = history.sight_after(number - 1), history.moves[number - 1]
    before, better = sight.position(), guidance_at(sight, history.effort).play
    description, better_description = describe_moves(before, [played]), describe_moves(before, better)
    reason = why_better(before, [played], better)
    return Mistake(
        move=number,
        played=played,
        better=better[0] if better else "",
        better_moves=better,
        loss=loss,
        grade=grade,
        description=description,
        better_description=better_description,
        why=reason.text,
        advice=reason.advice,
        kind=reason.kind,
        warning=reason.warning,
        off_board=_cards_off_board(before, f"{description} {reason.text} {better_description}"),
    )


def _cards_off_board(position: Klondike, words: str) -> list[str]:
    """Lines that place the cards which these words name, and which the board does not show."""
    stock, unseen, lines = position.stock, position.unseen(), []
    named = [NUMBERS[name] for name in cards_named_in(words)]
    if any(card in stock.face_down or card in stock.turned[: -position.rules.draw] for card in named):
        rows = {"Turned": stock.turned[::-1]} if position.rules.cycle else {"Waste, top last": stock.turned}
        rows["Stock, next first"] = stock.face_down[::-1]
        for title, cards in rows.items():
            if cards:
                lines.append(f"{title}: {' '.join('?' if card in unseen else label(card) for card in cards)}")
    on_top = [card for suit in range(4) for card in position.cards_at(FOUNDATION + suit)]
    if covered := [label(card) for card in named if position.is_home(card) and card not in on_top]:
        lines.append(f"Also at home: {' '.join(covered)}")
    return lines


def was_hinted(history: History, number: int) -> bool:
    """Whether a hint gives this move, asked just before it or during the turns that led to it."""
    move = history.moves[number - 1]
    can_follow_turns = move == TURN or MOVES[move][0] == TURNED
    for asked_after in reversed(range(max(0, number - _MOST_TURNS_IN_A_HINT), number)):
        made = list(history.moves[asked_after:number])
        if guidance_at(history.sight_after(asked_after), history.effort).next_step[: len(made)] == made:
            return True
        if not can_follow_turns or history.moves[asked_after - 1] != TURN:
            break
    return False


def _close_at_dead_end(ledger: Ledger, history: History) -> None:
    """A card that could still go back home was given away by the move that last brought it down."""
    end = history.end()
    horizon = Horizon(end)
    if is_played_for_cards_home(end):
        descents = {before.total: number for number, move, before in history.walk() if comes_down(move)}
        one_card, most_home = horizon.worth_of_stopping(1), horizon.most_home_after(horizon.empty_plan)
        for number in [descents[total] for total in descents if end.total < total <= most_home]:
            ledger.losses[number] = ledger.losses.get(number, 0.0) + one_card
            ledger.worths[number:] = [worth - one_card for worth in ledger.worths[number:]]
    ledger.worths[-1] = horizon.worth_of_stopping(end.total)


# From one new card to the next. An estimate falls only by clear losses, so that noise costs nothing.


@dataclass
class _Standing:
    """The coach's view after a move, which gave up `loss`. `advised` is the rest of the hinted plan."""

    planner: Planner
    worth: float
    advised: list[str]
    loss: float = 0.0
    # The standings after the moves that `judge_move` has tried from here.
    following: dict[str, "_Standing"] = field(default_factory=dict)


def _standing_at_new_card(sight: KlondikeSight, effort: float) -> _Standing:
    guidance = guidance_at(sight, effort)
    return _Standing(guidance.planner, guidance.planner.worth, guidance.moves_left)


# A tutor asks about each move in turn, and need not judge the earlier ones again.
_remembered_standing = lru_cache(maxsize=1)(_standing_at_new_card)


def _standing_after_move(standing: _Standing, history: History, number: int, before: Klondike) -> _Standing:
    move = history.moves[number - 1]
    if standing.advised[:1] == [move]:
        after = _Standing(standing.planner, standing.worth, standing.advised[1:])
    elif _may_cost(standing, move, before):
        after = _planned_again(standing, history, number)
    else:
        after = _Standing(standing.planner, standing.worth, [])
    # Under Vegas scoring, no estimate may fall below what stopping would keep.
    floor = after.planner.horizon.worth_of_stopping(before.after([move]).total)
    if after.worth < floor:
        after.loss, after.worth = max(0.0, after.loss - (floor - after.worth)), floor
    return after


def _may_cost(standing: _Standing, move: str, before: Klondike) -> bool:
    if standing.planner.is_exact:
        return standing.worth > 0 and may_lose_wins(before, move)
    # No estimate can tell many passes from one more.
    is_idle_turn = move == TURN and has_passes_to_spare(before) and turn_keeps_the_order(before)
    return standing.worth > _LEAST_CLEAR_LOSS and may_lose_wins(before, move) and not is_idle_turn


def _planned_again(standing: _Standing, history: History, number: int) -> _Standing:
    before = standing.planner
    effort = history.effort if before.is_exact else history.effort * _EFFORT_AFTER_A_MOVE
    after = planner_after(history.sight_after(number - 1), [history.moves[number - 1]], effort)
    loss = max(standing.worth - after.worth, 0.0)
    if not (before.is_exact and after.is_exact):
        least_loss = 0.0 if before.is_exact else _LEAST_CLEAR_LOSS
        confirmed = _clear_loss(before, after, history.effort) if loss > least_loss else 0.0
        if not confirmed or was_hinted(history, number):
            loss = 0.0
        elif not after.is_exact:
            loss = min(confirmed, standing.worth)
    return _Standing(after, after.worth if after.is_exact else standing.worth - loss, [], loss)


# Comparing positions that have the same unseen cards, such as before and after a move


def _clear_loss(better: Planner, played: Planner, effort: float) -> float:
    """How much less the second is worth than the first, or 0 if chance could explain the gap."""
    ours, theirs = SecondOpinion(better, effort), SecondOpinion(played, effort)
    gap = ours.worth - theirs.worth
    error = 0.0
    if ours.trials and theirs.trials:
        error = ours.trials.error_of_gap(better.plan, theirs.trials, played.plan)
    return gap if gap >= max(_LEAST_CLEAR_LOSS, _STANDARD_ERRORS * error) else 0.0


class SecondOpinion:
    """A planner's `worth`, measured afresh. All such measurements meet the same layouts."""

    def __init__(self, planner: Planner, effort: float) -> None:
        is_estimated = not planner.is_exact and planner.plan.shown
        self.trials = planner.new_trials(_SEED) if is_estimated else None
        layouts = whole_batches(planner.horizon, max(_LAYOUTS * effort, _FEWEST_LAYOUTS))
        self.worth = self.trials.worth(planner.plan, layouts) if self.trials else planner.worth
