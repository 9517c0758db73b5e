"""The console that only ever adds lines, for screen readers, logs and dumb terminals."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from solitaire import Game
from solitaire.core import guide
from solitaire.core.advice import wrapped
from solitaire.core.style import Marks, Style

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
        # The board that was last told in words, and whether its hidden cards were.
        self._told: tuple[Game, bool] | None = None

    def print(self, frame: Frame) -> None:
        is_in_words = self._display.words
        if frame.is_board_new:
            display = self._display._replace(show_hidden=frame.show_hidden)
            output.say(self._in_words(frame, display) if is_in_words else _drawn(frame, display))
        timeline = "\n".join(frame.timeline(80, 24)) if frame.timeline and not is_in_words else ""
        for text in (frame.message, frame.page, timeline):
            if text:
                output.say(text)
        if frame.refusal:
            output.note(frame.refusal)

    def _in_words(self, frame: Frame, display: Display) -> str:
        since = self._told[0] if self._told and self._told[1] == frame.show_hidden else None
        # A frame with a title of its own, as in a review, may jump to any move.
        if since and frame.title and abs(since.move_count - frame.game.move_count) > 1:
            since = None
        self._told = frame.game.copy(), frame.show_hidden
        return "\n" + joined_lines(frame.title, display.board(frame.game, frame.stuck, since=since))


def _drawn(frame: Frame, display: Display) -> str:
    if frame.is_warning:
        marks: Marks = dict.fromkeys(frame.warned, "warned")
        drawing = guide.marked_board(frame.game, marks, Style(display.color, display.unicode))
    else:
        drawing = display.board(frame.game, frame.stuck)
    title, _, board = drawing.partition("\n")
    heading = f"{frame.title or title}  {frame.clock()}".rstrip()
    return f"\n{heading}\n{board}"
