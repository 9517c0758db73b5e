"""Fits the weights of the Superstition outlook, and rewrites their tables in odds.py. Needs numpy.

Hands that the game really produces are played into a round, whose odds the coach then works out. The last
round is fitted first, because the odds of round 2 rest on it. The seeds are `fit-0`, `fit-1` and so on.
"""

import random
import re
from collections import defaultdict
from pathlib import Path

import numpy

import solitaire
from solitaire.games.superstition.coach import odds
from solitaire.games.superstition.coach.odds import SuperstitionSight, bag, features

SAMPLES = {3: 60_000, 2: 5_000}
# Pulls each number of turned aces toward the fit for all of them, which steadies the smaller samples.
SHRINKAGE = 20.0


def round_starts(number):
    """The features of a Hand going into the round, and the sight once its first Fate is shown."""
    chooser = random.Random(number)
    for seed in range(10**9):
        game = solitaire.deal("superstition", f"fit-{seed}")
        while game.status == "playing":
            sight = SuperstitionSight.of(game.observe())
            legal = game.legal_moves()
            if sight.phase == "place":
                free = {(sight.components[int(move) - 1], False): move for move in legal}
                game.apply(free[odds.by_rule_of_thumb(tuple(free), sight.shown)])
                continue
            game.apply(chooser.choice([*legal, "k"]))
            if sight.round + 1 == number:
                kept = bag("A234567".index(name[0]) for name in game.view()["kept"])
                yield features(kept, bag(sight.pool)), SuperstitionSight.of(game.observe())
                break


def measured(number):
    """For each number of turned aces: rows of features, with the points and the risk that followed."""
    rows = defaultdict(list)
    for index, (values, sight) in zip(range(SAMPLES[number]), round_starts(number), strict=False):
        turned = (0, 1, 1, 2, 2, 3, 0, 4)[index % 8]
        start = sight._replace(score=0, turns=(1,) * turned + (0,) * (4 - turned))
        best = odds.odds_of_moves(start)[0]
        points = best.expected_score
        if number == 2:
            # Most of the noise is this deal's luck. Swap it for what a round is known to give on average.
            points -= odds.odds_of_moves(start._replace(round=3))[0].expected_score
            points += numpy.dot(odds.POINTS[3, 0], values)
        rows[turned].append((*values, points, best.risk))
    return {turned: numpy.array(found, dtype=float) for turned, found in sorted(rows.items())}


def fitted(groups, column):
    """Weights for each group: shared slopes first, then each group's own corrections."""
    inputs = numpy.vstack([rows[:, :-2] - rows[:, :-2].mean(axis=0) for rows in groups.values()])
    targets = numpy.hstack([rows[:, column] - rows[:, column].mean() for rows in groups.values()])
    spread = numpy.diag(inputs.var(axis=0) + 1e-6)
    shared = numpy.linalg.solve(inputs.T @ inputs + SHRINKAGE * spread, inputs.T @ targets)
    weights = {}
    for turned, rows in groups.items():
        own, rest = rows[:, :-2], rows[:, column] - rows[:, :-2] @ shared
        correction = numpy.linalg.solve(own.T @ own + 100 * SHRINKAGE * spread, own.T @ rest)
        weights[turned] = tuple(round(float(weight), 3) for weight in shared + correction)
    return weights


def main():
    points, risk = odds.POINTS, odds.RISK
    points.clear()
    risk.clear()
    for number in SAMPLES:
        groups = measured(number)
        for_points = {0: numpy.vstack(list(groups.values()))} if number == 3 else groups
        points.update({(number, turned): row for turned, row in fitted(for_points, -2).items()})
        del groups[0]
        risk.update({(number, turned): row for turned, row in fitted(groups, -1).items()})
        odds.expected_points.cache_clear()
    source = Path(odds.__file__)
    for name, table in (("POINTS", points), ("RISK", risk)):
        text = f"{name} = {{\n" + "".join(f"    {key}: {table[key]},\n" for key in sorted(table)) + "}"
        source.write_text(re.sub(name + r" = \{.*?\}", text, source.read_text(), flags=re.DOTALL))


if __name__ == "__main__":
    main()
