"""Estimating what plans are worth, where too many cards are unseen for an exact answer.

A worth is from 0 to 1: the chance of winning or, under Vegas scoring, the share of the cards that get home.
Two guesses go into it, which err in different ways. The net looks one new card ahead and never peeks, but
overlooks deep play with the stock. Trials search whole layouts and find such play, but they do peek.
"""

import math
from collections.abc import Sequence
from itertools import islice
from statistics import fmean

from solitaire.core.cards import DECK

from ..layouts import Layout, balanced_layouts, quick_search, turn_penalty
from ..lookahead.net import LOG_ODDS_SCALE
from .calibration import SHARE_OF_TRIALS, Evidence, calibrated
from .plans import Horizon, Plan

_NODES_PER_TRIAL = 1500
# A win that takes this many positions to find counts half: a player who can't peek would mostly miss it.
_NODES_FOR_HALF_A_WIN = 3000
_STATES_AFTER_NEW_CARD = 100
_STATES_TO_FIND_ANY_PLAN = 3000
_MOST_CARDS_TRIED = 21


class Trials:
    """Every plan meets the same layouts, and so do those of another position with the same unseen cards."""

    def __init__(self, horizon: Horizon, seed: int, *, looks_ahead: bool = True) -> None:
        self._horizon, self._looks_ahead = horizon, looks_ahead
        self._more_layouts = balanced_layouts(horizon.before, seed)
        self._layouts: list[Layout] = []
        self._search = quick_search(horizon.position)
        self._turn_penalty = turn_penalty(horizon.position)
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
        estimate = calibrated(self.evidence(plan, layout_count))
        return max(estimate, self._horizon.worth_of_stopping(plan.cards_home))

    def evidence(self, plan: Plan, layout_count: int | None = None) -> Evidence:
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
        # Half a layout more in which they differ, since a few trials can all agree by chance.
        squares = sum((gap - mean) ** 2 for gap in gaps) + 0.5
        return SHARE_OF_TRIALS * math.sqrt(squares) / len(gaps)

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
