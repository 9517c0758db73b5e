"""How often `solve` names a stuck card in the lost deals of verdicts.tsv, and in what processor time."""

import argparse
import resource
import statistics
import time
from collections import defaultdict

import solitaire
from tests.support.vectors import rows

TARGET_SECONDS = 2
NO_NODE_LIMIT = 10**12
# These words stand where a way out is proven shut, and nothing is known of the cause.
NO_CAUSE = ("is turned up", "Nor can", "whatever is played")


def measure(title, games):
    """The time includes the verdict."""
    seconds, reasons = [], []
    for game in games:
        started = time.process_time()
        why = solitaire.solve(game, max_nodes=NO_NODE_LIMIT).why
        seconds.append(time.process_time() - started)
        if why and seconds[-1] <= TARGET_SECONDS:
            reasons.append(why)
    whole = sum(not any(words in why for words in NO_CAUSE) for why in reasons)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
    print(
        f"{title}: a card within {TARGET_SECONDS} s in {len(reasons)} of {len(games)} "
        f"({len(reasons) / len(games):.0%}), with a cause for every way out in {whole}; "
        f"median {statistics.median(seconds):.2f} s, {max(seconds):.1f} s at most, {peak} MiB at most so far",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, help="take only so many deals under each set of rules")
    options = parser.parse_args()
    lost = defaultdict(list)
    for row in rows("verdicts.tsv"):
        if row["verdict"] == "unwinnable":
            game = solitaire.deal("klondike", row["seed"], stock=row["stock"], draw=row["draw"])
            lost[f"{row['stock']}, draw {row['draw']}"].append(game)
    for title, games in lost.items():
        measure(title, games[: options.deals])
