"""The time to find a deal of each difficulty, and how the bot fares on it. The rating never uses the bot."""

import argparse
import json
import statistics
import time

import solitaire
from solitaire.coaching import play_by_hints
from solitaire.games.klondike.coach.difficulty import has_difficulty


def find_deals(difficulty, rules, wanted):
    """The games, the processor time that each took to find, and how many seeds were tried."""
    games, seconds = [], []
    started = time.process_time()
    seed = 0
    while len(games) < wanted:
        seed += 1
        game = solitaire.deal("klondike", seed, **rules)
        if has_difficulty(game.position, difficulty):
            games.append(game)
            seconds.append(time.process_time() - started)
            started = time.process_time()
    return games, seconds, seed


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=json.loads, default={"stock": "waste"}, help="as a JSON object")
    parser.add_argument("--deals", type=int, default=150, help="of each difficulty")
    parser.add_argument("--no-bot", action="store_true")
    options = parser.parse_args()
    for difficulty in ("easy", "medium", "hard"):
        games, seconds, tried = find_deals(difficulty, options.rules, options.deals)
        report = f"{len(games)} of {tried} seeds, median {statistics.median(seconds):.2f} s to find one"
        if not options.no_bot:
            for game in games:
                play_by_hints(game, effort=0.1)
            wins = sum(game.status == "won" for game in games)
            report += f", the bot won {wins} ({wins / len(games):.1%})"
        print(f"{difficulty}: {report}", flush=True)


if __name__ == "__main__":
    main()
