"""Choosing a plan by estimates. Half the plans drop out each round, so close calls get most trials."""

import math
from collections.abc import Iterable
from typing import NamedTuple

from .plans import Horizon, ListedPlan, Plan
from .trials import Trials, as_worth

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
# A longer plan must be worth this share more for each further move. A cycle tempts to far more turns.
_PRICE_OF_MOVE = 0.0004
_PRICE_OF_MOVE_IN_CYCLE = 0.004
# There, many plans are about as good, and length settles more than a longer race would.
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
    ranked = sorted(listed, key=lambda each: -as_worth(each.opinion) * (1 - price * each.length))
    least = as_worth(ranked[0].opinion) - _HOPELESS_OPINION
    by_card = {horizon.finder.cards_shown_by(each.number): each for each in reversed(ranked)}
    favourites = sorted(by_card.values(), key=ranked.index)
    shortest = min(ranked, key=lambda each: each.length)
    wanted = [*favourites, shortest, *(each for each in ranked if as_worth(each.opinion) >= least)]
    runners = _RUNNERS_IN_CYCLE if horizon.start.is_cycle else _RUNNERS
    room = max(_FEWEST_RUNNERS, round(runners * math.sqrt(effort)))
    return [horizon.worked_out(each.number) for each in list(dict.fromkeys(wanted))[:room]]


def race(horizon: Horizon, trials: Trials, plans: list[Plan], effort: float) -> list[Rated]:
    """The winner first. Each other plan is rated by its gap to the winner, in the layouts that both met."""
    prices = {plan: _price_of_move(horizon) * len(plan.moves_from(horizon.position)) for plan in plans}
    layouts_met: dict[Plan, int] = {}
    running = plans
    for layouts in _LAYOUTS_BY_ROUND[: _ROUNDS_IN_CYCLE if horizon.start.is_cycle else None]:
        layouts = whole_runs(horizon, layouts * effort)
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
    return whole_runs(horizon, _LAYOUTS_TO_PRINT * effort)


def whole_runs(horizon: Horizon, layouts: float) -> int:
    """About so many layouts. Where there are enough, a number in which each card lies everywhere as often."""
    run = max(1, len(horizon.unseen))
    return round(layouts / run) * run if layouts >= run else max(1, round(layouts))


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
