"""Asking for the first cards of a game that is played with a real pack."""

import shutil
import sys
import textwrap
from contextlib import suppress

import solitaire
from solitaire import UnreadableError, UsageError
from solitaire.core.text import without_comments
from solitaire.games import find_game
from solitaire.replay.plain_files import input_lines

from . import output


def opening_cards(game: str) -> str:
    """Asked for at a terminal until they can be right. Elsewhere they are the first line of the input."""
    wanted = wanted_cards(game)
    if not sys.stdin.isatty():
        line = next(filter(None, (without_comments(line).strip() for line in input_lines())), None)
        if not line:
            raise UsageError(f"--table needs {wanted}: give them as the first line of input, or with --deal")
        return line
    with suppress(ImportError):
        import readline  # noqa: F401  (importing it gives `input` line editing and history)
    _tell(f"Deal your cards, and type {wanted}. Write a card like AS, 7d or 10h, with spaces between.")
    while True:
        line = _typed_line()
        try:
            solitaire.deal(game, position=line)
        except UnreadableError as error:
            _tell(f"{output.error_text(error)}. Type them again, or quit.")
        else:
            return line


def wanted_cards(game: str) -> str:
    about = find_game(game)
    if about.opening_cards is None:
        raise UsageError(f"{about.title} can't be played with real cards")
    return about.opening_cards


def _tell(text: str) -> None:
    output.note(textwrap.fill(text, max(20, shutil.get_terminal_size().columns - 1)))


def _typed_line() -> str:
    # With its output redirected, `input` would write the question among the results.
    question = "cards> " if sys.stdout.isatty() else ""
    try:
        line = input(question).strip()
    except EOFError:
        line = "quit"
    except UnicodeError:
        line = ""
    if line.lower() in ("quit", "exit", "q"):
        raise UsageError("no cards were named, so no game was started")
    return line
