"""The deal of the day, which everyone can work out from the date."""

import datetime
import os
import re
from contextlib import suppress
from itertools import count

from solitaire.core.errors import SolitaireError, UndecidedError
from solitaire.core.extras.search import Budget
from solitaire.core.game import Game, kind_of
from solitaire.core.protocol import GameKind, RuleValues
from solitaire.core.text import counted, listed
from solitaire.games import make_deal
from solitaire.replay.files import StrPath
from solitaire.replay.model import Replay
from solitaire.services.analysis.solving import solve_within
from solitaire.services.library import game_files
from solitaire.services.library.saved_game import SavedGame, open_in_library

_DAILY_SEED = re.compile(r"daily-([0-9]{4}-[0-9]{2}-[0-9]{2})(?:-[0-9]+)?")
# A limit on time or nodes would let a faster machine, or a better solver, pick another deal.
_UNTIL_DECIDED = Budget(seconds=None, nodes=None)


def today() -> datetime.date:
    """The local date."""
    return datetime.date.fromisoformat(game_files.today())


def daily_game(kind: GameKind, rules: RuleValues, day: datetime.date) -> Game:
    for number in count(1):
        seed = f"daily-{day}" if number == 1 else f"daily-{day}-{number}"
        game = Game(make_deal(kind, seed, None, rules))
        if kind.is_played_for_points:
            break
        verdict = solve_within(game, _UNTIL_DECIDED, tidy=False).verdict
        if verdict == "winnable":
            break
        if verdict == "unknown":
            raise UndecidedError(
                f"the search ran out of memory on seed '{seed}', so the day's deal under these rules is "
                "unknown: choose other rules for today"
            )
    return game


def day_of(seed: str | None) -> datetime.date | None:
    """The date in a daily deal's seed."""
    if seed and (daily := _DAILY_SEED.fullmatch(seed)):
        with suppress(ValueError):
            return datetime.date.fromisoformat(daily[1])
    return None


def saved_dailies(day: datetime.date, file: StrPath | None) -> list[SavedGame]:
    """The games of that day's deals that load, newest first: the library's, or the one in the named file."""
    if file is None:
        paths = [path for path in game_files.game_files() if f"-daily-{day}" in os.path.basename(path)]
    else:
        paths = [os.fspath(file)]
    found = []
    for path in paths:
        with suppress(SolitaireError):
            found.append(open_in_library(path) if file is None else SavedGame.open(path))
    return [saved for saved in found if day_of(saved.game.seed) == day]


def daily_result(replay: Replay, *, is_repeat: bool = False) -> str | None:
    """Two lines to share, which name no card or move. None unless the game is a finished daily deal.

    `is_repeat` says that the player had tried this deal before.
    """
    game = replay.game
    day = day_of(game.seed)
    if day is None or game.status == "playing":
        return None
    counts = ((replay.undos, "undo"), (replay.hints, "hint"))
    helps = [counted(number, noun) for number, noun in counts if number]
    if is_repeat:
        helps.append("an earlier try")
    help_taken = f"with {listed(helps, 'and')}" if helps else "with no help"
    outcome = f"{game.status.capitalize()} after {counted(game.move_count, 'move')}, {help_taken}."
    return f"Daily {day}: {kind_of(game).heading(game.rules)}\n{outcome} Score: {game.score}."
