"""How a game that has just ended stands against the player's earlier ones."""

from solitaire.core.protocol import WINNING_STATUSES
from solitaire.services.scores.groups import RankingGroup

from .history import standing
from .saved_game import SavedGame


class HighScores:
    """The library's games, and those that were shown to `remarks`, which may be saved elsewhere."""

    def __init__(self) -> None:
        self._best_by_group: dict[RankingGroup, int] = {}

    def remarks(self, saved: SavedGame) -> tuple[str, str]:
        """A sentence on the high score, and one on wins and streaks."""
        game, found = saved.game, standing(saved.replay, leaving_out=saved.path)
        group = RankingGroup.of_game(game)
        earlier = (found.earlier_best, self._best_by_group.get(group))
        best = max((score for score in earlier if score is not None), default=None)
        self._best_by_group[group] = game.score if best is None else max(game.score, best)
        return _high_score(game.score, best, game.status in WINNING_STATUSES), found.record.summary()


def _high_score(score: int, best: int | None, is_win: bool) -> str:
    if best is None:
        if is_win:
            return "That is a new high score: your first under these rules."
        return "That is your first score under these rules."
    if score > best:
        return f"That is a new high score! The old one was {best}."
    return f"Your best under these rules is {best}."
