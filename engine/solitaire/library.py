"""The user's library of games, and a game that is saved as it is played."""

from typing import TYPE_CHECKING

from ._lazy import lazy_names
from .services.game_library import NoCurrentGameError, chosen_file, current_file, game_files, make_current
from .services.saved_game import FileChangedError, SavedGame

if TYPE_CHECKING:
    from .services.records import best_score
else:
    __getattr__, __dir__ = lazy_names(__name__, {"services.records": "best_score"})

__all__ = [
    "FileChangedError",
    "NoCurrentGameError",
    "SavedGame",
    "best_score",
    "chosen_file",
    "current_file",
    "game_files",
    "make_current",
]
