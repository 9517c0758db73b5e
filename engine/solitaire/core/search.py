"""What a search may spend, and what it answers."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from .errors import UsageError
from .results import WHERE_IT_APPLIES, Result

Verdict = Literal["winnable", "unwinnable", "unknown"]
DEFAULT_SECONDS = 10.0
DEFAULT_MEBIBYTES = 1024


class Limits(NamedTuple):
    """The limits of a search that is under way."""

    max_nodes: int | None = None
    is_time_up: Callable[[], bool] = lambda: False
    max_bytes: int = DEFAULT_MEBIBYTES << 20


class Budget(NamedTuple):
    """What each search may spend. None is no limit."""

    seconds: float | None = DEFAULT_SECONDS
    nodes: int | None = None
    mebibytes: int = DEFAULT_MEBIBYTES

    @classmethod
    def chosen(
        cls,
        timeout: float | None,
        max_nodes: int | None,
        max_memory: int | None,
        default_seconds: float = DEFAULT_SECONDS,
    ) -> "Budget":
        """A node limit alone has no clock beside it, so that its results are the same on every machine."""
        if timeout is not None and not (isinstance(timeout, int | float) and timeout >= 0):
            raise UsageError(f"timeout is a number of seconds, 0 or more, not {timeout!r}")
        for name, limit in (("max_nodes", max_nodes), ("max_memory", max_memory)):
            if limit is not None and not (isinstance(limit, int) and limit >= 1):
                raise UsageError(f"{name} is a whole number, 1 or more, not {limit!r}")
        if timeout is None and max_nodes is None:
            timeout = default_seconds
        return cls(timeout, max_nodes, max_memory or DEFAULT_MEBIBYTES)

    def start(self) -> Limits:
        """Start the clock for one search."""
        deadline = time.monotonic() + (math.inf if self.seconds is None else self.seconds)
        return Limits(self.nodes, lambda: time.monotonic() >= deadline, self.mebibytes << 20)


@dataclass(frozen=True)
class Solution(Result):
    """`score` is the score after `moves`. A game that is played for points alone has no verdict."""

    verdict: Verdict | None = field(metadata=WHERE_IT_APPLIES)
    moves: list[str]
    score: int | None
    nodes: int
    # "time", "nodes" or "memory", if the verdict is unknown.
    stopped_by: str | None = None
