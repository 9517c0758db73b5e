"""What a search looks for, what it may spend and what it answers; and par, the best that a deal allows."""

import math
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from numbers import Real
from typing import Literal, NamedTuple, get_args

from .errors import UsageError
from .game import Game, require_game
from .results import WHERE_IT_APPLIES, Result

Verdict = Literal["winnable", "unwinnable", "unknown"]
Goal = Literal["win", "moves", "score", "verdict"]
StopReason = Literal["time", "nodes", "memory", "interrupt"]
DEFAULT_SECONDS = 10.0
DEFAULT_MEBIBYTES = 1024
MAX_EFFORT = 100


def check_effort(effort: float) -> None:
    if not (isinstance(effort, int | float) and 0 < effort <= MAX_EFFORT):
        raise UsageError(f"effort is a number above 0 and at most {MAX_EFFORT}, not {effort!r}")


class Progress(NamedTuple):
    """How a search for the best line stands. `best` and `bound` are in moves or in points, as its goal is."""

    nodes: int
    best: int | None
    bound: int


class Aim(NamedTuple):
    """What a search looks for, whom it tells of its progress, and whether it `explains` a loss."""

    goal: Goal = "win"
    effort: float = 1
    prove: bool = False
    report: Callable[[Progress], None] | None = None
    explains: bool = False

    @classmethod
    def chosen(
        cls, goal: Goal, effort: float, prove: bool, report: Callable[[Progress], None] | None = None
    ) -> "Aim":
        if goal not in get_args(Goal):
            raise UsageError(f"goal is win, moves, score or verdict, not {goal!r}")
        check_effort(effort)
        return cls(goal, effort, bool(prove), report)


class Limits(NamedTuple):
    """The limits of a search that is under way."""

    max_nodes: int | None = None
    is_time_up: Callable[[], bool] = lambda: False
    max_bytes: int = DEFAULT_MEBIBYTES << 20
    aim: Aim = Aim()

    def nodes_left(self, nodes: int) -> int:
        return sys.maxsize if self.max_nodes is None else self.max_nodes - nodes

    def after(self, nodes: int) -> "Limits":
        """What is left for a second search, after a first has entered so many positions."""
        return self if self.max_nodes is None else self._replace(max_nodes=self.nodes_left(nodes))

    def reached(self, nodes: int) -> StopReason | None:
        if self.nodes_left(nodes) <= 0:
            return "nodes"
        return "time" if self.is_time_up() else None


class Budget(NamedTuple):
    """What each search may spend. None is no limit."""

    seconds: float | None = DEFAULT_SECONDS
    nodes: int | None = None
    mebibytes: int = DEFAULT_MEBIBYTES
    aim: Aim = Aim()

    @classmethod
    def chosen(cls, timeout: float | None, max_nodes: int | None, max_memory: int | None) -> "Budget":
        """A node limit alone has no clock beside it, so that its results are the same on every machine."""
        if timeout is not None and not (isinstance(timeout, int | float) and timeout >= 0):
            raise UsageError(f"timeout is a number of seconds, 0 or more, not {timeout!r}")
        for name, limit in (("max_nodes", max_nodes), ("max_memory", max_memory)):
            if limit is not None and not (isinstance(limit, Real) and limit % 1 == 0 and limit >= 1):
                raise UsageError(f"{name} is a whole number, 1 or more, not {limit!r}")
        if timeout is None and max_nodes is None:
            timeout = DEFAULT_SECONDS
        # A limit is often written as 1e6.
        return cls(timeout, max_nodes and int(max_nodes), int(max_memory or DEFAULT_MEBIBYTES))

    def aimed_at(self, aim: Aim) -> "Budget":
        return self._replace(aim=aim)

    def start(self) -> Limits:
        """Start the clock for one search."""
        deadline = time.monotonic() + (math.inf if self.seconds is None else self.seconds)
        return Limits(self.nodes, lambda: time.monotonic() >= deadline, self.mebibytes << 20, self.aim)


@dataclass(frozen=True)
class Solution(Result):
    """`score` is the score after `moves`. A game that is played for points alone has no verdict."""

    verdict: Verdict | None = field(metadata=WHERE_IT_APPLIES)
    moves: list[str]
    score: int | None
    nodes: int
    # What ended the search early, if anything did.
    stopped_by: StopReason | None = None
    goal: Goal = "win"
    # No line has fewer moves, or a higher score, than this. None without such a goal, or if no line wins.
    bound: int | None = None
    # Whether the answer is final: no line is better, or, for the goal `win`, the verdict is known.
    proven: bool = False
    # Where some cards are unknown: how many sampled ways for them to lie had each verdict, the share that
    # can be won, its 95 % interval as `[low, high]`, and whether that share holds over all the ways.
    samples: dict[str, int] | None = field(default=None, metadata=WHERE_IT_APPLIES)
    winnable_share: float | None = field(default=None, metadata=WHERE_IT_APPLIES)
    interval: list[float] | None = field(default=None, metadata=WHERE_IT_APPLIES)
    exact: bool | None = field(default=None, metadata=WHERE_IT_APPLIES)
    # Where no line wins and a card is proven never to leave its pile: the reason in words, and the pile cards
    # that it names and that never move, that card first.
    why: str | None = field(default=None, metadata={"omit_without": "verdict"})
    stuck: list[str] = field(default_factory=list, metadata={"omit_without": "verdict"})


# A node limit, unlike a clock, gives the same par on every machine.
_PAR_NODES = 2_000_000
# An interpreted search would take minutes over so many.
_INTERPRETED_PAR_SECONDS = 2.0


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
    for a game with no solver, or points that its solver can't search. No adjustment counts.
    """
    require_game(game)
    dealt = Game(game.in_hindsight().deal)
    if dealt.has_unknown_cards:
        return Par(None if game.kind.is_played_for_points else "unknown", None, score_proven=False)
    richest = _best_line(dealt, "score")
    if richest.verdict != "winnable" or not count_moves:
        return Par(richest.verdict, richest.score, richest.proven)
    shortest = _best_line(dealt, "moves")
    return Par(richest.verdict, richest.score, richest.proven, len(shortest.moves) or None, shortest.proven)


def _best_line(game: Game, goal: Goal) -> Solution:
    kind = game.kind
    seconds = None if kind.is_search_compiled() else _INTERPRETED_PAR_SECONDS
    solution = kind.solve(game.position, Budget(seconds, _PAR_NODES, aim=Aim(goal)).start(), tidy=True)
    if solution.stopped_by == "interrupt":
        raise KeyboardInterrupt
    return solution
