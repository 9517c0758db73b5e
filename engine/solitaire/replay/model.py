"""A game together with what its file says about it."""

from dataclasses import KW_ONLY, dataclass, field
from typing import NamedTuple

from solitaire.core.game import Game


class Origin(NamedTuple):
    """The text that a replay was read from, kept so that a save changes as little of it as it can."""

    before: str
    text: str
    after: str
    data: bytes


@dataclass
class Replay:
    """`undos` and `hints` count the help that the player took; `source` says where a deck came from."""

    game: Game
    _: KW_ONLY
    player: str | None = None
    source: str | None = None
    undos: int = 0
    hints: int = 0
    _origin: Origin | None = field(default=None, init=False, repr=False, compare=False)
