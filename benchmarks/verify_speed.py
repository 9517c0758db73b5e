"""`solitaire verify` on 10,000 and 100,000 replays, beside only loading the same files."""

import os
import statistics
import sys
import tempfile
from itertools import cycle
from pathlib import Path

import solitaire
from benchmarks.measuring import SOLITAIRE, timed
from solitaire.replay.writer import render
from tests.support.vectors import played, rows

LOAD = """
import pathlib, sys, yaml
for path in pathlib.Path(sys.argv[1]).iterdir():
    yaml.load(path.read_bytes(), Loader=yaml.CSafeLoader)
"""
WITHOUT_LIBYAML = """
import sys
sys.modules["yaml._yaml"] = None
from solitaire_cli.main import main
main()
"""


def write(folder, vector, count):
    """As files in `folder`, and as one stream beside it."""
    texts = [render(solitaire.Replay(played(row))) for row in rows(vector)]
    folder.mkdir()
    with folder.with_suffix(".yaml").open("w") as stream:
        for number, text in zip(range(count), cycle(texts)):
            (folder / f"{number}.yaml").write_text(text)
            stream.write(f"---\n{text}")
    os.sync()
    return str(folder)


def verify(path, jobs=1):
    return timed(SOLITAIRE, "verify", path, "--jobs", str(jobs))


def main(scratch):
    won, mixed = (
        write(scratch / "won", "peer-wins.jsonl", 10_000),
        write(scratch / "mixed", "games.jsonl", 10_000),
    )
    for name, folder in (("won", won), ("mixed", mixed)):
        runs = [
            (timed(sys.executable, "-c", LOAD, folder)[0], verify(folder)[0], verify(folder, 2)[0])
            for _ in range(15)
        ]
        # Means of alternating runs: on a shared machine, best runs would come from different moments.
        load, one, two = map(statistics.fmean, zip(*runs, strict=True))
        print(f"10,000 {name}: load {load:.2f} s, verify {one:.2f} s ({one / load:.2f} times)", end="")
        print(f", two jobs {two:.2f} s ({one / two:.2f} times as fast)", flush=True)
    stream = statistics.fmean(verify(won + ".yaml")[0] for _ in range(3))
    print(f"10,000 won, one stream: {stream:.2f} s")
    seconds, _ = timed(sys.executable, "-c", WITHOUT_LIBYAML, "verify", won, "--jobs", "1")
    print(f"10,000 won, no libyaml: {seconds:.2f} s")
    many = write(scratch / "many", "peer-wins.jsonl", 100_000)
    for name, path in (("files", many), ("one stream", many + ".yaml")):
        print("100,000 won, {}: {:.1f} s, {:.0f} MB".format(name, *verify(path)), flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
