"""From a fresh clone to an installed command, and to the first board. Several commits take turns."""

import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path


def seconds_in_clone(commit, command, *, needs_venv):
    with tempfile.TemporaryDirectory() as folder:
        clone = Path(folder, "clone")
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ".", clone], check=True)
        subprocess.run(["git", "checkout", "--quiet", commit], cwd=clone, check=True)
        if needs_venv:
            subprocess.run([sys.executable, "-m", "venv", ".venv"], cwd=clone, check=True)
        environment = os.environ | {"SOLITAIRE_HOME": folder}
        started = time.perf_counter()
        subprocess.run(command, cwd=clone, env=environment, input=b"quit\n", capture_output=True, check=True)
        return time.perf_counter() - started


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commits", nargs="*", default=["HEAD"])
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    seconds = defaultdict(list)
    for commit in options.commits * options.runs:
        install = [".venv/bin/pip", "install", "."]
        seconds["pip install .", commit].append(seconds_in_clone(commit, install, needs_venv=True))
        seconds["make play", commit].append(seconds_in_clone(commit, ["make", "play"], needs_venv=False))
    for (title, commit), times in sorted(seconds.items()):
        print(f"{title} at {commit}: median {statistics.median(times):.1f} s")


if __name__ == "__main__":
    main()
