"""The bot's strength at the default effort, and beside another effort on the same deals, pair by pair."""

import argparse
import statistics
import time
from functools import partial

import solitaire
from solitaire.services.analysis.coaching import hint
from solitaire.services.common.intervals import mean_interval, wilson_interval
from solitaire.services.common.workers import ordered_map
from solitaire_cli.flags.deal_lists import seeds_in_ranges

CONTESTS = {
    "waste": ("klondike", {"stock": "waste"}, "1..1000"),
    "cycle": ("klondike", {"stock": "cycle"}, "1..1000"),
    "vegas": ("klondike", {"scoring": "vegas"}, "1..150"),
    "superstition": ("superstition", {}, "1..5000"),
}


def is_for_points(name, rules):
    return name == "superstition" or rules.get("scoring") == "vegas"


def play(name, rules, effort, seed):
    """The outcome, and the processor time of each hint."""
    game, times = solitaire.deal(name, seed, **rules), []
    while True:
        started = time.process_time()
        moves = hint(game, effort=effort).moves
        times.append(time.process_time() - started)
        if not moves:
            outcome = game.score if is_for_points(name, rules) else int(game.status == "won")
            return outcome, sum(times), max(times)
        game.apply(" ".join(moves))


def measure(contest, effort, seeds, jobs):
    name, rules, default_seeds = CONTESTS[contest]
    results = ordered_map(partial(play, name, rules, effort), seeds_in_ranges(seeds or default_seeds), jobs)
    outcomes, seconds, slowest = zip(*results, strict=True)
    if is_for_points(name, rules):
        low, high = mean_interval(outcomes)
    else:
        low, high = wilson_interval(sum(outcomes), len(outcomes))
    print(
        f"{contest}, effort {effort}, {len(outcomes)} games: {statistics.fmean(outcomes):.4f} "
        f"({low:.4f} to {high:.4f}), "
        f"{statistics.fmean(seconds):.2f} s a game, slowest hint {max(slowest):.2f} s",
        flush=True,
    )
    return outcomes


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("contest", choices=CONTESTS)
    parser.add_argument("--seeds")
    parser.add_argument("--against", type=float, help="another effort to compare with")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    default = measure(options.contest, 1, options.seeds, options.jobs)
    if options.against is None:
        return
    other = measure(options.contest, options.against, options.seeds, options.jobs)
    gains = [ours - theirs for ours, theirs in zip(default, other, strict=True)]
    low, high = mean_interval(gains)
    better, worse = sum(gain > 0 for gain in gains), sum(gain < 0 for gain in gains)
    print(
        f"paired gain: {statistics.fmean(gains):+.4f} ({low:+.4f} to {high:+.4f})",
        f"{better} better, {worse} worse",
        sep="; ",
    )


if __name__ == "__main__":
    main()
