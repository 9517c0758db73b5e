"""Whether a finished game beats the player's earlier ones."""

from solitaire import Game, library


class HighScores:
    """The library's scores, and those of games finished at this prompt, which may be saved elsewhere."""

    def __init__(self) -> None:
        self._finished: dict[str, int] = {}

    def remark(self, game: Game, path: str | None) -> str:
        contest = repr((game.name, game.rules, None if game.seed else game.deck))
        earlier = (library.best_score(game, leaving_out=path), self._finished.get(contest))
        best = max((score for score in earlier if score is not None), default=None)
        self._finished[contest] = max(game.score, self._finished.get(contest, game.score))
        if best is None:
            return "That is a new high score: your first under these rules."
        if game.score > best:
            return f"That is a new high score! The old one was {best}."
        return f"Your best under these rules is {best}."
