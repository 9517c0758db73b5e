"""Everything that is printed goes through here: results to standard output, the rest to standard error."""

import errno
import json
import os
import sys
from collections.abc import Iterable
from functools import cache
from typing import Any, Self

import typer

from solitaire import Game, SolitaireError, UndecidedError
from solitaire.core.text import printable
from solitaire.games import find_game
from solitaire.library.assistance import HELP_FROM_HERE, note_look
from solitaire.library.game_files import NoCurrentGameError
from solitaire.replay.model import SeveralReplaysError, StaleClaimError, WouldReplaceError

FAILED = 1
BAD_USAGE = 2
UNDECIDED = 3
# What a shell reports for SIGINT and SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141
# A long list is printed so many entries at a time.
PAGE = 1000
# A pipe takes this many bytes whole or not at all.
_ONE_WRITE = 4096
# Checking for cycles takes a good part of a bot's time for each move.
_JSON = json.JSONEncoder(check_circular=False)
# The library's errors name no flags, so the way out of some is added here.
_ADVICE = {
    NoCurrentGameError: ": start one with 'solitaire new klondike', or name a file",
    WouldReplaceError: ": add --force to replace it",
    SeveralReplaysError: ": only verify, scores and commands with --document read it",
    StaleClaimError: ". 'solitaire replay FILE' shows the game. If its moves and rules are right, replace "
    "the result with: solitaire verify --update FILE",
}
_is_in_words = False


class ReaderLeft(BaseException):
    """Standard output was closed. Typer would turn the BrokenPipeError into exit code 1, a verdict."""


class StoppedByUser(SolitaireError):
    """Ctrl-C, where output that has begun must still be completed."""

    kind = "interrupted"

    def __init__(self) -> None:
        super().__init__("interrupted before the end")


def speak_in_words(is_on: bool) -> None:
    """From now on, text for a person names its cards in words, for a screen reader."""
    global _is_in_words
    _is_in_words = is_on


def _worded(text: str) -> str:
    if not _is_in_words:
        return text
    from solitaire.core.words import spoken

    return spoken(text)


def say(text: str = "", end: str = "\n") -> None:
    write(_worded(text) + end)


def write(text: str) -> None:
    """For what a program reads, which is never reworded."""
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as cause:
        # Windows reports a closed pipe as an invalid argument.
        if isinstance(cause, BrokenPipeError) or (sys.platform == "win32" and cause.errno == errno.EINVAL):
            raise ReaderLeft from None
        raise


def note(text: str, end: str = "\n") -> None:
    print(_worded(text), end=end, file=sys.stderr, flush=True)


def emit(data: dict[str, Any]) -> None:
    text = _JSON.encode(data) + "\n"
    if len(text) < _ONE_WRITE:
        write(text)
        return
    from solitaire.workers import ctrl_c_postponed

    with ctrl_c_postponed():
        write(text)


class JsonInParts:
    """Prints an object whose first key holds a list that may be too long to keep in memory.

    Ctrl-C never cuts a write short, so `finish` can still complete the object.
    """

    def __init__(self, key: str, progress: "ProgressBar | None" = None) -> None:
        self._progress = progress
        self._before = f'{{"{key}": ['
        self._unprinted: list[str] = []

    def add(self, entry: dict[str, Any]) -> None:
        if len(self._unprinted) >= PAGE:
            self._print()
        self._unprinted.append(_JSON.encode(entry))

    def finish(self, other_keys: dict[str, Any]) -> None:
        self._print(f"], {_JSON.encode(other_keys)[1:]}\n" if other_keys else "]}\n")

    def _print(self, ending: str = "") -> None:
        from solitaire.workers import ctrl_c_postponed

        if self._progress:
            self._progress.clear()
        with ctrl_c_postponed():
            before = self._before if self._unprinted else self._before.removesuffix(", ")
            write(before + ", ".join(self._unprinted) + ending)
            self._before, self._unprinted = ", ", []


def path_text(path: str) -> str:
    """A path that is safe to print, with the home folder as ~."""
    home = os.path.expanduser("~") + os.sep
    return printable("~" + os.sep + path[len(home) :] if len(home) > 2 and path.startswith(home) else path)


def _advice(error: SolitaireError) -> str:
    """An error with a cause has its own way out."""
    return "" if error.cause else _ADVICE.get(type(error), "")


def error_data(error: SolitaireError) -> dict[str, Any]:
    return error.to_dict() | {"message": error.message + _advice(error)}


def error_text(error: SolitaireError) -> str:
    return printable(str(error) + _advice(error))


def report_error(error: SolitaireError, *, as_json: bool) -> None:
    note(f"error: {error_text(error)}")
    if as_json:
        emit({"error": error_data(error)})


def error_key(error: SolitaireError | None) -> dict[str, Any]:
    """For JSON that has results beside its error."""
    return {"error": error_data(error)} if error else {}


def show_result(data: dict[str, Any], text: str, as_json: bool, failure: SolitaireError | None) -> None:
    """Print a finished result even if saving it failed. That failure then ends the command."""
    if as_json:
        emit(data | error_key(failure))
    else:
        say(text)
    if failure:
        report_error(failure, as_json=False)
        raise typer.Exit(exit_code(failure))


def exit_code(error: SolitaireError) -> int:
    if isinstance(error, UndecidedError):
        return UNDECIDED
    if isinstance(error, StoppedByUser):
        return INTERRUPTED
    return BAD_USAGE if error.kind in ("usage", "io") else FAILED


def announce_look(*games: Game) -> None:
    """Call this before telling of the unseen cards of these games."""
    if note_look(*games):
        note(HELP_FROM_HERE)


def note_faults(faults: Iterable[SolitaireError]) -> None:
    """The faults of the player's settings."""
    from solitaire.library.settings import DoubtfulSettingError

    for fault in faults:
        effect = "" if isinstance(fault, DoubtfulSettingError) else "a setting was passed over: "
        note(f"note: {effect}{error_text(fault)}")


def warn_if_slow(game_name: str) -> None:
    if not find_game(game_name).is_search_compiled():
        _warn_once()


@cache
def _warn_once() -> None:
    note(
        "note: the search is not compiled, so hints and reviews are weaker and searches slower. To compile "
        "it, install again with a C compiler at hand. `make play` does that, for its next start."
    )


class ProgressBar:
    """Progress on standard error, if that is a terminal.

    `tqdm(disable=None)` would do this, but importing tqdm would slow a quiet `verify` by a fifth.
    """

    def __init__(self, unit: str, total: int | None = None, *, is_wanted: bool = True, **look: Any) -> None:
        self._bar = None
        if is_wanted and sys.stderr.isatty():
            from tqdm import tqdm

            # Its monitor is a thread, and worker processes are forked later.
            tqdm.monitor_interval = 0
            self._bar = tqdm(total=total, unit=f" {unit}", leave=False, ascii=True, miniters=1, **look)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def advance(self, description: str = "") -> None:
        if self._bar is not None:
            self._bar.set_description_str(description, refresh=False)
            self._bar.update()

    def show(self, done: int, total: int) -> None:
        if self._bar is not None:
            self._bar.total = total
            self._bar.update(done - self._bar.n)
            self._bar.refresh()

    def clear(self) -> None:
        """Call this before printing. The next step draws the bar again."""
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
