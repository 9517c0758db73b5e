"""Choosing the plan for one position: exactly where few cards are unseen, and otherwise by estimates."""

import math
from collections.abc import Callable, Iterable
from functools import cached_property
from itertools import product
from typing import NamedTuple

from solitaire.core.search import Aim, Limits

from ..rules import TURN, Klondike
from ..solver.goals import best_line
from ..solver.packing import Exit, encode
from .estimates import Trials, as_worth, whole_batches
from .lookahead.endgame import Endgame
from .move_facts import is_lasting
from .plans import Horizon, ListedPlan, Plan
from .sight import has_passes_to_spare, has_unseen_stock

# At effort 1, plans are looked for among this many states.
_STATES = 1500
# At effort 1, the nodes that an exact answer may take, with at most so many cards unseen.
_EXACT_NODES = {4: 1_500_000, 6: 300_000, 9: 60_000, 52: 3000}
# The net looks one card ahead from this effort on.
_EFFORT_TO_LOOK_AHEAD = 0.2
# The finder leaves reversible moves out of a plan's length, so a length can be off by this much.
_DOUBT_IN_LENGTH = 3
_MOST_EQUALS = 12
# This share of the nodes mostly confirms a best plan. Ruling out a worse one can take them all.
_QUICK_CHECK = 0.02
# With every card known, the limits of the search for a short win.
_NODES_FOR_A_WIN = 300_000
_FEWEST_NODES_FOR_A_WIN = 10_000
_EFFORT_FOR_FEW_MOVES = 0.05

# The race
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


class _Outlook(NamedTuple):
    """The plans to compare, the best way to stop without a new card, and whether no plan was left out."""

    runners: list[Plan]
    stopping: Rated
    is_complete: bool


class Planner:
    """Everything is worked out when first needed: a bot has no use for the worth of a forced move."""

    def __init__(self, position: Klondike, effort: float, before: Klondike | None = None) -> None:
        self.horizon, self._effort = Horizon(position, before), effort
        nodes = next(nodes for most, nodes in _EXACT_NODES.items() if len(self.horizon.unseen) <= most)
        self._exact_nodes = round(nodes * effort) + 100

    @cached_property
    def plan(self) -> Plan:
        """The advised plan. Of those that are as good, it is the shortest."""
        horizon = self.horizon
        if horizon.empty_plan.shown:
            return horizon.empty_plan
        if self.looks_first:
            return self._greedy(lambda plan: plan.ends_in_turn)
        if self.winning_plan:
            return self.winning_plan
        if self.has_no_win:
            return horizon.empty_plan
        if self._exact_worth is not None:
            return self._exact_plan(self._exact_worth)
        stopping = self._outlook.stopping
        if (
            not horizon.counts_cards_home
            or horizon.worth_of_stopping(self._estimated_plan.cards_home) >= stopping.worth
        ):
            return self._estimated_plan
        return self._estimated_plan if self._estimated_worth > stopping.worth else stopping.plan

    @cached_property
    def worth(self) -> float:
        """From 0 to 1: what the advised plan is worth, and so the position."""
        if self._exact_worth is not None:
            return self._exact_worth
        if self.winning_plan:
            return 1.0
        return self._race[0].worth if self._has_rivals else self._estimate(self.plan)

    @property
    def has_no_win(self) -> bool:
        """Whether a game that is played to win has only points left to play for, as far as the coach sees."""
        if self.horizon.counts_cards_home or self.horizon.empty_plan.shown or self.looks_first:
            return False
        if self.horizon.unseen:
            return self._exact_worth == 0
        return not self.winning_plan and not self._exact_worth

    @property
    def is_exact(self) -> bool:
        return self._exact_worth is not None or self.winning_plan is not None

    @cached_property
    def rivals(self) -> list[Rated]:
        """The other plans that were weighed, best first."""
        if not self._has_rivals:
            return []
        if not self.is_exact:
            return self._race[1:]
        worths = {plan: self._exact_worth_of(plan) for plan in self._runners if plan != self.plan}
        return _by_worth(Rated(plan, worth, True) for plan, worth in worths.items() if worth is not None)

    @cached_property
    def looks_first(self) -> bool:
        return is_looking_free(self.horizon.position)

    @cached_property
    def winning_plan(self) -> Plan | None:
        return None if self.horizon.unseen else _winning_plan(self.horizon, self._effort)

    def new_trials(self, seed: int) -> Trials:
        return Trials(self.horizon, seed, looks_ahead=self._effort >= _EFFORT_TO_LOOK_AHEAD)

    @cached_property
    def trials(self) -> Trials:
        return self.new_trials(seed=0)

    @cached_property
    def _outlook(self) -> _Outlook:
        horizon, finder = self.horizon, self.horizon.finder
        listed = horizon.list_plans(self._state_limit)
        runners = _pick_runners(horizon, listed, self._effort) if listed else []
        stopping = Rated(horizon.worked_out(finder.fullest), horizon.worth_of_stopping(finder.most_home))
        return _Outlook(runners, stopping, finder.is_complete)

    @property
    def _runners(self) -> list[Plan]:
        return self._outlook.runners

    @cached_property
    def _estimated_plan(self) -> Plan:
        """The best way to play on, by estimates."""
        if not self._runners:
            return self._towards_a_far_card()
        return self._race[0].plan if len(self._runners) > 1 else self._runners[0]

    @property
    def _estimated_worth(self) -> float:
        return self._race[0].worth if self._runners else self._estimate(self._estimated_plan)

    def _estimate(self, plan: Plan) -> float:
        if not plan.shown:
            return self.horizon.worth_of_stopping(self.horizon.most_home_after(plan))
        return self.trials.worth(plan, _layouts_to_print(self.horizon, self._effort))

    @property
    def _has_rivals(self) -> bool:
        """Whether the plan was chosen from the finder's list, which is empty if every new card is far off."""
        return not self.looks_first and bool(self.plan.shown and self.plan.exits and self._runners)

    @cached_property
    def _race(self) -> list[Rated]:
        return _run_race(self.horizon, self.trials, self._runners, self._effort)

    @property
    def _state_limit(self) -> int:
        return round(_STATES * math.sqrt(self._effort))

    @cached_property
    def _endgame(self) -> Endgame:
        return Endgame(self.horizon.start, self.horizon.counts_cards_home, self._exact_nodes // 8)

    @cached_property
    def _exact_worth(self) -> float | None:
        worth = self._exact_worth_of(self.horizon.empty_plan)
        if worth is None and self._is_cut_off():
            return self._outlook.stopping.worth
        return worth

    def _is_cut_off(self) -> bool:
        """Whether it is proven that some cards are unseen, and that no play shows one."""
        if not self.horizon.unseen or self.horizon.empty_plan.shown or self.looks_first:
            return False
        return not self._runners and self._outlook.is_complete

    def _exact_worth_of(self, plan: Plan, floor: float = 0, share_of_nodes: float = 1) -> float | None:
        nodes = round(self._exact_nodes * share_of_nodes)
        return self._endgame.worth(plan.state, self.horizon.hidden, plan.shown, nodes, floor)

    def _exact_plan(self, worth: float) -> Plan:
        if self.horizon.counts_cards_home and self._outlook.stopping.worth >= worth:
            return self._outlook.stopping.plan
        return self._shortest_worth(worth) if self.horizon.unseen and self._runners else self._keeping(worth)

    def _shortest_worth(self, worth: float) -> Plan:
        horizon, equals, longest = self.horizon, list[Plan](), None
        share_of_nodes = 1.0
        for listed in sorted(
            horizon.list_plans(self._state_limit), key=lambda each: (each.length, -each.opinion)
        ):
            if len(equals) == _MOST_EQUALS or (longest and listed.length > longest):
                break
            plan = horizon.worked_out(listed.number)
            found = self._exact_worth_of(plan, worth, share_of_nodes)
            if found is None:
                share_of_nodes = max(share_of_nodes / 2, _QUICK_CHECK)
            elif found >= worth:
                equals.append(plan)
                longest = longest or listed.length + _DOUBT_IN_LENGTH
        if not equals:
            # The best plan is too long for the finder's list.
            return self._keeping(worth)
        return min(equals, key=lambda plan: len(plan.moves_from(horizon.position)))

    def _keeping(self, worth: float) -> Plan:
        """A plan of which each step keeps the exact worth."""

        def first_that_keeps(plans: list[Plan]) -> Plan:
            for share_of_nodes, plan in product((_QUICK_CHECK, 1), plans):
                if (self._exact_worth_of(plan, worth, share_of_nodes) or 0) >= worth:
                    return plan
            return plans[0]

        return self._step_by_step(first_that_keeps, enough=worth)

    def _towards_a_far_card(self) -> Plan:
        """Play cards greedily until one shows. This is for when the finder gave up before it found a plan."""
        stock = self.horizon.start.stock
        if self.horizon.counts_cards_home:
            return self._greedy(lambda plan: plan.cards_home)
        # Standard scoring pays for every stock card that is played, so those come first.
        return self._greedy(lambda plan: 2 * (plan.exits[-1].card in stock) + plan.exits[-1].is_card_home)

    def _greedy(self, merit: Callable[[Plan], int]) -> Plan:
        return self._step_by_step(lambda plans: max(plans, key=merit))

    def _step_by_step(self, choose: Callable[[list[Plan]], Plan], enough: float = math.inf) -> Plan:
        """Take the steps that `choose` picks, until a card shows or stopping is worth `enough`."""
        horizon = self.horizon
        plan = horizon.empty_plan
        while not plan.shown and (longer := horizon.extensions(plan)):
            if horizon.worth_of_stopping(horizon.most_home_after(plan)) >= enough:
                break
            plan = choose(longer)
        return plan


def is_looking_free(position: Klondike) -> bool:
    """Whether turning leads to new cards, and every card that can be played now will come round again."""
    stock = position.stock
    # After a card is played from a group, turning on gives up cards that the next round won't offer.
    is_group_whole = len(stock.turned) % position.rules.draw == 0
    return has_unseen_stock(position) and has_passes_to_spare(position) and is_group_whole


def _winning_plan(horizon: Horizon, effort: float) -> Plan | None:
    """A short win, if a search finds one."""
    aim = Aim("moves", _EFFORT_FOR_FEW_MOVES * effort)
    position = Klondike.copy_of(horizon.position)
    solution = best_line(
        position, Limits(max(_FEWEST_NODES_FOR_A_WIN, round(_NODES_FOR_A_WIN * effort)), aim=aim)
    )
    if solution.stopped_by == "interrupt":
        raise KeyboardInterrupt
    if solution.verdict != "winnable":
        return None
    exits = []
    for move in solution.moves:
        card = position.moved_card(move) if move != TURN and is_lasting(position, move) else None
        position.apply(move)
        if card is not None:
            exits.append(Exit.leading_to(card, encode(position).state))
    return Plan(tuple(exits), horizon.start.state)


# The race: half of the plans drop out each round, so that close calls get the most trials


def _pick_runners(horizon: Horizon, listed: list[ListedPlan], effort: float) -> list[Plan]:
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


def _run_race(horizon: Horizon, trials: Trials, plans: list[Plan], effort: float) -> list[Rated]:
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
    best = trials.worth(winner, max(layouts_met[winner], _layouts_to_print(horizon, effort)))
    others = []
    for plan, layouts in layouts_met.items():
        if plan != winner:
            gap = min(trials.worth(plan, layouts) - trials.worth(winner, layouts), _AS_GOOD)
            others.append(Rated(plan, min(max(best + gap, 0.0), 1.0)))
    return [Rated(winner, best), *_by_worth(others)]


def _by_worth(rated: Iterable[Rated]) -> list[Rated]:
    return sorted(rated, key=lambda each: -each.worth)


def _price_of_move(horizon: Horizon) -> float:
    return _PRICE_OF_MOVE_IN_CYCLE if horizon.start.is_cycle else _PRICE_OF_MOVE


def _layouts_to_print(horizon: Horizon, effort: float) -> int:
    return whole_batches(horizon, _LAYOUTS_TO_PRINT * effort)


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
