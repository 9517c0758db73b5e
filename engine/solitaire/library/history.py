"""What the user's library holds, and which games came before another."""

import os
from contextlib import suppress
from dataclasses import dataclass

from solitaire.core.errors import SolitaireError, StorageError, UsageError
from solitaire.core.protocol import RuleValues, Status
from solitaire.core.results import Result
from solitaire.replay.verifier import Report, verify_all

from . import game_files, played_games
from .assistance import with_help_marked
from .daily import daily_result
from .played_games import PlayedGame
from .saved_game import SavedGame

_LATEST_GAMES = 5


@dataclass(frozen=True, slots=True)
class ListedGame(Result):
    """What could not be worked out of a file that has an `error` is None."""

    number: int
    current: bool
    file: str
    game: str | None
    seed: str | None
    rules: RuleValues | None
    player: str | None
    status: Status | None
    score: int | None
    move_count: int | None
    error: SolitaireError | None


@dataclass(frozen=True)
class GameList(Result):
    """`total` counts the whole library, of which `games` may be only the newest."""

    games: list[ListedGame]
    total: int


def games(*, limit: int | None = None, jobs: int | None = 1) -> GameList:
    """The library's games, newest first.

    Raises `StorageError` if its folder can't be read, and `UsageError` for a `limit` below 1.
    """
    if limit is not None and limit < 1:
        raise UsageError(f"limit is 1 or more, not {limit}")
    files, current = game_files.game_files(), game_files.current_file()
    findings = played_games.findings(files, jobs=jobs)
    listed = [
        _listed(number, path, path == current, findings[path][0])
        for number, path in enumerate(files[:limit], start=1)
    ]
    return GameList(listed, len(files))


def shared_result(saved: SavedGame) -> str | None:
    """`daily_result`, which here also knows what help a game in the library has had."""
    if daily_result(saved.replay) is None:
        return None
    own = as_judged(saved)
    if own is None:
        return daily_result(saved.replay)
    return daily_result(saved.replay, is_repeat=own.is_repeat, had_look=own.had_look)


def has_played(game: str) -> bool:
    """Whether one of the library's latest games of this kind has a move. It reads no more than those."""
    with suppress(StorageError):
        files = [path for path in game_files.game_files() if f"-{game}-" in os.path.basename(path)]
        return any(report.move_count for report in verify_all(files[:_LATEST_GAMES]))
    return False


def as_judged(saved: SavedGame) -> PlayedGame | None:
    """The game with the help that it has had. None if it is not in the library."""
    if saved.path is None or not game_files.is_library_file(saved.path):
        return None
    earlier, _ = games_around(saved.path, jobs=None)
    *_, own = with_help_marked([*earlier, PlayedGame.of_replay(saved.replay)])
    return own


def games_around(path: str | None, jobs: int | None) -> tuple[list[PlayedGame], list[PlayedGame]]:
    """The library's games before that file and after it, oldest first. Any other file comes after all."""
    try:
        files = game_files.game_files()[::-1]
    except StorageError:
        # A game in a named file doesn't need the library, so its faults must not spoil the ending.
        return [], []
    with played_games.written_only_if(path in files):
        findings = played_games.findings(files, jobs=jobs)
    own_file = path and game_files.name_in_library(path)
    place = files.index(own_file) if own_file in files else len(files)

    def played_in(files: list[str]) -> list[PlayedGame]:
        return [found for file in files for found in findings[file] if isinstance(found, PlayedGame)]

    return played_in(files[:place]), played_in(files[place + 1 :])


def _listed(number: int, path: str, is_current: bool, found: PlayedGame | Report) -> ListedGame:
    if isinstance(found, Report):
        game, rules, error = found.game, found.rules, found.error
    else:
        game, rules, error = found.rule_set.game, dict(found.rule_set.rules), None
    result = (found.status, found.score, found.move_count)
    return ListedGame(number, is_current, path, game, found.seed, rules, found.player, *result, error)
