"""Layouts, which are the ways that the unseen cards could lie, and whether a position is won in each."""

import random
from collections.abc import Iterator

from ..rules import Klondike
from ..solver.kernel import ALL_PRUNING, QUICK_PRUNING, Search
from ..solver.packing import encode

# A table for `bytes.translate`, from each stand-in to the card that lies in its place.
Layout = bytes

_TABLE_BYTES = 1 << 26
# With fewer passes than this in hand, each one counts.
_PASSES_TO_SPARE = 5
_NODES_PER_RUN = 1000
_QUICK_RUNS = 5
_THOROUGH_RUNS = 10
_RESTART_NOISE = 1000
# Where passes are short, wins are found far sooner by trying the nearest stock cards first.
_TURN_PENALTY = 32
_RESTART_TURN_PENALTY = 200


def balanced_layouts(position: Klondike, seed: int) -> Iterator[Layout]:
    """Endless random layouts. With n cards unseen, each batch of n puts every card in every place once."""
    unseen, shuffler = sorted(position.unseen()), random.Random(seed)
    while True:
        places = bytes(shuffler.sample(unseen, len(unseen)))
        order = bytes(shuffler.sample(unseen, len(unseen)))
        for shift in range(max(1, len(unseen))):
            yield bytes.maketrans(places, order[shift:] + order[:shift])


def quick_search(position: Klondike) -> Search:
    rules = position.rules
    return Search(rules.cycle, rules.draw, QUICK_PRUNING, _TABLE_BYTES)


def has_passes_to_spare(position: Klondike) -> bool:
    passes = position.rules.passes
    return passes is None or passes - position.stock.pass_number >= _PASSES_TO_SPARE


def turn_penalty(position: Klondike) -> int:
    """How strongly a search from here should prefer the stock cards that take few turns."""
    return 0 if has_passes_to_spare(position) else _TURN_PENALTY


class LayoutSolver:
    """Decides positions of one game. Its limits are counts, so its answers are the same on every machine."""

    def __init__(self, position: Klondike) -> None:
        rules = position.rules
        self._quick = quick_search(position)
        self._thorough = Search(rules.cycle, rules.draw, ALL_PRUNING, _TABLE_BYTES)

    def is_winnable(self, position: Klondike, layout: Layout, most_runs: int = _THOROUGH_RUNS) -> bool | None:
        """None if short searches don't tell."""
        start, first_penalty = encode(position), turn_penalty(position)
        later_penalty = _RESTART_TURN_PENALTY if first_penalty else 0
        # Most wins are found at once. Proving a loss mostly takes the relaxed game.
        for search, runs in ((self._quick, _QUICK_RUNS), (self._thorough, _THOROUGH_RUNS)):
            search.load(start.piles, start.stock, layout)
            for run in range(min(runs, most_runs)):
                noise, penalty = (_RESTART_NOISE, later_penalty) if run else (0, first_penalty)
                is_won = search.run(start.state, _NODES_PER_RUN, noise, penalty)
                if is_won is not None:
                    return is_won
        return None
