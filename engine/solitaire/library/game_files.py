"""The user's game library: a file for each game, and a pointer to the current one."""

import os
import re
import time
from collections.abc import Iterable
from contextlib import suppress

from solitaire.core.deal import Deal
from solitaire.core.errors import UsageError
from solitaire.replay import storage
from solitaire.replay.files import write_replay
from solitaire.replay.model import Replay
from solitaire.replay.storage import REPLAY_SUFFIXES, StrPath, file_word

_DATED_NAME = re.compile(r"(\d{4}-\d\d-\d\d)-(\d+)-.*")
# A name that `add` gave, and the `_cards_word` in it.
_GIVEN_NAME = re.compile(r"\d{4}-\d\d-\d\d-\d+-[a-z]+-(.+)\.yaml")


class NoCurrentGameError(UsageError):
    """No file was named, and the library has no current game."""


def home() -> str:
    if chosen := os.environ.get("SOLITAIRE_HOME"):
        return os.path.expanduser(chosen)
    from platformdirs import user_data_dir

    return user_data_dir("solitaire", appauthor=False)


def create_home() -> None:
    _create(home())


def _create(folder: str) -> None:
    with storage.trying_to("create the game library", folder):
        os.makedirs(folder, exist_ok=True)


def today() -> str:
    return time.strftime("%Y-%m-%d")


def game_files() -> list[str]:
    """The library's games, newest first."""
    return _newest_first(_game_names())


def files_that_may_hold(deals: list[Deal]) -> list[str]:
    """`game_files`, without those whose names show that they have the cards of none of these deals."""
    words = set(map(_cards_word, deals))

    def may_hold(name: str) -> bool:
        given = _GIVEN_NAME.fullmatch(name)
        # A file that the user named may hold any cards, and a deck may be that of any seed.
        return not given or given[1] in words or given[1] == "deck" or "deck" in words

    return _newest_first(filter(may_hold, _game_names()))


def is_library_file(path: str | None) -> bool:
    if path is None:
        return False
    return os.path.dirname(os.path.realpath(path)) == os.path.realpath(_games_folder())


def name_in_library(path: str) -> str:
    """The path as `game_files` would give it, if it leads into the library."""
    name = os.path.basename(os.path.realpath(path))
    return os.path.join(_games_folder(), name) if is_library_file(path) else path


def current_file() -> str | None:
    """The game that was started or resumed last, if it is still there."""
    if not os.path.isfile(_pointer()):
        return None
    path = os.path.join(
        _games_folder(), os.path.basename(os.fsdecode(storage.read_bytes(_pointer())).strip())
    )
    return path if os.path.isfile(path) else None


def chosen_file(named: StrPath | None) -> str:
    """The named file, or else the current game's."""
    path = named or current_file()
    if path is None:
        raise NoCurrentGameError("there is no current game")
    return os.fspath(path)


def make_current(path: StrPath) -> None:
    """`path` is one of `game_files`."""
    with storage.locked(_pointer()):
        storage.replace(_pointer(), os.fsencode(os.path.basename(path)) + b"\n")


def add(replay: Replay) -> tuple[str, bytes]:
    """Save a game under a new name and make it current. Returns the path and what was written."""
    folder, date = _games_folder(), today()
    _create(folder)
    with storage.locked(os.path.join(folder, date)):
        ages = (_age(name) for name in _game_names() if name.startswith(date))
        number = 1 + max((number for day, number, _ in ages if day == date), default=0)
        name = f"{date}-{number:03}-{replay.game.name}-{_cards_word(replay.game.deal)}.yaml"
        path = os.path.join(folder, name)
        data = write_replay(replay, path)
    make_current(path)
    return path, data


def _cards_word(deal: Deal) -> str:
    if deal.position is not None:
        return "table" if deal.is_at_table else "position"
    return file_word(deal.seed or "deck")


def _newest_first(names: Iterable[str]) -> list[str]:
    folder = os.path.join(_games_folder(), "")
    return [folder + name for name in sorted(names, key=_age, reverse=True)]


def _games_folder() -> str:
    return os.path.join(home(), "games")


def _game_names() -> list[str]:
    folder = _games_folder()
    with (
        storage.trying_to("read the game library", folder),
        suppress(FileNotFoundError),
        os.scandir(folder) as entries,
    ):
        names = (entry.name for entry in entries if storage.entry_type(entry) == "file")
        return [name for name in names if name.lower().endswith(REPLAY_SUFFIXES)]
    return []


def _pointer() -> str:
    return os.path.join(home(), "current")


def _age(name: str) -> tuple[str, int, str]:
    dated = _DATED_NAME.fullmatch(name)
    return (dated[1], int(dated[2]), name) if dated else ("", 0, name)
