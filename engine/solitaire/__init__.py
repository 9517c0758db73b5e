"""Klondike and Superstition: play, save, verify, solve and coach.

The public API is what `__all__` names, here and in the submodules that docs/programming.md lists.
"""

from typing import TYPE_CHECKING

from ._lazy import lazy_names

if TYPE_CHECKING:
    from .core.advice import Analysis, Hint, Remark
    from .core.errors import (
        ClaimError,
        IllegalMoveError,
        Interrupted,
        NamesNeededError,
        RequirementError,
        SolitaireError,
        StorageError,
        UndecidedError,
        UnfinishedError,
        UnreadableError,
        UsageError,
    )
    from .core.game import Game
    from .core.observation import Observation
    from .core.par import Par, par
    from .core.search import Progress, Solution
    from .games import deal
    from .replay.files import load, save
    from .replay.model import Replay
    from .replay.verifier import Report, verify
    from .services.arena.results import Arena
    from .services.arena.running import arena
    from .services.coaching import analyze, hint
    from .services.ranking import Scores, ScoreTable, scores
    from .services.solving import solve
    from .services.statistics import Stats, StatsGroup, stats
    from .services.surveys.results import Survey
    from .services.surveys.running import survey
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "core.advice": "Analysis Hint Remark",
            "core.errors": "ClaimError IllegalMoveError Interrupted RequirementError SolitaireError "
            "NamesNeededError StorageError UndecidedError UnfinishedError UnreadableError UsageError",
            "core.game": "Game",
            "core.observation": "Observation",
            "core.par": "Par par",
            "core.search": "Progress Solution",
            "games": "deal",
            "replay.files": "load save",
            "replay.model": "Replay",
            "replay.verifier": "Report verify",
            "services.arena.results": "Arena",
            "services.arena.running": "arena",
            "services.coaching": "analyze hint",
            "services.ranking": "Scores ScoreTable scores",
            "services.solving": "solve",
            "services.statistics": "Stats StatsGroup stats",
            "services.surveys.results": "Survey",
            "services.surveys.running": "survey",
        },
    )

__version__ = "1.1.0"

__all__ = [
    "Analysis",
    "Arena",
    "ClaimError",
    "Game",
    "Hint",
    "IllegalMoveError",
    "Interrupted",
    "NamesNeededError",
    "Observation",
    "Par",
    "Progress",
    "Remark",
    "Replay",
    "Report",
    "RequirementError",
    "ScoreTable",
    "Scores",
    "SolitaireError",
    "Solution",
    "Stats",
    "StatsGroup",
    "StorageError",
    "Survey",
    "UndecidedError",
    "UnfinishedError",
    "UnreadableError",
    "UsageError",
    "__version__",
    "analyze",
    "arena",
    "deal",
    "hint",
    "load",
    "par",
    "save",
    "scores",
    "solve",
    "stats",
    "survey",
    "verify",
]
