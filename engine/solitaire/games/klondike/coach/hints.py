"""The next Klondike move, and the reason for it.

A plan is made when a new card shows, and hints keep to it for as long as the player does. Otherwise it is
made where the last move that can't be undone left the game, and hints take a shortest way to its first exit.
Either way they never go round in circles.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from solitaire.core.advice import NOTHING_LEFT, Hint
from solitaire.core.cards import KING, label, rank_of

from ..notation import FOUNDATION, MOVES, TURN, TURNED
from ..position import Klondike
from ..shortcuts import auto_moves
from ..solver.packing import Exit
from ..solver.steering import Step, steps_to, steps_to_new_high
from .plans import Planner
from .sight import KlondikeSight

# With this many passes in hand, spending one to see the whole stock is worth it.
_PASSES_TO_SPARE = 5
_SHOWS_CARDS = "shows stock cards that you have not seen"


class _Aim(NamedTuple):
    exits: tuple[Exit, ...]
    purpose: str
    ends_in_turn: bool = False
    is_for_points: bool = False


def advise(sight: KlondikeSight, effort: float) -> Hint:
    position, last_news, last_lasting = _replayed(sight)
    # While stand-ins are in the stock, the test for a dead end would speak of them and not of the real cards.
    if not position.stock.never_turned and (status := position.status()) != "playing":
        return Hint([], "the game is won" if status == "won" else NOTHING_LEFT)
    made = list(sight.moves[last_news:])
    # No hint ends by turning cards that were seen before, so then the old plan need not be worked out.
    course = () if made[-1:] == [TURN] else _course(sight._replace(moves=sight.moves[:last_news]), effort)
    for hint in course:
        shared = min(len(made), len(hint.moves))
        if made[:shared] != hint.moves[:shared]:
            break
        if shared < len(hint.moves):
            return replace(hint, moves=hint.moves[shared:])
        del made[:shared]

    # A card that a hint brought down must not be sent straight back. At the very end none is brought down.
    has_come_down = any(MOVES[move][0] >= FOUNDATION for move in sight.moves[last_lasting:])
    is_the_end = not any((*position.down, position.stock.face_down, position.stock.turned))
    if obvious := _obvious(position, may_send_up=is_the_end or not has_come_down):
        return obvious
    aim = _aim(sight._replace(moves=sight.moves[:last_lasting]), effort)
    return next(_pursuing(position, aim), Hint([], NOTHING_LEFT))


def _course(sight: KlondikeSight, effort: float) -> Iterator[Hint]:
    """The hints from here on, if each is followed. They hold until one of them shows a new card."""
    position, moves = _replayed(sight)[0], sight.moves
    while hint := _obvious(position, may_send_up=True):
        yield hint
        moves += tuple(map(position.apply, hint.moves))
    for hint in _pursuing(position, _aim(sight._replace(moves=moves), effort)):
        yield hint
        for move in hint.moves:
            position.apply(move)


def _obvious(position: Klondike, *, may_send_up: bool) -> Hint | None:
    if may_send_up and (safe := auto_moves(position)[:1]):
        return Hint(safe, _explained(position, safe, "no pile needs it any more"))
    if _is_looking_free(position):
        return Hint([TURN], f"{_SHOWS_CARDS}, and gives up no play")
    return None


def _pursuing(position: Klondike, aim: _Aim) -> Iterator[Hint]:
    """The caller makes each hint's moves on `position` before taking the next."""
    if aim.is_for_points:
        yield from (
            Hint(step, _explained(position, step, aim.purpose)) for step in steps_to_new_high(position)
        )
    for exit_ in aim.exits:
        yield from (Hint(step, _explained(position, step, aim.purpose)) for step in steps_to(position, exit_))
    if aim.ends_in_turn:
        yield Hint([TURN], _SHOWS_CARDS)


def _replayed(sight: KlondikeSight) -> tuple[Klondike, int, int]:
    """The game with stand-ins for unseen cards, the last move to show a card, and the last lasting one."""
    stand_ins = iter(sight.unseen())
    position = Klondike([next(stand_ins) if card is None else card for card in sight.deck], sight.rules)
    last_news = last_lasting = 0
    for number, move in enumerate(sight.moves, start=1):
        source, _ = MOVES[move]
        if move == TURN or source == TURNED or (source < TURNED and _moves_base(position, move)):
            last_lasting = number
            if position.stock.never_turned if move == TURN else source < TURNED and position.down[source]:
                last_news = number
        position.apply(move)
    return position, last_news, last_lasting


def _moves_base(position: Klondike, move: str) -> bool:
    source, target = MOVES[move]
    run = position.up[source]
    is_whole_run = position.movable(run, source, target) == len(run)
    return is_whole_run and bool(position.down[source] or rank_of(run[0]) != KING)


def _is_looking_free(position: Klondike) -> bool:
    stock, passes = position.stock, position.rules.passes
    has_passes = passes is None or passes - stock.pass_number >= _PASSES_TO_SPARE
    # After a card is played from a group, turning on gives up cards that the next round won't offer.
    return stock.never_turned > 0 and has_passes and len(stock.turned) % position.rules.draw == 0


@lru_cache(maxsize=2)
def _aim(sight: KlondikeSight, effort: float) -> _Aim:
    position = _replayed(sight)[0]
    planner = Planner(position, sight.unseen())
    if not sight.unseen() and (line := planner.winning_line()):
        return _Aim(tuple(line), "every card is known, and this wins")
    plan = planner.best_plan(effort)
    if plan is None:
        return _Aim(
            tuple(planner.any_exits()), "no win is in sight, so play on for points", is_for_points=True
        )
    if plan.ends_in_turn:
        return _Aim(plan.exits, "best done before the stock moves on", ends_in_turn=True)
    pile = next(pile for pile, up in enumerate(position.up) if up[:1] == [plan.exits[-1].card])
    return _Aim(plan.exits, f"it leads to turning up a card in pile {pile + 1}")


def _explained(position: Klondike, step: Step, purpose: str) -> str:
    position = position.copy()
    for turn in step[:-1]:
        position.apply(turn)
    source, target = MOVES[step[-1]]
    cards = position.cards_at(source)
    count = position.movable(cards, source, target)
    card = label(cards[-count])
    if source < TURNED and count == len(cards) and position.down[source]:
        return f"{f'sends {card} home and ' * (target == FOUNDATION)}turns up a card in pile {source + 1}"
    if target == FOUNDATION:
        action = f"sends {card} home"
    elif source >= FOUNDATION:
        action = f"brings {card} back down to pile {target + 1}"
    elif source == TURNED:
        action = f"plays {card} to pile {target + 1}"
    elif count == len(cards):
        action = f"empties pile {source + 1}"
    else:
        action = f"moves {card} off {label(cards[-count - 1])}"
    return f"{action}; {purpose}"
