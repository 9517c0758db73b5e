"""A game together with what its file says about it, and the errors to which a caller may add advice."""

from dataclasses import KW_ONLY, dataclass, field, replace
from typing import TYPE_CHECKING, NamedTuple

from solitaire.core.errors import ClaimError, SolitaireError, UsageError
from solitaire.core.game import Game, require_game

if TYPE_CHECKING:
    from .documents import Document

EMPTY_FILE = "the file is empty: it holds no replay"
MANY_REPLAYS = "the file holds several replays"


class Origin(NamedTuple):
    """The file that a replay was read from, kept so that a save can change as little of it as possible."""

    as_read: "Replay"
    path: str
    file_text: str
    document: "Document"
    failure: SolitaireError | None


@dataclass
class Replay:
    """`undos` and `hints` count the help that the player took; `source` says where a deck came from.

    `seconds` is the time spent at the prompt with the timer on. `tutored` says that one of the `hints`
    stands for the tutor.
    """

    game: Game
    _: KW_ONLY
    player: str | None = None
    source: str | None = None
    undos: int = 0
    hints: int = 0
    seconds: int = 0
    tutored: bool = False
    _origin: Origin | None = field(default=None, init=False, repr=False, compare=False)

    def __post_init__(self) -> None:
        require_game(self.game)

    def __copy__(self) -> "Replay":
        twin = replace(self, game=self.game.copy())
        # An origin never changes, so the two can share it.
        twin._origin = self._origin
        return twin


def set_origin(replay: Replay, origin: Origin) -> None:
    replay._origin = origin


def origin_of(replay: Replay) -> Origin | None:
    """A function, since each attribute of a `Replay` is a promise to its users."""
    return replay._origin


def failure_of(replay: Replay) -> SolitaireError | None:
    """Why a replay that was loaded to be watched fails. Its game is then the legal part."""
    return replay._origin.failure if replay._origin else None


class SeveralReplaysError(UsageError):
    """One replay was asked of a file that holds several."""


class WouldReplaceError(UsageError):
    """A file holds something that replacing it would lose."""


class StaleClaimError(ClaimError):
    """A replay can't be loaded only because its `result` is wrong. Its moves are legal."""
