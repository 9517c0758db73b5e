"""The user's library of games and settings. A `SavedGame` is saved as it is played."""

from .saved_game import SavedGame

__all__ = ["SavedGame"]
