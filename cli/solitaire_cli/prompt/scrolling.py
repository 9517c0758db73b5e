"""The console that only ever adds lines, for screen readers, logs and dumb terminals."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from solitaire.core import guide
from solitaire.core.style import Marks, Style, wrapped
from solitaire.library.saved_game import is_same_game

from .. import output
from ..display import Display
from .console import Frame, joined_lines


class ScrollingConsole:
    takes_single_keys = False
    is_for_person = True

    def __init__(self, display: Display) -> None:
        self._printer, self._last_aside = FramePrinter(display), ""
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` line editing and history)
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def ask(self, frame: Frame) -> str:
        self._printer.print(frame)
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

    @contextmanager
    def working(self, frame: Frame, activity: str) -> Iterator[None]:
        yield


def _drop_typed_ahead() -> None:
    if sys.platform == "win32":
        import msvcrt

        while msvcrt.kbhit():
            msvcrt.getwch()
    else:
        import termios

        termios.tcflush(sys.stdin, termios.TCIFLUSH)


class FramePrinter:
    def __init__(self, display: Display) -> None:
        self._display = display
        # The frame whose board was last told in words.
        self._told: Frame | None = None

    def print(self, frame: Frame) -> None:
        is_in_words = self._display.words
        if frame.is_warning and not is_in_words:
            paragraphs = (wrapped(paragraph, Style()) for paragraph in frame.message.splitlines())
            frame = frame._replace(message=joined_lines(*paragraphs))
        if frame.is_board_new:
            display = self._display._replace(show_hidden=frame.show_hidden)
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
