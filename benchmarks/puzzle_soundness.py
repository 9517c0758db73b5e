"""How long a fresh puzzle takes to make, and how often a far longer analysis agrees that it is one."""

import argparse
import json
import statistics
import time
from functools import partial

import solitaire
from solitaire.core.puzzle_setter import LEVELS
from solitaire.practice.puzzles import fresh_puzzle
from solitaire.workers import ordered_map

LONG_EFFORT = 10
SAMPLES = 100
OPENING = 40


def one_round_deeper(observation, play):
    """Superstition's search has no higher effort, so the bot plays samples on into the next round."""
    scores = []
    for seed in range(SAMPLES):
        game = observation.sample(seed)
        game.apply(play)
        while game.status == "playing" and game.view()["round"] == observation.board["round"]:
            game.apply(solitaire.hint(game).moves)
        scores.append(solitaire.hint(game).expected_score)
    return statistics.fmean(scores)


def measure(name, rules, level, seed):
    started = time.process_time()
    puzzle = fresh_puzzle(name, f"puzzle {seed}", rules, level)
    seconds = time.process_time() - started
    setter, observation = puzzle.game.kind.puzzle_setter, puzzle.game.observe()
    plays = [puzzle.best, puzzle.tempting.moves]
    best, tempting = setter.appraise(observation, plays, LONG_EFFORT)
    gap = best.figure - tempting.figure
    if name == "superstition" and not (best.exact and tempting.exact):
        gap = one_round_deeper(observation, puzzle.best) - one_round_deeper(
            observation, puzzle.tempting.moves
        )
    holds = gap >= setter.margins(observation).puzzle
    return seconds, holds, best.exact and tempting.exact, puzzle.level, puzzle.game.move_count


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--rules", type=json.loads, default={}, help="as a JSON object")
    parser.add_argument("--level", choices=LEVELS)
    parser.add_argument("--puzzles", type=int, default=100)
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    work = partial(measure, options.game, options.rules, options.level)
    results = ordered_map(work, range(options.puzzles), options.jobs)
    seconds, agreed, exact, levels, move_counts = zip(*results, strict=True)
    print(
        f"{sum(agreed)} of {len(agreed)} hold, of which {sum(exact)} are exact. "
        f"Median {statistics.median(seconds):.2f} s, slowest {max(seconds):.1f} s"
    )
    print(", ".join(f"{levels.count(level)} {level}" for level in LEVELS))
    print(f"{sum(count < OPENING for count in move_counts)} are within the first {OPENING} moves")


if __name__ == "__main__":
    main()
