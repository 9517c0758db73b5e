"""`solitaire verify` on 10,000 and 100,000 replays, beside only loading the same files.

It begins with failing files beside passing ones. With the argument `failing`, it ends there too.
"""

import json
import os
import statistics
import sys
import tempfile
from itertools import cycle
from pathlib import Path

import solitaire
from benchmarks.measuring import SOLITAIRE, processor_seconds, timed
from solitaire.replay.writer import render
from tests.support.vectors import played, rows

MOST_TIMES_AS_LONG_TO_FAIL = 5
LOAD = """
import pathlib, sys, yaml
for path in pathlib.Path(sys.argv[1]).iterdir():
    yaml.load(path.read_bytes(), Loader=yaml.CSafeLoader)
"""
WITHOUT_LIBYAML = """
import sys
sys.modules["yaml._yaml"] = None
from solitaire_cli.__main__ import start
start()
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


def without_turn_overs(row):
    game, kept = played(row).at(0), []
    for move in row["moves"].split():
        if move != "d" or game.view()["stock"]:
            kept.append(move)
        game.apply(move)
    return " ".join(kept)


# What each slip changes in a right replay.
SLIPS = {
    "no rules": lambda row: {"rules": {}},
    "no turn-overs": lambda row: {"moves": without_turn_overs(row)},
    "deck reversed": lambda row: {"deck": " ".join(played(row).deck[::-1])},
    "wrong status": lambda row: {"result": row["result"] | {"status": "lost"}},
    "wrong score": lambda row: {"result": row["result"] | {"score": 1}},
    "illegal last move": lambda row: {"moves": row["moves"] + " 77"},
}


def write_with_decks(folder, slip):
    """10,000 won games as another program would write them. With decks, every cause has to be tried."""
    texts = []
    for row in rows("peer-wins.jsonl"):
        replay = {key: row[key] for key in ("game", "rules", "moves", "result")}
        texts.append(json.dumps(replay | {"deck": " ".join(played(row).deck)} | slip(row)))
    folder.mkdir()
    for number, text in zip(range(10_000), cycle(texts)):
        (folder / f"{number}.json").write_text(text)
    return [SOLITAIRE, "verify", str(folder), "--jobs", "1"]


def compare_failing(scratch):
    """Processor time, as medians of 3 alternating runs. Returns whether the target is met."""
    passing = write_with_decks(scratch / "right", lambda row: {})
    failing = [write_with_decks(scratch / name, slip) for name, slip in SLIPS.items()]
    runs = [
        (processor_seconds(passing), *(processor_seconds(command, exit_code=1) for command in failing))
        for _ in range(3)
    ]
    right, *wrong = map(statistics.median, zip(*runs, strict=True))
    print(f"10,000 that pass: {right:.2f} s")
    for name, seconds in zip(SLIPS, wrong, strict=True):
        print(f"10,000 with {name}: {seconds:.2f} s, {seconds / right:.1f} times as long", flush=True)
    return max(wrong) / right <= MOST_TIMES_AS_LONG_TO_FAIL


def measure_passing(scratch):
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
        is_target_met = compare_failing(Path(folder))
        if sys.argv[1:] != ["failing"]:
            measure_passing(Path(folder))
    if not is_target_met:
        raise SystemExit(f"failing files take over {MOST_TIMES_AS_LONG_TO_FAIL} times as long")
