"""Par: the best that a deal allows, as far as a quick search can tell."""

from dataclasses import dataclass

from .game import Game, in_hindsight, require_game
from .results import Result
from .search import Aim, Budget, Goal, Solution, Verdict

# A node limit, unlike a clock, gives the same par on every machine.
_NODES = 2_000_000
# An interpreted search would take minutes over so many.
_INTERPRETED_SECONDS = 2.0


@dataclass(frozen=True)
class Par(Result):
    """The best `score` and the fewest moves that were found for a deal, and whether each is proven best.

    `score` is None if it takes a win and none was found, or if some of the deal's cards were never named.
    `move_count` is None if no win was found. A game that is played for points has none, and no `verdict`.
    """

    verdict: Verdict | None
    score: int | None
    score_proven: bool
    move_count: int | None = None
    move_count_proven: bool = False


def par(game: Game, *, count_moves: bool = True) -> Par:
    """Par for the game's deal and rules, whatever has been played. It takes about a second.

    `count_moves=False` leaves out the search for the fewest moves, which halves that. Raises `UsageError`
    for a game with no solver.
    """
    require_game(game)
    dealt = in_hindsight(game).at(0)
    if dealt.has_unknown_cards:
        return Par(None if game.kind.is_played_for_points else "unknown", None, score_proven=False)
    richest = _best_line(dealt, "score")
    if richest.verdict != "winnable" or not count_moves:
        return Par(richest.verdict, richest.score, richest.proven)
    shortest = _best_line(dealt, "moves")
    return Par(richest.verdict, richest.score, richest.proven, len(shortest.moves) or None, shortest.proven)


def _best_line(game: Game, goal: Goal) -> Solution:
    kind = game.kind
    seconds = None if kind.is_search_compiled() else _INTERPRETED_SECONDS
    solution = kind.solve(game.position, Budget(seconds, _NODES, aim=Aim(goal)).start(), tidy=True)
    if solution.stopped_by == "interrupt":
        raise KeyboardInterrupt
    return solution
