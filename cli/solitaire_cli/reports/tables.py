"""Tables for terminals and Markdown, in which users' text stays text."""

import re
import shutil
import sys
from collections.abc import Iterable, Sequence

from solitaire.core.text import printable, shorten, text_width

Cell = str | int | float | None

# Columns with these headers hold figures, and so does any column of nothing but numbers.
_FIGURE_HEADERS = {"n", "rank", "score", "adjusted", "unchecked", "moves"}
_COLUMN_GAP = 2
_NARROWEST_CUT = 8
_MARKUP = re.compile(r"[\\`*_\[\]|~$@#!]|(?<=\w):(?=//)|(?<=www)\.")


def table(headers: Sequence[str], rows: Iterable[Sequence[Cell]], *, markdown: bool = False) -> str:
    """On a terminal, the widest columns of text are cut until it fits. In a file or a pipe, nothing is."""
    rows = list(rows)
    is_figure = [
        header in _FIGURE_HEADERS or all(isinstance(row[at], int | float) for row in rows)
        for at, header in enumerate(headers)
    ]
    cells = [[_safe(cell, markdown) if isinstance(cell, str) else cell for cell in row] for row in rows]
    fitted = None if markdown or not sys.stdout.isatty() else _fitted_widths(headers, cells, is_figure)
    if fitted:
        cells = [list(map(_cut, row, fitted, headers)) for row in cells]
    # It takes a fifth of a short command's time to import, which `verify --quiet` need not pay.
    import tabulate

    # The room that tabulate leaves beside each header.
    tabulate.MIN_PADDING = 0 if fitted else 2
    # It measures text far more quickly if it may count characters.
    tabulate.WIDE_CHARS_MODE = not all(str(cell).isascii() for row in cells for cell in row)
    alignment = ["right" if figures else "left" for figures in is_figure] if rows else None
    # Without disable_numparse, the seeds 007 and 1e5 would be printed as 7 and 100000.
    text: str = tabulate.tabulate(
        cells, headers, "pipe" if markdown else "simple", disable_numparse=True, colalign=alignment
    )
    return text


def markdown_text(text: str) -> str:
    """Text that Markdown shows as it is written."""
    text = _MARKUP.sub(lambda found: "\\" + found[0], printable(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def replay_name(file: str, document: int) -> str:
    return file if document == 1 else f"{file} #{document}"


def _safe(text: str, is_markdown: bool) -> str:
    return markdown_text(text) if is_markdown else printable(text).strip()


def _fitted_widths(
    headers: Sequence[str], cells: list[list[Cell]], is_figure: list[bool]
) -> list[int] | None:
    """How wide each column may be in the terminal, or None if there is room to spare."""
    columns = zip(headers, *cells, strict=True)
    widths = [max(text_width(str(cell)) for cell in column if cell is not None) for column in columns]
    room = shutil.get_terminal_size().columns - _COLUMN_GAP * (len(headers) - 1)
    if sum(max(width, len(header) + 2) for width, header in zip(widths, headers, strict=True)) <= room:
        return None
    while sum(widths) > room:
        can_shrink = [
            at
            for at, header in enumerate(headers)
            if not is_figure[at] and widths[at] > max(len(header), _NARROWEST_CUT)
        ]
        if not can_shrink:
            break
        widths[max(can_shrink, key=widths.__getitem__)] -= 1
    return widths


def _cut(cell: Cell, room: int, header: str) -> Cell:
    """Paths differ at their end, and most other text at its start."""
    if not isinstance(cell, str) or text_width(cell) <= room:
        return cell
    if header != "file":
        return shorten(cell, room)
    end = cell[-room:]
    while text_width(end) > room - len("..."):
        end = end[1:]
    return "..." + end
