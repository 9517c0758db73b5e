"""Solving a Klondike position: restarts of the search, its limits, and a tidy line."""

from itertools import count
from typing import NamedTuple

from solitaire.core.search import Limits, Solution, StopReason, Verdict

from ..rules import Klondike
from .kernel import ALL_PRUNING, Pruning, Search
from .packing import Exit, State, encode
from .steering import moves_of_line

# The search restarts often, in a shuffled order, and checks the limits in between. A restart loses little,
# because the positions already proven lost are kept.
_FIRST_RUN = 1000
_LONGEST_RUN = 30_000
RESTART_NOISE = 1000
# Of the memory cap, this much is for the interpreter and the relaxed game's memo.
RESERVED_BYTES = 64 << 20
_TIDYING_RUNS = 24
_TIDYING_RUN = 3000


class Finding(NamedTuple):
    """After a win, `search` still holds the line."""

    verdict: Verdict
    stopped_by: StopReason | None
    search: Search
    state: State


def table_bytes(limits: Limits) -> int:
    """The memory that is left for the positions proven lost."""
    return max(0, limits.max_bytes - RESERVED_BYTES)


def decide(position: Klondike, limits: Limits, pruning: Pruning = ALL_PRUNING) -> Finding:
    start = encode(position)
    search = Search(position.rules.cycle, position.rules.draw, pruning, table_bytes(limits))
    search.load(start.piles, start.stock)
    return Finding(*_run_until_decided(search, start.state, limits), search, start.state)


def solve(
    position: Klondike, limits: Limits, *, tidy: bool = True, pruning: Pruning = ALL_PRUNING
) -> Solution:
    verdict, stopped_by, search, state = decide(position, limits, pruning)
    nodes = search.nodes
    if verdict != "winnable":
        return Solution(verdict, [], None, nodes, stopped_by, proven=verdict == "unwinnable")
    moves = _moves_found(search, position)
    # Other orders of the exits, which favour the nearest stock cards, often give a shorter line.
    for attempt in range(_TIDYING_RUNS if tidy else 0):
        if limits.is_time_up():
            break
        if search.run(state, _TIDYING_RUN, noise=8 * attempt, turn_penalty=(8, 16, 32)[attempt % 3]):
            moves = min(moves, _moves_found(search, position), key=len)
    end = position.after(moves)
    if end.status() != "won":
        raise AssertionError("the search's line does not win")
    return Solution(verdict, moves, end.score, nodes, proven=True)


def _run_until_decided(search: Search, state: State, limits: Limits) -> tuple[Verdict, StopReason | None]:
    for run in count():
        budget = min(_FIRST_RUN * (1 + run // 8), _LONGEST_RUN)
        if limits.max_nodes is not None:
            budget = min(budget, limits.max_nodes - search.nodes)
        if budget <= 0:
            return "unknown", "nodes"
        try:
            is_won = search.run(state, budget, noise=RESTART_NOISE if run else 0)
        except MemoryError:
            break
        if is_won is not None:
            return "winnable" if is_won else "unwinnable", None
        if search.is_full:
            break
        if limits.is_time_up():
            return "unknown", "time"
    return "unknown", "memory"


def _moves_found(search: Search, position: Klondike) -> list[str]:
    return moves_of_line(position, [Exit(*exit_) for exit_ in reversed(search.line)])
