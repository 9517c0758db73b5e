"""Decisions a second in the arena.

Each bot is a Python program that reads every observation and answers with one move. The target of 5,000 is
for the referee's own processor time, pipes included. The rate by wall time also counts the bot's start, its
work, and whatever else the machine is doing.
"""

import statistics
import sys
import time

import solitaire
from tests.support.vectors import ROOT

TARGET = 5000
RUNS = 5
FIRST_LEGAL_MOVE = "import json, sys\nfor line in sys.stdin: print(json.loads(line)['legal'][0], flush=True)"
MATCHES = {
    "klondike": ([sys.executable, ROOT / "docs/examples/bot.py"], 200),
    "superstition": ([sys.executable, "-c", FIRST_LEGAL_MOVE], 1500),
}


def rates(game, command, deals):
    """Decisions for each second of the referee's processor time, and of wall time."""
    processor, wall = time.process_time(), time.perf_counter()
    (bot,) = solitaire.arena(game, [command], seeds=range(deals)).bots
    processor, wall = time.process_time() - processor, time.perf_counter() - wall
    if bot.forfeits:
        raise SystemExit(f"the bot forfeited {bot.forfeits} games")
    decisions = sum(one.move_count for one in bot.games)
    return decisions / processor, decisions / wall


if __name__ == "__main__":
    slowest = float("inf")
    for game, (command, deals) in MATCHES.items():
        runs = [rates(game, command, deals) for _ in range(RUNS)]
        referee, overall = map(statistics.median, zip(*runs, strict=True))
        print(f"{game}: the referee {referee:,.0f} decisions a second; by wall time {overall:,.0f}")
        slowest = min(slowest, referee)
    if slowest < TARGET:
        raise SystemExit(f"below the target of {TARGET:,}")
