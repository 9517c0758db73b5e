"""Tables for terminals and Markdown, in which users' text stays text."""

import re
from collections.abc import Iterable, Sequence

from solitaire.core.text import printable, shorten, text_width

Cell = str | int | float | None
# Columns with these headers hold figures, and so does any column of nothing but numbers.
_FIGURE_HEADERS = {"n", "rank", "score", "moves", "move", "expected", "risk", "gave up"}
_GAP = "  "
# Given room, a column is at least this much wider than its header.
_HEADER_MARGIN = 2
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
        bool(rows) and (header in _FIGURE_HEADERS or all(isinstance(row[at], int | float) for row in rows))
        for at, header in enumerate(headers)
    ]
    cells = [[_cell_text(cell, markdown) for cell in row] for row in rows]
    if markdown:
        return _as_markdown(headers, cells, is_figure)
    widths = [_widest(column) for column in zip(headers, *cells, strict=True)]
    roomy = [
        max(widest, len(header) + _HEADER_MARGIN) for widest, header in zip(widths, headers, strict=True)
    ]
    if width is not None and _total(roomy) > width:
        return _laid_out(headers, cells, is_figure, _narrowed(headers, widths, is_figure, width))
    return _laid_out(headers, cells, is_figure, roomy)


def markdown_text(text: str) -> str:
    """Text that Markdown shows as it is written."""
    text = _MARKUP.sub(lambda found: "\\" + found[0], printable(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _cell_text(cell: Cell, is_markdown: bool) -> str:
    if isinstance(cell, str):
        return markdown_text(cell) if is_markdown else printable(cell).strip()
    return "" if cell is None else str(cell)


def _as_markdown(headers: Sequence[str], cells: list[list[str]], is_figure: list[bool]) -> str:
    from tabulate import tabulate

    if not cells:
        return tabulate(cells, headers, "pipe")
    alignment = ["right" if figures else "left" for figures in is_figure]
    return tabulate(cells, headers, "pipe", disable_numparse=True, colalign=alignment)


def _laid_out(
    headers: Sequence[str], cells: list[list[str]], is_figure: list[bool], widths: list[int]
) -> str:
    """Tabulate would take longer to load, and longer over a row, than checking a replay does."""
    ruler = ["-" * width for width in widths]
    columns = map(_column, zip(headers, ruler, *cells, strict=True), widths, is_figure)
    return "\n".join(_GAP.join(row).rstrip() for row in zip(*columns, strict=True))


def _widest(column: Sequence[str]) -> int:
    return max(map(len if "".join(column).isascii() else text_width, column))


def _column(column: Sequence[str], width: int, is_figure: bool) -> list[str]:
    """The header and the cells, each exactly `width` wide."""
    # Nearly every column is plain text that fits, and a long table has no time to measure each cell.
    if "".join(column).isascii() and _widest(column) <= width:
        return [cell.rjust(width) if is_figure else cell.ljust(width) for cell in column]
    keeps_end = column[0] == "file"
    return [_padded(_cut(cell, width, keeps_end=keeps_end), width, is_figure) for cell in column]


def _total(widths: list[int]) -> int:
    return sum(widths) + len(_GAP) * (len(widths) - 1)


def _narrowed(headers: Sequence[str], widths: list[int], is_figure: list[bool], room: int) -> list[int]:
    widths = widths.copy()
    while _total(widths) > room:
        can_shrink = [
            at
            for at, header in enumerate(headers)
            if not is_figure[at] and widths[at] > max(len(header), _NARROWEST_CUT)
        ]
        if not can_shrink:
            break
        widths[max(can_shrink, key=widths.__getitem__)] -= 1
    return widths


def _padded(cell: str, width: int, is_figure: bool) -> str:
    padding = " " * (width - text_width(cell))
    return padding + cell if is_figure else cell + padding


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
