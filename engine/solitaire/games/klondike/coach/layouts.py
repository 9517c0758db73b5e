"""Layouts, which are the ways that the unseen cards could lie, and whether a position is won in each."""

import random
from collections.abc import Iterator
from itertools import islice, permutations
from math import factorial
from typing import NamedTuple

from ..rules import Klondike
from ..solver.kernel import Search
from ..solver.packing import encode
from ..solver.pruning import ALL_PRUNING, QUICK_PRUNING
from .sight import position_after

# For each card of a position with stand-ins, the card that lies in its place.
Layout = bytes

_TABLE_BYTES = 1 << 26
# With fewer passes than this in hand, each one counts.
_PASSES_TO_SPARE = 5
_NODES_PER_RUN = 1000
_QUICK_RUNS = 5
_THOROUGH_RUNS = 10
_HANDFUL = 10
_RESTART_NOISE = 1000
# Planning uses seed 0. The same layouts would flatter the plan that they chose.
_SEED_OF_SHARES = 1
# Where passes are short, wins are found far sooner by trying the nearest stock cards first.
_TURN_PENALTY = 32
_RESTART_TURN_PENALTY = 200


def balanced_layouts(position: Klondike, seed: int) -> Iterator[Layout]:
    """Random layouts without end, in runs within which each card lies once in every unseen place."""
    unseen, shuffler = unseen_cards(position), random.Random(seed)
    while True:
        places = bytes(shuffler.sample(unseen, len(unseen)))
        order = bytes(shuffler.sample(unseen, len(unseen)))
        for shift in range(max(1, len(unseen))):
            yield bytes.maketrans(places, order[shift:] + order[:shift])


def layout_count(position: Klondike) -> int:
    return factorial(len(position.unseen()))


def sample_layouts(position: Klondike, count: int, seed: int) -> list[Layout]:
    """So many random layouts, or each layout once if there are no more than that."""
    unseen = unseen_cards(position)
    if layout_count(position) <= count:
        return [bytes.maketrans(bytes(unseen), bytes(order)) for order in permutations(unseen)]
    return list(islice(balanced_layouts(position, seed), count))


def unseen_cards(position: Klondike) -> list[int]:
    """Sorted, so that nothing can depend on where they lie."""
    return sorted(position.unseen())


def quick_search(position: Klondike) -> Search:
    rules = position.rules
    return Search(rules.cycle, rules.draw, QUICK_PRUNING, _TABLE_BYTES)


def has_passes_to_spare(position: Klondike) -> bool:
    passes = position.rules.passes
    return passes is None or passes - position.stock.pass_number >= _PASSES_TO_SPARE


def turn_penalty(position: Klondike) -> int:
    """How strongly a search from here should prefer the stock cards that take few turns."""
    return 0 if has_passes_to_spare(position) else _TURN_PENALTY


class Shares(NamedTuple):
    winnable: float
    undecided: float
    layouts: int


class LayoutSolver:
    """Decides positions of one game. Its limits are counts, so its answers are the same on every machine."""

    def __init__(self, position: Klondike) -> None:
        rules = position.rules
        self._quick = quick_search(position)
        self._thorough = Search(rules.cycle, rules.draw, ALL_PRUNING, _TABLE_BYTES)

    def shares(self, start: Klondike, moves: list[str], count: int) -> Shares:
        """How the position after these moves fares in at most `count` layouts of the cards unseen before."""
        layouts, after = sample_layouts(start, count, _SEED_OF_SHARES), position_after(start, moves)
        # Where few layouts are possible, each one weighs more and gets a longer search.
        patience = max(1, count // len(layouts) // 2)
        # Whoever asks for a handful has no time for restarts either.
        most_runs = 1 if count < _HANDFUL else _THOROUGH_RUNS
        verdicts = [self.is_winnable(after, layout, patience, most_runs) for layout in layouts]
        winnable, undecided = (round(verdicts.count(verdict) / len(layouts), 3) for verdict in (True, None))
        return Shares(winnable, undecided, len(layouts))

    def is_winnable(
        self, position: Klondike, layout: Layout, patience: int = 1, most_runs: int = _THOROUGH_RUNS
    ) -> bool | None:
        """None if short searches don't tell. `patience` multiplies their length."""
        start, first_penalty = encode(position), turn_penalty(position)
        later_penalty = _RESTART_TURN_PENALTY if first_penalty else 0
        # Most wins are found at once. Proving a loss mostly takes the relaxed game.
        for search, runs in ((self._quick, _QUICK_RUNS), (self._thorough, _THOROUGH_RUNS)):
            search.load(start.piles, start.stock, layout)
            for run in range(min(runs, most_runs)):
                noise, penalty = (_RESTART_NOISE, later_penalty) if run else (0, first_penalty)
                is_won = search.run(start.state, _NODES_PER_RUN * patience, noise, penalty)
                if is_won is not None:
                    return is_won
        return None
