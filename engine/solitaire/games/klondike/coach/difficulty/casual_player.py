"""A quick player who follows a few rules of thumb, never plans, and looks only at what is on show."""

import random
from itertools import pairwise

from solitaire.core.cards import KING, rank_of

from ...notation import is_safe_on_foundation
from ...rules import FOUNDATION, MOVE_NAMES, TURN, TURNED, Klondike

# So often, the player overlooks a stock card that could be played. Games of one deal then go different ways.
_CHANCE_OF_OVERLOOKING = 0.15
_CHANCE_WITH_PASS_LIMIT = 0.05
_CHANCE_OF_HURRYING = 0.5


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
