"""The search on a thousand deals, on one core, beside pyksolve if that is installed."""

import argparse
import statistics
import time
from collections import Counter

import solitaire
from solitaire.core.search import Budget
from solitaire.deal_sources import seeds_in_ranges
from solitaire.games.klondike.exchange.forms import write_digits
from solitaire.solving import solve_within

RUNS = [
    ("waste", "--max-nodes 2000000", Budget(None, 2_000_000)),
    ("waste", "--timeout 1", Budget(1)),
    ("waste", "--timeout 60", Budget(60)),
    ("cycle", "--timeout 1", Budget(1)),
]


def ours(seeds):
    for stock, name, budget in RUNS:
        games = [solitaire.deal("klondike", seed, stock=stock) for seed in seeds]
        started = time.process_time()
        solutions = [solve_within(game, budget, tidy=False) for game in games]
        seconds, nodes = time.process_time() - started, sum(solution.nodes for solution in solutions)
        verdicts = dict(Counter(solution.verdict for solution in solutions))
        print(f"{stock} {name}: {verdicts}, {seconds:.1f} s, {nodes:,} nodes", flush=True)


def line_lengths(seeds):
    lines = [
        solitaire.solve(solitaire.deal("klondike", seed, stock="waste"), timeout=1).moves for seed in seeds
    ]
    print(f"waste, median line of {len(seeds)} deals: {statistics.median(map(len, filter(None, lines)))}")


def pyksolve(seeds):
    try:
        from pyksolve.solver import Solitaire
    except ImportError:
        print("pyksolve is not installed")
        return
    results, started = Counter(), time.process_time()
    for seed in seeds:
        peer = Solitaire()
        peer.draw_count = 3
        peer.load_solitaire(write_digits(solitaire.deal("klondike", seed).deck))
        peer.reset_game(3)
        results[peer.solve_fast(max_closed_count=200_000).name] += 1
    print(f"pyksolve, fast mode, 200,000 states: {dict(results)}, {time.process_time() - started:.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", default="1..1000", type=seeds_in_ranges)
    parser.add_argument("--only", choices=["ours", "pyksolve"])
    options = parser.parse_args()
    if options.only != "pyksolve":
        ours(options.seeds)
        line_lengths(options.seeds[:200])
    if options.only != "ours":
        pyksolve(options.seeds)
