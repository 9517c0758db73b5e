"""Tables for people, Markdown and spreadsheets, in which users' text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from solitaire.core.text import printable

Cell = str | int | float | None
_RIGHT_ALIGNED = {"n", "rank", "score", "moves", "move", "expected", "risk", "gave up"}
_LONG_TABLE = 200
_MARKUP = re.compile(r"[\\`*_\[\]|~$@#!]|(?<=\w):(?=//)|(?<=www)\.")


def table(headers: Sequence[str], rows: Iterable[Sequence[Cell]], *, markdown: bool = False) -> str:
    clean = markdown_text if markdown else printable
    cells = [
        [clean(cell) if isinstance(cell, str) else "" if cell is None else str(cell) for cell in row]
        for row in rows
    ]
    if markdown or len(cells) < _LONG_TABLE:
        return _tabulated(headers, cells, "pipe" if markdown else "simple")
    # Tabulate takes longer over a row than checking its replay does, so here it only sets the columns.
    widest = ["x" * max(map(len, column)) for column in zip(*cells, strict=True)]
    heading, ruler, *_ = _tabulated(headers, [widest], "simple").splitlines()
    sides = (">" if header in _RIGHT_ALIGNED else "<" for header in headers)
    layout = "  ".join(f"{{:{side}{len(dashes)}}}" for side, dashes in zip(sides, ruler.split(), strict=True))
    return "\n".join([heading, ruler, *(layout.format(*row).rstrip() for row in cells)])


def _tabulated(headers: Sequence[str], cells: list[list[str]], style: str) -> str:
    from tabulate import tabulate

    alignment = ["right" if header in _RIGHT_ALIGNED else "left" for header in headers]
    return tabulate(
        cells, headers, style, disable_numparse=bool(cells), colalign=alignment if cells else None
    )


def markdown_text(text: str) -> str:
    text = _MARKUP.sub(lambda found: "\\" + found[0], printable(text))
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def csv_text(headers: Sequence[str], rows: Iterable[Sequence[Cell]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(headers)
    writer.writerows([_no_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return text.getvalue()


def _no_formula(text: str) -> str:
    text = printable(text)
    return "'" + text if text.lstrip().startswith(("=", "+", "-", "@")) else text
