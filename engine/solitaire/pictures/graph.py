"""The graph of a game and the marks on it, in a box of 100 by 100 that the page stretches."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from solitaire.core.advice import figure_text
from solitaire.core.review import Analysis

# Room above and below the line, for the marks that sit on it.
_TOP, _BOTTOM = 14, 90
# In pixels, as in replay.css: the graph at its smallest, and the sign of a mark on a phone, with its ring.
_WIDTH, _HEIGHT, _MARK_SIZE = 224, 76, 27
# The distances, in pixels, by which a mark may be moved.
_SHIFTS_ACROSS = range(-3 * _MARK_SIZE, 3 * _MARK_SIZE + 1, 9)
_SHIFTS_DOWN = range(-75, 76, 3)
# In the graph's box: beyond these, a mark would leave its panel or cover the slider.
_HIGHEST, _LOWEST = 4, 96
# A mark that is moved sideways seems to be about another move, so up or down is tried first.
_COST_OF_SHIFT = 3
# From the weightiest. A move with several kinds of mark gets the first.
_KINDS = ("blunder", "mistake", "inaccuracy", "losing", "unlucky", "bad-luck", "good-luck")

Point = tuple[float, float]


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


class Mark(NamedTuple):
    """It stands at `place`, and is about the `point` of the line. Both are in the graph's box."""

    move: int
    kind: str
    place: Point
    point: Point


def place_marks(graph: Graph, wanted: list[tuple[int, str]]) -> list[Mark]:
    """Place one mark for each of these moves, far enough apart that a tap on one never opens its neighbour.

    In a crowd, the least weighty find no room, and are marked only in the list of moves.
    """
    marks: list[Mark] = []
    for number, kind in sorted(wanted, key=lambda each: _KINDS.index(each[1])):
        if any(mark.move == number for mark in marks):
            continue
        point = graph.x(number), graph.y(graph.values[number])
        free = (place for place in _places_near(point) if all(_are_apart(place, it.place) for it in marks))
        if place := next(free, None):
            marks.append(Mark(number, kind, place, point))
    return sorted(marks)


def _places_near(point: Point) -> list[Point]:
    """The best first, which is the point itself."""
    x, y = point
    lefts = [round(x + 100 * shift / _WIDTH, 2) for shift in _SHIFTS_ACROSS]
    tops = [round(y + 100 * shift / _HEIGHT, 1) for shift in _SHIFTS_DOWN]
    places = [
        (left, top) for left in lefts for top in tops if 0 <= left <= 100 and _HIGHEST <= top <= _LOWEST
    ]

    def cost(place: Point) -> float:
        across, down = _pixels_between(place, point)
        return _COST_OF_SHIFT * across + down

    return sorted(places, key=cost)


def _are_apart(one: Point, other: Point) -> bool:
    return round(max(_pixels_between(one, other))) >= _MARK_SIZE


def _pixels_between(one: Point, other: Point) -> Point:
    return abs(one[0] - other[0]) * _WIDTH / 100, abs(one[1] - other[1]) * _HEIGHT / 100
