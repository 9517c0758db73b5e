"""Tables for standard output, and for spreadsheets."""

import csv
import io
import shutil
import sys
from collections.abc import Iterable, Sequence

from solitaire.core.text import printable
from solitaire.render import text_tables

Cell = str | int | float | None


def table(headers: Sequence[str], rows: Iterable[Sequence[Cell]], *, markdown: bool = False) -> str:
    """On a terminal it is cut to the window's width. In a file or a pipe, nothing is cut."""
    width = shutil.get_terminal_size().columns if sys.stdout.isatty() else None
    return text_tables.table(headers, rows, markdown=markdown, width=width)


def csv_text(headers: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    written = io.StringIO()
    writer = csv.writer(written, lineterminator="\n")
    writer.writerow(headers)
    writer.writerows([_no_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return written.getvalue()


def _no_formula(cell: str) -> str:
    cell = printable(cell)
    return "'" + cell if cell.lstrip().startswith(("=", "+", "-", "@")) else cell
