"""Listing the plans of a position. A plan is the moves up to the next new card.

It is held as the solver's exits: the moves that take a card from the stock or from where it was dealt.
"""

import heapq
import math
import sys
import zlib
from array import array
from collections.abc import Iterator
from functools import cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from solitaire.core.cards import DECK

from ..rules import TURN, Klondike
from ..solver.packing import NO_CARD, Exit, State, encode
from ..solver.steering import steps_to, steps_to_new_high
from .lookahead.net import Net
from .lookahead.plan_finder import PlanFinder
from .lookahead.successors import Successors
from .sight import has_passes_to_spare, is_played_for_cards_home

# At effort 1, the search for points goes on from so many positions.
_POSITIONS = 60
_FEWEST_POSITIONS = 10


class Plan(NamedTuple):
    """`state` follows the `exits`. `shown` is a bit mask of the unseen cards that then show, if any do."""

    exits: tuple[Exit, ...]
    state: State
    shown: int = 0

    def followed_by(self, card: int, state: State, shown: int) -> "Plan":
        return Plan((*self.exits, Exit.leading_to(card, state)), state, shown)

    @property
    def cards_home(self) -> int:
        """The number of cards at home after the plan."""
        return sum(Exit.leading_to(NO_CARD, self.state).foundations)

    @property
    def ends_in_turn(self) -> bool:
        return bool(self.exits) and self.exits[-1].card == NO_CARD

    def moves_from(self, start: Klondike) -> list[str]:
        """`start` may differ from where the plan was made by moves that can be reversed."""
        position, moves = start.copy(), list[str]()
        for exit_ in self.exits:
            for step in [[TURN]] if exit_.card == NO_CARD else steps_to(position, exit_):
                position.apply_all(step, moves)
        return moves


class ListedPlan(NamedTuple):
    """A plan that is not yet worked out. `opinion` is the net's, and `length` is roughly in moves."""

    opinion: int
    length: int
    number: int


class Horizon:
    """The plans from one position, whose unseen cards are stand-ins. No result depends on where they lie.

    If the last move has just shown stand-ins, `before` is the position before it. They then count as unseen.
    """

    def __init__(self, position: Klondike, before: Klondike | None = None) -> None:
        self.position, self.before = position, before or position
        self.start = encode(position)
        # Sorted, so that nothing can depend on where they lie.
        self.unseen = sorted(self.before.unseen())
        self.hidden = _mask_of(self.unseen)
        self.counts_cards_home = is_played_for_cards_home(position)
        self.empty_plan = Plan((), self.start.state, self.hidden & ~_mask_of(position.unseen()))
        self.successors = Successors(self.start)
        weights = trained_weights(has_passes_to_spare(position))
        self.net = Net(self.successors, weights, self.counts_cards_home)
        self.finder = PlanFinder(self.successors, self.net)

    def list_plans(self, state_limit: int) -> list[ListedPlan]:
        """Their numbers are valid only until the finder's next search."""
        self.successors.lay_out(self.start)
        return [ListedPlan(*found) for found in self.finder.find(self.start.state, self.hidden, state_limit)]

    def worked_out(self, number: int) -> Plan:
        plan = self.empty_plan
        for card, state in self.finder.steps_of(number):
            plan = plan.followed_by(card, state, 0)
        return plan._replace(shown=self.finder.cards_shown_by(number))

    def extensions(self, plan: Plan) -> list[Plan]:
        """The plan with each step that can come next."""
        self.successors.lay_out(self.start)
        return [plan.followed_by(*step) for step in self.successors.steps_from(plan.state, self.hidden)]

    def most_home_after(self, plan: Plan) -> int:
        """The most cards that reversible moves bring home, after a plan that shows no card."""
        self.successors.lay_out(self.start)
        return self.successors.most_home_in(plan.state, self.hidden)

    def worth_of_stopping(self, cards_home: int) -> float:
        return cards_home / len(DECK) if self.counts_cards_home else 0.0


def _mask_of(cards: list[int]) -> int:
    return sum(1 << card for card in cards)


def weights_file(has_passes_to_spare: bool) -> Path:
    """Good play is so different where each pass counts that it has a net of its own."""
    name = "many_passes.bin" if has_passes_to_spare else "few_passes.bin"
    return Path(__file__).parent / "lookahead" / name


@cache
def trained_weights(has_passes_to_spare: bool) -> "array[int]":
    """benchmarks/train_net.py writes them as 16-bit numbers, low byte first, compressed."""
    weights = array("h", zlib.decompress(weights_file(has_passes_to_spare).read_bytes()))
    if sys.byteorder == "big":
        weights.byteswap()
    return weights


def moves_to_fill_home(start: Klondike, cards_home: int) -> list[str]:
    """Reversible moves after which so many cards are home. None are given if there is no way, or no need."""
    position, moves = start.copy(), list[str]()
    if start.total < cards_home:
        position.best_total = cards_home - 1
        for step in steps_to_new_high(position):
            position.apply_all(step, moves)
    return moves


# Playing out a game that can't be won: for the points that are left, or just to end it


class _Line(NamedTuple):
    """A plan in real moves, which are what scores."""

    plan: Plan
    moves: list[str]
    end: Klondike


def richest_moves(start: Klondike, effort: float) -> list[str]:
    """The line with the highest score that was found, up to a new card. It is empty if none gains a point."""
    horizon, ticket = Horizon(start), count()
    best = _Line(horizon.empty_plan, [], start)
    pending, scores = [(0, next(ticket), best)], {best.plan.state: start.score}
    for _ in range(max(_FEWEST_POSITIONS, round(_POSITIONS * math.sqrt(effort)))):
        if not pending:
            break
        *_, line = heapq.heappop(pending)
        best = max(best, _with_cards_sent_home(line), key=_merit)
        for longer in _longer_lines(horizon, line):
            best = max(best, longer, key=_merit)
            if not longer.plan.shown and longer.end.score > scores.get(longer.plan.state, -math.inf):
                scores[longer.plan.state] = longer.end.score
                heapq.heappush(pending, (-longer.end.score, next(ticket), longer))
    return best.moves


def moves_towards_the_end(start: Klondike) -> list[str]:
    """The cheapest moves that can't be taken back. A player who repeats this comes to a dead end."""
    if not has_passes_to_spare(start) and (turns := _free_turns_to_a_dead_end(start)):
        return turns
    horizon = Horizon(start)
    lines = list(_longer_lines(horizon, _Line(horizon.empty_plan, [], start)))
    if not lines:
        return moves_to_fill_home(start, start.best_total + 1)
    return max(lines, key=lambda line: _merit(_with_cards_sent_home(line))).moves


def _merit(line: _Line) -> tuple[int, bool, int]:
    """The score counts most. Then comes showing a card, which may lead to more points, and then brevity."""
    return line.end.score, bool(line.plan.shown), -len(line.moves)


def _longer_lines(horizon: Horizon, line: _Line) -> Iterator[_Line]:
    for plan in horizon.extensions(line.plan):
        if moves := plan._replace(exits=plan.exits[-1:]).moves_from(line.end):
            yield _Line(plan, line.moves + moves, line.end.after(moves))


def _with_cards_sent_home(line: _Line) -> _Line:
    """Send cards home for as long as the score gains. Some go up only after others have come down."""
    best = line
    while not line.plan.shown and (moves := moves_to_fill_home(line.end, line.end.total + 1)):
        line = _Line(line.plan, line.moves + moves, line.end.after(moves))
        best = max(best, line, key=_merit)
    return best


def _free_turns_to_a_dead_end(start: Klondike) -> list[str]:
    position, turns = start.copy(), []
    while position.stock.can_turn() and not position.stock.unseen():
        turns.append(position.apply(TURN))
        if position.score == start.score and position.status() == "lost":
            return turns
    return []
