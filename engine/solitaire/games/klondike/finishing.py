"""Playing out a game whose cards are all known, if that takes no thought."""

from . import shortcuts
from .notation import FOUNDATION, MOVE_NAMES, TURN, TURNED
from .position import Klondike


def finishing_moves(position: Klondike) -> list[str]:
    """A win that plays each card as soon as it can, and never moves one between piles. Else no moves."""
    if position.unseen() or position.has_unknown_cards():
        return []
    wins = []
    # A turned card scores more by way of a pile, but playing it changes which cards come up later.
    for by_way_of_piles in (True, False):
        end, moves = position.copy(), list[str]()
        while step := _next_moves(end, by_way_of_piles):
            end.apply_all(step, moves)
        if end.status() == "won":
            wins.append((end.score, -len(moves), moves))
    return max(wins)[-1] if wins else []


def _next_moves(position: Klondike, by_way_of_piles: bool) -> list[str]:
    stock = position.stock
    if not (stock.face_down or stock.turned):
        return shortcuts.auto_moves(position)
    if stock.turned and (move := _play_of(position, stock.turned[-1], by_way_of_piles)):
        return [move]
    for pile, up in enumerate(position.up):
        if up and position.fits_foundation(up[-1]):
            return [MOVE_NAMES[pile, FOUNDATION]]
    for card, turns in stock.reachable():
        if move := _play_of(position, card, by_way_of_piles):
            return [*[TURN] * turns, move]
    return []


def _play_of(position: Klondike, turned_card: int, by_way_of_piles: bool) -> str | None:
    if by_way_of_piles and (piles := position.piles_taking(turned_card)):
        return MOVE_NAMES[TURNED, piles[0]]
    return MOVE_NAMES[TURNED, FOUNDATION] if position.fits_foundation(turned_card) else None
