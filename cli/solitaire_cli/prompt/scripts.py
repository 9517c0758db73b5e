"""The prompt without a person: a piped script, or a bot that speaks JSON."""

from contextlib import AbstractContextManager, nullcontext
from typing import NoReturn

import typer

from solitaire import SolitaireError, StorageError
from solitaire.core.text import without_comments
from solitaire.library.history import shared_result
from solitaire.library.saved_game import FileChangedError
from solitaire.replay.encoding import input_lines

from .. import output
from ..display import Display
from .console import Frame
from .scrolling import FramePrinter
from .session import Session
from .words import obey


def serve_bot(session: Session, display: Display) -> None:
    """Exactly one line out for each line in."""
    for line in input_lines():
        try:
            reply = obey(session, line)
        except SolitaireError as error:
            output.emit({"error": output.error_data(error)})
            continue
        state = display.state(session.game, session.saved.path)
        if reply.data or reply.text:
            state |= reply.data or {"message": reply.text}
        output.emit(state)
        if reply.is_last:
            return


class Script:
    """The lines of a pipe, as a console. The first refusal ends the command."""

    takes_single_keys = False
    is_for_person = False

    def __init__(self, display: Display) -> None:
        self._printer, self._line_number = FramePrinter(display), 0

    def next_line(self) -> str:
        """The next that says something, or an empty one at the end."""
        for line in input_lines():
            self._line_number += 1
            if without_comments(line).strip():
                return line
        return ""

    def stop(self, error: SolitaireError) -> NoReturn:
        if error.file is None:
            error.message = f"line {self._line_number}: {error.message}"
        output.report_error(error, as_json=False)
        has_failed_to_save = isinstance(error, StorageError) and not isinstance(error, FileChangedError)
        raise typer.Exit(output.BAD_USAGE if has_failed_to_save else output.FAILED)

    def ask(self, frame: Frame) -> str:
        if frame.refusal:
            self.stop(SolitaireError(frame.refusal))
        self._printer.print(frame)
        if line := self.next_line():
            return line
        raise EOFError

    def working(self, frame: Frame, activity: str) -> AbstractContextManager[None]:
        return nullcontext()


def play_script(session: Session, display: Display) -> None:
    script = Script(display)
    display.show(session.game, session.saved.path)
    _say_daily_result(session)
    while line := script.next_line():
        earlier = session.game.copy() if display.words else None
        try:
            reply = obey(session, line)
        except SolitaireError as error:
            script.stop(error)
        if reply.is_last:
            return
        if reply.shows_board:
            output.say()
            display.show(session.game, session.saved.path, since=earlier)
        if session.was_ended_by(reply.moves_made):
            high_score, _ = session.high_scores.remarks(session.saved)
            output.say(high_score)
            _say_daily_result(session)
        if reply.text:
            output.say(reply.text)


def _say_daily_result(session: Session) -> None:
    if result := shared_result(session.saved):
        output.say(f"\n{result}")
