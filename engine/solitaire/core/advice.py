"""What a hint and a review consist of. Each game adds its own fields and wording."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

from .results import Result

NOTHING_LEFT = "nothing useful is left"


@dataclass(frozen=True)
class Hint(Result):
    """No moves means that there is nothing to advise. `choices` are those that were weighed, best first."""

    moves: list[str]
    reason: str
    choices: Sequence[Any] = field(default_factory=list)

    def text(self) -> str:
        """The hint as `solitaire hint` prints it."""
        return f"{' '.join(self.moves)}: {self.reason}" if self.moves else self.reason


@dataclass(frozen=True)
class Analysis(Result):
    """A review of a game. Its attributes are that game's keys of `solitaire analyze --json`."""

    @property
    def is_complete(self) -> bool:
        """False if a search reached its limits and left something open."""
        return True

    def text(self, *, color: bool = False, unicode: bool = False) -> str:
        """The review as `solitaire analyze` prints it."""
        raise NotImplementedError

    if TYPE_CHECKING:

        def __getattr__(self, name: str) -> Any: ...
