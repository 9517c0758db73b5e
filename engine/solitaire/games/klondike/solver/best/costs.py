"""What a goal counts against a line. The search minimises that cost, whatever the goal."""

from enum import Enum, auto
from typing import NamedTuple

from solitaire.core.errors import UsageError

from ...rules import Klondike
from ...scoring import VEGAS, standard

# Every score is a multiple of this, apart from where it starts, so it is the unit of lost points.
POINTS_PER_UNIT = 5
# A position has seven bits for its pass.
_LAST_PASS = 127


class Measure(Enum):
    MOVES = auto()
    # Under standard scoring: how far a win falls short of `top_score`.
    POINTS_LOST = auto()
    # Under Vegas scoring: the cards that are not home when the line ends. It need not win.
    CARDS_LEFT = auto()


class Passes(NamedTuple):
    """Both lists are indexed by the waste's pass. Passes that nothing can tell apart share a number."""

    current: int
    # The pass after this one, or 0 if it is the last.
    following: list[int]
    # The cost of turning the waste over after this pass, for a player who has the points.
    charges: list[int]


def measure_for(goal: str, position: Klondike) -> Measure:
    """Raises `UsageError` where the search's proofs about points don't hold."""
    rules = position.rules
    if goal == "moves":
        return Measure.MOVES
    if rules.scoring == VEGAS:
        return Measure.CARDS_LEFT
    if rules.scoring != standard(rules.draw):
        raise UsageError(
            "par and the highest score can be found only under standard or vegas scoring. "
            "The goals win and moves work under any scoring"
        )
    # A charge that takes the player's last points would not be a whole number of units.
    if position.score % POINTS_PER_UNIT and not rules.cycle:
        raise UsageError(
            f"the highest score can't be found from here, because adjustments have left a score that is no "
            f"multiple of {POINTS_PER_UNIT}. The goals win and moves still work"
        )
    return Measure.POINTS_LOST


def top_score(position: Klondike) -> int:
    """The score of a win from here that takes every point on offer and pays no charge."""
    scoring, stock = position.rules.scoring, position.stock
    return (
        position.score
        + scoring.pile_to_foundation * (52 - position.total)
        + scoring.turn_up * sum(map(len, position.down))
        + scoring.waste_to_pile * (len(stock.face_down) + len(stock.turned))
    )


def cost_so_far(measure: Measure, start: Klondike, position: Klondike, move_count: int) -> int:
    """What the moves from `start` to `position` have cost, if the line goes on."""
    if measure is Measure.MOVES:
        return move_count
    return (top_score(start) - top_score(position)) // POINTS_PER_UNIT


def value_of(measure: Measure, start: Klondike, cost: int) -> int:
    """The number of moves, or the score, of a finished line with this cost."""
    return cost if measure is Measure.MOVES else top_score(start) - POINTS_PER_UNIT * cost


def passes_for(measure: Measure, position: Klondike) -> Passes:
    rules, stock = position.rules, position.stock
    current = min(stock.pass_number, _LAST_PASS)
    numbers = range(_LAST_PASS + 1)
    charges = [0] * len(numbers)
    if measure is Measure.POINTS_LOST and not rules.cycle:
        charges = [-rules.scoring.points_for_ending(number) // POINTS_PER_UNIT for number in numbers]
    # Playing a card takes at most one new pass, so with a spare pass for each card no limit can matter.
    has_spare_passes = rules.passes is None or (
        rules.passes - current >= len(stock.face_down) + len(stock.turned) and not any(charges)
    )
    if not has_spare_passes:
        return Passes(current, [0 if number == rules.passes else number + 1 for number in numbers], charges)
    steady = next(number for number in numbers[current:] if charges[number] == charges[-1])
    return Passes(current, [min(number + 1, steady) for number in numbers], charges)
