"""Everything that is printed goes through here: results to standard output, the rest to standard error."""

import errno
import io
import json
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from typing import Any

import typer

from solitaire import Game, SolitaireError, UndecidedError
from solitaire.core.text import printable
from solitaire.games import find_game
from solitaire.library.assistance import HELP_FROM_HERE, note_look
from solitaire.library.game_files import NoCurrentGameError
from solitaire.replay.errors import SeveralReplaysError, StaleClaimError, WouldReplaceError

FAILED = 1
BAD_USAGE = 2
UNDECIDED = 3
# What a shell reports for SIGINT and SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141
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


class ReaderLeft(BaseException):
    """Standard output was closed. Typer would turn the BrokenPipeError into exit code 1, a verdict."""


class StoppedByUser(SolitaireError):
    """Ctrl-C, where output that has begun must still be completed."""

    kind = "interrupted"

    def __init__(self) -> None:
        super().__init__("interrupted before the end")


def say(text: str = "", end: str = "\n") -> None:
    _ensure_buffered_output()
    try:
        sys.stdout.write(text + end)
        sys.stdout.flush()
    except OSError as cause:
        # Windows reports a closed pipe as an invalid argument.
        if isinstance(cause, BrokenPipeError) or (sys.platform == "win32" and cause.errno == errno.EINVAL):
            raise ReaderLeft from None
        raise


def _ensure_buffered_output() -> None:
    """Under PYTHONUNBUFFERED, Python drops the rest of a write that a signal cuts short. A buffer goes on."""
    stream = sys.__stdout__
    if stream is not None and stream is sys.stdout and isinstance(stream.buffer, io.FileIO):
        descriptor, encoding, errors = stream.fileno(), stream.encoding, stream.errors
        sys.stdout = open(descriptor, "w", encoding=encoding, errors=errors, closefd=False)  # noqa: SIM115


def note(text: str, end: str = "\n") -> None:
    print(text, end=end, file=sys.stderr, flush=True)


def note_unused(flags: Mapping[str, object], reason: str) -> None:
    """Say of each flag that was given (whose value here is true) that it has no effect."""
    for flag, was_given in flags.items():
        if was_given:
            note(f"note: {flag} does not apply {reason}.")


def emit(data: dict[str, Any]) -> None:
    text = _JSON.encode(data)
    if len(text) < _ONE_WRITE:
        say(text)
        return
    with uninterrupted():
        say(text)


@contextmanager
def uninterrupted() -> Iterator[None]:
    """Ctrl-C waits for the end of the block, so that it can't cut a piece of JSON. A second one doesn't."""
    import signal
    import threading

    if threading.current_thread() is not threading.main_thread():
        yield
        return
    presses: list[int] = []

    def postpone(number: int, _frame: object) -> None:
        presses.append(number)
        signal.signal(signal.SIGINT, usual)

    usual = signal.signal(signal.SIGINT, postpone)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, usual)
    if presses:
        signal.raise_signal(signal.SIGINT)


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


def show_result(data: dict[str, Any], text: str, as_json: bool, failure: SolitaireError | None) -> None:
    """Print a finished result even if saving it failed. That failure then ends the command."""
    if as_json:
        emit(data | {"error": error_data(failure)} if failure else data)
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


class ProgressBar:
    def __init__(self, unit: str, total: int | None, *, is_wanted: bool = True) -> None:
        self._bar: Any = None
        if is_wanted and sys.stderr.isatty():
            from tqdm import tqdm

            # Its monitor is a thread, and worker processes are forked later.
            tqdm.monitor_interval = 0
            self._bar = tqdm(total=total, unit=f" {unit}", leave=False, ascii=True, miniters=1)

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def expect(self, total: int) -> None:
        if self._bar is not None:
            self._bar.total = total

    def show(self, done: int, total: int) -> None:
        if self._bar is not None:
            self._bar.total = total
            self._bar.update(done - self._bar.n)
            self._bar.refresh()

    def advance(self) -> None:
        if self._bar is not None:
            self._bar.update()

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Keeps the bar out of what is printed meanwhile."""
        if self._bar is not None:
            self._bar.clear()
        yield


def announce_look(*games: Game) -> None:
    if note_look(*games):
        note(HELP_FROM_HERE)


def note_faults(faults: Iterable[SolitaireError]) -> None:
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


def given_limits(timeout: float | None, max_nodes: int | None, max_memory: int | None) -> dict[str, bool]:
    """For `note_unused`."""
    limits = {"--timeout": timeout, "--max-nodes": max_nodes, "--max-memory": max_memory}
    return {flag: limit is not None for flag, limit in limits.items()}


def note_unused_limits(
    game_name: str, timeout: float | None, max_nodes: int | None, max_memory: int | None
) -> None:
    game = find_game(game_name)
    if not game.search_takes_limits:
        reason = f"to {game.title}, whose search always ends in a moment"
        note_unused(given_limits(timeout, max_nodes, max_memory), reason)
