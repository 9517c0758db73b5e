"""A short Klondike bot. Try it with: solitaire arena klondike --bot 'python bot.py'"""

import json
import sys

RANKS = "A23456789TJQK"
# More turns than any stock needs to go round.
PATIENCE = 25


def uncovers_a_card(move, piles):
    """Whether a move such as 35 takes all of a pile's face-up cards off a face-down one."""
    if not move.isdigit():
        return False
    source, target = piles[int(move[0]) - 1], piles[int(move[1]) - 1]
    wanted_rank = RANKS[RANKS.index(target["up"][-1][0]) - 1] if target["up"] else "K"
    return source["down"] > 0 and source["up"][0][0] == wanted_rank


def choose(observation):
    legal, piles = observation["legal"], observation["board"]["piles"]
    uncovering = [move for move in legal if uncovers_a_card(move, piles)]
    to_foundation = [move for move in legal if move.endswith("f")]
    from_stock = [move for move in legal if move.startswith("w")]
    is_stuck = observation["moves"][-PATIENCE:] == ["d"] * PATIENCE
    turn = ["d"] if "d" in legal and not is_stuck else []
    best_first = [*uncovering, *to_foundation, *from_stock, *turn, "resign"]
    return best_first[0]


if __name__ == "__main__":
    for line in sys.stdin:
        print(choose(json.loads(line)), flush=True)
