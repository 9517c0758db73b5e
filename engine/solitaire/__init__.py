"""Klondike and Superstition: deal, play, save and verify. The public API is what `__all__` names."""

from .core.errors import (
    ClaimError,
    IllegalMoveError,
    SolitaireError,
    StorageError,
    UnreadableError,
    UsageError,
)
from .core.game import Game
from .games import deal
from .replay.files import load, save
from .replay.model import Replay
from .replay.verifier import Report, verify

__version__ = "1.0.0"

__all__ = [
    "ClaimError",
    "Game",
    "IllegalMoveError",
    "Replay",
    "Report",
    "SolitaireError",
    "StorageError",
    "UnreadableError",
    "UsageError",
    "__version__",
    "deal",
    "load",
    "save",
    "verify",
]
