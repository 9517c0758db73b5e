"""Estimating what plans are worth, where too many cards are unseen for an exact answer.

A worth is from 0 to 1: the chance of winning or, under Vegas scoring, the share of the cards that get home.
Two guesses go into it, which err in different ways. The net looks one new card ahead and never peeks, but
overlooks deep play with the stock. Trials search whole layouts and find such play, but they do peek.
"""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from solitaire.core.cards import DECK

from ..rules import Klondike
from ..solver.kernel import ALL_PRUNING, QUICK_PRUNING, Search
from ..solver.packing import encode
from .lookahead.net import LOG_ODDS_SCALE
from .plans import Horizon, Plan
from .sight import has_passes_to_spare

# One way that the unseen cards could lie: a table for `bytes.translate`, from
# each stand-in to the card that lies in its place.
Layout = bytes

_TABLE_BYTES = 1 << 26
_NODES_PER_RUN = 1000
_QUICK_RUNS = 5
_THOROUGH_RUNS = 10
_RESTART_NOISE = 1000
# Where passes are short, wins are found far sooner by trying the nearest stock cards first.
_TURN_PENALTY = 32
_RESTART_TURN_PENALTY = 200
_NODES_PER_TRIAL = 1500
# A win that takes this many positions to find counts half: a player who can't peek would mostly miss it.
_NODES_FOR_HALF_A_WIN = 3000
_STATES_AFTER_NEW_CARD = 100
_STATES_TO_FIND_ANY_PLAN = 3000
_MOST_CARDS_TRIED = 21
_SHARE_OF_TRIALS = 0.5
_NEVER_CERTAIN = 0.002


class Trials:
    """Tries plans in random layouts. The seed and the unseen cards settle those, so comparisons are fair."""

    def __init__(self, horizon: Horizon, seed: int, *, looks_ahead: bool = True) -> None:
        self._horizon, self._looks_ahead = horizon, looks_ahead
        self._more_layouts = _balanced_layouts(horizon.before, seed)
        self._layouts: list[Layout] = []
        self._search = _quick_search(horizon.position)
        self._turn_penalty = _turn_penalty(horizon.position)
        self._outcomes: dict[Plan, list[float]] = {}
        self._opinions: dict[Plan, float] = {}

    def run(self, plans: Sequence[Plan], layout_count: int) -> None:
        """Try each plan in the first so many layouts."""
        outcomes = [self._outcomes.setdefault(plan, []) for plan in plans]
        start, first = self._horizon.start, min(map(len, outcomes))
        for number, layout in enumerate(self._first_layouts(layout_count)[first:], start=first):
            self._search.load(start.piles, start.stock, layout)
            for plan, so_far in zip(plans, outcomes, strict=True):
                if len(so_far) == number:
                    so_far.append(self._trial(plan))

    def worth(self, plan: Plan, layout_count: int) -> float:
        estimate = self.evidence(plan, layout_count).worth()
        return max(estimate, self._horizon.worth_of_stopping(plan.cards_home))

    def evidence(self, plan: Plan, layout_count: int | None = None) -> "Evidence":
        """From the first so many layouts, or from all that the plan has met."""
        if layout_count:
            self.run([plan], layout_count)
        if plan not in self._opinions:
            self._opinions[plan] = self._opinion(plan)
        outcomes = self._outcomes[plan][:layout_count]
        return Evidence.of(self._horizon, self._opinions[plan], fmean(outcomes), len(outcomes))

    def error_of_gap(self, plan: Plan, other: "Trials", other_plan: Plan) -> float:
        """The standard error of the gap between two worths, from the layouts that both have met."""
        pairs = zip(self._outcomes[plan], other._outcomes[other_plan], strict=False)
        gaps = [ours - theirs for ours, theirs in pairs]
        mean = fmean(gaps)
        # A few trials can all agree by chance, so the 0.5 keeps the error from being zero.
        squares = sum((gap - mean) ** 2 for gap in gaps) + 0.5
        return _SHARE_OF_TRIALS * math.sqrt(squares) / len(gaps)

    def _first_layouts(self, count: int) -> list[Layout]:
        self._layouts += islice(self._more_layouts, max(0, count - len(self._layouts)))
        return self._layouts[:count]

    def _trial(self, plan: Plan) -> float:
        search = self._search
        search.forget()
        first_node = search.nodes
        is_won = search.run(plan.state, _NODES_PER_TRIAL, 0, self._turn_penalty)
        if self._horizon.counts_cards_home:
            return 1.0 if is_won else search.most_home / len(DECK)
        return _NODES_FOR_HALF_A_WIN / (_NODES_FOR_HALF_A_WIN + search.nodes - first_node) if is_won else 0.0

    def _opinion(self, plan: Plan) -> float:
        """The mean, over the cards that the plan may show, of the net's opinion of the best next plan."""
        horizon = self._horizon
        if not self._looks_ahead or plan.shown == horizon.hidden:
            horizon.successors.lay_out(horizon.start)
            return as_worth(horizon.net.opinion(plan.state, horizon.hidden))
        shown = [card for card in horizon.unseen if plan.shown >> card & 1]
        worths = []
        for layout in self._first_layouts(min(len(horizon.unseen), _MOST_CARDS_TRIED)):
            horizon.successors.lay_out(horizon.start, layout)
            hidden = horizon.hidden - sum(1 << layout[card] for card in shown)
            worths.append(self._opinion_of_next_plan(plan, hidden))
        return fmean(worths)

    def _opinion_of_next_plan(self, plan: Plan, hidden: int) -> float:
        """In the layout that was last laid out."""
        horizon, finder = self._horizon, self._horizon.finder
        following = finder.find(plan.state, hidden, _STATES_AFTER_NEW_CARD, _STATES_TO_FIND_ANY_PLAN)
        if following:
            opinion = as_worth(max(following)[0])
        else:
            opinion = 0.0 if finder.is_complete else as_worth(horizon.net.opinion(plan.state, hidden))
        return max(opinion, horizon.worth_of_stopping(finder.most_home))


def as_worth(opinion: int) -> float:
    return (1 + math.tanh(opinion / LOG_ODDS_SCALE / 2)) / 2


# Calibration: from the net's opinion and the trials to how often the coach really wins

# The weights of `Evidence.terms`. benchmarks/fit_calibration.py rewrites this table.
CALIBRATION = {
    "few passes": (0.239, 1.058, -0.173, -0.053),
    "passes to spare": (-0.06, 1.103, -0.01, 0.056),
    "vegas": (0.138, 1.026, -0.228, -0.084),
}


class Evidence(NamedTuple):
    """`family` names rules that are alike enough to share weights. `tried` is the mean of so many trials."""

    family: str
    opinion: float
    tried: float
    layouts: int
    face_down: int
    unseen_in_stock: int

    @classmethod
    def of(cls, horizon: Horizon, opinion: float, tried: float, layouts: int) -> "Evidence":
        face_down = sum(map(len, horizon.before.down))
        return cls(_family_of(horizon), opinion, tried, layouts, face_down, len(horizon.unseen) - face_down)

    def terms(self) -> tuple[float, ...]:
        # A handful of trials says less than the net does.
        share_of_trials = _SHARE_OF_TRIALS * self.layouts / (self.layouts + 3)
        blend = share_of_trials * self.tried + (1 - share_of_trials) * self.opinion
        blend = min(max(blend, _NEVER_CERTAIN), 1 - _NEVER_CERTAIN)
        return 1.0, math.log(blend / (1 - blend)), self.face_down / 21, self.unseen_in_stock / 24

    def worth(self) -> float:
        log_odds = sum(map(float.__mul__, CALIBRATION[self.family], self.terms()))
        # Rounding hides the last bits, in which two machines' logarithms can differ.
        return round(1 / (1 + math.exp(-log_odds)), 8)


def _family_of(horizon: Horizon) -> str:
    """Finer families would differ by no more than the luck of the games that they were fitted to."""
    if horizon.counts_cards_home:
        return "vegas"
    return "passes to spare" if has_passes_to_spare(horizon.position) else "few passes"


# Layouts, and searches in them


def _balanced_layouts(position: Klondike, seed: int) -> Iterator[Layout]:
    """Endless random layouts. With n cards unseen, each batch of n puts every card in every place once."""
    unseen, shuffler = sorted(position.unseen()), random.Random(seed)
    while True:
        places = bytes(shuffler.sample(unseen, len(unseen)))
        order = bytes(shuffler.sample(unseen, len(unseen)))
        for shift in range(max(1, len(unseen))):
            yield bytes.maketrans(places, order[shift:] + order[:shift])


def _quick_search(position: Klondike) -> Search:
    rules = position.rules
    return Search(rules.cycle, rules.draw, QUICK_PRUNING, _TABLE_BYTES)


def _turn_penalty(position: Klondike) -> int:
    """How strongly a search from here should prefer the stock cards that take few turns."""
    return 0 if has_passes_to_spare(position) else _TURN_PENALTY


def whole_batches(horizon: Horizon, layouts: float) -> int:
    """Round a number of layouts to whole batches of `_balanced_layouts`, if it comes to one batch or more."""
    batch = max(1, len(horizon.unseen))
    return round(layouts / batch) * batch if layouts >= batch else max(1, round(layouts))


class LayoutSolver:
    """Decides positions of one game. Its limits are counts, so its answers are the same on every machine."""

    def __init__(self, position: Klondike) -> None:
        rules = position.rules
        self._quick = _quick_search(position)
        self._thorough = Search(rules.cycle, rules.draw, ALL_PRUNING, _TABLE_BYTES)

    def is_winnable(self, position: Klondike, layout: Layout, most_runs: int = _THOROUGH_RUNS) -> bool | None:
        """None if short searches don't tell."""
        start, first_penalty = encode(position), _turn_penalty(position)
        later_penalty = _RESTART_TURN_PENALTY if first_penalty else 0
        # Most wins are found at once. Proving a loss mostly takes the relaxed game.
        for search, runs in ((self._quick, _QUICK_RUNS), (self._thorough, _THOROUGH_RUNS)):
            search.load(start.piles, start.stock, layout)
            for run in range(min(runs, most_runs)):
                noise, penalty = (_RESTART_NOISE, later_penalty) if run else (0, first_penalty)
                is_won = search.run(start.state, _NODES_PER_RUN, noise, penalty)
                if is_won is not None:
                    return is_won
        return None
