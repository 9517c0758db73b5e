"""How a finished game stands against the player's earlier ones."""

from solitaire import Game
from solitaire.services.library.history import standing
from solitaire.services.library.saved_game import SavedGame


class PlayerRecord:
    """The library's games, and the scores of games finished at this prompt, which may be saved elsewhere."""

    def __init__(self) -> None:
        self._finished: dict[str, int] = {}

    def remarks(self, saved: SavedGame) -> tuple[str, str]:
        """A sentence on the high score, and one on wins and streaks."""
        found = standing(saved.replay, leaving_out=saved.path)
        return self._high_score(saved.game, found.earlier_best), found.record.summary()

    def _high_score(self, game: Game, best_in_library: int | None) -> str:
        contest = repr((game.name, game.rules, None if game.seed else game.deck, game.start_position))
        earlier = (best_in_library, self._finished.get(contest))
        best = max((score for score in earlier if score is not None), default=None)
        self._finished[contest] = max(game.score, self._finished.get(contest, game.score))
        if best is None:
            return "That is a new high score: your first under these rules."
        if game.score > best:
            return f"That is a new high score! The old one was {best}."
        return f"Your best under these rules is {best}."
