"""The user's library of games and settings, and a game that is saved as it is played."""

from ._public import publish
from .services.library.game_files import NoCurrentGameError, chosen_file, current_file, make_current
from .services.library.history import GameList, ListedGame, games
from .services.library.saved_game import FileChangedError, SavedGame, resume
from .services.library.settings import Settings, change_settings, read_settings, setting_names
from .services.scores.high_scores import Standing, standing

__all__ = [
    "FileChangedError",
    "GameList",
    "ListedGame",
    "NoCurrentGameError",
    "SavedGame",
    "Settings",
    "Standing",
    "change_settings",
    "chosen_file",
    "current_file",
    "games",
    "make_current",
    "read_settings",
    "resume",
    "setting_names",
    "standing",
]

publish(__name__)
