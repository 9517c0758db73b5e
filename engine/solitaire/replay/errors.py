"""Errors about replay files that a caller may want to tell apart, to add advice of its own."""

from typing import Self

from solitaire.core.errors import ClaimError, UsageError

EMPTY_FILE = "the file is empty: it holds no replay"
MANY_REPLAYS = "the file holds several replays"
OUT_OF_MEMORY = (
    "there is not enough memory to read this. Write many replays as JSON lines, which are read one at a time"
)


class SeveralReplaysError(UsageError):
    """One replay was asked of a file that holds several."""


class WouldReplaceError(UsageError):
    """A file holds something that replacing it would lose."""


class StaleClaimError(ClaimError):
    """A replay can't be loaded only because its `result` is wrong. Its moves are legal."""

    @classmethod
    def like(cls, error: ClaimError) -> Self:
        stale = cls(error.message)
        vars(stale).update(vars(error))
        return stale
