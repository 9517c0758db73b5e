"""A whole game on one line, and above it the chance of winning as the game went."""

from collections.abc import Mapping

from solitaire import Analysis, Remark
from solitaire.core.advice import figure_text

from ..reports.bars import bar_rows

_WIDTH = 40
# From the least to the most telling, which wins where two fall on one column.
_SIGNS = {"unlucky": "~", "inaccuracy": "i", "mistake": "?", "blunder": "X"}


def name_of(remark: Remark) -> str:
    return remark.grade or remark.kind


class Timeline:
    """A board is known by the number of moves before it."""

    def __init__(self, move_count: int) -> None:
        self._last, self._width = move_count, min(_WIDTH, move_count + 1)

    def track(self, at: int, remarks: Mapping[int, Remark]) -> str:
        cells = ["="] * self._column(at) + ["-"] * (self._width - self._column(at))
        for name, sign in _SIGNS.items():
            for place in (place for place, remark in remarks.items() if name_of(remark) == name):
                cells[self._column(place)] = sign
        cells[self._column(at)] = "O"
        return "".join(cells)

    def chart(self, at: int, analysis: Analysis, *, unicode: bool) -> str:
        """Its columns are those of the track."""
        chances = analysis.chances
        # A column shows its first board, so a mistake's sign stands just before the drop.
        by_column = {self._column(place): chances[place] for place in reversed(range(len(chances)))}
        here = figure_text(chances[at], analysis.measure, exact=True)
        if analysis.measure == "win_chance":
            lowest, highest, reading = 0.0, 1.0, f"Chance to win here: {here}"
        else:
            lowest, highest, reading = min(0, *chances), max(chances), f"Expected score here: {here}"
        rows = bar_rows([by_column[column] for column in sorted(by_column)], lowest, highest, unicode=unicode)
        notes = (reading, "X blunder  ? mistake  i inaccuracy", "~ unlucky")
        return "\n".join(f"{row}  {note}" for row, note in zip(rows, notes, strict=True))

    def _column(self, at: int) -> int:
        return at * (self._width - 1) // max(self._last, 1)
