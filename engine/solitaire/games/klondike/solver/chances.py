"""How often a position with unknown cards can be won, over the ways in which those cards might lie."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import permutations
from math import factorial
from random import Random

from solitaire.core.extras.search import Limits, Solution, StopReason

from ..rules import Klondike
from ..real_cards.table import TabletopKlondike
from .verdict import decide

# At effort 1. That leaves the share uncertain by five points at most.
_SAMPLES = 400
# A sample that takes longer is left undecided, which widens the interval.
_NODES_PER_SAMPLE = 100_000


def sampled(position: TabletopKlondike, limits: Limits) -> Solution:
    """Where there are no more layouts than samples, it tries each once."""
    samples = max(1, round(_SAMPLES * limits.aim.effort))
    layouts = factorial(len(position.unknown))
    nodes_each = _NODES_PER_SAMPLE * max(1, samples // layouts)
    verdicts = _no_verdicts()
    nodes = 0
    stopped_by: StopReason | None = None
    for order in _orders(sorted(position.unknown), samples):
        if verdicts.total() and (stopped_by := limits.reached(nodes)):
            break
        allowed = limits._replace(max_nodes=min(nodes_each, limits.nodes_left(nodes)))
        finding = decide(_laid_out(position, order), allowed)
        verdicts[finding.verdict] += 1
        nodes += finding.search.nodes
    if verdicts["unknown"]:
        stopped_by = limits.reached(nodes)
    is_lost = verdicts["unwinnable"] == layouts
    return Solution(
        "unwinnable" if is_lost else "unknown",
        moves=[],
        score=None,
        nodes=nodes,
        stopped_by=stopped_by,
        goal=limits.aim.goal,
        proven=is_lost,
        samples=dict(verdicts),
        exact=verdicts["winnable"] + verdicts["unwinnable"] == layouts,
    )


def lost_in_every_layout(solution: Solution) -> Solution:
    """Where no move can bring an unknown card into play, the solution of one layout stands for them all."""
    samples = {**_no_verdicts(), "unwinnable": 1}
    return replace(solution, verdict="unwinnable", samples=samples, exact=True)


def _no_verdicts() -> Counter[str]:
    return Counter({"winnable": 0, "unwinnable": 0, "unknown": 0})


def _orders(cards: list[int], most: int) -> Iterator[Sequence[int]]:
    chooser = Random(0)
    if factorial(len(cards)) > most:
        return (chooser.sample(cards, len(cards)) for _ in range(most))
    orders = list(permutations(cards))
    # A search that is cut short has then tried a fair sample.
    chooser.shuffle(orders)
    return iter(orders)


def _laid_out(position: TabletopKlondike, order: Sequence[int]) -> Klondike:
    true_cards = dict(zip(sorted(position.unknown), order, strict=True))
    known = position.with_stand_ins()
    for cards in (*known.down, known.stock.face_down, known.stock.turned):
        cards[:] = [true_cards.get(card, card) for card in cards]
    return known
