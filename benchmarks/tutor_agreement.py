"""How often the tutor agrees with the review, and how long a player waits for it.

Each move is put to the tutor, which thinks in its own process. The game is then reviewed in this one.
"""

import argparse
import json
import random
import statistics
import time
from contextlib import closing

import solitaire
from solitaire.coaching import play_by_hints
from solitaire.library.saved_game import SavedGame
from solitaire.practice.tutor import Tutor

MOST_CARELESS_MOVES = 120
CHANCE_OF_TURNING = 0.15


def play_carelessly(game):
    """Any card that moves forward, with no thought for the order. Now and then a turn passes one by."""
    chooser, positions = random.Random(game.seed), set()
    while game.status == "playing" and game.move_count < MOST_CARELESS_MOVES:
        positions.add(game.board().partition("\n")[2])
        moves = [move for move in game.legal_moves() if move != "d" and not move.startswith("f")]
        moves = [move for move in moves if board_after(game, move) not in positions]
        if "d" in game.legal_moves() and (not moves or chooser.random() < CHANCE_OF_TURNING):
            moves = ["d"]
        game.apply(chooser.choice(moves or game.legal_moves()))


def board_after(game, move):
    later = game.copy()
    later.apply(move)
    return later.board().partition("\n")[2]


def put_to_tutor(tutor, game, pause):
    """The numbers of the moves that it stops, and the wait for each move."""
    saved, stopped, waits = SavedGame(solitaire.Replay(game.at(0))), set(), []
    for number, move in enumerate(game.moves, start=1):
        tutor.think_ahead(saved.game.observe())
        time.sleep(pause)
        started = time.perf_counter()
        if tutor.check(saved, move):
            stopped.add(number)
        waits.append(time.perf_counter() - started)
        saved.game.apply(move)
    return stopped, waits


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game")
    parser.add_argument("--rules", type=json.loads, default={}, help="as a JSON object")
    parser.add_argument("--bot", action="store_true", help="the bot's games, and not careless ones")
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--pause", type=float, default=0, help="seconds that the player takes for a move")
    options = parser.parse_args()
    bad_moves = bad_stopped = others_stopped = 0
    waits = []
    with closing(Tutor()) as tutor:
        for seed in range(options.games):
            game = solitaire.deal(options.game, f"tutor {seed}", **options.rules)
            (play_by_hints if options.bot else play_carelessly)(game)
            stopped, game_waits = put_to_tutor(tutor, game, options.pause)
            mistakes = solitaire.analyze(game, max_nodes=1).mistakes
            bad = {mistake.move for mistake in mistakes if mistake.grade != "inaccuracy"}
            bad_moves += len(bad)
            bad_stopped += len(stopped & bad)
            others_stopped += len(stopped - bad)
            waits += game_waits
    print(f"It stopped {bad_stopped} of {bad_moves} mistakes and blunders")
    print(f"It stopped {others_stopped} of {len(waits) - bad_moves} other moves")
    median, slow = statistics.median(waits), statistics.quantiles(waits, n=20)[-1]
    print(f"Wait: median {median:.3f} s, 95th percentile {slow:.2f} s, longest {max(waits):.2f} s")


if __name__ == "__main__":
    main()
