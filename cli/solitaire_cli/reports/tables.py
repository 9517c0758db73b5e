"""Tables for terminals, Markdown and spreadsheets, in which users' text stays text."""

import csv
import io
import re
import shutil
import sys
from collections.abc import Iterable, Sequence

from solitaire.core.deal import MAX_SEED_LENGTH
from solitaire.core.protocol import PointsTable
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


# CSV, whose text a spreadsheet must neither run nor turn into a value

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


def csv_text(headers: Sequence[str], rows: Iterable[Sequence[Cell | PointsTable]]) -> str:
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
