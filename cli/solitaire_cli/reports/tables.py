"""Tables for standard output, and for spreadsheets."""

import csv
import io
import re
import shutil
import sys
from collections.abc import Iterable, Sequence

from solitaire.core.shuffle import MAX_SEED_LENGTH
from solitaire.core.text import printable, shorten, text_width

Cell = str | int | float | None

# A spreadsheet that splits only at semicolons heeds no quotes in the middle of what it takes for a cell.
# A `'` that is part of the text is doubled, so that a reader can take the guards off again.
_BEFORE_A_FORMULA_OR_A_GUARD = re.compile(r"""(?:^|;)(?=[\s"]*[-=+@]|')""")

# What a spreadsheet takes for a value, and then shows and saves in a form of its own.
_DIGITS = r"(\d+([., ]\d{3})*([.,]\d*)?|[.,]\d+)"
_AMOUNT = rf"([$£¥₩₹€] ?)?([-+]?{_DIGITS}(e[-+]?\d+)?|\({_DIGITS}\))( *[%$£¥₩₹€])?"
_NUMBER = rf"{_AMOUNT}( ?[-+])?|\({_AMOUNT}\)"
_FRACTION = r"\d+ \d+/\d+"
_MONTH = "(0?[1-9]|1[0-2])"
_MONTH_NAME = (
    "(jan(uary)?|feb(ruary)?|mar(ch)?|apr(il)?|may|june?|july?|aug(ust)?"
    "|sep(t|tember)?|oct(ober)?|nov(ember)?|dec(ember)?)"
)
_WEEKDAY = "(mon|tue|wed|thu|fri|sat|sun)[a-z]*,? "
_DAY_OR_YEAR = r"(\d\d?|\d{4})"
_MARK, _GAP = " ?[-/.] ?", "[-/., ]{0,3}"
_DATE_IN_DIGITS = rf"({_MONTH}{_MARK}{_DAY_OR_YEAR}|{_DAY_OR_YEAR}{_MARK}{_MONTH})({_MARK}\d{{1,4}}|\.)?"
_DATE_IN_WORDS = rf"({_MONTH_NAME}{_GAP}\d{{1,4}}|\d{{1,4}}{_GAP}{_MONTH_NAME})({_GAP}\d{{1,4}})?"
_DATE = f"({_WEEKDAY})?({_DATE_IN_DIGITS}|{_DATE_IN_WORDS})"
_TIME = r"(\d+:(\d+:?){0,2}([.,]\d+)?( ?[ap]m?)?|0*\d\d? ?[ap]m|\d\d? [ap])"
_CONSTANT = r"true|false|#n/a|#name\?|#(div/0|null|num|ref|value)!"
_VALUE = f"{_NUMBER}|{_FRACTION}|{_DATE}([ T]{_TIME}Z?)?|{_TIME}|{_CONSTANT}"
# This value comes back as it was. From 12 digits on, Excel shows and saves 1.23457E+11.
_PLAIN_INTEGER = "0|[1-9][0-9]{0,10}"


def csv_text(headers: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """Text that a spreadsheet would run or change gets a `'` before it."""
    text = io.StringIO()
    plain = csv.writer(text, lineterminator="\n")
    quoting_all_text = csv.writer(text, lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    for row in [headers, *rows]:
        cells = [_guarded(cell) if isinstance(cell, str) else cell for cell in row]
        # Many spreadsheets split at a semicolon too, and the csv module wouldn't quote for one.
        writer = quoting_all_text if any(";" in str(cell) for cell in cells) else plain
        writer.writerow(cells)
    return text.getvalue()


def _guarded(text: str) -> str:
    text = _BEFORE_A_FORMULA_OR_A_GUARD.sub(r"\g<0>'", printable(text))
    return f"'{text}" if _would_be_converted(text.strip()) else text


def _would_be_converted(text: str) -> bool:
    if len(text) > MAX_SEED_LENGTH or re.fullmatch(_PLAIN_INTEGER, text):
        return False
    return re.fullmatch(_VALUE, text, re.IGNORECASE) is not None


# Columns with these headers hold figures, and so does any column of nothing but numbers.
_FIGURE_HEADERS = {"n", "rank", "score", "moves", "move", "expected", "risk", "gave up"}
_COLUMN_GAP = "  "
# Given room, a column is at least this much wider than its header.
_HEADER_MARGIN = 2
_NARROWEST_CUT = 8
_MARKUP = re.compile(r"[\\`*_\[\]|~$@#!]|(?<=\w):(?=//)|(?<=www)\.")


def table(
    headers: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    *,
    markdown: bool = False,
) -> str:
    """A table with safe cells. On a terminal, the widest columns of text are cut until it fits."""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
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
    return "\n".join(_COLUMN_GAP.join(row).rstrip() for row in zip(*columns, strict=True))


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
    return sum(widths) + len(_COLUMN_GAP) * (len(widths) - 1)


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


def replay_name(file: str, document: int) -> str:
    return file if document == 1 else f"{file} #{document}"
