"""A grid of coloured cells, into which the screen's contents are drawn."""

import re
from collections.abc import Iterable
from typing import NamedTuple

import wcwidth

from solitaire.core.felt import Click, Size

# Some text, and its style as prompt_toolkit writes one.
Styled = tuple[str, str]
# The start of a row of a list or a table, up to the two spaces before its last column.
_FIRST_COLUMNS = re.compile(r".{0,20}\S  +(?=\S)")
_SPACES_NOT_BROKEN_AT = re.compile(
    r" (?=%)|(?<=:) (?=[-~<>]?\d)|(?<=\bpile) (?=\d)|(?<=\bnew) (?=--)|(?<=~) "
)


class Canvas:
    """What falls outside it is dropped. `clicks` has what a click on each cell means."""

    def __init__(self, size: Size, style: str = "") -> None:
        self.size = size
        self.rows: list[list[Styled]] = [[(" ", style)] * size.width for _ in range(size.height)]
        self.clicks: dict[tuple[int, int], Click | None] = {}

    def write(self, x: int, y: int, text: str, style: str) -> int:
        """Returns the column after the text."""
        if not 0 <= y < self.size.height:
            return x
        row = self.rows[y]
        for character in text:
            width = 1 if " " <= character <= "~" else wcwidth.wcwidth(character)
            if width > 0 and 0 <= x <= len(row) - width:
                # A wide character's second cell is empty.
                row[x : x + width] = [(character, style), ("", style)][:width]
            elif width == 0 and 0 < x <= len(row):
                row[x - 1] = (row[x - 1][0] + character, style)
            x += max(width, 0)
        return x

    def write_line(self, x: int, y: int, parts: Iterable[Styled]) -> None:
        for text, style in parts:
            x = self.write(x, y, text, style)

    def paste(self, other: "Canvas", x: int, y: int) -> None:
        for row, cells in zip(self.rows[y:], other.rows, strict=False):
            row[x : x + len(cells)] = cells[: max(len(row) - x, 0)]
        self.clicks |= {(x + column, y + line): click for (column, line), click in other.clicks.items()}

    def set_click(self, x: int, y: int, size: Size, click: Click | None) -> None:
        for row in range(y, y + size.height):
            self.clicks |= {(column, row): click for column in range(x, x + size.width)}


class Drawn(NamedTuple):
    """All that stands above the question."""

    canvas: Canvas
    # How far the text can be scrolled, and how far one key scrolls it.
    overflow: int = 0
    page_rows: int = 1
    # The width of the text.
    columns: int = 80
    # Whether a page is in the board's place, and whether the window is too small for the board.
    is_covered: bool = False
    is_cut: bool = False
    # What to say after the line that is being typed.
    cue: str = ""


def wrapped(text: str, columns: int, indent: str = "") -> list[str]:
    """A table's row hangs under its last column if there is room. A figure stays beside its sign or name."""
    lines = []
    for line in text.splitlines():
        if wcwidth.width(line) <= columns:
            lines.append(line)
            continue
        lead = found[0] if (found := _FIRST_COLUMNS.match(line)) else ""
        rest = _SPACES_NOT_BROKEN_AT.sub("\N{NO-BREAK SPACE}", line[len(lead) :])
        hanging = " " * len(lead) or indent or " " * (len(line) - len(line.lstrip()))
        if len(lead) > columns * 0.4:
            lines.append(lead.rstrip())
            lead = hanging = "    "
        parts = wcwidth.wrap(
            rest, max(columns, 10), initial_indent=lead, subsequent_indent=hanging, break_on_hyphens=False
        )
        lines += [part.replace("\N{NO-BREAK SPACE}", " ") for part in parts]
    return lines
