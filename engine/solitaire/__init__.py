"""Klondike and Superstition: play, save, verify, solve and coach.

The public API is what `__all__` names, here and in the submodules that docs/programming.md lists.
"""

from typing import TYPE_CHECKING

from ._public import lazy_names

if TYPE_CHECKING:
    from . import exchange as exchange
    from . import library as library
    from . import pictures as pictures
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
    from .core.extras.advice import Choice, Hint
    from .core.extras.par import Par, par
    from .core.extras.review import Analysis, Mistake, Remark
    from .core.extras.search import Progress, Solution
    from .core.game import Game
    from .core.observation import Observation
    from .replay.files import load, save
    from .replay.model import Replay
    from .replay.verifier import Report
    from .services.analysis.coaching import analyze, hint
    from .services.analysis.solving import solve
    from .services.arena.results import Arena
    from .services.arena.running import arena
    from .services.dealing.new_game import deal
    from .services.scores.stats import Stats, StatsGroup, stats
    from .services.scores.tables import Scores, ScoreTable, scores
    from .services.surveys.results import Survey
    from .services.surveys.running import survey
    from .services.verifying.paths import verify
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        ("exchange", "library", "pictures"),
        {
            "core.extras.advice": "Choice Hint",
            "core.extras.review": "Analysis Mistake Remark",
            "core.errors": "ClaimError IllegalMoveError Interrupted RequirementError SolitaireError "
            "NamesNeededError StorageError UndecidedError UnfinishedError UnreadableError UsageError",
            "core.game": "Game",
            "core.observation": "Observation",
            "core.extras.par": "Par par",
            "core.extras.search": "Progress Solution",
            "services.dealing.new_game": "deal",
            "replay.files": "load save",
            "replay.model": "Replay",
            "replay.verifier": "Report",
            "services.verifying.paths": "verify",
            "services.arena.results": "Arena",
            "services.arena.running": "arena",
            "services.analysis.coaching": "analyze hint",
            "services.scores.tables": "Scores ScoreTable scores",
            "services.analysis.solving": "solve",
            "services.scores.stats": "Stats StatsGroup stats",
            "services.surveys.results": "Survey",
            "services.surveys.running": "survey",
        },
    )

__version__ = "1.3.0"

__all__ = [
    "Analysis",
    "Arena",
    "Choice",
    "ClaimError",
    "Game",
    "Hint",
    "IllegalMoveError",
    "Interrupted",
    "Mistake",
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
