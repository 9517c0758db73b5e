"""A Klondike bot that guesses the unseen cards, solves its guess, and plays on until a new card shows."""

import sys

from bot import choose as choose_simply

import solitaire

GUESSES = 4
NODES = 5000


def unseen_cards(game):
    observation = game.observe()
    face_down = sum(pile["down"] for pile in observation.board["piles"])
    return face_down + observation.seen["stock"].count(None)


def until_a_card_shows(guess, moves):
    unseen = unseen_cards(guess)
    for count, move in enumerate(moves, start=1):
        guess.apply(move)
        if unseen_cards(guess) < unseen:
            return moves[:count]
    return moves


def choose(observation):
    plans = []
    for seed in range(GUESSES):
        guess = observation.sample(seed)
        solution = solitaire.solve(guess, goal="verdict", max_nodes=NODES)
        if solution.verdict == "winnable":
            plans.append(" ".join(until_a_card_shows(guess, solution.moves)))
    if not plans:
        return choose_simply(observation.to_dict())
    # The plan that wins in the most guesses.
    return max(plans, key=plans.count)


if __name__ == "__main__":
    for line in sys.stdin:
        print(choose(solitaire.Observation.from_dict(line)), flush=True)
