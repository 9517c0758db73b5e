"""The command line's side of the search: the clock, the notice about speed, and finding winnable deals."""

from functools import cache

from solitaire.core.errors import RequirementError, UndecidedError, UsageError
from solitaire.core.game import Game
from solitaire.core.search import Budget
from solitaire.core.text import quote
from solitaire.games.klondike.solver.kernel import IS_COMPILED
from solitaire.services.solving import solve_within

from . import output

# A random deal that resists this long is dropped for the next, which is quicker than finishing it.
_NODES_FOR_A_RANDOM_DEAL = 50_000
STOP_REASONS = {
    "time": "ran out of time (see --timeout)",
    "nodes": "ran out of nodes (see --max-nodes)",
    "memory": "ran out of memory (see --max-memory)",
}


@cache
def warn_if_slow() -> None:
    if not IS_COMPILED:
        output.note(
            "note: the search runs interpreted, which is much slower: reinstall with a C compiler at hand."
        )


def is_quickly_won(game: Game) -> bool:
    return _verdict(game, Budget(None, _NODES_FOR_A_RANDOM_DEAL)) == "winnable"


def demand_winnable(game: Game) -> None:
    verdict = _verdict(game, Budget())
    name = "this deal" if game.seed is None else f"seed {quote(game.seed)}"
    if verdict == "unwinnable":
        raise RequirementError(f"{name} is unwinnable under these rules")
    if verdict == "unknown":
        raise UndecidedError(f"it is unknown whether {name} can be won: the search reached its limits")


def _verdict(game: Game, budget: Budget) -> str:
    warn_if_slow()
    verdict = solve_within(game, budget, tidy=False).verdict
    if verdict is None:
        raise UsageError(f"--winnable does not apply: {game.name} is played for points")
    return verdict
