"""Choosing a plan: a run of exits that ends where the player next sees a new card.

Each plan is tried in many layouts of the unseen cards, and the one that does best is taken. An exit is a
stock card or a base leaving its place for good (see docs/solver.md).
"""

import random
from collections import deque
from itertools import pairwise
from math import factorial
from typing import NamedTuple

from solitaire.core.cards import DECK

from ..position import Klondike
from ..solver.packing import Exit, State, after_turn, encode, needed_no_turn, passes_spent
from ..solver.verdict import line_with_few_turns
from .layouts import load_layout, quick_search, random_layout, turn_penalty, unseen_cards
from .sight import has_unseen_stock, is_played_for_cards_home

_MAX_PLANS = 16
# Plans may be this many exits longer than the shortest, and are looked for among this many positions.
_EXTRA_EXITS = 2
_MAX_POSITIONS = 4000
# At effort 1, one decision makes at most this many trials, and all of them enter at most this many positions.
_TRIALS = 700
_NODES = 1_200_000
_NODES_PER_TRIAL = 2500
_ENDGAME_NODES = 200_000
# Under Vegas scoring, a plan that wins less than this share of its trials is said to be for points.
_UNLIKELY_WIN = 0.1

# A plan's appeal is a rule of thumb that settles ties. These are its parts.
_FOR_CARD_HOME = 5
_FOR_EACH_CARD_UNDER = 10
_FOR_EMPTIED_PILE = -5
_FOR_STOCK_CARD = -30
_FOR_PASS_SPENT = -30
# Turning on comes after turning up a pile's card, and after plays, since a card passed over may not return.
_FOR_TURNING_ON = -200
_FOR_EACH_EXIT_BEFORE_TURNING = 40


class Plan(NamedTuple):
    """If `ends_in_turn`, the new card comes from the stock. Otherwise the last exit uncovers it."""

    exits: tuple[Exit, ...]
    state: State
    appeal: int = 0
    ends_in_turn: bool = False


class Ranking(NamedTuple):
    """The plans, best first. `is_for_points` says that cards home decided, because a win is unlikely."""

    plans: list[Plan]
    is_for_points: bool = False


class Planner:
    """`position` holds stand-ins for the unseen cards. No result depends on where they lie."""

    def __init__(self, position: Klondike) -> None:
        self._rules, self._unseen = position.rules, unseen_cards(position)
        self._start = encode(position)
        self._search = quick_search(position)
        self._search.load(self._start.piles, self._start.stock)
        self._turn_penalty = turn_penalty(position)
        # For each base, the number of face-down cards under it.
        self._cards_under = {cards[-1]: len(cards) - 1 for cards in self._start.piles if cards}
        self._has_unseen_stock = has_unseen_stock(position)
        self._can_turn = position.stock.can_turn()
        self._cards_on_unseen = _turned_cards_on_unseen_ones(position)
        self._counts_cards_home = is_played_for_cards_home(position)

    def winning_line(self) -> list[Exit]:
        """A win, if every card is known and a short search finds one."""
        if self._unseen:
            return []
        return line_with_few_turns(self._search, self._start.state, _ENDGAME_NODES)

    def line_for_points(self) -> list[Exit]:
        """Exits until none is left, for when no new card can be shown."""
        if self._counts_cards_home:
            return self._line_with_most_home()
        # Standard scoring pays for every stock card that is played, so those come first.
        plan = Plan((), self._start.state)
        while longer_plans := self._extended(plan):
            plan = max(longer_plans, key=lambda plan: (not self._ends_with_base(plan), plan.appeal))
        return list(plan.exits)

    def ranked_plans(self, effort: float) -> Ranking:
        """Each round of trials drops the worse half, so that most trials go to the closest calls."""
        plans = sorted(self._plans(), key=lambda plan: -plan.appeal)
        dropped: list[Plan] = []
        wins, merit = dict.fromkeys(plans, 0), dict.fromkeys(plans, 0)
        rounds = max(1, (len(plans) - 1).bit_length())
        shuffler, layouts_tried = random.Random(0), 0
        while len(plans) > 1:
            layouts = min(1 + int(_TRIALS * effort) // rounds // len(plans), 2 * factorial(len(self._unseen)))
            last_node = self._search.nodes + _NODES * effort / rounds
            for _ in range(layouts):
                load_layout(self._search, self._start, random_layout(self._unseen, shuffler))
                layouts_tried += 1
                for plan in plans:
                    is_won, worth = self._trial(plan)
                    wins[plan] += is_won
                    merit[plan] += worth
                if self._search.nodes >= last_node:
                    break
            plans.sort(key=lambda plan: (-merit[plan], -plan.appeal))
            kept = (len(plans) + 1) // 2
            plans, dropped = plans[:kept], plans[kept:] + dropped
        is_win_unlikely = bool(plans) and wins[plans[0]] < _UNLIKELY_WIN * layouts_tried
        return Ranking(plans + dropped, self._counts_cards_home and is_win_unlikely)

    def _trial(self, plan: Plan) -> tuple[bool, int]:
        """Whether a short search wins after this plan in the loaded layout, and what the result is worth."""
        self._search.forget()
        is_won = bool(self._search.run(plan.state, _NODES_PER_TRIAL, 0, self._turn_penalty))
        if not self._counts_cards_home:
            return is_won, int(is_won)
        return is_won, len(DECK) if is_won else self._search.most_home

    def _line_with_most_home(self) -> list[Exit]:
        """Of the lines that end with no exit left, the one that leaves most cards on the foundations."""
        finished: list[Plan] = []
        met = {self._start.state}
        pending = [Plan((), self._start.state)]
        while pending and (len(met) < _MAX_POSITIONS or not finished):
            plan = pending.pop()
            longer_plans = self._extended(plan)
            if plan.exits and not longer_plans:
                finished.append(plan)
            for longer in sorted(longer_plans, key=lambda plan: plan.appeal):
                if longer.state not in met:
                    met.add(longer.state)
                    pending.append(longer)
        if not finished:
            return []
        return list(max(finished, key=lambda plan: sum(plan.exits[-1].foundations)).exits)

    def _plans(self) -> list[Plan]:
        """Shortest first. A card is turned up as soon as it can be, and the rest is decided knowing it."""
        plans: list[Plan] = []
        met = {self._start.state}
        # Each unfinished plan waits with the cards that could have left in place of its last exit.
        queue = deque([(Plan((), self._start.state), set[int]())])
        for _ in range(_MAX_POSITIONS):
            if not queue or len(plans) >= _MAX_PLANS:
                break
            plan, could_leave_before = queue.popleft()
            is_too_long = bool(plans) and len(plan.exits) >= len(plans[0].exits) + _EXTRA_EXITS
            if is_too_long and not self._has_unseen_stock:
                break
            longer_plans = self._extended(plan)
            could_leave = {longer.exits[-1].card for longer in longer_plans}
            # The search offers a safe move alone, so a lone exit says nothing about what else could leave.
            has_choice = len(longer_plans) > 1
            for longer in longer_plans:
                card = longer.exits[-1].card
                if longer.state in met:
                    continue
                if not self._cards_under.get(card) and card not in self._cards_on_unseen:
                    queue.append((longer, could_leave if has_choice else could_leave_before))
                elif has_choice and card in could_leave_before:
                    continue
                else:
                    plans.append(longer)
                met.add(longer.state)
            if self._has_unseen_stock and self._can_turn:
                plans.append(self._with_turn(plan))
        return plans[:_MAX_PLANS]

    def _extended(self, plan: Plan) -> list[Plan]:
        """The plan with each exit that can come next."""
        longer_plans = []
        for card, state in self._search.following(plan.state):
            exit_ = Exit.leading_to(card, state)
            appeal = _FOR_CARD_HOME if exit_.is_card_home else 0
            if card in self._cards_under:
                cards_under = self._cards_under[card]
                appeal += _FOR_EACH_CARD_UNDER * cards_under if cards_under else _FOR_EMPTIED_PILE
            elif self._has_unseen_stock and not needed_no_turn(self._rules, plan.state, state):
                # The turn would show new cards, and a plan ends there.
                continue
            else:
                appeal += _FOR_STOCK_CARD + _FOR_PASS_SPENT * passes_spent(self._rules, plan.state, state)
            longer_plans.append(Plan((*plan.exits, exit_), state, plan.appeal + appeal))
        return longer_plans

    def _with_turn(self, plan: Plan) -> Plan:
        appeal = plan.appeal + _FOR_TURNING_ON + _FOR_EACH_EXIT_BEFORE_TURNING * len(plan.exits)
        return Plan(plan.exits, after_turn(self._rules, plan.state), appeal, ends_in_turn=True)

    def _ends_with_base(self, plan: Plan) -> bool:
        return plan.exits[-1].card in self._cards_under


def _turned_cards_on_unseen_ones(position: Klondike) -> set[int]:
    """There are some only in a game that was taken up halfway, with a waste that the player can't recall."""
    unseen = position.unseen()
    return {card for under, card in pairwise(position.stock.turned) if under in unseen}
