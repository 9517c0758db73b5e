"""The processor time of reviewing Klondike games of up to 150 moves, with careless moves among them."""

import argparse
import json
import random
import statistics
import time

import solitaire

_MOST_MOVES = 150


def played_game(seed, rules, chance_of_slip):
    """The bot's game, in which a random legal move replaces a hint so often."""
    game, chooser = solitaire.deal("klondike", seed, **rules), random.Random(seed)
    while game.move_count < _MOST_MOVES and (moves := solitaire.hint(game, effort=0.02).moves):
        is_slip = chooser.random() < chance_of_slip
        game.apply(chooser.choice(game.legal_moves()) if is_slip else " ".join(moves))
    return game


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rules", type=json.loads, default={"stock": "waste"}, help="as a JSON object")
    parser.add_argument("--games", type=int, default=10)
    parser.add_argument("--slips", type=float, default=0.3, help="the share of moves that are random")
    options = parser.parse_args()
    seconds, mistakes = [], 0
    for seed in range(1, options.games + 1):
        game = played_game(seed, options.rules, options.slips)
        started = time.process_time()
        mistakes += len(solitaire.analyze(game).mistakes)
        seconds.append(time.process_time() - started)
    print(f"median {statistics.median(seconds):.1f} s, slowest {max(seconds):.1f} s, {mistakes} mistakes")


if __name__ == "__main__":
    main()
