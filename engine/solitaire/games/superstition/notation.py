"""Superstition moves as text."""

from collections.abc import Iterable
from itertools import combinations

from solitaire.core.errors import UnreadableError

PLACEMENTS = ("1", "2", "3", "4")


def discard_move(places: Iterable[int]) -> str:
    digits = "".join(PLACEMENTS[place] for place in sorted(places))
    return f"x{digits}" if digits else "k"


# Every canonical discard, with the places (0 to 3) that it names.
DISCARDS = {discard_move(places): places for size in range(5) for places in combinations(range(4), size)}


def read_move(word: str) -> list[str]:
    move = word.lower()
    if move.startswith("x") and len(move) <= 5:
        move = "x" + "".join(sorted(move[1:]))
    if move in PLACEMENTS or move in DISCARDS:
        return [move]
    if move.isdigit() and len(move) > 1:
        raise UnreadableError("not a move: put a space between placements, like 2 4 1 3")
    raise UnreadableError("not a move: 1 to 4 places the Fate, k keeps the pairs, x13 discards pairs 1 and 3")
