"""Solving a game of any kind."""

from solitaire.core.game import Game, kind_of, position_of
from solitaire.core.search import Budget, Solution


def solve(
    game: Game,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = None,
) -> Solution:
    """Search from the game's position, with every card known. The game stays as it is.

    `timeout` is in seconds: 10, or none if `max_nodes` is given. `max_memory` is in MiB: 1024. A search that
    meets a limit gives the verdict `unknown`. Raises `UsageError` for a bad limit, or a game with no solver.
    """
    return solve_within(game, Budget.chosen(timeout, max_nodes, max_memory))


def solve_within(game: Game, budget: Budget, *, tidy: bool = True) -> Solution:
    return kind_of(game).solve(position_of(game), budget.start(), tidy=tidy)
