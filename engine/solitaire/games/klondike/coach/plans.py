"""Choosing a plan: a run of exits that ends where the player next learns something.

The unseen cards are dealt out many ways, and the plan that the search can win most often is taken.
"""

import random
from collections import deque
from math import factorial
from typing import NamedTuple

from solitaire.core.cards import SUIT_OF, rank_of

from ..position import Klondike
from ..solver.kernel import Search
from ..solver.packing import Exit, State, encode
from ..solver.pruning import ALL_PRUNING, Pruning
from ..solver.verdict import line_found

_MAX_PLANS = 16
# Plans may be this many exits longer than the shortest, and are looked for among this many positions.
_EXTRA_EXITS = 2
_MAX_POSITIONS = 4000
# At effort 1, one decision makes at most this many trials, and all of them enter at most this many positions.
_TRIALS = 700
_NODES = 1_200_000
_NODES_PER_TRIAL = 2500
_ENDGAME_NODES = 200_000
# Short trials are over before the relaxed game has paid for itself.
_PRUNING = ALL_PRUNING & ~Pruning.RELAXED_GAME
_TABLE_BYTES = 1 << 26


class Plan(NamedTuple):
    """`appeal` is a rule of thumb that settles ties. If `ends_in_turn`, the news comes from the stock."""

    exits: tuple[Exit, ...]
    state: State
    appeal: int = 0
    ends_in_turn: bool = False


class Planner:
    """`position` holds stand-ins for the `unseen` cards. No result depends on where they lie."""

    def __init__(self, position: Klondike, unseen: list[int]) -> None:
        self._rules, self._unseen = position.rules, unseen
        self._start = encode(position)
        self._search = Search(position.rules.cycle, position.rules.draw, _PRUNING, _TABLE_BYTES)
        self._search.load(self._start.piles, self._start.stock)
        self._depths = {cards[-1]: len(cards) - 1 for cards in self._start.piles if cards}
        self._must_turn_to_see = position.stock.never_turned > 0

    def winning_line(self) -> list[Exit]:
        """For a position with no unseen card."""
        is_won = self._search.run(self._start.state, _ENDGAME_NODES, thrift=16)
        return line_found(self._search) if is_won else []

    def any_exits(self) -> list[Exit]:
        """Exits until none is left, chosen for points alone: stock cards first, and home if they can."""
        plan = Plan((), self._start.state)
        exits: list[Exit] = []
        while following := self._following(plan):
            plan = max(following, key=lambda plan: (plan.exits[-1].card not in self._depths, plan.appeal))
            exits.append(plan.exits[-1])
        return exits

    def best_plan(self, effort: float) -> Plan | None:
        plans = sorted(self._plans(), key=lambda plan: -plan.appeal)
        wins = dict.fromkeys(plans, 0)
        rounds = max(1, (len(plans) - 1).bit_length())
        shuffler = random.Random(0)
        # Each round drops the worse half, so that most trials go to the closest calls.
        while len(plans) > 1:
            deals = min(1 + int(_TRIALS * effort) // rounds // len(plans), 2 * factorial(len(self._unseen)))
            last_node = self._search.nodes + _NODES * effort / rounds
            for _ in range(deals):
                self._deal_out(shuffler)
                for plan in plans:
                    self._search.forget()
                    wins[plan] += bool(self._search.run(plan.state, _NODES_PER_TRIAL))
                if self._search.nodes >= last_node:
                    break
            plans.sort(key=lambda plan: (-wins[plan], -plan.appeal))
            del plans[(len(plans) + 1) // 2 :]
        return plans[0] if plans else None

    def _deal_out(self, shuffler: random.Random) -> None:
        cards = list(range(52))
        for stand_in, card in zip(
            self._unseen, shuffler.sample(self._unseen, len(self._unseen)), strict=True
        ):
            cards[stand_in] = card
        piles = [[cards[card] for card in pile] for pile in self._start.piles]
        self._search.load(piles, [cards[card] for card in self._start.stock])

    def _plans(self) -> list[Plan]:
        """Shortest first. A card is turned up as soon as it can be: what can wait is decided knowing more."""
        plans: list[Plan] = []
        seen = {self._start.state}
        queue = deque([(Plan((), self._start.state), set[int]())])
        for _ in range(_MAX_POSITIONS):
            if not queue or len(plans) >= _MAX_PLANS:
                break
            plan, could_exit_before = queue.popleft()
            if plans and not self._must_turn_to_see and len(plan.exits) >= len(plans[0].exits) + _EXTRA_EXITS:
                break
            following = self._following(plan)
            could_exit = {longer.exits[-1].card for longer in following}
            for longer in following:
                card = longer.exits[-1].card
                if longer.state in seen:
                    continue
                if not self._depths.get(card):
                    # A lone exit may be a forced one, which hides the others.
                    queue.append((longer, could_exit if len(following) > 1 else could_exit_before))
                elif card in could_exit_before and len(following) > 1:
                    continue
                else:
                    plans.append(longer)
                seen.add(longer.state)
            if self._must_turn_to_see:
                plans.append(self._turning(plan))
        return plans[:_MAX_PLANS]

    def _following(self, plan: Plan) -> list[Plan]:
        found = []
        for card, state in self._search.following(plan.state):
            _, _, heights, cursor = state
            appeal = 5 * (heights >> 4 * SUIT_OF[card] & 15 > rank_of(card))
            if card in self._depths:
                appeal += 10 * self._depths[card] or -5
            elif self._must_turn_to_see and not self._is_on_show(plan.state, state):
                continue
            else:
                passes_spent = 0 if self._rules.cycle else (plan.state[3] >> 5) - (cursor >> 5)
                appeal -= 30 + 30 * passes_spent
            found.append(Plan((*plan.exits, Exit(card, heights, cursor)), state, plan.appeal + appeal))
        return found

    def _is_on_show(self, before: State, after: State) -> bool:
        """Whether the stock card that went between these states needed no turn."""
        (_, stock, _, cursor), (_, _, _, moved) = before, after
        place, behind = moved & 31, stock & (1 << (cursor & 31)) - 1
        if self._rules.cycle:
            ahead = stock ^ behind
            return ahead & -ahead == 1 << place and moved >> 5 == (cursor >> 5) - 1
        return place == behind.bit_length() - 1

    def _turning(self, plan: Plan) -> Plan:
        case, stock, heights, cursor = plan.state
        ahead = [place for place in range(cursor & 31, 24) if stock >> place & 1]
        if self._rules.cycle:
            cursor = min(self._rules.draw, stock.bit_count()) << 5 | ahead[cursor >> 5]
        else:
            cursor = cursor & ~31 | ahead[: self._rules.draw][-1] + 1
        # Turning comes after uncovering, and a card that is passed over may not come back.
        appeal = -200 + 40 * len(plan.exits) + plan.appeal
        return Plan(plan.exits, (case, stock, heights, cursor), appeal, ends_in_turn=True)
