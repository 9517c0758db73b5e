"""The player's own record, from the games in their library."""

import os

from solitaire.core.errors import StorageError
from solitaire.core.game import Game

from . import game_library
from .checking import verify_all
from .ranking import Contest


def best_score(game: Game, *, leaving_out: str | None = None) -> int | None:
    """The best score in the library among the games that rank with this one, but for one file."""
    try:
        files = game_library.game_files()
    except StorageError:
        # A game in a named file doesn't need the library, so its faults must not spoil the ending.
        return None
    own = leaving_out and os.path.realpath(leaving_out)
    reports = verify_all((file for file in files if os.path.realpath(file) != own), jobs=None)
    contest = Contest.of_game(game)
    played = (report for report in reports if report.ok and report.move_count)
    return max((report.score or 0 for report in played if Contest.of_report(report) == contest), default=None)
