"""Choosing the plan for one position: exactly where few cards are unseen, and otherwise by estimates."""

import math
from collections.abc import Callable
from functools import cached_property
from itertools import product
from typing import NamedTuple

from solitaire.core.search import Aim, Limits

from ..rules import TURN, Klondike
from ..solver.goals import best_line
from ..solver.packing import NO_CARD, Exit, encode
from .estimates import Rated, Trials, by_worth, layouts_to_print, pick_runners, race
from .layouts import has_passes_to_spare
from .lookahead.endgame import Endgame
from .plans import Horizon, Plan
from .sight import has_unseen_stock, is_lasting, moved_card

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
            return self._looking()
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
        return by_worth(Rated(plan, worth, True) for plan, worth in worths.items() if worth is not None)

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
        runners = pick_runners(horizon, listed, self._effort) if listed else []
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
        return self.trials.worth(plan, layouts_to_print(self.horizon, self._effort))

    @property
    def _has_rivals(self) -> bool:
        """Whether the plan was chosen from the finder's list, which is empty if every new card is far off."""
        return not self.looks_first and bool(self.plan.shown and self.plan.exits and self._runners)

    @cached_property
    def _race(self) -> list[Rated]:
        return race(self.horizon, self.trials, self._runners, self._effort)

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

    def _looking(self) -> Plan:
        return self._greedy(lambda plan: plan.exits[-1].card == NO_CARD)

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
        card = moved_card(position, move) if move != TURN and is_lasting(position, move) else None
        position.apply(move)
        if card is not None:
            exits.append(Exit.leading_to(card, encode(position).state))
    return Plan(tuple(exits), horizon.start.state)
