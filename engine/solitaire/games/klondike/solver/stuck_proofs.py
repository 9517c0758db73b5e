"""Searches that prove what can never happen in a position, whatever is played."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from functools import reduce
from itertools import pairwise
from operator import or_
from typing import NamedTuple

from solitaire.core.cards import DECK, KING, rank_of
from solitaire.core.search import Limits

from ..rules import Klondike
from .kernel import ALL_PRUNING, IS_COMPILED, QUICK_PRUNING, Pruning, Search
from .packing import Start, encode
from .verdict import RESTART_NOISE, table_bytes

_SLOWNESS = 1 if IS_COMPILED else 50
_RUN = 10_000 // _SLOWNESS
# Once a stuck card is found, more search can only find a simpler reason.
_NODES_FOR_A_BETTER_REASON = 1_000_000 // _SLOWNESS
_MOST_NODES = 8_000_000 // _SLOWNESS


class Never(NamedTuple):
    """The cards that are proven never to leave their dealt places, to be offered, and to be home.

    A king at the bottom of a pile counts as staying there even if it can cross to an empty pile.
    """

    moved: frozenset[int] = frozenset()
    offered: frozenset[int] = frozenset()
    home: frozenset[int] = frozenset()


def can_be_stuck(pile: list[int], card: int) -> bool:
    """A king at the bottom of a pile has no need to move."""
    return card != pile[0] or rank_of(card) != KING


def prove(position: Klondike, limits: Limits) -> Never:
    """The census and a probe for each pile take turns. Only a finished census tells of more than piles."""
    start = encode(position)
    census = _loaded(start, QUICK_PRUNING, table_bytes(limits) // 2)
    probe_bytes = table_bytes(limits) // (2 * len(start.piles))
    probes = [_Probe(pile, _loaded(start, ALL_PRUNING, probe_bytes)) for pile in start.piles]
    searches = [census, *(probe.search for probe in probes)]

    def budget() -> int:
        if limits.is_time_up() or any(search.is_full for search in searches):
            return 0
        nodes = sum(search.nodes for search in searches)
        if any(probe.stuck for probe in probes):
            wanted = _NODES_FOR_A_BETTER_REASON
        else:
            wanted = 0 if all(probe.is_over for probe in probes) else _MOST_NODES
        return max(0, min(_RUN, wanted - nodes, limits.nodes_left(nodes)))

    with suppress(MemoryError):
        while nodes_allowed := budget():
            is_won = census.run(start.state, nodes_allowed, noise=RESTART_NOISE)
            if is_won is not None:
                return Never() if is_won else _found_by(census, start)
            for probe in probes:
                moved = reduce(or_, (search.ever_moved for search in searches))
                probe.advance(start, moved, budget())
    return Never(moved=frozenset(card for probe in probes for card in probe.stuck))


def prove_in_every_layout(position: Klondike, hidden: Collection[int], limits: Limits) -> Never | None:
    """A finished census in which no hidden card comes into play. It can't matter, then, how they lie."""
    start = encode(position)
    covers = [upper for pile in start.piles for lower, upper in pairwise(pile) if lower in hidden]
    census = _loaded(start, QUICK_PRUNING, table_bytes(limits))
    while not (census.is_full or limits.reached(census.nodes) or census.nodes >= _NODES_FOR_A_BETTER_REASON):
        is_won = census.run(start.state, min(_RUN, limits.nodes_left(census.nodes)))
        never = _found_by(census, start)
        is_hidden_offered = any(card in hidden and card not in never.offered for card in start.stock)
        if is_won or is_hidden_offered or not never.moved.issuperset(covers):
            break
        if is_won is not None:
            return never
    return None


class _Probe:
    """Tries to move the topmost card of a pile that no search has seen move."""

    def __init__(self, pile: list[int], search: Search) -> None:
        self.search, self._pile = search, pile
        self.stuck: list[int] = []
        self.is_over = False
        self._goal: int | None = None

    def advance(self, start: Start, moved: int, budget: int) -> None:
        staying = [card for card in self._pile if not moved >> card & 1]
        if self.is_over or not staying or not can_be_stuck(self._pile, staying[-1]):
            self.is_over = True
            return
        if staying[-1] != self._goal:
            self._goal = staying[-1]
            self.search.aim_at(self._goal)
        is_reached = self.search.run(start.state, budget, noise=RESTART_NOISE)
        if is_reached is False:
            self.stuck, self.is_over = staying, True
        elif is_reached and not self.search.ever_moved >> self._goal & 1:
            # The line ended early because it wins the game.
            self.is_over = True


def _loaded(start: Start, pruning: Pruning, max_bytes: int) -> Search:
    search = Search(start.is_cycle, start.draw, pruning, max_bytes)
    search.load(start.piles, start.stock)
    return search


def _found_by(census: Search, start: Start) -> Never:
    def outside(mask: int, cards: Iterable[int]) -> frozenset[int]:
        return frozenset(card for card in cards if not mask >> card & 1)

    return Never(
        outside(census.ever_moved, DECK),
        outside(census.ever_offered, start.stock),
        outside(census.ever_home, DECK),
    )
