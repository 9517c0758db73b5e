"""Fitting a frame into the rows and columns of a terminal."""

from typing import NamedTuple

import wcwidth

from solitaire.core import guide
from solitaire.core.text import shorten

from ..display import Display
from .console import Frame

# The question and the footer.
ROWS_BELOW = 2
# On a taller terminal the question stays this near to the board, unless more rows are needed.
_USUAL_ROWS = 24
# A page of so few lines is treated as a message, for which the board makes room.
_SHORT_PAGE = 5


class Fitted(NamedTuple):
    """`lines` go above the question. If the frame's page is not among them, `page` is all of its lines."""

    lines: list[str]
    page: list[str]
    is_cut: bool


def fit(frame: Frame, display: Display, rows: int, columns: int) -> Fitted:
    room = max(rows - ROWS_BELOW, 1)
    message, page = _wrapped(frame.message, columns), _wrapped(frame.page, columns)
    refusal = [_emphasized(line, display) for line in _wrapped(frame.refusal, columns)]
    if len(page) <= _SHORT_PAGE:
        message, page = message + page, []
    board = guide.board(
        frame.game,
        height=room - len(message) - len(refusal),
        earlier=frame.earlier,
        hinted=frame.hinted,
        stuck=frame.stuck,
        show_hidden=frame.show_hidden,
        color=display.color,
        unicode=display.unicode,
    ).splitlines()
    board[0] = frame.title or board[0]
    if clock := frame.clock():
        board[0] = f"{shorten(board[0], columns - len(clock) - 2)}  {clock}"
    spare = room - len(board) - len(message) - len(refusal)
    if len(page) <= spare:
        message, spare, page = message + page, spare - len(page), []
    below = (message + refusal)[-room:]
    shown = board[: room - len(below)]
    gap = max(min(room, _USUAL_ROWS - ROWS_BELOW) - len(shown) - len(below), min(spare, 1), 0)
    is_cut = len(shown) < len(board) or any(wcwidth.width(line) > columns for line in board[2:])
    return Fitted([*shown, *[""] * gap, *below], page, is_cut)


def padded(page: list[str], rows: int) -> list[str]:
    """A page's lines, with enough blank ones to keep the question where it is under a board."""
    return page + [""] * (min(rows, _USUAL_ROWS) - ROWS_BELOW - len(page))


def _wrapped(text: str, columns: int) -> list[str]:
    lines = []
    for line in text.splitlines():
        is_too_long = wcwidth.width(line) > columns
        lines += _broken(line, max(columns, 10)) if is_too_long else [line]
    return lines


def _broken(line: str, columns: int) -> list[str]:
    """A figure stays beside its sign."""
    parts = wcwidth.wrap(line.replace(" %", "\N{NO-BREAK SPACE}%"), columns, subsequent_indent="  ")
    return [part.replace("\N{NO-BREAK SPACE}%", " %") for part in parts]


def _emphasized(line: str, display: Display) -> str:
    return f"\x1b[1m{line}\x1b[0m" if display.color else line
