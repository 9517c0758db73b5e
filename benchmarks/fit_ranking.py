"""Fits the weights that rank positions in the search for the best line, into weights.tsv. Needs numpy.

For each deal, a wide sweep finds a good line. The weights are fitted, by logistic regression, so that each
position on that line ranks above the others that a narrow sweep holds in the same layer. New deals are added
in rounds, each searched with the last round's weights. The seeds are `fit-0`, `fit-1` and so on.
"""

import random
from itertools import count, cycle, islice

import numpy

import solitaire
from solitaire.core.search import Limits
from solitaire.games.klondike.solver import verdict
from solitaire.games.klondike.solver.best.lines import Route
from solitaire.games.klondike.solver.best.problem import (
    ALL_LINE_PRUNING,
    LAST_PROGRESS,
    LATE_PROGRESS,
    STOCKS,
    WEIGHTS_FILE,
    Measure,
    Problem,
    fitted_weights,
    weights_by_progress,
)
from solitaire.games.klondike.solver.best.steps import Steps
from solitaire.games.klondike.solver.best.sweep import Stored, Sweep

ROUNDS, DEALS_IN_A_ROUND = 10, 70
NARROW, WIDE = 40, 500
RIVALS_IN_A_LAYER = 6
# A deal whose line the narrow sweep finds too has less to teach.
EASY_DEAL_WEIGHT = 0.3
# These pull each weight towards 0, and a feature's early and late weights towards each other.
SHRINKAGE, SMOOTHING = 3e-3, 2e-3
# Ranks are whole numbers, with this many to one unit of log odds.
RANK_SCALE = 160
NO_LIMIT = 300

FEATURES = list(fitted_weights(Measure.MOVES, STOCKS[0]))
FIRST_GUESSES = {
    Measure.MOVES: {"cost": 256, "bound": 256, "buried": 64, "stock": 96, "pile_bound": 64},
    Measure.POINTS_LOST: {"cost": 128, "bound": 64, "buried": 64, "stock": 32, "pile_bound": 64},
    Measure.CARDS_LEFT: {"buried": 128, "stock": 128, "passes": 32, "last_waste": 64},
}
# For each one of `STOCKS`, the rules of its deals. The most played ones come up most.
STANDARD_RULES = [
    [{}] * 4 + [{"draw": 1}, {"draw": 2}],
    [{"stock": "waste", "draw": 1}] * 4 + [{"draw": 1, "passes": 2}, {"draw": 1, "passes": 3}],
    [{"stock": "waste"}] * 4 + [{"passes": 3}, {"stock": "waste", "draw": 2}],
]
VEGAS_RULES = [
    [{"stock": "cycle"}],
    [{"draw": 1}] * 5 + [{"draw": 1, "passes": 2}],
    [{}] * 4 + [{"draw": 2}, {"passes": "unlimited"}],
]


def deals(measure, column):
    is_vegas = measure is Measure.CARDS_LEFT
    for number, rules in zip(count(), cycle((VEGAS_RULES if is_vegas else STANDARD_RULES)[column])):
        game = solitaire.deal("klondike", f"fit-{number}", scoring="vegas" if is_vegas else None, **rules)
        if is_vegas or verdict.decide(game.position, Limits(20_000)).verdict == "winnable":
            yield game.position


def following(steps, position):
    """By step, the positions after this one. The step is the lowest byte of a history."""
    found = steps.following(position.first, position.second, position.history)
    return {after.history & 0xFF: after for after in map(Stored._make, found)}


def rivals_by_layer(steps, sweep, chooser):
    """Some positions that the sweep keeps, and some that it meets and may drop."""
    rivals = {layer: [] for layer in range(LAST_PROGRESS + 1)}
    for layer in range(LAST_PROGRESS + 1):
        sweep.advance(1 << 30, layer)
        waiting = sweep.waiting()
        rivals[layer] += chooser.sample(waiting, min(RIVALS_IN_A_LAYER, len(waiting)))
        for after in following(steps, chooser.choice(waiting)).values() if waiting else ():
            if after.progress > layer:
                rivals[after.progress].append(after)
    return rivals


def comparisons(problem, chooser):
    """Rows of a rival's features less those of the good line's position, and what each row counts for."""

    steps = Steps(problem)
    [start] = Route(problem, steps, []).seeds

    def sweep_of(width, limit):
        return Sweep(steps, [start], limit, width, 2 * width, 1 << 28)

    def features(position):
        return steps.features_of(position.first, position.second, position.history)

    narrow = sweep_of(NARROW, NO_LIMIT)
    rivals = rivals_by_layer(steps, narrow, chooser)
    wide = sweep_of(WIDE, narrow.limit)
    wide.advance(1 << 30)
    best, importance = (wide, 1) if wide.limit < narrow.limit else (narrow, EASY_DEAL_WEIGHT)
    if best.limit == NO_LIMIT:
        return
    position = start
    for step in best.line()[1]:
        position = following(steps, position)[step]
        if others := rivals[position.progress]:
            gaps = numpy.array([features(other) for other in others], "f") - numpy.array(
                features(position), "f"
            )
            lateness = min(position.progress / LATE_PROGRESS, 1)
            yield (
                numpy.hstack([gaps * (1 - lateness), gaps * lateness]),
                numpy.full(len(gaps), importance, "f"),
            )


def regression(rows, importance):
    """By Newton's method: a pair of weights, early and late, for each feature."""
    size = len(FEATURES)
    spread = rows[:, :size].var(axis=0) + rows[:, size:].var(axis=0) + 0.05
    change = numpy.hstack([numpy.eye(size), -numpy.eye(size)])
    penalty = (
        SHRINKAGE * numpy.diag(numpy.tile(spread, 2)) + SMOOTHING * change.T @ change
    ) * importance.sum()
    weights = numpy.zeros(2 * size)
    for _ in range(8):
        wrong = 1 / (1 + numpy.exp(numpy.clip(rows @ weights.astype("f"), -30, 30)))
        curvature = (rows * (importance * wrong * (1 - wrong))[:, None]).T @ rows + penalty
        weights += numpy.linalg.solve(curvature, rows.T @ (importance * wrong) - penalty @ weights)
    whole = [round(RANK_SCALE * weight) for weight in weights]
    return tuple(zip(whole[:size], whole[size:], strict=True))


def fitted(measure, column):
    pairs = tuple((FIRST_GUESSES[measure].get(name, 0),) * 2 for name in FEATURES)
    positions, chooser, found = deals(measure, column), random.Random(0), []
    for _ in range(ROUNDS):
        for position in islice(positions, DEALS_IN_A_ROUND):
            problem = Problem(position, measure, ALL_LINE_PRUNING)
            problem.weights = weights_by_progress(pairs)
            found += comparisons(problem, chooser)
        rows, importance = zip(*found, strict=True)
        pairs = regression(numpy.vstack(rows), numpy.concatenate(importance))
    print(f"fitted {measure.name}, column {column + 1}", flush=True)
    return pairs


if __name__ == "__main__":
    rows = [["goal", "feature", *(f"{stock} {time}" for stock in STOCKS for time in ("early", "late"))]]
    for measure in Measure:
        columns = [fitted(measure, column) for column in range(len(STOCKS))]
        for name, *pairs in zip(FEATURES, *columns, strict=True):
            rows.append([measure.name, name, *(str(weight) for pair in pairs for weight in pair)])
    WEIGHTS_FILE.write_text("".join("\t".join(row) + "\n" for row in rows))
