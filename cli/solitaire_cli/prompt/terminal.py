"""Taking a person's terminal to play or to step through a replay, and giving it back."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from solitaire import Replay
from solitaire.services.dealing.request import DealRequest
from solitaire.services.library.saved_game import SavedGame

from ..flags.new_game import with_settings
from ..terminal import output
from ..terminal.display import Display
from .console import Console
from .conversation import Conversation
from .session import Session
from .stepper import Stepper


def play_at_terminal(session: Session, *, is_redrawn: bool) -> None:
    with _console(session.display, is_redrawn=is_redrawn) as console:
        conversation = Conversation(session, console)
        conversation.run()
    _take_leave(session, conversation.parting_text() if is_redrawn else "")


def step_at_terminal(replay: Replay, display: Display, at: int) -> None:
    replay.game.at(at)  # A move that isn't there is refused before the screen is taken.
    with _console(display, is_redrawn=True) as console:
        retry = None
        with suppress(EOFError, KeyboardInterrupt):
            retry = Stepper(replay, console, display, at=at).run()
        if retry is None:
            return
        request = DealRequest(retry.game.name)
        retry.player = with_settings(request).player
        saved = SavedGame.create(retry)
        session = Session(saved, request, display._replace(show_hidden=False), force=False, is_person=True)
        conversation = Conversation(session, console)
        conversation.run(is_retry=True)
    _take_leave(session, conversation.parting_text())


@contextmanager
def _console(display: Display, *, is_redrawn: bool) -> Iterator[Console]:
    if is_redrawn:
        from .screen import Screen
        from .signals import termination_unwinds

        with termination_unwinds(), Screen(display) as screen:
            yield screen
    else:
        from .scrolling import ScrollingConsole

        yield ScrollingConsole(display)


def _take_leave(session: Session, parting_text: str) -> None:
    if parting_text:
        output.say(parting_text)
    if path := session.saved.path:
        output.say(f"Saved as {output.path_text(path)}")
