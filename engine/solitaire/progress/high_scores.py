"""How a game that has just ended stands against the player's earlier ones."""

import os
from dataclasses import dataclass

from solitaire.core.protocol import WINNING_STATUSES
from solitaire.core.results import Result
from solitaire.library import game_files
from solitaire.library.assistance import with_help_marked
from solitaire.library.history import games_around
from solitaire.library.played_games import PlayedGame
from solitaire.library.saved_game import SavedGame
from solitaire.replay.files import StrPath
from solitaire.replay.model import Replay
from solitaire.verifying.ranking_groups import RankingGroup

from .record import StatsGroup, group_of


@dataclass(frozen=True)
class Standing(Result):
    """`earlier_best` is the score that the game had to beat, and `record` counts the game as the latest."""

    earlier_best: int | None
    record: StatsGroup


def standing(replay: Replay, *, leaving_out: StrPath | None = None, jobs: int | None = None) -> Standing:
    """How a game stands against those in the library. `leaving_out` is its own file, if it has one."""
    own = PlayedGame.of_replay(replay)
    own_file = None if leaving_out is None else os.fspath(leaving_out)
    earlier, later = games_around(own_file, jobs)
    marked = list(with_help_marked([*earlier, own, *later]))
    own_marked = marked.pop(len(earlier))
    if own_file and game_files.is_library_file(own_file):
        own = own_marked
    others = [game for game in marked if game.was_played and game.rule_set.group == own.rule_set.group]
    ranking_group = own.rule_set.ranking_group
    rivals = (
        game.score for game in others if game.move_count and game.rule_set.ranking_group == ranking_group
    )
    return Standing(max(rivals, default=None), group_of([*others, own]))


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
