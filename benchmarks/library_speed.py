"""Commands on a library of 10,000 games, beside verifying it. Times are processor times."""

import datetime
import os
import statistics
import sys
import tempfile
from itertools import cycle
from pathlib import Path

import solitaire
from benchmarks.measuring import SOLITAIRE, processor_seconds
from solitaire.library.history import games
from solitaire.library.reviews import KeptMistake, KeptReview, ReviewCache
from solitaire.replay.writer import render
from tests.support.vectors import played, rows

GAMES = 10_000
RUNS = 5
MOST_SHARE_OF_VERIFYING = 0.25
WHOLE_GAME = "1 2 3 4 k 1 2 3 4 k 1 2 3 4\n"


def write_library(folder):
    """The vectors' games again and again, 20 to a day, as a release without an index left them."""
    games = [played(row) for row in rows("games.jsonl")]
    texts = [(game.name, render(solitaire.Replay(game))) for game in games]
    folder.mkdir(parents=True)
    for number, (name, text) in zip(range(GAMES), cycle(texts)):
        day = datetime.date(2020, 1, 1) + datetime.timedelta(number // 20)
        (folder / f"{day}-{number % 20 + 1:03}-{name}-{number}.yaml").write_text(text)


def write_reviews():
    """As many as there are games. They are made up, since real ones would take hours."""
    mistake = KeptMistake(12, "w1", "d d d w3 4f", 0.123456, "mistake", "a-kind", "a kind of error in words")
    cache = ReviewCache()
    for number in range(GAMES):
        cache.add(KeptReview(f"{number:016x}", 0.456789, [mistake] * 3))


def seconds(*arguments, stdin=""):
    return processor_seconds([SOLITAIRE, *arguments], stdin=stdin)


def median_seconds(*arguments, stdin=""):
    return statistics.median(seconds(*arguments, stdin=stdin) for _ in range(RUNS))


def main(home):
    os.environ["SOLITAIRE_HOME"] = str(home)
    write_library(home / "games")
    verifying = median_seconds("verify", str(home / "games"), "--jobs", "1", "--quiet")
    print(f"verify: {verifying:.2f} s")
    print(f"first stats, which builds the index: {seconds('stats'):.2f} s")
    play = ("play", "superstition", "--seed", "1")
    targets = {"stats": median_seconds("stats"), "a whole game": median_seconds(*play, stdin=WHOLE_GAME)}
    assert games(limit=1).games[0].status != "playing"
    others = {
        "games --top 18": median_seconds("games", "--top", "18"),
        "games": median_seconds("games"),
        "new": median_seconds("new", "klondike", "--json"),
        "each of 50 games in a row": seconds(*play, stdin=f"{WHOLE_GAME}new 1\n" * 50) / 50,
    }
    write_reviews()
    others["stats, with as many reviews"] = median_seconds("stats")
    for name, spent in (targets | others).items():
        print(f"{name}: {spent:.2f} s ({spent / verifying:.0%} of verifying)")
    return max(targets.values()) < MOST_SHARE_OF_VERIFYING * verifying


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        sys.exit(0 if main(Path(scratch)) else "ending a game or stats missed its target")
