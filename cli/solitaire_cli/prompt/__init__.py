"""The ways into the prompt: playing, stepping through a replay, and puzzles.

Each imports only the parts that it uses, so that a script or a bot never waits for the screen's library.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from typing import TYPE_CHECKING

from solitaire import Replay
from solitaire.core.style import unwrapped
from solitaire.dealing import DealRequest
from solitaire.library.saved_game import SavedGame

from .. import output
from ..display import Display, is_in_library, is_on

if TYPE_CHECKING:
    from solitaire.practice.queue import PuzzleQueue

    from .console import Console


def start(
    saved: SavedGame, request: DealRequest, display: Display, *, force: bool, plain: bool, tutor: bool
) -> None:
    """Play until the input ends. Later games inherit from `request`. `plain` scrolls and never redraws."""
    from solitaire.library.cache import written_only_if

    from .scrolling import play_script, serve_bot
    from .session import Session

    with written_only_if(is_in_library(saved)):
        if display.as_json or not sys.stdin.isatty():
            obey_lines = serve_bot if display.as_json else play_script
            obey_lines(Session(saved, request, display, is_person=False, may_replace=force))
            return
        from .conversation import Conversation

        with _console(display, is_redrawn=can_redraw() and not plain) as console:
            conversation = Conversation(Session(saved, request, console.display), console)
            conversation.run(with_tutor=tutor)
        conversation.take_leave()


def step_through(replay: Replay, display: Display, *, at: int = 0) -> None:
    """Step through a replay on the prompt's screen, if `can_redraw`. That may lead on to playing."""
    from solitaire.library.assistance import HELP_FROM_HERE, note_look

    from ..dealing import with_settings
    from .conversation import Conversation
    from .session import Session
    from .stepper import Stepper

    replay.game.at(at)  # A move that isn't there is refused before the screen is taken.

    def note_look_at_replay() -> str:
        return HELP_FROM_HERE if note_look(replay.game) else ""

    with _console(display._replace(show_hidden=False), is_redrawn=True) as console:
        retry = None
        with suppress(EOFError, KeyboardInterrupt):
            retry = Stepper(replay, console, note_look_at_replay).run(at=at, show_hidden=display.show_hidden)
        if retry is None:
            return
        request = DealRequest(retry.game.name)
        retry.player = with_settings(request).player
        conversation = Conversation(Session(SavedGame.create(retry), request, console.display), console)
        conversation.run(is_retry=True, with_tutor=is_on("tutor", in_library=True))
    conversation.take_leave()


def practise(queue: "PuzzleQueue", display: Display, *, plain: bool) -> None:
    """Put puzzles to a person or a script, until they leave."""
    from ..reports.library import puzzles_text
    from .practice import FINDING, Practice

    is_redrawn = can_redraw() and not plain
    if is_redrawn:
        output.note(f"{FINDING}...")
    first = queue.next()
    with _console(display, is_redrawn=is_redrawn) as console, suppress(EOFError, KeyboardInterrupt):
        Practice(queue, console).run(first)
    if is_redrawn and (count := queue.count()):
        output.say(puzzles_text(count))


def can_redraw() -> bool:
    """Whether a person is at a terminal that can move its cursor."""
    is_dumb = os.environ.get("TERM", "").lower() in ("dumb", "unknown")
    return sys.stdin.isatty() and sys.stdout.isatty() and not is_dumb


@contextmanager
def _console(display: Display, *, is_redrawn: bool) -> Iterator["Console"]:
    from .scrolling import Script, ScrollingConsole
    from .signals import termination_unwinds

    # Only a screen has the felt, and the text beside it has suit symbols as the cards do.
    has_felt = display.felt and is_redrawn
    display = display._replace(felt=has_felt, unicode=display.unicode or has_felt)
    # The felt's panel breaks lines to its own width, and a screen reader would pause at each break.
    with termination_unwinds(), unwrapped() if display.felt or display.words else nullcontext():
        if is_redrawn:
            from .screen import Screen

            with Screen(display) as screen:
                yield screen
        else:
            yield ScrollingConsole(display) if sys.stdin.isatty() else Script(display)
