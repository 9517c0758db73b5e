"""The graph of a game, in a box of 100 by 100 that the page stretches."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from solitaire.core.advice import figure_text
from solitaire.core.review import Analysis

# Room above and below the line, for the marks that sit on it.
_TOP, _BOTTOM = 14, 90


class Graph(NamedTuple):
    """`values` holds one for the deal and one after each move. `text` writes a value as people read it."""

    title: str
    values: Sequence[float]
    lowest: float
    highest: float
    text: Callable[[float], str]

    def x(self, move_count: int) -> float:
        return round(100 * move_count / max(len(self.values) - 1, 1), 2)

    def y(self, value: float) -> float:
        share = (value - self.lowest) / max(self.highest - self.lowest, 1)
        return round(_BOTTOM - share * (_BOTTOM - _TOP), 1)

    @property
    def baseline(self) -> float:
        """The height of 0, or of the edge that is nearest to it."""
        return self.y(min(max(0, self.lowest), self.highest))

    @property
    def line(self) -> str:
        """The points of a polyline, without those in the middle of a level stretch."""
        values, last = self.values, len(self.values) - 1
        corners = (
            at
            for at in range(last + 1)
            if at in (0, last) or not values[at - 1] == values[at] == values[at + 1]
        )
        return " ".join(f"{self.x(at):g},{self.y(values[at]):g}" for at in corners)

    @property
    def texts(self) -> list[str]:
        return [self.text(value) for value in self.values]


def score_graph(scores: Sequence[int]) -> Graph:
    return Graph("Score", scores, min(0, *scores), max(0, *scores), str)


def chance_graph(analysis: Analysis) -> Graph:
    chances = analysis.chances
    if analysis.measure == "win_chance":
        return Graph("Chance to win", chances, 0, 1, partial(figure_text, measure="win_chance", exact=True))
    return Graph(
        "Expected score", chances, math.floor(min(chances)), math.ceil(max(chances)), "{:z.1f}".format
    )
