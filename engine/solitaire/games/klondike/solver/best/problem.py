"""What the search for the best line is given: a goal as a cost to minimise, and tables to look up."""

import csv
from array import array
from enum import Enum, Flag, auto
from functools import cache, lru_cache
from math import ceil
from pathlib import Path
from typing import Any

from solitaire.core.cards import SUIT_OF
from solitaire.core.errors import UsageError

from ...rules import Klondike
from ...scoring import VEGAS, standard
from ..arrays import zeros
from ..packing import encode

# Every score is a multiple of this, apart from where it starts, so it is the unit of lost points.
POINTS_PER_UNIT = 5
LAST_PROGRESS = 104
# From this progress on, the ranking uses its weights for the end of a game.
LATE_PROGRESS = 80
# A position has seven bits for its pass.
_PASSES = range(128)
# benchmarks/fit_ranking.py writes these weights of the ranking.
WEIGHTS_FILE = Path(__file__).with_name("weights.tsv")
STOCKS = ("cycle", "draw 1", "draw 2 or 3")

# A step is a card's number with these flags, or RECYCLE. Without GOES_HOME, the card goes to a pile.
GOES_HOME = 64
# In a cycle: turn at least once, even if the card is playable already.
AFTER_TURNING = 128
# Turn the stock until the waste has been turned over.
RECYCLE = 63
CARD = 63


class LinePruning(Flag):
    """The shortcuts of the search for the best line."""

    SAFE_CARDS = auto()
    OPEN_TIES = auto()
    LATE_PREPARATION = auto()
    PILE_BOUND = auto()
    STOCK_BOUND = auto()
    RELAXED_GAME = auto()


ALL_LINE_PRUNING = ~LinePruning(0)


class Measure(Enum):
    MOVES = auto()
    # Under standard scoring: how far a win falls short of `top_score`.
    POINTS_LOST = auto()
    # Under Vegas scoring: the cards that are not home when the line ends. It need not win.
    CARDS_LEFT = auto()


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


class Problem:
    """A starting position and what counts against a line from it."""

    def __init__(self, start: Klondike, measure: Measure, pruning: LinePruning) -> None:
        self.start, self.measure, self.pruning = start, measure, pruning
        self.piles, self.stock, _, self.is_cycle, self.draw = encode(start)
        self.top_score = top_score(start)
        self.first_pass = min(start.stock.pass_number, _PASSES[-1])
        # By pass: the cost of turning the waste over after it, and the pass after it, or 0 if it is the last.
        self.charges = array("i", map(self._charge, _PASSES))
        self.next_pass = array("i", self._next_passes())
        # By a number of cards: the turns that show so many.
        self.turns_for = array("i", [ceil(cards / self.draw) for cards in range(25)])
        self.cycle_turns = _cycle_turns(self.draw)
        self.stock_cards = _unions_by_byte([1 << card for card in self.stock])
        self.blocked_places = _unions_by_byte([self._blocked_by(place) for place in range(len(self.stock))])
        self.bottom_cards = sum(1 << cards[0] for cards in self.piles if cards)
        stock = STOCKS[0 if self.is_cycle else min(self.draw, 2)]
        self.weights = weights_by_progress(tuple(fitted_weights(measure, stock).values()))

    def cost_so_far(self, position: Klondike, move_count: int) -> int:
        """What the moves to `position` have cost, if the line goes on."""
        if self.measure is Measure.MOVES:
            return move_count
        return (self.top_score - top_score(position)) // POINTS_PER_UNIT

    def value_of(self, cost: int) -> int:
        """The number of moves, or the score, of a finished line with this cost."""
        return cost if self.measure is Measure.MOVES else self.top_score - POINTS_PER_UNIT * cost

    def _charge(self, pass_number: int) -> int:
        """For a player who has the points."""
        if self.measure is not Measure.POINTS_LOST or self.is_cycle:
            return 0
        return -self.start.rules.scoring.points_for_ending(pass_number) // POINTS_PER_UNIT

    def _next_passes(self) -> list[int]:
        """Passes that nothing can tell apart share a number."""
        last, charges = self.start.rules.passes, self.charges
        # Playing a card takes at most one new pass, so with a spare pass for each card no limit can matter.
        if last is None or (last - self.first_pass >= len(self.stock) and not any(charges)):
            steady = next(number for number in _PASSES[self.first_pass :] if charges[number] == charges[-1])
            return [min(number + 1, steady) for number in _PASSES]
        return [0 if number == last else number + 1 for number in _PASSES]

    def _blocked_by(self, place: int) -> int:
        """The later places of the stock whose cards can't go home before this one's."""
        lower = self.stock[place]
        return sum(
            1 << later
            for later, card in enumerate(self.stock)
            if later > place and card > lower and SUIT_OF[card] == SUIT_OF[lower]
        )


@lru_cache(maxsize=16)
def weights_by_progress(pairs: tuple[tuple[int, int], ...]) -> Any:
    """A row of weights for each progress, which passes evenly from the early ones to the late ones."""
    return array(
        "h",
        [
            early + (late - early) * min(progress, LATE_PROGRESS) // LATE_PROGRESS
            for progress in range(LAST_PROGRESS + 1)
            for early, late in pairs
        ],
    )


def _unions_by_byte(sets: list[int]) -> Any:
    """From a set for each place of the stock: their union, for each value of each byte of a mask."""
    padded = sets + [0] * (24 - len(sets))
    table = array("Q")
    for first in (0, 8, 16):
        unions = [0]
        for members in padded[first : first + 8]:
            unions += [others | members for others in unions]
        table.extend(unions)
    return table


def _cycle_turns(draw: int) -> Any:
    """By 24 * size + distance: the turns until the card that far down a cycle is playable, or 0 for never."""
    table = zeros("i", 25 * 24)
    for size in range(1, 25):
        for turns in range(size, 0, -1):
            table[24 * size + (turns - 1) * min(draw, size) % size] = turns
    return table


@cache
def fitted_weights(measure: Measure, stock: str) -> dict[str, tuple[int, int]]:
    """Each feature's weight for the start of a game, and for its end."""
    rows = csv.DictReader(WEIGHTS_FILE.read_text().splitlines(), delimiter="\t")
    own_rows = (row for row in rows if row["goal"] == measure.name)
    return {row["feature"]: (int(row[f"{stock} early"]), int(row[f"{stock} late"])) for row in own_rows}
