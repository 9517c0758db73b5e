"""The time and memory that `analyze` takes for very long games, which mostly move cards to and fro."""

import argparse
import random
import tempfile
from pathlib import Path

import solitaire
from solitaire.games.klondike.coach.move_facts import is_lasting

from .measuring import SOLITAIRE, timed

RULES = [{"stock": "cycle"}, {"stock": "waste"}, {"scoring": "vegas", "passes": 99}]
MOST_SECONDS, MOST_MEGABYTES = 60, 300
# So many of the moves take a card from its place or use up a turn, spread over the whole game.
LASTING_MOVES = 150


def long_game(rules, move_count):
    """The first deal in which random play lasts so long."""
    for seed in range(1000):
        game, chooser = solitaire.deal("klondike", seed, **rules), random.Random(seed)
        while game.move_count < move_count and (moves := game.legal_moves()):
            idle = [move for move in moves if not is_lasting(game.position, move)]
            is_idling = idle and chooser.random() > LASTING_MOVES / move_count
            game.apply(chooser.choice(idle if is_idling else moves))
        if game.move_count == move_count and game.status == "playing":
            return game
    raise SystemExit("no game lasted so long")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--moves", type=int, default=10_000)
    move_count = parser.parse_args().moves
    with tempfile.TemporaryDirectory() as folder:
        path = str(Path(folder, "long.yaml"))
        for rules in RULES:
            solitaire.save(long_game(rules, move_count), path)
            seconds, megabytes = timed(SOLITAIRE, "analyze", path, "--timeout", "10")
            verdict = "within" if seconds < MOST_SECONDS and megabytes < MOST_MEGABYTES else "OVER"
            print(f"{rules}: {seconds:.1f} s, {megabytes:.0f} MB, {verdict} the limits")


if __name__ == "__main__":
    main()
