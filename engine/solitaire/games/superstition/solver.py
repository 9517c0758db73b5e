"""Superstition's answer to `solve`. The whole search takes a moment, so it needs no limits."""

from solitaire.core.search import Solution

from .par import BestPlay
from .position import Superstition


def solve(position: Superstition) -> Solution:
    best = BestPlay(position)
    moves, end = best.moves(), position.copy()
    for move in moves:
        end.apply(move)
    return Solution(None, moves, end.score, best.nodes)
