"""Taking a person's terminal to play or to step through a replay, and giving it back."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from solitaire import Replay
from solitaire.dealing.request import DealRequest
from solitaire.library.assistance import HELP_FROM_HERE, note_look
from solitaire.library.saved_game import SavedGame

from ..flags.new_game import with_settings
from ..reports.stats_text import puzzles_text
from ..terminal import output
from ..terminal.display import Display
from .console import Console
from .conversation import Conversation
from .session import Session
from .signals import termination_unwinds
from .stepper import Stepper

if TYPE_CHECKING:
    from solitaire.practice.queue import PuzzleQueue


def play_at_terminal(session: Session, *, is_redrawn: bool) -> None:
    with _console(session.display, is_redrawn=is_redrawn) as console:
        conversation = Conversation(session, console)
        conversation.run()
    _take_leave(session, conversation.parting_text() if is_redrawn else "")


def step_at_terminal(replay: Replay, display: Display, at: int) -> None:
    replay.game.at(at)  # A move that isn't there is refused before the screen is taken.

    def note_peek() -> str:
        return HELP_FROM_HERE if note_look(replay.game) else ""

    with _console(display, is_redrawn=True) as console:
        retry = None
        with suppress(EOFError, KeyboardInterrupt):
            retry = Stepper(replay, console, display, note_peek=note_peek, at=at).run()
        if retry is None:
            return
        request = DealRequest(retry.game.name)
        retry.player = with_settings(request).player
        saved = SavedGame.create(retry)
        session = Session(saved, request, display._replace(show_hidden=False), force=False, is_person=True)
        conversation = Conversation(session, console)
        conversation.run(is_retry=True)
    _take_leave(session, conversation.parting_text())


def practise_at_terminal(queue: "PuzzleQueue", display: Display, *, is_redrawn: bool) -> None:
    from .practice import FINDING, Practice

    if is_redrawn:
        output.note(f"{FINDING}...")
    first = queue.next()
    with _console(display, is_redrawn=is_redrawn) as console, suppress(EOFError, KeyboardInterrupt):
        Practice(queue, console, display).run(first)
    if is_redrawn and (count := queue.count()):
        output.say(puzzles_text(count))


@contextmanager
def _console(display: Display, *, is_redrawn: bool) -> Iterator[Console]:
    with termination_unwinds():
        if is_redrawn:
            from .screen import Screen

            with Screen(display) as screen:
                yield screen
        else:
            from .scrolling import ScriptConsole, ScrollingConsole

            yield ScrollingConsole(display) if sys.stdin.isatty() else ScriptConsole(display)


def _take_leave(session: Session, parting_text: str) -> None:
    if parting_text:
        output.say(parting_text)
    if path := session.saved.path:
        output.say(f"Saved as {output.path_text(path)}")
