"""The user's library of games and settings, and a game that is saved as it is played."""

from typing import TYPE_CHECKING

from ._lazy import lazy_names
from .services.library.game_files import NoCurrentGameError, chosen_file, current_file, make_current
from .services.library.saved_game import FileChangedError, SavedGame, resume

if TYPE_CHECKING:
    from .services.library.history import GameList, ListedGame, Standing, games, standing
    from .services.library.settings import Settings, change_settings, read_settings, setting_names
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "services.library.history": "GameList ListedGame Standing games standing",
            "services.library.settings": "Settings change_settings read_settings setting_names",
        },
    )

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
