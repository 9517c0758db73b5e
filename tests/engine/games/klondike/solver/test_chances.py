import pytest

import solitaire
from tests.support.endgames import needs_speed
from tests.support.vectors import ROOT

pytestmark = needs_speed
DEAD_END = (ROOT / "fixtures/deals/dead-end-unseen.txt").read_text()
FOUR_UNSEEN = """foundations: AS 7D 2H
waste: 5C KS QD 9H 3C QS KD
stock: 6S
1: KH QC JH TS 9D 8S 7H 6C 5H 4S 3H 2C
2: KC QH JC TH 9S 8H 7S 6H 5S 4H 3S
3: XX XX 9C 8D
4: JD
5: 4C
6: XX JS TD
7: XX 2S
"""


@pytest.mark.parametrize("goal", ["win", "moves", "score", "verdict"])
@pytest.mark.parametrize("rules", [{}, {"scoring": "vegas"}], ids=str)
def test_a_dead_end_is_unwinnable_whatever_is_unseen(goal, rules):
    game = solitaire.deal("klondike", position=DEAD_END, **rules)
    solution = solitaire.solve(game, goal=goal)
    assert (game.status, solution.verdict, solution.proven) == ("lost", "unwinnable", True)
    assert (solution.winnable_share, solution.interval) == (0, [0, 0])


def test_few_layouts_are_each_tried_once():
    game = solitaire.deal("klondike", position=FOUR_UNSEEN)
    samples = (game.observe().sample(seed) for seed in range(300))
    layouts = {sample.start_position: sample for sample in samples}
    won = sum(solitaire.solve(layout, goal="verdict").verdict == "winnable" for layout in layouts.values())
    solution = solitaire.solve(game)
    assert len(layouts) == 24 and 0 < won < 24
    assert solution.samples == {"winnable": won, "unwinnable": 24 - won, "unknown": 0}
    assert (solution.verdict, solution.exact, solution.interval) == ("unknown", True, [won / 24] * 2)


@pytest.mark.parametrize("limit", [{"effort": 0.02}, {"max_nodes": 1}], ids=str)
def test_a_share_over_some_layouts_is_not_exact(limit):
    solution = solitaire.solve(solitaire.deal("klondike", position=FOUR_UNSEEN), **limit)
    assert not solution.exact and solution.interval[0] < solution.interval[1]


def test_a_verdict_alone_still_has_a_winning_line():
    game = solitaire.deal("klondike", 1, stock="waste")
    quick, tidy = solitaire.solve(game, goal="verdict"), solitaire.solve(game)
    game.apply(quick.moves)
    assert (quick.goal, game.status, game.score) == ("verdict", "won", quick.score)
    assert len(quick.moves) > len(tidy.moves)
