import random
from collections import Counter

import pytest

from solitaire.core.game import steps
from tests.support.endgames import RULE_FAMILIES, brute_force, endgame, family_name
from tests.support.vectors import SCALE, played, rows


def progress(position):
    stock = position.stock
    return sum(map(len, position.down)), len(stock.face_down) + len(stock.turned), position.best_total


@pytest.mark.parametrize("rules", RULE_FAMILIES[::2], ids=family_name)
def test_lost_means_that_no_moves_make_progress(rules):
    checked = Counter()
    for seed in range(60 * SCALE):
        position, chooser = endgame(seed, rules, cards_left=30 + seed % 14), random.Random(seed)
        # Random play drifts toward positions where progress is scarce.
        for _ in range(60):
            if moves := position.legal_moves():
                position.apply(chooser.choice(moves))
        start = progress(position)
        can_progress = brute_force(position, lambda other, start=start: progress(other) != start, limit=200)
        if can_progress is not None and position.total < 52:
            assert position.status() == ("playing" if can_progress else "lost"), seed
            checked[can_progress] += 1
    assert min(checked[True], checked[False]) >= 3


def test_a_lost_game_stays_lost():
    lost = [
        row for row in rows("games.jsonl") if row["game"] == "klondike" and row["result"]["status"] == "lost"
    ]
    assert lost
    for row in lost[:30]:
        statuses = [game.status for _, game in steps(played(row))]
        assert set(statuses[statuses.index("lost") :]) == {"lost"}
