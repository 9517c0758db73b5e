"""The next step of a Klondike game, and the reason for it.

A course is chosen whenever a new card shows, and advice keeps to it for as long as the player does. Once
the player leaves it, the choice is made as of the last lasting move. Moves that can be reversed therefore
never change the aim, and advice never goes round in circles.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from solitaire.core.extras.advice import NOTHING_LEFT

from ..notation import FOUNDATION, MOVES, TURN
from ..position import Klondike
from ..shortcuts import auto_moves
from ..solver.packing import Exit
from ..solver.steering import Step, steps_to, steps_to_new_high
from .layouts import has_passes_to_spare
from .plans import Plan, Planner
from .sight import KlondikeSight, has_unseen_stock, is_lasting, shows_new_card

_FOR_POINTS = "a win is unlikely, and this plan brings the most cards home"


class Advice(NamedTuple):
    step: Step
    purpose: str


class _Aim(NamedTuple):
    exits: tuple[Exit, ...]
    purpose: str
    ends_in_turn: bool = False
    # True once no new card can be shown, so that only points are left to play for.
    is_last_resort: bool = False
    # Every plan that was weighed, best first.
    plans: tuple[Plan, ...] = ()


def next_advice(sight: KlondikeSight, effort: float) -> Advice:
    position = sight.position()
    # While stand-ins are in the stock, the test for a dead end would speak of them and not of the real cards.
    if not has_unseen_stock(position) and (status := position.status()) != "playing":
        return Advice([], "the game is won" if status == "won" else NOTHING_LEFT)
    last_new_card, last_lasting_move = sight.milestones()
    if advice := _advice_on_course(sight, last_new_card, effort):
        return advice

    # A card that a hint brought down must not be sent straight back. At the very end none is brought down.
    has_come_down = any(MOVES[move][0] >= FOUNDATION for move in sight.moves[last_lasting_move:])
    is_the_end = not any((*position.down, position.stock.face_down, position.stock.turned))
    if advice := _obvious_advice(position, may_send_home=is_the_end or not has_come_down):
        return advice
    aim = _aim(sight.rewound_to(last_lasting_move), effort)
    return next(_pursue(position, aim), Advice([], NOTHING_LEFT))


def advised_moves(sight: KlondikeSight, effort: float) -> list[str]:
    """What following the advice plays, up to the first new card. If none is ahead, up to a lasting move."""
    position = sight.position()
    moves: list[str] = []
    up_to_lasting: list[str] = []
    while step := next_advice(sight.followed_by(moves), effort).step:
        moves += step
        position.apply_all(step[:-1], [])
        if shows_new_card(position, step[-1]):
            return moves
        if not up_to_lasting and is_lasting(position, step[-1]):
            up_to_lasting = moves.copy()
        if up_to_lasting and not position.unseen():
            break
        position.apply(step[-1])
    return up_to_lasting or moves


def weighed_plans(sight: KlondikeSight, effort: float) -> Iterator[list[str]]:
    """The moves of each plan from here, best first. Safe cards go home before any of them."""
    position, safe_moves = sight.position(), list[str]()
    for move in auto_moves(position):
        if shows_new_card(position, move):
            return
        position.apply_all([move], safe_moves)
    for plan in _aim(sight.followed_by(safe_moves), effort).plans:
        after, moves = position.copy(), safe_moves.copy()
        for exit_ in plan.exits:
            for step in steps_to(after, exit_):
                after.apply_all(step, moves)
        yield [*moves, TURN] if plan.ends_in_turn else moves


def is_looking_free(position: Klondike) -> bool:
    """Whether turning leads to new cards, and every card that can be played now will come round again."""
    stock = position.stock
    # After a card is played from a group, turning on gives up cards that the next round won't offer.
    is_group_whole = len(stock.turned) % position.rules.draw == 0
    return has_unseen_stock(position) and has_passes_to_spare(position) and is_group_whole


def _advice_on_course(sight: KlondikeSight, last_new_card: int, effort: float) -> Advice | None:
    """The next step of the course chosen at the last new card, if the player has kept to it."""
    made = list(sight.moves[last_new_card:])
    for advice in _course(sight.rewound_to(last_new_card), effort):
        step = advice.step
        if not made:
            return advice
        if made[: len(step)] == step:
            del made[: len(step)]
        elif step[: len(made)] == made:
            # The player has made the first turns of this step.
            return Advice(step[len(made) :], advice.purpose)
        else:
            break
    return None


def _course(sight: KlondikeSight, effort: float) -> Iterator[Advice]:
    """The advice from here on, if each step is followed. It holds until a step shows a new card."""
    position = sight.position()
    while advice := _obvious_advice(position, may_send_home=True):
        yield advice
        position.apply_all(advice.step, [])
        sight = sight.followed_by(advice.step)
    for advice in _pursue(position, _aim(sight, effort)):
        yield advice
        position.apply_all(advice.step, [])


def _obvious_advice(position: Klondike, *, may_send_home: bool) -> Advice | None:
    """A move that can't spoil a win, and so needs no plan."""
    if may_send_home and (safe := auto_moves(position)[:1]):
        return Advice(safe, "no pile needs it any more")
    if is_looking_free(position):
        return Advice([TURN], f"{_purpose_of_turn(position)}, and gives up no play")
    return None


def _pursue(position: Klondike, aim: _Aim) -> Iterator[Advice]:
    """The caller makes each step on `position` before taking the next."""
    steps = chain.from_iterable(steps_to(position, exit_) for exit_ in aim.exits)
    if aim.is_last_resort:
        steps = chain(steps_to_new_high(position), steps)
    for step in steps:
        yield Advice(step, aim.purpose)
    if aim.ends_in_turn:
        yield Advice([TURN], _purpose_of_turn(position))


@lru_cache(maxsize=16)
def _aim(sight: KlondikeSight, effort: float) -> _Aim:
    position = sight.position()
    planner = Planner(position)
    if line := planner.winning_line():
        return _Aim(tuple(line), "every card is known, and this wins")
    plans, is_for_points = planner.ranked_plans(effort)
    if not plans:
        purpose = "no win is in sight, so play on for points"
        return _Aim(tuple(planner.line_for_points()), purpose, is_last_resort=True)
    best = plans[0]
    purpose = _FOR_POINTS if is_for_points else _purpose_of(position, best)
    return _Aim(best.exits, purpose, best.ends_in_turn, plans=tuple(plans))


def _purpose_of(position: Klondike, plan: Plan) -> str:
    if plan.ends_in_turn:
        return "best done before the stock moves on"
    for pile, up in enumerate(position.up):
        if up[:1] == [plan.exits[-1].card]:
            return f"it leads to turning up a card in pile {pile + 1}"
    return "it leads to a turned card that you have not seen"


def _purpose_of_turn(position: Klondike) -> str:
    if shows_new_card(position, TURN):
        return "shows stock cards that you have not seen"
    return "leads on to stock cards that you have not seen"
