"""The board that Klondike-Solver and KSolve print: a row for each place, top card first, - for face down."""

import re

from solitaire.core.errors import UnreadableError
from solitaire.core.text import quote

from .piles_and_stock import PilesAndStock, Placed
from .wrapping import SEVERAL_DEALS

# Klondike-Solver numbers its rows, and KSolve names them.
_ROW_NAMES = (
    "waste",
    *(f"tableau {pile}" for pile in range(1, 8)),
    *("stock", "clubs", "diamonds", "spades", "hearts"),
)
_ROW_NUMBERS = {label: row for row, name in enumerate(_ROW_NAMES) for label in (name, str(row))}
_WASTE_ROW, _STOCK_ROW = 0, 8
_CARD = re.compile(r"(-?)([^\s,-]+)")


def is_board(text: str) -> bool:
    """A typed position has numbered rows too, but names its stock, and writes its piles the other way."""
    labels = {_label(line) for line in text.splitlines() if ":" in line}
    return "tableau 1" in labels or (not labels.isdisjoint("08") and "stock" not in labels)


def read(text: str) -> PilesAndStock:
    rows: dict[int, list[Placed]] = {}
    for line in filter(str.strip, text.splitlines()):
        row = _ROW_NUMBERS.get(_label(line))
        if row is None:
            raise UnreadableError(f"a Klondike-Solver board has rows 0: to 12:, not {quote(line.strip())}")
        if row in rows:
            raise UnreadableError(SEVERAL_DEALS if len(rows) >= _STOCK_ROW else f"row {row} is given twice")
        rows[row] = [Placed(name, bool(dash)) for dash, name in _CARD.findall(line.partition(":")[2])]
    if _STOCK_ROW not in rows:
        raise UnreadableError(f"a Klondike-Solver board needs row {_STOCK_ROW}: for its stock")
    names = {row: [placed.name for placed in cards] for row, cards in rows.items()}
    return PilesAndStock(
        piles=[rows.get(row, [])[::-1] for row in range(_WASTE_ROW + 1, _STOCK_ROW)],
        stock=names[_STOCK_ROW],
        waste=names.get(_WASTE_ROW, [])[::-1],
        foundations=[name for row in names if row > _STOCK_ROW for name in names[row]],
    )


def _label(line: str) -> str:
    return " ".join(line.partition(":")[0].lower().split())
