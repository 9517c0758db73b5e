"""Superstition's answer to `solve`. The whole search takes a moment, so it needs no limits."""

from solitaire.core.errors import UsageError
from solitaire.core.extras.search import Limits, Solution

from .par import BestPlay
from .position import Superstition


def solve(position: Superstition, limits: Limits) -> Solution:
    if limits.aim.goal == "moves":
        raise UsageError("Superstition is played for points, so its only goal is score")
    if position.has_unknown_cards():
        return Solution(None, [], None, 0, goal="score")
    best = BestPlay(position)
    moves, end = best.moves(), position.copy()
    for move in moves:
        end.apply(move)
    return Solution(None, moves, end.score, best.nodes, goal="score", bound=end.score, proven=True)
