"""The console that only ever adds lines, for screen readers, logs and dumb terminals."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from solitaire.core.advice import wrapped
from solitaire.core.style import Style

from .. import output
from ..display import Display
from .console import Frame


class ScrollingConsole:
    takes_single_keys = False
    is_for_person = True

    def __init__(self, display: Display) -> None:
        self._display, self._last_aside = display, ""
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` line editing and history)
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")

    def ask(self, frame: Frame) -> str:
        print_frame(frame, self._display)
        if frame.aside not in ("", self._last_aside):
            # Said once, since it would otherwise be read aloud after every move.
            output.say(wrapped(frame.aside, Style()))
            self._last_aside = frame.aside
        try:
            return input(frame.question)
        except (KeyboardInterrupt, EOFError):
            output.say()
            raise EOFError from None

    @contextmanager
    def working(self, frame: Frame, activity: str) -> Iterator[None]:
        yield


def print_frame(frame: Frame, display: Display) -> None:
    if frame.is_board_new:
        display = display._replace(show_hidden=frame.show_hidden)
        title, _, board = display.board(frame.game, frame.stuck).partition("\n")
        output.say(f"\n{frame.title or title}  {frame.clock()}".rstrip())
        output.say(board)
    timeline = "\n".join(frame.timeline(80, 24)) if frame.timeline else ""
    for text in (frame.message, frame.page, timeline):
        if text:
            output.say(text)
    if frame.refusal:
        output.note(frame.refusal)
