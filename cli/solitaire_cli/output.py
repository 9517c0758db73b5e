"""Everything that is printed goes through here: results to standard output, the rest to standard error."""

import json
import os
import sys
from typing import Any

from solitaire.core.errors import SolitaireError, UndecidedError
from solitaire.core.text import printable
from solitaire.replay.errors import SeveralReplaysError, StaleClaimError, WouldReplaceError

FAILED = 1
BAD_USAGE = 2
UNDECIDED = 3
# What a shell reports for SIGINT and SIGPIPE.
INTERRUPTED = 130
PIPE_CLOSED = 141
# Checking for cycles takes a good part of a bot's time for each move.
_JSON = json.JSONEncoder(check_circular=False)
# The library's errors name no flags, so the way out of some is added here.
_ADVICE = {
    WouldReplaceError: ": add --force to replace it",
    SeveralReplaysError: ": only verify, scores and commands with --document read it",
    StaleClaimError: ". If the moves are right, mend it with: solitaire verify --update FILE",
}


class ReaderLeft(BaseException):
    """Standard output was closed. Typer would turn the BrokenPipeError into exit code 1, a verdict."""


def say(text: str = "", end: str = "\n") -> None:
    try:
        sys.stdout.write(text + end)
        sys.stdout.flush()
    except BrokenPipeError:
        raise ReaderLeft from None


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def emit(data: dict[str, Any]) -> None:
    say(_JSON.encode(data))


def path_text(path: str) -> str:
    """A path that is safe to print, with the home folder as ~."""
    home = os.path.expanduser("~") + os.sep
    return printable("~" + os.sep + path[len(home) :] if len(home) > 2 and path.startswith(home) else path)


def error_data(error: SolitaireError) -> dict[str, Any]:
    return error.to_dict() | {"message": error.message + _ADVICE.get(type(error), "")}


def error_text(error: SolitaireError) -> str:
    return printable(str(error) + _ADVICE.get(type(error), ""))


def report_error(error: SolitaireError, *, as_json: bool) -> None:
    note(f"error: {error_text(error)}")
    if as_json:
        emit({"error": error_data(error)})


def exit_code(error: SolitaireError) -> int:
    if isinstance(error, UndecidedError):
        return UNDECIDED
    return BAD_USAGE if error.kind in ("usage", "io") else FAILED
