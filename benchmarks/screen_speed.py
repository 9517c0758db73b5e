"""The time to the prompt's first board, and from a typed move to the last byte of its drawing.

Usage: python -m benchmarks.screen_speed [PATH/TO/OTHER/solitaire]
"""

import os
import statistics
import sys
import tempfile
import time

import pexpect
import psutil

import solitaire
from benchmarks.measuring import SOLITAIRE
from tests.support.vectors import REPLAYS

GAME = solitaire.load(REPLAYS / "klondike-cycle-win.yaml").game
# The program has finished drawing when it has been silent for so long.
_QUIET = 0.1
_MOVES = 60


def started(program, home, columns, rows):
    """The program at its prompt, and the seconds until its first board."""
    look = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "NO_COLOR": "", "SOLITAIRE_HOME": home}
    arguments, start = ["play", "klondike", "--seed", GAME.seed], time.perf_counter()
    child = pexpect.spawn(program, arguments, env=os.environ | look, dimensions=(rows, columns))
    child.delaybeforesend = None
    child.expect("quit")
    return child, time.perf_counter() - start


def processor_seconds(child):
    return sum(psutil.Process(child.pid).cpu_times()[:2])


def seconds_to_draw(child, keys):
    start = time.perf_counter()
    child.send(keys)
    child.read_nonblocking(1 << 20, 30)
    while True:
        end = time.perf_counter()
        try:
            child.read_nonblocking(1 << 20, _QUIET)
        except pexpect.TIMEOUT:
            return end - start


def first_boards(programs, home):
    """Alternating runs, so that the programs meet the same load."""
    times = {program: [] for program in programs}
    for _ in range(11):
        for number, program in enumerate(programs):
            child, seconds = started(program, f"{home}/{number}", 80, 24)
            times[program].append((seconds, processor_seconds(child)))
            child.close(force=True)
    for program in programs:
        clock, processor = map(statistics.median, zip(*times[program], strict=True))
        print(f"first board: {clock:.2f} s ({processor:.2f} s of the processor)  {program}")


def moves(programs, home, columns, rows):
    """Each move is saved in the library before it is drawn."""
    children = [started(program, f"{home}/{at}", columns, rows)[0] for at, program in enumerate(programs)]
    times = [[] for _ in programs]
    at_start = [processor_seconds(child) for child in children]
    for move in GAME.moves[:_MOVES]:
        for child, own_times in zip(children, times, strict=True):
            own_times.append(seconds_to_draw(child, f"{move}\r") * 1000)
    for program, child, own_times, before in zip(programs, children, times, at_start, strict=True):
        processor = (processor_seconds(child) - before) / _MOVES * 1000
        child.close(force=True)
        median, slow = statistics.median(own_times), statistics.quantiles(own_times, n=10)[-1]
        figures = f"{median:.0f} ms, 9 in 10 within {slow:.0f} ms ({processor:.0f} ms of the processor)"
        print(f"a move at {columns} x {rows}: {figures}  {program}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        first_boards([SOLITAIRE, *sys.argv[1:]], folder)
        for size in ((80, 24), (120, 36), (200, 60)):
            moves([SOLITAIRE, *sys.argv[1:]], folder, *size)
