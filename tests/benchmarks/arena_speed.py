"""Decisions a second in the arena, against a target of 5,000.

Each bot is a Python program that reads every observation and answers with one move. The rate is by wall time,
which counts the bot's start and its work too. The processor time of each side shows where that goes.
"""

import os
import statistics
import sys
import time

import solitaire
from tests.vectors import ROOT

TARGET = 5000
RUNS = 5
FIRST_LEGAL_MOVE = "import json, sys\nfor line in sys.stdin: print(json.loads(line)['legal'][0], flush=True)"
MATCHES = {
    "klondike": ([sys.executable, ROOT / "docs/examples/bot.py"], 200),
    "superstition": ([sys.executable, "-c", FIRST_LEGAL_MOVE], 1500),
}


def measure(game, command, deals):
    """Decisions a second, and the microseconds that the referee and the bot spend on each."""
    before, started = os.times(), time.perf_counter()
    (bot,) = solitaire.arena(game, [command], seeds=range(deals)).bots
    after, seconds = os.times(), time.perf_counter() - started
    if bot.forfeits:
        raise SystemExit(f"the bot forfeited {bot.forfeits} games")
    decisions = sum(one.move_count for one in bot.games)
    own = after.user + after.system - before.user - before.system
    its_bot = after.children_user + after.children_system - before.children_user - before.children_system
    return decisions / seconds, own / decisions * 1e6, its_bot / decisions * 1e6


if __name__ == "__main__":
    slowest = float("inf")
    for game, (command, deals) in MATCHES.items():
        runs = [measure(game, command, deals) for _ in range(RUNS)]
        rate, referee, bot = map(statistics.median, zip(*runs, strict=True))
        print(f"{game}: {rate:,.0f} decisions a second (referee {referee:.0f}, bot {bot:.0f} microseconds)")
        slowest = min(slowest, rate)
    if slowest < TARGET:
        raise SystemExit(f"below the target of {TARGET:,}")
