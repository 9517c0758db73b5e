# cython: auto_pickle=False, binding=False
"""Listing plans: the runs of steps that end as a hidden card is about to show."""

from typing import Any

import cython

from ...solver import packing
from ...solver.arrays import zeros

if not cython.compiled:
    # The compiled module gets these from plan_finder.pxd.
    from ...masks import ONE, Int, Mask
    from ...solver.arrays import hold_ints
    from ...solver.kernel import Stack, home_of
    from .net import Net
    from .successors import Successors, card_in, cursor_in, mixed

SLOT_BITS = cython.declare(Int, 16)
# Few enough to keep the hash table `slots` from filling up.
MOST_STATES = cython.declare(Int, 40_000)
# Each state takes `WORDS` integers of `states`, in this order. The first three are as in `Successors.found`,
# but with the moves counted from the start.
CARDS = cython.declare(Int, 0)
ABOUT = cython.declare(Int, 1)
SHOWN = cython.declare(Int, 2)
SIGNATURE = cython.declare(Int, 3)
PARENT = cython.declare(Int, 4)
# The bases that could have turned up a card one step earlier: by going home, and by moving to a pile.
COULD_RISE = cython.declare(Int, 5)
COULD_MOVE = cython.declare(Int, 6)
SLOT = cython.declare(Int, 7)
WORDS = cython.declare(Int, 8)


class PlanFinder:
    """A breadth-first search, which keeps the way with fewest moves to each state.

    It leaves out a plan whose last card could have left one step earlier, since that step can as well be
    taken afterwards, knowing the new card.
    """

    def __init__(self, successors: Successors, net: Net) -> None:
        self.successors, self.net = successors, net
        self.arrays: list[Any] = []
        self.slots = hold_ints(self.arrays, zeros("i", 1 << SLOT_BITS))
        self.states, self.plan_count, self.is_complete = Stack(), 0, True
        self.most_home = self.fullest = 0

    def find(
        self, start: packing.State, hidden: Mask, state_limit: Int, limit_without_plan: Int = MOST_STATES
    ) -> list[tuple[int, int, int]]:
        """For each plan: the net's opinion of it, about how many moves it takes, and its number.

        The search goes on past `state_limit` until it has some plan, or reaches `limit_without_plan`.
        """
        states: Stack = self.states
        at: Int
        for at in range(0, states.size, WORDS):
            self.slots[states.items[at + SLOT]] = 0
        states.size = self.plan_count = self.most_home = self.fullest = 0
        self.successors.search.dealt.limit = ONE << 62
        self.enter(packing.cards_word(start), start[3], 0, hidden, 0)
        at, state_limit = 0, min(state_limit, MOST_STATES)
        while at < states.size < WORDS * (state_limit if self.plan_count else limit_without_plan):
            if not states.items[at + SHOWN]:
                self.extend(at, hidden)
            at += WORDS
        self.is_complete = at == states.size
        plans = []
        for at in range(0, states.size, WORDS):
            if states.items[at + SHOWN]:
                about: Mask = states.items[at + ABOUT]
                opinion = self.net.judge(states.items[at + CARDS], cursor_in(about), hidden)
                plans.append((opinion, about >> 16, at))
        return plans

    def steps_of(self, at: Int) -> list[tuple[int, packing.State]]:
        """For each step of the plan with this number: its card, and the state after it."""
        steps = []
        while at:
            about: Mask = self.states.items[at + ABOUT]
            steps.append((card_in(about), packing.state_of(self.states.items[at + CARDS], cursor_in(about))))
            at = self.states.items[at + PARENT]
        return steps[::-1]

    def cards_shown_by(self, at: Int) -> int:
        return self.states.items[at + SHOWN]

    def extend(self, at: Int, hidden: Mask) -> Int:
        states: Stack = self.states
        found: Stack = self.successors.found
        found.size = 0
        self.successors.look_at(states.items[at + CARDS], cursor_in(states.items[at + ABOUT]), hidden)
        self.successors.expand(states.items[at + CARDS], hidden)
        if self.successors.most_home > self.most_home:
            self.most_home, self.fullest = self.successors.most_home, at
        bases: Mask = self.successors.bases
        # The search offers a safe card alone, so a lone step says nothing about what else could leave.
        can_rise: Mask = states.items[at + COULD_RISE] if found.size == 3 else 0
        can_move: Mask = states.items[at + COULD_MOVE] if found.size == 3 else 0
        step: Int
        for step in range(0, found.size, 3):
            leaver: Mask = ONE << card_in(found.items[step + 1]) & bases
            if found.items[step + 2]:
                home: Mask = home_of(found.items[step] & 0xFFFF)
                can_rise |= leaver & home
                can_move |= leaver & ~home
        for step in range(0, found.size, 3):
            cards: Mask = found.items[step]
            leaver = ONE << card_in(found.items[step + 1])
            way: Int = COULD_RISE if leaver & home_of(cards & 0xFFFF) else COULD_MOVE
            if leaver & states.items[at + way]:
                continue
            about: Mask = found.items[step + 1] + (states.items[at + ABOUT] >> 16 << 16)
            reached: Int = self.enter(cards, about, found.items[step + 2], hidden, at)
            states.items[reached + COULD_RISE] |= can_rise
            states.items[reached + COULD_MOVE] |= can_move
        return 0

    def enter(self, cards: Mask, about: Mask, shown: Mask, hidden: Mask, parent: Int) -> Int:
        """Where a state is in `states`, after adding it or noting a shorter way to it."""
        states: Stack = self.states
        self.successors.look_at(cards, cursor_in(about), hidden)
        signature: Mask = mixed(self.successors.signature(cards), shown)
        slot: Int = signature >> 64 - SLOT_BITS
        while self.slots[slot]:
            at: Int = self.slots[slot] - 1
            if states.items[at + SIGNATURE] == signature:
                if at > parent and about >> 16 < states.items[at + ABOUT] >> 16:
                    states.items[at + ABOUT], states.items[at + PARENT] = about, parent
                return at
            slot = slot + 1 & (1 << SLOT_BITS) - 1
        self.slots[slot] = states.size + 1
        self.plan_count += shown != 0
        states.push(cards)
        states.push(about)
        states.push(shown)
        states.push(signature)
        states.push(parent)
        states.push(0)
        states.push(0)
        return states.push(slot) - WORDS
