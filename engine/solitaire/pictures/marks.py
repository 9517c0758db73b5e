"""The review's marks on the graph. They keep apart, so that a tap on one never opens its neighbour."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from solitaire.core.review import Swing

from .comments import Comment
from .graph import Graph

# In pixels, as in replay.css: the graph at its smallest, and a mark with its ring.
_WIDTH, _HEIGHT, _MARK_SIZE = 224, 76, 21
# How far a mark may be moved in each direction, in pixels.
_SHIFTS = range(-3 * _MARK_SIZE, 3 * _MARK_SIZE + 1, _MARK_SIZE // 3)
# In the graph's box: beyond these, a mark would leave its panel or cover the slider.
_HIGHEST, _LOWEST = 4, 96
# A mark that is moved sideways seems to be about another move, so up or down is tried first.
_COST_OF_SHIFT = 3
# The order in which marks choose their places. A game has few of the first four, so those always find one.
_KINDS = ("losing", "unlucky", "bad-luck", "good-luck", "blunder", "mistake", "inaccuracy")

Point = tuple[float, float]


class Mark(NamedTuple):
    """It stands at `place`, and is about the `point` of the line. Both are in the graph's box."""

    move: int
    kind: str
    place: Point
    point: Point


def kind_of_swing(swing: Swing) -> str:
    return "good-luck" if swing.luck > 0 else "bad-luck"


def marks_on(
    graph: Graph, comments: Mapping[int, Comment], swings: Iterable[Swing], losing_move: int | None
) -> list[Mark]:
    """In the order played. In a crowd, the mildest mistakes find no room, and stand in the list alone."""
    wanted = [(number, comment.mark) for number, comment in comments.items()]
    wanted += [(swing.move, kind_of_swing(swing)) for swing in swings]
    if losing_move:
        wanted.append((losing_move, "losing"))
    marks: list[Mark] = []
    for number, kind in sorted(wanted, key=lambda each: _KINDS.index(each[1])):
        point = graph.x(number), graph.y(graph.values[number])
        free = (place for place in _places_near(point) if all(_are_apart(place, it.place) for it in marks))
        if place := next(free, None):
            marks.append(Mark(number, kind, place, point))
    return sorted(marks)


def _places_near(point: Point) -> list[Point]:
    """The best first, which is the point itself."""
    x, y = point
    lefts = [round(x + 100 * shift / _WIDTH, 2) for shift in _SHIFTS]
    tops = [round(y + 100 * shift / _HEIGHT, 1) for shift in _SHIFTS]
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
