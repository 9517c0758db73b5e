"""The time of one `move`, of the game-over test, and of a bot's moves through the pipe."""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
import timeit

import solitaire
from benchmarks.measuring import SOLITAIRE, timed
from solitaire.core.game import steps
from tests.support.vectors import played, rows


def one_move(folder):
    path = f"{folder}/game.yaml"
    solitaire.save(solitaire.deal("klondike", 42), path)
    pairs = [
        (timed(SOLITAIRE, "move", "d", "-f", path)[0], timed(sys.executable, "-c", "import typer, yaml")[0])
        for _ in range(60)
    ]
    move, baseline = map(statistics.median, zip(*pairs, strict=True))
    print(f"move: {move * 1000:.0f} ms, the imports {baseline * 1000:.0f} ms: {move / baseline:.2f} times")


def game_over_test():
    times = [
        min(timeit.repeat(game.position.status, number=1, repeat=2))
        for row in rows("games.jsonl") + rows("peer-wins.jsonl")
        if row["game"] == "klondike"
        for _, game in steps(played(row))
    ]
    median, worst = statistics.median(times) * 1e6, max(times) * 1000
    print(
        f"game-over test on {len(times):,} positions: median {median:.1f} microseconds, worst {worst:.1f} ms"
    )


def pipe_rate(moves=5000):
    """Random legal moves, each sent only after the answer to the last."""
    chooser, line = random.Random(1), "show"
    command = [SOLITAIRE, "play", "klondike", "--seed", "1", "--json", "--no-save"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as game:
        game.stdin.write("show\n")
        game.stdout.readline()
        started = time.perf_counter()
        for number in range(moves):
            game.stdin.write(line + "\n")
            state = json.loads(game.stdout.readline())
            is_over = state["status"] != "playing" or state["move_count"] >= 200
            line = f"new {number}" if is_over else chooser.choice(state["legal"])
        return moves / (time.perf_counter() - started)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        one_move(scratch)
    game_over_test()
    rates = sorted(pipe_rate() for _ in range(7))
    print(f"play --json --no-save: {rates[3]:,.0f} moves a second ({rates[0]:,.0f} to {rates[-1]:,.0f})")
