from collections import Counter

import pytest

import solitaire
from solitaire.core.search import Limits
from solitaire.games.klondike.solver.kernel import ALL_PRUNING, Pruning
from solitaire.games.klondike.solver.verdict import solve
from tests.support.endgames import RULE_FAMILIES, brute_force, endgame, family_name, needs_speed
from tests.support.vectors import SCALE, rows


def verdict(position, max_nodes, pruning=ALL_PRUNING):
    return solve(position, Limits(max_nodes), tidy=False, pruning=pruning).verdict


@pytest.mark.parametrize("rules", RULE_FAMILIES, ids=family_name)
def test_endgames_agree_with_brute_force(rules):
    """A win is replayed by `solve` itself, so the brute force is spent mostly on the losses."""
    checked, wanted = Counter(), {"winnable": 3 * SCALE, "unwinnable": 12 * SCALE}
    for seed in range(2000 * SCALE):
        position = endgame(
            seed, rules, cards_left=10 if checked["winnable"] < wanted["winnable"] else 20 + seed % 12
        )
        found = verdict(position, 100_000)
        # With no shortcuts, the search's size tells whether the brute force has a chance.
        is_wanted = checked[found] < wanted[found] and position.status() == "playing"
        if is_wanted and (found == "winnable" or verdict(position, 100, Pruning.DEAD_TABLE) != "unknown"):
            is_won = brute_force(position, lambda position: position.total == 52, limit=600)
            if is_won is not None:
                assert (found == "winnable") == is_won, seed
                checked[found] += 1
        if checked == wanted:
            return
    pytest.fail(f"too few endgames were small enough: {checked}")


@needs_speed
@pytest.mark.parametrize("rule", list(Pruning), ids=lambda rule: rule.name)
def test_each_shortcut_agrees_with_the_search_without_it(rule):
    compared, is_different = Counter(), False
    for seed in range(240 * SCALE):
        rules = RULE_FAMILIES[seed % len(RULE_FAMILIES)]
        position = endgame(seed, rules, cards_left=(24, 34, 44, 52)[seed // len(RULE_FAMILIES) % 4])
        full = solve(position, Limits(30_000), tidy=False)
        without = solve(position, Limits(30_000), tidy=False, pruning=ALL_PRUNING & ~rule)
        is_different |= full.nodes != without.nodes
        if "unknown" not in (full.verdict, without.verdict):
            assert full.verdict == without.verdict, (seed, rules)
            compared[full.verdict] += 1
    assert min(compared["winnable"], compared["unwinnable"]) >= 20
    assert is_different, "switching the rule off changed nothing"


@needs_speed
@pytest.mark.parametrize(("stock", "draw"), [("waste", "3"), ("waste", "1"), ("cycle", "3")])
def test_no_verdict_contradicts_other_solvers(stock, draw):
    known = [row for row in rows("verdicts.tsv") if (row["stock"], row["draw"]) == (stock, draw)]
    undecided = 0
    for row in known:
        game = solitaire.deal("klondike", row["seed"], stock=stock, draw=draw)
        found = verdict(game.position, 100_000 * SCALE)
        undecided += found == "unknown"
        assert found == row["verdict"] or "unknown" in (found, row["verdict"]), row["seed"]
    assert undecided < len(known) / 40
