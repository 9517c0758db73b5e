"""The `play` prompt: for a person at a terminal, a piped script, or a bot that speaks JSON."""

import os
import sys
from typing import TYPE_CHECKING

from solitaire import Replay
from solitaire.dealing.request import DealRequest
from solitaire.library.saved_game import SavedGame

from ..flags.preferences import is_in_library
from ..terminal.display import Display

if TYPE_CHECKING:
    from solitaire.practice.queue import PuzzleQueue


def start(saved: SavedGame, request: DealRequest, display: Display, *, force: bool, plain: bool) -> None:
    """Play until the input ends. Later games inherit from `request`. `plain` scrolls and never redraws."""
    from solitaire.library import result_index

    from . import loops
    from .session import Session

    is_person = not display.as_json and sys.stdin.isatty()
    # A person is asked before each later game is replaced; a script can't be.
    session = Session(saved, request, display, force=force and not is_person, is_person=is_person)
    with result_index.written_only_if(is_in_library(saved)):
        if display.as_json:
            loops.serve_bot(session, display)
        elif is_person:
            from .terminal import play_at_terminal

            play_at_terminal(session, is_redrawn=can_redraw() and not plain)
        else:
            loops.run_script(session, display)


def step_through(replay: Replay, display: Display, *, at: int = 0) -> None:
    """Step through a replay on the prompt's screen, if `can_redraw`. That may lead on to playing."""
    from .terminal import step_at_terminal

    step_at_terminal(replay, display, at)


def practise(queue: "PuzzleQueue", display: Display, *, plain: bool) -> None:
    """Put puzzles to a person or a script, until they leave."""
    from .terminal import practise_at_terminal

    practise_at_terminal(queue, display, is_redrawn=can_redraw() and not plain)


def can_redraw() -> bool:
    """Whether a person is at a terminal that can move its cursor."""
    is_dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return sys.stdin.isatty() and sys.stdout.isatty() and not is_dumb
