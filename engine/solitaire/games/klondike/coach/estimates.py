"""Estimating what plans are worth, where too many cards are unseen for an exact answer.

A worth is from 0 to 1: the chance of winning or, under Vegas scoring, the share of the cards that get home.
Two guesses go into it, which err in different ways. The net looks one new card ahead and never peeks, but
overlooks deep play with the stock. Trials search whole layouts and find such play, but they do peek.
"""

import math
from collections.abc import Iterable, Sequence
from itertools import islice
from statistics import fmean
from typing import NamedTuple

from solitaire.core.cards import DECK

from .layouts import Layout, balanced_layouts, has_passes_to_spare, quick_search, turn_penalty
from .lookahead.net import LOG_ODDS_SCALE
from .plans import Horizon, ListedPlan, Plan

_NODES_PER_TRIAL = 1500
# A win that takes this many positions to find counts half: a player who can't peek would mostly miss it.
_NODES_FOR_HALF_A_WIN = 3000
_STATES_AFTER_NEW_CARD = 100
_STATES_TO_FIND_ANY_PLAN = 3000
_MOST_CARDS_TRIED = 21


class Trials:
    """Tries plans in random layouts. The seed and the unseen cards settle those, so comparisons are fair."""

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
        estimate = _calibrated(self.evidence(plan, layout_count))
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
            return _as_worth(horizon.net.opinion(plan.state, horizon.hidden))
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
            opinion = _as_worth(max(following)[0])
        else:
            opinion = 0.0 if finder.is_complete else _as_worth(horizon.net.opinion(plan.state, hidden))
        return max(opinion, horizon.worth_of_stopping(finder.most_home))


def _as_worth(opinion: int) -> float:
    return (1 + math.tanh(opinion / LOG_ODDS_SCALE / 2)) / 2


_SHARE_OF_TRIALS = 0.5
_NEVER_CERTAIN = 0.002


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


def _calibrated(evidence: Evidence) -> float:
    log_odds = sum(map(float.__mul__, CALIBRATION[evidence.family], evidence.terms()))
    # Rounding hides the last bits, in which two machines' logarithms can differ.
    return round(1 / (1 + math.exp(-log_odds)), 8)


def _family_of(horizon: Horizon) -> str:
    """Finer families would differ by no more than the luck of the games that they were fitted to."""
    if horizon.counts_cards_home:
        return "vegas"
    return "passes to spare" if has_passes_to_spare(horizon.position) else "few passes"


# The race: half of the plans drop out each round, so that close calls get the most trials


_RUNNERS = 20
_FEWEST_RUNNERS = 4
# A plan is not tried if the net puts it this far behind its favourite.
_HOPELESS_OPINION = 0.3
# At effort 1, the layouts that each plan still in the race has met by the end of each round.
_LAYOUTS_BY_ROUND = (30, 90, 200, 400, 800)
# With the net's guess and this many layouts, a plan's worth is known well enough to print.
_LAYOUTS_TO_PRINT = 60
_STANDARD_ERRORS = 2
_NOT_WORTH_TELLING_APART = 0.002
# Each move costs a plan this share of its worth. It is more in a cycle, where a card can be 20 turns away.
_PRICE_OF_MOVE = 0.0004
_PRICE_OF_MOVE_IN_CYCLE = 0.004
# In a cycle many plans are about as good, so the race is shorter and their length mostly decides.
_RUNNERS_IN_CYCLE = 12
_ROUNDS_IN_CYCLE = 3
# However short it is, a plan that trails the best by more than this is not as good.
_AS_GOOD = 0.025


class Rated(NamedTuple):
    plan: Plan
    worth: float
    is_exact: bool = False


def pick_runners(horizon: Horizon, listed: list[ListedPlan], effort: float) -> list[Plan]:
    """The net's favourite way to each new card, the shortest plan, and then the net's other favourites."""
    price = _price_of_move(horizon)
    ranked = sorted(listed, key=lambda each: -_as_worth(each.opinion) * (1 - price * each.length))
    least = _as_worth(ranked[0].opinion) - _HOPELESS_OPINION
    by_card = {horizon.finder.cards_shown_by(each.number): each for each in reversed(ranked)}
    favourites = sorted(by_card.values(), key=ranked.index)
    shortest = min(ranked, key=lambda each: each.length)
    wanted = [*favourites, shortest, *(each for each in ranked if _as_worth(each.opinion) >= least)]
    runners = _RUNNERS_IN_CYCLE if horizon.start.is_cycle else _RUNNERS
    room = max(_FEWEST_RUNNERS, round(runners * math.sqrt(effort)))
    return [horizon.worked_out(each.number) for each in list(dict.fromkeys(wanted))[:room]]


def race(horizon: Horizon, trials: Trials, plans: list[Plan], effort: float) -> list[Rated]:
    """The winner first. Each other plan is rated by its gap to the winner, in the layouts that both met."""
    prices = {plan: _price_of_move(horizon) * len(plan.moves_from(horizon.position)) for plan in plans}
    layouts_met: dict[Plan, int] = {}
    running = plans
    for layouts in _LAYOUTS_BY_ROUND[: _ROUNDS_IN_CYCLE if horizon.start.is_cycle else None]:
        layouts = whole_batches(horizon, layouts * effort)
        trials.run(running, layouts)
        layouts_met |= dict.fromkeys(running, layouts)
        running = _still_running(trials, {plan: prices[plan] for plan in running}, layouts)
        if len(running) == 1:
            break
    winner = running[0]
    best = trials.worth(winner, max(layouts_met[winner], layouts_to_print(horizon, effort)))
    others = []
    for plan, layouts in layouts_met.items():
        if plan != winner:
            gap = min(trials.worth(plan, layouts) - trials.worth(winner, layouts), _AS_GOOD)
            others.append(Rated(plan, min(max(best + gap, 0.0), 1.0)))
    return [Rated(winner, best), *by_worth(others)]


def by_worth(rated: Iterable[Rated]) -> list[Rated]:
    return sorted(rated, key=lambda each: -each.worth)


def _price_of_move(horizon: Horizon) -> float:
    return _PRICE_OF_MOVE_IN_CYCLE if horizon.start.is_cycle else _PRICE_OF_MOVE


def layouts_to_print(horizon: Horizon, effort: float) -> int:
    return whole_batches(horizon, _LAYOUTS_TO_PRINT * effort)


def whole_batches(horizon: Horizon, layouts: float) -> int:
    """Round a number of layouts to whole batches of `balanced_layouts`, if it comes to one batch or more."""
    batch = max(1, len(horizon.unseen))
    return round(layouts / batch) * batch if layouts >= batch else max(1, round(layouts))


def _still_running(trials: Trials, prices: dict[Plan, float], layouts: int) -> list[Plan]:
    """The leader, and those of the better half that could yet overtake it."""
    worths = {plan: trials.worth(plan, layouts) for plan in prices}
    merits = {plan: worths[plan] * (1 - prices[plan]) for plan in prices}
    # Length counts only among plans that are about as good as any.
    as_good = max(worths.values()) - _AS_GOOD
    leader, *others = sorted(prices, key=lambda plan: (worths[plan] >= as_good, merits[plan]), reverse=True)

    def may_overtake(plan: Plan) -> bool:
        reach = _STANDARD_ERRORS * trials.error_of_gap(leader, trials, plan)
        return merits[plan] + reach > merits[leader] + _NOT_WORTH_TELLING_APART

    return [leader, *filter(may_overtake, others[: max(1, len(others) // 2)])]
