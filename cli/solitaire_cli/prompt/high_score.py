"""Whether a finished game beats the player's earlier ones."""

import os

from solitaire.core.errors import StorageError
from solitaire.core.game import Game, deal_of

from .. import library
from ..checking.batches import reports_on
from ..checking.ranking import Contest, contest_of


class HighScores:
    """The library's scores, and those of games finished at this prompt, which may be saved elsewhere."""

    def __init__(self) -> None:
        self._finished: dict[Contest, int] = {}

    def remark(self, game: Game, path: str | None) -> str:
        deal = deal_of(game)
        contest = Contest.of(game.name, deal.rules, deal.seed, deal.cards)
        own = path and os.path.realpath(path)
        others = (file for file in _library_files() if os.path.realpath(file) != own)
        scores = [
            report.score for report in reports_on(others) if report.ok and contest_of(report) == contest
        ]
        best = max(
            (score for score in (*scores, self._finished.get(contest)) if score is not None), default=None
        )
        self._finished[contest] = max(game.score, self._finished.get(contest, game.score))
        if best is None:
            return "That is a new high score: your first under these rules."
        if game.score > best:
            return f"That is a new high score! The old one was {best}."
        return f"Your best under these rules is {best}."


def _library_files() -> list[str]:
    try:
        return library.game_files()
    except StorageError:
        # A game in a named file doesn't need the library, so its faults must not spoil the ending.
        return []
