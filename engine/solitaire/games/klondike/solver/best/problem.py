"""A starting position and a goal, set up for the compiled search."""

from typing import Any, NamedTuple

from ...rules import TURN
from ...rules import Klondike
from ..pruning import LinePruning
from . import costs
from .costs import Measure
from .lookups import Stored, Tables, weights_for
from .node import SearchNode
from .steps import Steps


class Route(NamedTuple):
    """A known line. A sweep also starts from each position along it, and so can better just a part of it."""

    moves: list[str]
    seeds: list[Stored]
    # For each of those positions, the cards that still lie where they were at the start.
    unmoved: list[int]


class Problem:
    def __init__(self, start: Klondike, measure: Measure, pruning: LinePruning, weights: Any = None) -> None:
        self.start, self.measure = start, measure
        self._tables, self._passes = Tables(start), costs.passes_for(measure, start)
        weights = weights or weights_for(measure, start.rules)
        self.steps = Steps(self._tables, measure, self._passes, costs.top_score(start), weights, pruning)
        self.first_bound = self.steps.admit(self._node_of(start, self._passes.current))

    def route_of(self, moves: list[str]) -> Route:
        route = Route(moves, [], [])
        position, pass_number = self.start.copy(), self._passes.current
        self._extend(route, position, pass_number, 0)
        for count, move in enumerate(moves[:-1], start=1):
            passes_before = position.stock.pass_number
            position.apply(move)
            if position.stock.pass_number != passes_before:
                pass_number = self._passes.following[pass_number]
            if move != TURN:
                self._extend(route, position, pass_number, count)
        return route

    def _extend(self, route: Route, position: Klondike, pass_number: int, move_count: int) -> None:
        node = self._node_of(position, pass_number)
        self.steps.admit(node)
        cost = costs.cost_so_far(self.measure, self.start, position, move_count)
        route.seeds.append(Stored(node.first_word(), node.second_word(), node.progress(), cost, move_count))
        route.unmoved.append(node.dealt | node.in_stock)

    def _node_of(self, position: Klondike, pass_number: int) -> SearchNode:
        return self._tables.node_of(position, pass_number, with_ties=self.measure is Measure.MOVES)
