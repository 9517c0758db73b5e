"""Trains a net of the Klondike coach by temporal differences on its own games. Needs numpy and a compiler.

It goes on from the present weights, unless --afresh is given.
"""

import argparse
import math
import os
import random
import sys
import time
import zlib
from array import array
from collections import defaultdict
from importlib import import_module

import numpy as np
import pyximport

from solitaire.games.klondike.coach.lookahead import net
from solitaire.games.klondike.coach.lookahead.endgame import Endgame
from solitaire.games.klondike.coach.lookahead.plan_finder import PlanFinder
from solitaire.games.klondike.coach.lookahead.rows import FACTS, WIDTH
from solitaire.games.klondike.coach.lookahead.successors import Successors
from solitaire.games.klondike.coach.plans import trained_weights, weights_file
from solitaire.games.klondike.rules import Klondike, Rules, settle
from solitaire.games.klondike.solver.packing import NO_CARD, encode

# For each net: the rules to play under, and how often. None stands for any other rules of that net.
RULES = {
    "many-passes": [
        ({"stock": "waste"}, 68),
        ({"stock": "cycle"}, 17),
        ({"stock": "waste", "draw": 1}, 6),
        (None, 9),
    ],
    "few-passes": [
        ({"passes": 3}, 45),
        ({"scoring": "vegas"}, 37),
        ({"scoring": "vegas", "draw": 1}, 4),
        (None, 14),
    ],
}
ROWS_OF_A_KIND = 832
STATE_LIMIT = 150
GAMES_IN_A_ROUND = 200
LESSONS_REMEMBERED = 400_000
BATCH = 512
TIMES_EACH_IS_LEARNT = 2
# How much of a target comes from the rest of the game, and how much from the net's next opinion.
TRACE = 0.6
CHANCE_OF_EXPLORING = 0.1
# A net that stopped as soon as it saw no gain would never learn better.
DOUBT_IN_STOPPING = 0.01
POOLING_SCALE = 1 / 8
WEIGHT_DECAY = 0.02
# A card's rows must sum to a 16-bit number.
LARGEST_WEIGHT = 7


def any_rules(chooser, has_passes_to_spare):
    rules = {"draw": chooser.randint(1, 3), "scoring": chooser.choice(["standard", "standard", "vegas"])}
    if has_passes_to_spare:
        return rules | {"stock": chooser.choice(["cycle", "waste"]), "passes": "unlimited"}
    return rules | {"stock": "waste", "passes": chooser.choice([1, 1, 2, 2, 3, 4, 5])}


def squashed(opinion):
    return 1 / (1 + math.exp(-max(-30, opinion / net.LOG_ODDS_SCALE)))


def play(values, packed_weights, chooser):
    """One game. For each plan taken: its facts, whether cards home count, and its target. And the outcome."""
    position = Klondike(chooser.sample(range(52), 52), Rules.from_values(values))
    start, is_vegas = encode(position), values["scoring"] == "vegas"
    successors = Successors(start)
    judge = net.Net(successors, packed_weights, is_vegas)
    finder = PlanFinder(successors, judge)
    state, hidden = start.state, sum(1 << card for card in position.unseen())
    stock = sum(1 << card for card in start.stock)
    looks_first = values["passes"] == "unlimited" and chooser.random() < 0.85
    taken = []
    while hidden.bit_count() > 2:
        is_looking = looks_first and hidden & stock
        plans = sorted(finder.find(state, hidden, 1 if is_looking else STATE_LIMIT), reverse=True)
        if is_looking:
            plans = [plan for plan in plans if finder.steps_of(plan[2])[0][0] == NO_CARD]
        if not plans or (is_vegas and finder.most_home / 52 > squashed(plans[0][0]) + DOUBT_IN_STOPPING):
            break
        chosen = plans[0]
        if chooser.random() < CHANCE_OF_EXPLORING:
            chosen = chooser.choice(plans[: chooser.choice([3, 8, 1000])])
        state = finder.steps_of(chosen[2])[-1][1]
        is_worth_learning = not is_looking or chooser.random() < 2 / len(start.stock) * start.draw
        facts = judge.facts_of(state, hidden) if is_worth_learning else None
        taken.append((facts, squashed(plans[0][0]), chosen is plans[0]))
        hidden &= ~finder.cards_shown_by(chosen[2])
    outcome = Endgame(start, is_vegas, 1000).worth(state, hidden, 0, 3000)
    if outcome is None:
        # So many ways to go on are left that the net's last opinion is the best guess.
        outcome = taken[-1][1] if taken else 0
    lessons, target = [], outcome
    for facts, best_opinion, was_best in reversed(taken):
        if facts is not None:
            lessons.append((facts, is_vegas, target))
        target = TRACE * target + (1 - TRACE) * best_opinion if was_best else best_opinion
    return lessons, outcome


class Model:
    """The net of net.py in floating point, with Adam."""

    def __init__(self, generator):
        shapes = {
            "rows": (net.ROW_COUNT, WIDTH),
            "second": (WIDTH, WIDTH),
            "bias": WIDTH,
            "last": (2, 2 * WIDTH),
        }
        spreads = {"rows": 0.15, "second": 0.2, "bias": 0.1, "last": 0.1}
        self.weights = {
            name: generator.normal(0, spreads[name], shape).astype("f") for name, shape in shapes.items()
        }
        # Rows that no game ever uses then stay at zero, and take no room in the file.
        self.weights["rows"][np.arange(net.ROW_COUNT) // ROWS_OF_A_KIND != 6] = 0
        self.means = {name: np.zeros_like(values) for name, values in self.weights.items()}
        self.squares = {name: np.full_like(values, 1e-8) for name, values in self.weights.items()}
        os.environ["CFLAGS"] = (
            "-O3 -march=native -fno-math-errno -fno-trapping-math -fno-loop-unroll-and-jam -w"
        )
        # Cython looks for rows.pxd along this path, and an editable install does not put the sources there.
        sys.path.append("engine")
        pyximport.install(build_dir="build")
        self.loops = import_module("benchmarks.net_loops")

    def learn(self, lessons, rate):
        facts, aims, targets = zip(*lessons, strict=True)
        aims, targets, weights = np.array(aims, int), np.array(targets, "f"), self.weights
        rows = np.frombuffer(b"".join(facts), np.int16)
        owners = np.repeat(np.arange(len(lessons), dtype="i"), [len(each) // FACTS for each in facts])
        sums, pooled = np.empty((len(owners), WIDTH), "f"), np.zeros((len(lessons), WIDTH), "f")
        self.loops.pool(weights["rows"], rows, owners, sums, pooled)
        pooled *= POOLING_SCALE
        second = np.maximum(pooled @ weights["second"].T + weights["bias"], 0)
        both = np.hstack([second, pooled])
        errors = (1 / (1 + np.exp(-(both * weights["last"][aims]).sum(1))) - targets) / len(lessons)

        by_both = errors[:, None] * weights["last"][aims]
        by_second = by_both[:, :WIDTH] * (second > 0)
        by_pooled = by_both[:, WIDTH:] + by_second @ weights["second"]
        by_rows = np.zeros_like(weights["rows"])
        self.loops.spread(by_rows, rows, owners, sums, by_pooled * POOLING_SCALE)
        slopes = {
            "rows": by_rows,
            "second": by_second.T @ pooled,
            "bias": by_second.sum(0),
            "last": np.stack([(errors * (aims == aim)) @ both for aim in (0, 1)]),
        }
        for name, slope in slopes.items():
            tables = weights[name], slope, self.means[name], self.squares[name]
            self.loops.adam(*(table.ravel() for table in tables), rate, WEIGHT_DECAY)

    def packed(self):
        weights = self.weights
        last = weights["last"] * np.repeat([1, POOLING_SCALE], WIDTH)
        later = np.concatenate([weights["second"].ravel() * POOLING_SCALE, weights["bias"], last.ravel()])
        rows = weights["rows"].ravel()
        parts = [
            np.clip(part, -LARGEST_WEIGHT, LARGEST_WEIGHT) * scale
            for part, scale in ((rows, net.FIRST_SCALE), (later, net.LATER_SCALE))
        ]
        return np.concatenate(parts).round().astype("<i2").tobytes()

    def unpack(self, packed):
        numbers, weights = np.array(packed, "f"), self.weights
        ends = np.cumsum([part.size for part in weights.values()])
        rows, second, bias, last, _ = np.split(numbers, ends)
        weights["rows"].flat = rows / net.FIRST_SCALE
        weights["second"].flat = second / net.LATER_SCALE / POOLING_SCALE
        weights["bias"].flat = bias / net.LATER_SCALE
        weights["last"].flat = last / net.LATER_SCALE / np.tile(np.repeat([1, POOLING_SCALE], WIDTH), 2)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("net", choices=RULES)
    parser.add_argument("--games", type=int, default=1_000_000)
    parser.add_argument("--rate", type=float, default=0.002, help="the learning rate, which then falls to 0")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--afresh", action="store_true")
    options = parser.parse_args()
    rounds, mix = options.games // GAMES_IN_A_ROUND, RULES[options.net]
    has_passes_to_spare = options.net == "many-passes"
    chooser, model = random.Random(options.seed), Model(np.random.default_rng(options.seed))
    if not options.afresh:
        model.unpack(trained_weights(has_passes_to_spare))
    remembered, outcomes = [], defaultdict(list)
    for done in range(1, rounds + 1):
        packed_weights, lessons = array("h", model.packed()), []
        for rules in chooser.choices(*zip(*mix, strict=True), k=GAMES_IN_A_ROUND):
            values = settle(rules or any_rules(chooser, has_passes_to_spare))
            learnt, outcome = play(values, packed_weights, chooser)
            lessons += learnt
            outcomes[str(rules)].append(outcome)
        remembered += lessons
        del remembered[:-LESSONS_REMEMBERED]
        rate = options.rate * min(1, done / 100) * (1.02 - done / rounds)
        for _ in range(TIMES_EACH_IS_LEARNT * len(lessons) // BATCH):
            model.learn(chooser.choices(remembered, k=BATCH), rate)
        if done % max(1, rounds // 20) == 0 or done == rounds:
            weights_file(has_passes_to_spare).write_bytes(zlib.compress(model.packed()))
            means = (f"{np.mean(outcomes.pop(str(rules), [0])):.3f}" for rules, _ in mix)
            print(f"{done * GAMES_IN_A_ROUND} games, {time.process_time():.0f} s:", *means, flush=True)


if __name__ == "__main__":
    main()
