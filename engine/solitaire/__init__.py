"""Klondike and Superstition: play, save, verify, solve and coach.

The public API is what `__all__` names, here and in the submodules that docs/programming.md lists.
"""

from typing import TYPE_CHECKING

from ._lazy import lazy_names

if TYPE_CHECKING:
    from .core.advice import Analysis, Hint
    from .core.errors import (
        ClaimError,
        IllegalMoveError,
        RequirementError,
        SolitaireError,
        StorageError,
        UndecidedError,
        UnreadableError,
        UsageError,
    )
    from .core.game import Game
    from .core.observation import Observation
    from .core.search import Solution
    from .games import deal
    from .replay.files import load, save
    from .replay.model import Replay
    from .replay.verifier import Report, verify
    from .services.coaching import analyze, hint
    from .services.solving import solve
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "core.advice": "Analysis Hint",
            "core.errors": "ClaimError IllegalMoveError RequirementError SolitaireError StorageError "
            "UndecidedError UnreadableError UsageError",
            "core.game": "Game",
            "core.observation": "Observation",
            "core.search": "Solution",
            "games": "deal",
            "replay.files": "load save",
            "replay.model": "Replay",
            "replay.verifier": "Report verify",
            "services.coaching": "analyze hint",
            "services.solving": "solve",
        },
    )

__version__ = "1.0.0"

__all__ = [
    "Analysis",
    "ClaimError",
    "Game",
    "Hint",
    "IllegalMoveError",
    "Observation",
    "Replay",
    "Report",
    "RequirementError",
    "SolitaireError",
    "Solution",
    "StorageError",
    "UndecidedError",
    "UnreadableError",
    "UsageError",
    "__version__",
    "analyze",
    "deal",
    "hint",
    "load",
    "save",
    "solve",
    "verify",
]
