"""Tables for standard output, and for spreadsheets."""

import re
import shutil
import sys
from collections.abc import Iterable, Sequence

from solitaire.core.text import printable
from solitaire.render import text_tables
from solitaire.render.text_tables import Cell as Cell

# A spreadsheet that splits only at semicolons heeds no quotes in the middle of what it takes for a cell.
_BEFORE_A_FORMULA = re.compile(r'(?:^|;)(?=[\s"]*[-=+@])')


def table(headers: Sequence[str], rows: Iterable[Sequence[Cell]], *, markdown: bool = False) -> str:
    """On a terminal it is cut to the window's width. In a file or a pipe, nothing is cut."""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    return text_tables.table(headers, rows, markdown=markdown, width=width)


def csv_text(headers: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    """The csv module can't be told to quote a semicolon, at which many spreadsheets split."""
    return "".join(",".join(map(_csv_cell, row)) + "\n" for row in [headers, *rows])


def _csv_cell(cell: Cell) -> str:
    if not isinstance(cell, str):
        return "" if cell is None else str(cell)
    text = _BEFORE_A_FORMULA.sub(r"\g<0>'", printable(cell))
    return '"' + text.replace('"', '""') + '"' if re.search('[,;"]', text) else text
