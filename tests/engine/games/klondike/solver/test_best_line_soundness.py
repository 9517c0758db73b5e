"""`proven` and `bound`, against a search by the rules engine, and the search without each shortcut."""

import random
from collections import Counter

import pytest

import solitaire
from solitaire.core.cards import DECK, NUMBERS, SUIT_OF, rank_of
from solitaire.core.search import Aim, Limits
from solitaire.games.klondike.solver.best.finder import LineFinder
from solitaire.games.klondike.solver.best.problem import ALL_LINE_PRUNING, LinePruning
from solitaire.games.klondike.solver.kernel import Pruning
from solitaire.games.klondike.solver.verdict import decide
from tests.support.endgames import RULE_FAMILIES, best_by_brute_force, endgame, family_name, needs_speed
from tests.support.vectors import SCALE

AIMS = [("moves", "standard"), ("score", "standard"), ("score", "vegas")]


def scored_endgame(seed, rules, scoring, cards_left):
    """Low scores and late passes are included, because there the charge for a pass changes."""
    rules = {"stock": "waste", "passes": "unlimited"} | rules | {"scoring": scoring}
    position, chooser = endgame(seed, rules, cards_left), random.Random(seed)
    position.score = chooser.choice([-10, 0, 15, 40, 120, 400])
    if (rules["stock"], rules["passes"]) == ("waste", "unlimited"):
        position.stock.pass_number = chooser.randint(1, 5)
    return position


def search(position, goal, max_nodes, pruning=ALL_LINE_PRUNING):
    """The sweeps alone, without the line and the verdict that the search for a win would give them."""
    finder = LineFinder(position, Limits(max_nodes, aim=Aim(goal, effort=0.001, prove=True)), pruning)
    finder.improve()
    return finder


def result_of(finder):
    return finder.problem.value_of(finder.line.cost) if finder.line else "none"


@pytest.mark.parametrize("rules", RULE_FAMILIES, ids=family_name)
@pytest.mark.parametrize(("goal", "scoring"), AIMS)
def test_endgames_agree_with_brute_force(goal, scoring, rules):
    checked = 0
    for seed in range(100 * SCALE):
        position = scored_endgame(seed, rules, scoring, cards_left=8 + seed % (6 + 2 * min(SCALE, 6)))
        best = best_by_brute_force(position, goal, limit=300 * SCALE)
        if best is None:
            continue
        finder = search(position, goal, 200_000)
        assert finder.is_proven and result_of(finder) == best, seed
        hasty = search(position, goal, 20)
        if best != "none":
            bound = hasty.problem.value_of(hasty.bound)
            assert bound <= best if goal == "moves" else bound >= best, seed
        checked += 1
        if checked == 3 * SCALE:
            return
    pytest.fail(f"only {checked} endgames were small enough")


@pytest.mark.parametrize("rules", RULE_FAMILIES, ids=family_name)
def test_lost_vegas_endgames_agree_with_brute_force(rules):
    checked = 0
    for seed in range(2000 * SCALE):
        position = scored_endgame(seed, rules, "vegas", cards_left=20 + seed % 12)
        # With no shortcuts, the size of the search for a win tells whether the brute force has a chance.
        if decide(position, Limits(100 * SCALE), Pruning.DEAD_TABLE).verdict != "unwinnable":
            continue
        best = best_by_brute_force(position, "score", limit=300 * SCALE)
        if best is not None and best > position.score:
            finder = search(position, "score", 200_000)
            assert finder.is_proven and finder.are_wins_ruled_out and result_of(finder) == best, seed
            checked += 1
            if checked == 2 * SCALE:
                return
    pytest.fail(f"only {checked} endgames were small enough")


def with_full_waste(seed, draw, cards_left):
    position = scored_endgame(seed, {"stock": "waste", "draw": draw}, "standard", cards_left)
    while position.stock.face_down:
        position.apply("d")
    return position


@pytest.mark.parametrize(("seed", "cards_left"), [(540, 9), (552, 9), (61, 10)])
def test_points_are_put_off_where_that_makes_a_pass_cheaper(seed, cards_left):
    position = with_full_waste(seed, 1, cards_left)
    assert result_of(search(position, "score", 10_000)) == best_by_brute_force(position, "score", limit=2000)


def test_the_bound_allows_for_another_pass_where_that_saves_moves():
    """Six of these hearts lie over a lower one. After one more pass, all go straight home."""
    position = solitaire.deal("klondike", 1, stock="waste").position
    position.foundations, position.total = [13, 13, 4, 13], 43
    position.down, position.up = [[] for _ in range(7)], [[] for _ in range(7)]
    position.stock.face_down = []
    position.stock.turned = [NUMBERS[rank + "H"] for rank in "765T98KQJ"]
    # Turning the waste over, three turns, and nine cards home.
    assert result_of(search(position, "moves", 1000)) == 13
    assert LineFinder(position, Limits(aim=Aim("moves")), ALL_LINE_PRUNING).bound <= 13


def test_a_card_comes_down_so_that_its_twin_can_be_bared():
    """The 8 of hearts waits for the 7, whose rider can only cross to the 7 of diamonds, which is home."""
    position = solitaire.deal("klondike", 1, stock="waste", draw=1).position
    position.foundations, position.total = [7, 7, 6, 4], 24
    position.down = [[], [], [NUMBERS["5S"]], [], [], [], []]
    position.up = [
        [NUMBERS[name] for name in run.split()] for run in ("8C", "8S 7H 6S", "8H", "", "", "", "")
    ]
    in_piles = [card for pile in position.down + position.up for card in pile]
    not_home = [card for card in DECK if rank_of(card) >= position.foundations[SUIT_OF[card]]]
    position.stock.face_down = [card for card in reversed(not_home) if card not in in_piles]
    finder = search(position, "moves", 100_000)
    assert finder.is_proven and any(move.startswith("fd") for move in finder.line.moves)


@needs_speed
@pytest.mark.parametrize("rule", list(LinePruning), ids=lambda rule: rule.name)
def test_each_shortcut_agrees_with_the_search_without_it(rule):
    compared, is_different = Counter(), False
    for seed in range(96 * SCALE):
        goal, scoring = AIMS[seed % 3]
        rules = RULE_FAMILIES[seed % len(RULE_FAMILIES)]
        position = scored_endgame(seed, rules, scoring, cards_left=18 + seed % 19)
        full = search(position, goal, 10_000)
        if not full.is_proven:
            continue
        without = search(position, goal, 30_000, ALL_LINE_PRUNING & ~rule)
        is_different |= full.nodes != without.nodes
        if without.is_proven:
            assert result_of(full) == result_of(without), (seed, rules, goal, scoring)
            compared[goal, scoring] += 1
    assert min(compared[aim] for aim in AIMS) >= 12
    assert is_different, "switching the rule off changed nothing"
