"""A frame as the text board with its text under it, for a screen without colour or without Unicode."""

import wcwidth
from prompt_toolkit.formatted_text import ANSI, to_formatted_text

from solitaire.core import guide
from solitaire.core.felt import Size
from solitaire.core.style import Style
from solitaire.core.text import shorten

from ..display import Display
from .canvas import Canvas, Drawn, wrapped
from .console import Frame

STYLES = {"footer": "reverse"}
# On a taller terminal the question stays this near to the top, unless more rows are needed.
_USUAL_ROWS = 22
# A page of so few lines is treated as a message, for which the board makes room.
_SHORT_PAGE = 5
_TIMELINE_ROWS = 4


def draw(frame: Frame, size: Size, scrolled: int, display: Display) -> Drawn:
    columns, room = size
    message, page, refusal, aside = (
        wrapped(text, columns, "  ") for text in (frame.message, frame.page, frame.refusal, frame.aside)
    )
    if display.color:
        refusal = [f"\x1b[1m{line}\x1b[0m" for line in refusal]
    if len(page) <= _SHORT_PAGE:
        message, page = message + page, []
    timeline = frame.timeline(columns, _TIMELINE_ROWS) if frame.timeline else []
    board = _board(frame, display, columns, room - len(message) - len(refusal) - len(timeline))
    spare = room - len(board) - len(message) - len(refusal)
    if page and len(page) > spare:
        overflow = max(0, len(page) - room)
        shown = page[min(scrolled, overflow) :][:room]
        blank = [""] * (min(room, _USUAL_ROWS) - len(shown))
        return Drawn(_canvas(shown + blank, columns), overflow, room, columns, is_covered=True)
    spare -= len(page)
    aside = aside if len(aside) <= spare else []
    timeline = frame.timeline(columns, spare) if frame.timeline else []
    below = [*aside, *message, *page, *refusal, *timeline][-room:]
    shown = board[: room - len(below)]
    used = len(shown) + len(below)
    gap = max(min(room, _USUAL_ROWS) - used, min(room - used, 1))
    is_cut = len(shown) < len(board) or any(wcwidth.width(line) > columns for line in board[2:])
    return Drawn(_canvas([*shown, *[""] * gap, *below], columns), columns=columns, is_cut=is_cut)


def _board(frame: Frame, display: Display, columns: int, height: int) -> list[str]:
    style = Style(display.color, display.unicode)
    text = guide.marked_board(frame.game, frame.marks(), style, height=height, show_hidden=frame.show_hidden)
    board = text.splitlines()
    board[0] = frame.title or board[0]
    if clock := frame.clock():
        board[0] = f"{shorten(board[0], columns - len(clock) - 2)}  {clock}"
    return board


def _canvas(lines: list[str], columns: int) -> Canvas:
    canvas = Canvas(Size(columns, len(lines)))
    for y, line in enumerate(lines):
        canvas.write_line(0, y, ((text, style) for style, text, *_ in to_formatted_text(ANSI(line))))
    return canvas
