"""Klondike steps and plans in words."""

from solitaire.core.cards import label
from solitaire.core.protocol import Style
from solitaire.core.text import counted

from ..narration import describe_move
from ..notation import FOUNDATION, MOVES, TURN, TURNED
from ..position import Klondike
from ..solver.steering import Step
from .sight import moved_card, position_after, turns_up_card


def explain_step(start: Klondike, step: Step, purpose: str) -> str:
    """What a step does and why, with a warning if its turns cost points."""
    *turns, move = step
    position = position_after(start, turns)
    if move == TURN:
        reason = purpose
        position.apply(TURN)
    elif turns_up_card(position, move):
        reason = _action(position, move)
    else:
        reason = f"{_action(position, move)}; {purpose}"
    if cost := start.score - position.score:
        reason += f"; but turning the waste over costs {counted(cost, 'point')}"
    return reason


def describe_moves(start: Klondike, moves: list[str]) -> str:
    """A plan in cards: "turn to 8H, 8H onto 9S, then 7C onto 8H turns up a card in pile 2"."""
    position, parts = start.copy(), []
    score_before_turns = position.score
    for index, move in enumerate(moves):
        if move != TURN or index == len(moves) - 1:
            parts.append(describe_move(position, move, Style()))
            position.apply(move)
            score_before_turns = position.score
            continue
        position.apply(move)
        if moves[index + 1] != TURN:
            parts.append(_describe_turning(position, cost=score_before_turns - position.score))
    *earlier, last = parts
    return f"{', '.join(earlier)}, then {last}" if earlier else last


def _describe_turning(after: Klondike, cost: int) -> str:
    turning = f"turn to {label(after.stock.turned[-1])}"
    return f"{turning} (which costs {counted(cost, 'point')})" if cost else turning


def _action(position: Klondike, move: str) -> str:
    source, target = MOVES[move]
    card = moved_card(position, move)
    if turns_up_card(position, move):
        turning_up = f"turns up a card in pile {source + 1}"
        return f"sends {label(card)} home and {turning_up}" if target == FOUNDATION else turning_up
    if target == FOUNDATION:
        return f"sends {label(card)} home"
    if source >= FOUNDATION:
        return f"brings {label(card)} back down to pile {target + 1}"
    if source == TURNED:
        return f"plays {label(card)} to pile {target + 1}"
    run = position.up[source]
    if card == run[0]:
        return f"empties pile {source + 1}"
    return f"moves {label(card)} off {label(run[run.index(card) - 1])}"
