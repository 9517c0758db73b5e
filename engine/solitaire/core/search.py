"""What a search may spend, and what it answers."""

from collections.abc import Callable
from typing import Literal, NamedTuple

Verdict = Literal["winnable", "unwinnable", "unknown"]


class Limits(NamedTuple):
    """The engine has no clock: the caller says when time is up."""

    max_nodes: int | None = None
    is_time_up: Callable[[], bool] = lambda: False
    max_bytes: int = 1 << 30


class Solution(NamedTuple):
    """`score` is the score after `moves`. A game that is played for points alone has no verdict."""

    verdict: Verdict | None
    moves: list[str]
    score: int | None
    nodes: int
    # "time", "nodes" or "memory", if the verdict is unknown.
    stopped_by: str | None = None
