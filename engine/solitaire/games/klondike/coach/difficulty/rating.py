"""How hard a winnable deal is for a player who can't see the hidden cards.

A casual player plays the deal many times. It is easy if that player often wins, and hard if never.
"""

import random
from collections.abc import Iterator
from itertools import islice
from typing import Literal

from ...rules import Klondike, Rules
from ...solver.packing import AS_DEALT
from ..layouts import LayoutSolver
from .casual_player import play_casually

Difficulty = Literal["easy", "medium", "hard"]

_GAMES_FOR_EASY = 40
_GAMES_FOR_HARD = 120
# A deal is no longer tried for easy once it is this many wins behind the pace that it needs.
_MOST_WINS_BEHIND = 2
# With one pass at draw 3, the casual player ever wins only 1 deal in 400. There a game counts as won if it
# leaves no more than this many cards face down or in the waste.
_NEAR_WIN = 16


def rate(position: Klondike) -> Difficulty | None:
    """None if a short search does not prove that the deal can be won. The answer never varies."""
    if not _is_proven_winnable(position):
        return None
    if _is_easy(position):
        return "easy"
    return "medium" if _is_ever_won(position) else "hard"


def has_difficulty(position: Klondike, wanted: str) -> bool:
    """Whether `rate` gives `wanted`. It spares the games that can't change that."""
    if wanted == "easy":
        return _is_proven_winnable(position) and _is_easy(position)
    return rate(position) == wanted


def _is_proven_winnable(position: Klondike) -> bool:
    return LayoutSolver(position).is_winnable(position, AS_DEALT) is True


def _is_easy(position: Klondike) -> bool:
    needed_share, wins = _share_for_easy(position.rules), 0
    for played, is_won in enumerate(islice(_casual_games(position), _GAMES_FOR_EASY), start=1):
        wins += is_won
        if wins < needed_share * played - _MOST_WINS_BEHIND:
            return False
    return wins >= needed_share * _GAMES_FOR_EASY


def _is_ever_won(position: Klondike) -> bool:
    return any(islice(_casual_games(position), _GAMES_FOR_HARD))


def _share_for_easy(rules: Rules) -> float:
    """With few passes, almost no deal is won most of the time, so easy means easy for those rules."""
    if rules.passes is None or rules.passes > 4:
        return 0.7
    return 0.2 if rules.passes <= 2 else 0.4


def _casual_games(position: Klondike) -> Iterator[bool]:
    """For each game, whether it counts as won."""
    chooser = random.Random(0)
    is_harshest = position.rules.passes == 1 and position.rules.draw == 3
    while True:
        end = play_casually(position, chooser)
        cards_stuck = sum(map(len, (*end.down, end.stock.face_down, end.stock.turned)))
        yield cards_stuck <= (_NEAR_WIN if is_harshest else 0)
