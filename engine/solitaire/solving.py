"""Solving a game of any kind."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from solitaire.core.errors import Interrupted, UsageError
from solitaire.core.game import Game, require_game
from solitaire.core.intervals import wilson_interval
from solitaire.core.search import Aim, Budget, Goal, Progress, Solution
from solitaire.replay.model import Replay

_BUDGET_AT_A_DEAD_END = Budget(seconds=None, nodes=100_000, aim=Aim(explains=True))


def solve(
    game: Game,
    *,
    goal: Goal = "win",
    effort: float = 1,
    prove: bool = False,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = None,
    progress: Callable[[Progress], None] | None = None,
) -> Solution:
    """Search from the game's position, with every card known. The game stays as it is.

    The goal `win` asks for any win, `moves` for the shortest, and `score` for the highest score. For the last
    two, more `effort` (at most 100) searches wider, `prove` goes on until the line is proven best, and
    `progress` is called many times a second with the `nodes`, `best` and `bound` so far. `verdict` is `win`
    without the shortening of the line, which takes most of that goal's time, and without `why` and `stuck`.
    Those say, where there is no line to give, which card can never leave its pile, if that can be proven.

    `timeout` is in seconds: 10, or none if `max_nodes` is given. `max_memory` is in MiB: 1024. A search that
    meets a limit gives its best line so far, or else the verdict `unknown`. A game with unknown cards has
    a `winnable_share` from samples of how they might lie, of which more `effort` takes more. Its verdict is
    `unknown` too, unless it is lost however they lie.

    Ctrl-C during a search for the best line raises `Interrupted`, whose `result` is the solution so far.
    """
    require_game(game)
    budget = Budget.chosen(timeout, max_nodes, max_memory)
    aim = Aim.chosen(goal, effort, prove, progress)
    if goal != "verdict":
        return solve_within(game, budget.aimed_at(aim._replace(explains=True)))
    solution = solve_within(game, budget.aimed_at(aim._replace(goal="win")), tidy=False)
    return solution if solution.verdict is None else replace(solution, goal=goal)


def solve_within(game: Game, budget: Budget, *, tidy: bool = True) -> Solution:
    solution = game.kind.solve(game.position, budget.start(), tidy=tidy)
    if solution.stopped_by == "interrupt":
        raise Interrupted(solution)
    if not solution.samples:
        return solution
    share, interval = winnable_share(solution.samples)
    return replace(solution, winnable_share=share, interval=[share, share] if solution.exact else interval)


def solved_replay(replay: Replay, solution: Solution) -> Replay:
    """The replay with the solution's moves added, as the solver's own game."""
    game = replay.game.copy()
    game.apply(solution.moves)
    return Replay(game, player="solver", source=replay.source, undos=replay.undos, hints=replay.hints)


def why_lost(game: Game) -> tuple[str, list[str]]:
    """A lost game's `why` and `stuck`. Both are empty while it is in play, since they name hidden cards."""
    if game.status == "lost" and not game.kind.is_played_for_points:
        # A game may have no solver, or rules that its solver doesn't know.
        with suppress(UsageError):
            solution = solve_within(game, _BUDGET_AT_A_DEAD_END)
            return solution.why or "", solution.stuck
    return "", []


def winnable_share(verdicts: Mapping[str, int]) -> tuple[float, list[float]]:
    """The share and its interval. An unknown verdict counts as lost at the low end, and won at the high."""
    total, winnable = sum(verdicts.values()), verdicts["winnable"]
    low, _ = wilson_interval(winnable, total)
    _, high = wilson_interval(winnable + verdicts["unknown"], total)
    return winnable / total, [low, high]
