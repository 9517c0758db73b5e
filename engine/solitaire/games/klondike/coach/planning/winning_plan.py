"""The rest of a game in which every card is known."""

from solitaire.core.search import Aim, Limits

from ...rules import TURN, Klondike
from ...solver.goals import best_line
from ...solver.packing import Exit, encode
from ..sight import is_lasting, moved_card
from .plans import Horizon, Plan

_NODES = 300_000
_FEWEST_NODES = 10_000
_EFFORT_FOR_FEW_MOVES = 0.05


def winning_plan(horizon: Horizon, effort: float) -> Plan | None:
    """A short win, if a search finds one."""
    aim = Aim("moves", _EFFORT_FOR_FEW_MOVES * effort)
    position = Klondike.copy_of(horizon.position)
    solution = best_line(position, Limits(max(_FEWEST_NODES, round(_NODES * effort)), aim=aim))
    if solution.stopped_by == "interrupt":
        raise KeyboardInterrupt
    if solution.verdict != "winnable":
        return None
    exits = []
    for move in solution.moves:
        card = moved_card(position, move) if move != TURN and is_lasting(position, move) else None
        position.apply(move)
        if card is not None:
            exits.append(Exit.leading_to(card, encode(position).state))
    return Plan(tuple(exits), horizon.start.state)
