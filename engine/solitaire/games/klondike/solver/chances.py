"""How often a position with unknown cards can be won, over many ways in which those cards might lie."""

from collections import Counter
from random import Random

from solitaire.core.extras.search import Limits, Solution, StopReason

from ..real_cards.engine import TabletopKlondike
from .verdict import decide

# At effort 1. That leaves the share uncertain by five points at most.
_SAMPLES = 400
# A sample that takes longer is left undecided, which widens the interval.
_NODES_PER_SAMPLE = 100_000


def sampled(position: TabletopKlondike, limits: Limits) -> Solution:
    chooser = Random(0)
    verdicts = Counter({"winnable": 0, "unwinnable": 0, "unknown": 0})
    nodes = 0
    stopped_by: StopReason | None = None
    for _ in range(max(1, round(_SAMPLES * limits.aim.effort))):
        if stopped_by:
            break
        allowed = limits._replace(max_nodes=min(_NODES_PER_SAMPLE, limits.nodes_left(nodes)))
        finding = decide(position.with_stand_ins(chooser), allowed)
        verdicts[finding.verdict] += 1
        nodes += finding.search.nodes
        stopped_by = limits.reached(nodes)
    return Solution("unknown", [], None, nodes, stopped_by, limits.aim.goal, samples=dict(verdicts))
