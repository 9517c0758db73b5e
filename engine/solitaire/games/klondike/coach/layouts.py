"""Layouts, which are the ways that the unseen cards could lie, and whether a position is won in each."""

import random
from itertools import permutations
from math import factorial

from solitaire.core.cards import DECK

from ..position import Klondike
from ..solver.kernel import Search
from ..solver.packing import Start, encode
from ..solver.pruning import ALL_PRUNING, Pruning

# For each card of a position with stand-ins, the card that lies in its place.
Layout = list[int]

_TABLE_BYTES = 1 << 26
# With fewer passes than this in hand, each one counts.
_PASSES_TO_SPARE = 5
_NODES_PER_RUN = 1000
_QUICK_RUNS = 5
_THOROUGH_RUNS = 10
_RESTART_NOISE = 1000
_COST_OF_THOROUGH_NODE = 4
# Where passes are short, wins are found far sooner by trying the nearest stock cards first.
_TURN_PENALTY = 32
_RESTART_TURN_PENALTY = 200


def random_layout(unseen: list[int], shuffler: random.Random) -> Layout:
    return _layout(unseen, shuffler.sample(unseen, len(unseen)))


def layout_count(position: Klondike) -> int:
    return factorial(len(position.unseen()))


def sample_layouts(position: Klondike, count: int, seed: int) -> list[Layout]:
    """So many random layouts, or each layout once if there are no more than that."""
    unseen = unseen_cards(position)
    if layout_count(position) <= count:
        return [_layout(unseen, list(order)) for order in permutations(unseen)]
    shuffler = random.Random(seed)
    return [random_layout(unseen, shuffler) for _ in range(count)]


def unseen_cards(position: Klondike) -> list[int]:
    """Sorted, so that nothing can depend on where they lie."""
    return sorted(position.unseen())


def load_layout(search: Search, start: Start, layout: Layout) -> None:
    piles = [[layout[card] for card in pile] for pile in start.piles]
    search.load(piles, [layout[card] for card in start.stock])


def quick_search(position: Klondike) -> Search:
    """A search for short runs, which are over before the relaxed game would pay for itself."""
    rules = position.rules
    return Search(rules.cycle, rules.draw, ALL_PRUNING & ~Pruning.RELAXED_GAME, _TABLE_BYTES)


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

    @property
    def work(self) -> int:
        """A measure of the time spent so far."""
        return self._quick.nodes + _COST_OF_THOROUGH_NODE * self._thorough.nodes

    def is_won_at_once(self, position: Klondike, layout: Layout, patience: int = 1) -> bool:
        """Whether the first short search finds a win. It finds most of them."""
        start = encode(position)
        load_layout(self._quick, start, layout)
        return bool(self._quick.run(start.state, _NODES_PER_RUN * patience, 0, turn_penalty(position)))

    def is_winnable(self, position: Klondike, layout: Layout, patience: int = 1) -> bool | None:
        """None if short searches don't tell. `patience` multiplies their length."""
        start, first_penalty = encode(position), turn_penalty(position)
        later_penalty = _RESTART_TURN_PENALTY if first_penalty else 0
        # Most wins are found at once. Proving a loss mostly takes the relaxed game.
        for search, runs in ((self._quick, _QUICK_RUNS), (self._thorough, _THOROUGH_RUNS)):
            load_layout(search, start, layout)
            for run in range(runs):
                noise, penalty = (_RESTART_NOISE, later_penalty) if run else (0, first_penalty)
                is_won = search.run(start.state, _NODES_PER_RUN * patience, noise, penalty)
                if is_won is not None:
                    return is_won
        return None


def patience_for(layouts: list[Layout], usual_count: int) -> int:
    """Where few layouts are possible, each one weighs more and gets a longer search."""
    return max(1, usual_count // len(layouts) // 2)


def _layout(unseen: list[int], order: list[int]) -> Layout:
    layout = list(DECK)
    for stand_in, card in zip(unseen, order, strict=True):
        layout[stand_in] = card
    return layout
