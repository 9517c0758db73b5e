"""The bot's strength, and how well its win chance foretells the result.

`--results FILE` keeps each game's result. `--beside FILE` compares with such a file, deal by deal.
"""

import argparse
import json
import statistics
import time
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import NamedTuple

import solitaire
from solitaire.core.intervals import mean_interval, wilson_interval
from solitaire.deal_sources import seeds_in_ranges
from solitaire.workers import ordered_map

CONTESTS = {
    "waste": ("klondike", {"stock": "waste"}, "10001..14000"),
    "draw-1": ("klondike", {"stock": "waste", "draw": 1}, "10001..10600"),
    "cycle": ("klondike", {"stock": "cycle"}, "10001..10600"),
    "three-passes": ("klondike", {"passes": 3}, "10001..12000"),
    "vegas": ("klondike", {"scoring": "vegas"}, "10001..12000"),
    "superstition": ("superstition", {}, "1..5000"),
}
HINTS_BETWEEN_FIGURES = 3


class Played(NamedTuple):
    """`outcome` is 1 for a win, or the score where that is the aim. `figures` are forecasts of it."""

    outcome: int
    move_count: int
    seconds: float
    slowest_hint: float
    figures: list[float]


def play(name, rules, effort, seed):
    game, times, figures = solitaire.deal(name, seed, **rules), [], []
    while True:
        started = time.process_time()
        hint = solitaire.hint(game, effort=effort)
        times.append(time.process_time() - started)
        if hint.stop or not hint.moves:
            outcome = game.score if hint.win_chance is None else int(game.status == "won")
            return Played(outcome, game.move_count, sum(times), max(times), figures)
        if len(times) % HINTS_BETWEEN_FIGURES == 1:
            figures.append(hint.expected_score if hint.win_chance is None else hint.win_chance)
        game.apply(hint.moves)


def print_calibration(games):
    fifths = defaultdict(list)
    for number, game in enumerate(games):
        for chance in game.figures:
            fifths[min(int(5 * chance), 4)].append((chance, game.outcome, number))
    for fifth, rows in sorted(fifths.items()):
        given, won, numbers = zip(*rows, strict=True)
        print(
            f"  {20 * fifth} to {20 * fifth + 20} %: given {statistics.fmean(given):.1%}, "
            f"won {statistics.fmean(won):.1%}, in {len(set(numbers))} games"
        )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("contest", choices=CONTESTS)
    parser.add_argument("--seeds")
    parser.add_argument("--effort", type=float)
    parser.add_argument("--results", type=Path)
    parser.add_argument("--beside", type=Path)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    name, rules, default_seeds = CONTESTS[options.contest]
    seeds = seeds_in_ranges(options.seeds or default_seeds)
    games = list(ordered_map(partial(play, name, rules, options.effort), seeds, options.jobs))
    outcomes = dict(zip(seeds, (game.outcome for game in games), strict=True))
    is_for_points = name == "superstition" or rules.get("scoring") == "vegas"
    values = list(outcomes.values())
    low, high = mean_interval(values) if is_for_points else wilson_interval(sum(values), len(values))
    print(
        f"{options.contest}, {len(games)} games: {statistics.fmean(values):.4f} ({low:.4f} to {high:.4f}), "
        f"{statistics.fmean(game.seconds for game in games):.2f} s a game, "
        f"slowest hint {max(game.slowest_hint for game in games):.2f} s"
    )
    if is_for_points:
        print(f"  forecast: {statistics.fmean(game.figures[0] for game in games if game.figures):.2f}")
    elif any(values):
        print(f"  moves in a win: {statistics.fmean(game.move_count for game in games if game.outcome):.1f}")
        print_calibration(games)
    if options.results:
        options.results.write_text(json.dumps(outcomes))
    if options.beside:
        others = json.loads(options.beside.read_text())
        gains = [outcome - others[seed] for seed, outcome in outcomes.items()]
        low, high = mean_interval(gains)
        print(f"  gain, deal by deal: {statistics.fmean(gains):+.4f} ({low:+.4f} to {high:+.4f})")


if __name__ == "__main__":
    main()
