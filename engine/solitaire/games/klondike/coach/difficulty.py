"""How hard a winnable deal is for a player who can't see the hidden cards.

A casual player plays the deal many times. It is easy if that player often wins, and hard if never.
"""

import random
from collections.abc import Iterator
from itertools import islice, pairwise

from solitaire.core.cards import KING, rank_of

from ..notation import is_safe_on_foundation
from ..rules import FOUNDATION, MOVE_NAMES, TURN, TURNED, Klondike, Rules
from ..solver.packing import AS_DEALT
from .estimates import LayoutSolver

_GAMES_FOR_EASY = 40
_GAMES_FOR_HARD = 120
# A deal is no longer tried for easy once it is this many wins behind the pace that it needs.
_MOST_WINS_BEHIND = 2
# With one pass at draw 3, the casual player ever wins only 1 deal in 400. There a game counts as won if it
# leaves no more than this many cards face down or in the waste.
_NEAR_WIN = 16
# So often, the player overlooks a stock card that could be played. Games of one deal then go different ways.
_CHANCE_OF_OVERLOOKING = 0.15
_CHANCE_WITH_PASS_LIMIT = 0.05
_CHANCE_OF_HURRYING = 0.5


def rate(position: Klondike) -> str | None:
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


# The casual player follows a few rules of thumb, never plans, and looks only at what is on show.


def play_casually(start: Klondike, chooser: random.Random) -> Klondike:
    """Where one game from `start` ends. `start` stays as it is, and `chooser` settles every close call."""
    position = start.copy()
    while position.total < 52:
        move = _safe_move(position) or _freeing_move(position, chooser)
        # With a pass limit, waiting until the stock has nothing more to offer may be too late.
        if not move and position.rules.passes and chooser.random() < _CHANCE_OF_HURRYING:
            move = _unsafe_move(position)
        if not move and _play_from_stock(position, chooser):
            continue
        if not (move := move or _unsafe_move(position)):
            break
        position.apply(move)
    return position


def _safe_move(position: Klondike) -> str | None:
    for pile, up in enumerate(position.up):
        if up and position.fits_foundation(up[-1]) and is_safe_on_foundation(position, up[-1]):
            return MOVE_NAMES[pile, FOUNDATION]
    return None


def _freeing_move(position: Klondike, chooser: random.Random) -> str | None:
    """A move of a pile's whole run. The more face-down cards it has under it, the likelier it is chosen."""
    moves, weights = [], []
    for pile, (down, up) in enumerate(zip(position.down, position.up, strict=True)):
        if not up or (not down and rank_of(up[0]) == KING):
            continue
        targets = position.piles_taking(up[0])
        if len(up) == 1 and position.fits_foundation(up[0]):
            targets.append(FOUNDATION)
        for target in targets:
            moves.append(MOVE_NAMES[pile, target])
            weights.append(1 + len(down) ** 2)
    return chooser.choices(moves, weights)[0] if moves else None


def _play_from_stock(position: Klondike, chooser: random.Random) -> bool:
    """Turn until a card can be played, and play it. False if the stock ends or comes round with no play."""
    stock = position.stock
    chance_of_overlooking = _CHANCE_WITH_PASS_LIMIT if stock.rules.passes else _CHANCE_OF_OVERLOOKING
    # Meeting the same card at the same place again means that the stock has come round.
    met: set[tuple[int, int]] = set()
    while True:
        if stock.turned:
            card = stock.turned[-1]
            if (card, len(stock.turned)) in met:
                return False
            targets = [FOUNDATION] if position.fits_foundation(card) else position.piles_taking(card)
            if not targets:
                met.add((card, len(stock.turned)))
            elif chooser.random() >= chance_of_overlooking:
                position.apply(MOVE_NAMES[TURNED, targets[0]])
                return True
            else:
                met.clear()
        if not stock.can_turn():
            return False
        position.apply(TURN)


def _unsafe_move(position: Klondike) -> str | None:
    """Send any card home, or move part of a run so that the card under it can go home."""
    for pile, up in enumerate(position.up):
        if up and position.fits_foundation(up[-1]):
            return MOVE_NAMES[pile, FOUNDATION]
    for pile, up in enumerate(position.up):
        for card, above in pairwise(up):
            if position.fits_foundation(card) and (targets := position.piles_taking(above)):
                return MOVE_NAMES[pile, targets[0]]
    return None
