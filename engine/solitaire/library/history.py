"""What the library tells of its games: their list, and the help that one of them has had."""

import os
from contextlib import suppress
from dataclasses import dataclass

from solitaire.core.errors import SolitaireError, StorageError
from solitaire.core.game import Game
from solitaire.core.protocol import RuleValues, Status, plain_rules
from solitaire.core.results import Result
from solitaire.core.text import counted, listed
from solitaire.replay.files import load
from solitaire.replay.verifier import Report

from . import game_files
from .assistance import with_known_help
from .daily import day_of
from .played_games import PlayedGame, digest_of_game, findings, games_in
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
    """The library's games, newest first."""
    files, current = game_files.game_files(), game_files.current_file()
    found = findings(files[:limit], jobs=jobs)
    newest = [
        _listed(number, path, path == current, found[path][0])
        for number, path in enumerate(files[:limit], start=1)
    ]
    return GameList(newest, len(files))


def _listed(number: int, path: str, is_current: bool, found: PlayedGame | Report) -> ListedGame:
    if isinstance(found, Report):
        game, rules, score, error = found.game, found.rules, found.card_score, found.error
    else:
        game, rules, score, error = found.rule_set.game, plain_rules(found.rule_set.rules), found.score, None
    result = (found.status, score, found.move_count)
    return ListedGame(number, is_current, path, game, found.seed, rules, found.player, *result, error)


def latest_games(game: str) -> list[Game]:
    """Those of the library's latest few games of this kind that can be read. It opens no others."""
    found = []
    with suppress(StorageError):
        files = [path for path in game_files.game_files() if f"-{game}-" in os.path.basename(path)]
        for path in files[:_LATEST_GAMES]:
            with suppress(SolitaireError):
                found.append(load(path).game)
    return found


def as_judged(saved: SavedGame) -> PlayedGame | None:
    """The game with the help that it has had. None if it is not in the library."""
    if saved.path is None or not game_files.is_library_file(saved.path):
        return None
    own = (game_files.name_in_library(saved.path), digest_of_game(saved.game))
    games = with_known_help(games_in(game_files.files_that_may_hold([saved.game.deal])))
    return next((game for game in games if (game.file, game.game_digest) == own), None)


def shared_result(saved: SavedGame) -> str | None:
    """Two lines to share, which name no card or move. None unless the game is a finished daily deal."""
    game = saved.game
    day = None if game.status == "playing" else day_of(game.deal)
    if day is None:
        return None
    outcome = f"{game.status.capitalize()} after {counted(game.move_count, 'move')}, with {_help_in(saved)}."
    return f"Daily {day}: {game.kind.heading(game.deal.rules)}\n{outcome} Score: {game.card_score}."


def _help_in(saved: SavedGame) -> str:
    counts = {"undo": saved.replay.undos, "hint": saved.replay.hints}
    helps = [counted(number, noun) for noun, number in counts.items() if number]
    judged = as_judged(saved)
    if judged and judged.is_repeat:
        helps.append("an earlier try")
    if judged and judged.had_look:
        helps.append("a look at unseen cards")
    if helps:
        return listed(helps, "and")
    # Of a game outside the library, no more is known than its replay counts.
    return "no help" if judged else "no hints or undos"
