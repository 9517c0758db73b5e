"""Start-up, verifying and the solver, beside another installed version in the same run.

Usage: python -m benchmarks.beside_release PATH/TO/OTHER/solitaire [PATH/TO/THIS/solitaire]
"""

import statistics
import sys
import tempfile
from pathlib import Path

import solitaire
from benchmarks.measuring import SOLITAIRE, processor_seconds
from benchmarks.verify_speed import write


def compare(title, arguments, runs, programs):
    """Medians of alternating runs, so that both versions meet the same load."""
    pairs = [[processor_seconds([program, *arguments]) for program in programs] for _ in range(runs)]
    other, ours = map(statistics.median, zip(*pairs, strict=True))
    print(f"{title}: {ours:.3f} s against {other:.3f} s, {ours / other:.2f} times as long", flush=True)


def main(scratch, programs):
    game = str(scratch / "game.yaml")
    solitaire.save(solitaire.deal("klondike", 42), game)
    compare("one move", ["move", "d", "-f", game], 60, programs)
    won = write(scratch / "won", "peer-wins.jsonl", 10_000)
    compare("verifying one game", ["verify", f"{won}/0.yaml"], 60, programs)
    compare("verifying 10,000 won games", ["verify", won, "--jobs", "1"], 7, programs)
    survey = "survey klondike --stock waste --seeds 1..500 --max-nodes 200000 --jobs 1"
    compare("solving 500 deals", survey.split(), 5, programs)


if __name__ == "__main__":
    if len(sys.argv) not in (2, 3):
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder), [*sys.argv[1:], SOLITAIRE][:2])
