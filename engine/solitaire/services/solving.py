"""Solving a game of either kind."""

from collections.abc import Callable

from solitaire.core.game import Game, position_of
from solitaire.core.search import Limits, Solution
from solitaire.games.klondike.solver import verdict as klondike
from solitaire.games.superstition.par import BestPlay
from solitaire.games.superstition.position import Superstition


def _best_superstition(position: Superstition, _limits: Limits, *, tidy: bool) -> Solution:
    best = BestPlay(position)
    moves, end = best.moves(), position.copy()
    for move in moves:
        end.apply(move)
    return Solution(None, moves, end.score, best.nodes)


_SOLVERS: dict[str, Callable[..., Solution]] = {
    "klondike": klondike.solve,
    "superstition": _best_superstition,
}


def solve(game: Game, limits: Limits, *, tidy: bool = True) -> Solution:
    """Search from the game's position, which stays as it is. `tidy` spends a little more on a short line."""
    return _SOLVERS[game.name](position_of(game), limits, tidy=tidy)
