"""Tables for terminals and Markdown, in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence

from .text import printable, shorten, text_width

Cell = str | int | float | None
# Columns with these headers hold figures, and so does any column of nothing but numbers.
_FIGURE_HEADERS = {"n", "rank", "score", "moves", "move", "expected", "risk", "gave up"}
_LONG_TABLE = 200
_GAP = 2
_NARROWEST_CUT = 8
_MARKUP = re.compile(r"[\\`*_\[\]|~$@#!]|(?<=\w):(?=//)|(?<=www)\.")


def table(
    headers: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    *,
    markdown: bool = False,
    width: int | None = None,
) -> str:
    """A table with safe cells. With a `width`, the widest columns of text are cut until it fits."""
    rows = list(rows)
    is_figure = [
        header in _FIGURE_HEADERS or (bool(rows) and all(isinstance(row[at], int | float) for row in rows))
        for at, header in enumerate(headers)
    ]
    cells = [[_cell_text(cell, markdown) for cell in row] for row in rows]
    if markdown:
        return _tabulated(headers, cells, is_figure, "pipe")
    if width is not None and cells:
        cells = _cut_to_fit(headers, cells, is_figure, width)
    if len(cells) < _LONG_TABLE:
        return _tabulated(headers, cells, is_figure, "simple")
    return _long_table(headers, cells, is_figure)


def markdown_text(text: str) -> str:
    """Text that Markdown shows as it is written."""
    text = _MARKUP.sub(lambda found: "\\" + found[0], printable(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _cell_text(cell: Cell, is_markdown: bool) -> str:
    if isinstance(cell, str):
        return markdown_text(cell) if is_markdown else printable(cell)
    return "" if cell is None else str(cell)


def _tabulated(headers: Sequence[str], cells: list[list[str]], is_figure: list[bool], style: str) -> str:
    from tabulate import tabulate

    if not cells:
        return tabulate(cells, headers, style)
    alignment = ["right" if figures else "left" for figures in is_figure]
    return tabulate(cells, headers, style, disable_numparse=True, colalign=alignment)


def _long_table(headers: Sequence[str], cells: list[list[str]], is_figure: list[bool]) -> str:
    """Tabulate takes longer over a row than checking its replay does, so here it only sets the columns."""
    widest = ["x" * max(map(text_width, column)) for column in zip(*cells, strict=True)]
    heading, ruler, *_ = _tabulated(headers, [widest], is_figure, "simple").splitlines()
    widths = [len(dashes) for dashes in ruler.split()]
    columns = [
        [_padded(cell, width, figures) for cell in column]
        for column, width, figures in zip(zip(*cells, strict=True), widths, is_figure, strict=True)
    ]
    return "\n".join(
        [heading, ruler, *((" " * _GAP).join(row).rstrip() for row in zip(*columns, strict=True))]
    )


def _padded(cell: str, width: int, is_figure: bool) -> str:
    if not cell.isascii():
        width += len(cell) - text_width(cell)
    return cell.rjust(width) if is_figure else cell.ljust(width)


def _cut_to_fit(
    headers: Sequence[str], cells: list[list[str]], is_figure: list[bool], width: int
) -> list[list[str]]:
    # Tabulate makes a column at least two wider than its header.
    least = [len(header) + 2 for header in headers]
    widths = [max(least[at], *(text_width(row[at]) for row in cells)) for at in range(len(headers))]
    while sum(widths) + _GAP * (len(widths) - 1) > width:
        can_shrink = [
            at
            for at, figures in enumerate(is_figure)
            if not figures and widths[at] > max(least[at], _NARROWEST_CUT)
        ]
        if not can_shrink:
            break
        widths[max(can_shrink, key=widths.__getitem__)] -= 1
    return [
        [
            _cut(cell, room, keeps_end=header == "file")
            for cell, room, header in zip(row, widths, headers, strict=True)
        ]
        for row in cells
    ]


def _cut(cell: str, room: int, *, keeps_end: bool) -> str:
    """Paths differ at their end, and most other text at its start."""
    if text_width(cell) <= room:
        return cell
    if not keeps_end:
        return shorten(cell, room)
    end = cell[-room:]
    while text_width(end) > room - len("..."):
        end = end[1:]
    return "..." + end
