"""A position of the rules engine, in the numbers that the search uses (see `kernel`)."""

from math import factorial
from typing import NamedTuple

from ..position import Klondike
from ..stock import Stock

UNLIMITED = 31
State = tuple[int, int, int, int]


class Exit(NamedTuple):
    """A base or a stock card leaves its place. `heights` and `cursor` are those after it."""

    card: int
    heights: int
    cursor: int


class Start(NamedTuple):
    piles: list[list[int]]
    stock: list[int]
    state: State


def encode(position: Klondike) -> Start:
    piles = [down + up[:1] for down, up in zip(position.down, position.up, strict=True)]
    case = sum(len(cards) * factorial(pile + 1) for pile, cards in enumerate(piles))
    stock = position.stock
    order = (stock.turned[::-1] if stock.rules.cycle else stock.turned) + stock.face_down[::-1]
    return Start(
        piles, order, (case, (1 << len(order)) - 1, pack_heights(position.foundations), _cursor(stock))
    )


def pack_heights(foundations: list[int]) -> int:
    return sum(height << 4 * suit for suit, height in enumerate(foundations))


def _cursor(stock: Stock) -> int:
    if stock.rules.cycle:
        return len(stock.turned) << 5
    passes = stock.rules.passes
    # There are only 24 cards, so more passes than this can't run out.
    spare = UNLIMITED if passes is None else min(passes - stock.pass_number, UNLIMITED - 1)
    return spare << 5 | len(stock.turned)
