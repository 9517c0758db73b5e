"""CSV in which users' text stays text: a spreadsheet neither runs it nor turns it into a value."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from solitaire.core.deal import MAX_SEED_LENGTH
from solitaire.core.rule_options import PointsTable
from solitaire.core.text import printable

from .tables import Cell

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
