"""The prompt in lines that scroll: for screen readers and dumb terminals, for scripts, and for bots."""

import io
import sys
from contextlib import suppress
from typing import NoReturn

import typer

from solitaire import SolitaireError, StorageError
from solitaire.core import guide
from solitaire.core.style import Marks, Style, wrapped
from solitaire.core.text import without_comments
from solitaire.library.history import shared_result
from solitaire.library.saved_game import FileChangedError, is_same_game
from solitaire.replay.storage import input_lines

from .. import output
from ..display import Display
from .console import Console, Frame, joined_lines
from .session import Session
from .words import obey


class ScrollingConsole(Console):
    def __init__(self, display: Display) -> None:
        self.display, self._last_aside = display, ""
        # The frame whose board was last told in words.
        self._told: Frame | None = None
        if self.is_for_person:
            _prepare_keyboard()

    def ask(self, frame: Frame) -> str:
        self._print(frame)
        if frame.aside not in ("", self._last_aside):
            # Said once, since it would otherwise be read aloud after every move.
            output.say(wrapped(frame.aside, Style()))
            self._last_aside = frame.aside
        if frame.is_warning:
            _drop_typed_ahead()
        try:
            return input(frame.question)
        except (KeyboardInterrupt, EOFError):
            output.say()
            raise EOFError from None

    def _print(self, frame: Frame) -> None:
        is_in_words = self.display.words
        if frame.is_warning and not is_in_words:
            paragraphs = (wrapped(paragraph, Style()) for paragraph in frame.message.splitlines())
            frame = frame._replace(message=joined_lines(*paragraphs))
        if frame.is_board_new:
            display = self.display._replace(show_hidden=frame.show_hidden)
            if is_in_words:
                self._tell(frame, display)
            else:
                output.say(_drawn(frame, display))
        timeline = "\n".join(frame.timeline(80, 24)) if frame.timeline and not is_in_words else ""
        for text in (frame.message, frame.page, timeline, frame.refusal):
            if text:
                output.say(text)

    def _tell(self, frame: Frame, display: Display) -> None:
        told, self._told = self._told, frame._replace(game=frame.game.copy())
        since = told.game if told and _follows(told, frame) else None
        if since and is_same_game(since, frame.game) and (frame.refusal or frame.is_warning):
            return
        output.say("\n" + joined_lines(frame.title, display.board(frame.game, frame.stuck, since=since)))
        if told is None and frame.takes_moves:
            output.say("After a move you hear what has changed. Type show for the whole board.")


def _prepare_keyboard() -> None:
    with suppress(ImportError):
        import readline  # noqa: F401  (importing it gives `input` line editing and history)
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(errors="replace")


def _drop_typed_ahead() -> None:
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


def _follows(told: Frame, frame: Frame) -> bool:
    """Whether the listener can follow from one board to the next. A replay or a review may jump anywhere."""
    is_played = all(one.takes_moves or one.is_warning for one in (told, frame)) and told.title == frame.title
    is_one_step = abs(told.game.move_count - frame.game.move_count) <= 1
    return told.show_hidden == frame.show_hidden and (is_played or is_one_step)


def _drawn(frame: Frame, display: Display) -> str:
    if frame.is_warning:
        marks: Marks = dict.fromkeys(frame.warned, "warned")
        drawing = guide.marked_board(frame.game, marks, Style(display.color, display.unicode))
    else:
        drawing = display.board(frame.game, frame.stuck)
    title, _, board = drawing.partition("\n")
    heading = f"{frame.title or title}  {frame.clock()}".rstrip()
    return f"\n{heading}\n{board}"


# Without a person


class Script(ScrollingConsole):
    """The lines of a pipe, as a console. The first refusal ends the command."""

    is_for_person = False
    _line_number = 0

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
        self._print(frame)
        if line := self.next_line():
            return line
        raise EOFError


def play_script(session: Session) -> None:
    display, script = session.display, Script(session.display)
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


def serve_bot(session: Session) -> None:
    """Exactly one line out for each line in."""
    for line in input_lines():
        try:
            reply = obey(session, line)
        except SolitaireError as error:
            output.emit({"error": output.error_data(error)})
            continue
        state = session.display.state(session.game, session.saved.path)
        if reply.data or reply.text:
            state |= reply.data or {"message": reply.text}
        output.emit(state)
        if reply.is_last:
            return
