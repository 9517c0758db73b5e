"""Why a Klondike move is illegal, in words that teach the rule."""

from typing import TYPE_CHECKING

from solitaire.core.cards import SUIT_NAMES, SUIT_OF, label, rank_of
from solitaire.core.errors import IllegalMoveError

from .notation import FOUNDATION, MOVES, TURN, TURNED

if TYPE_CHECKING:
    from .position import Klondike

GAME_IS_WON = "the game is won, so there are no more moves"
_RANK_WORDS = (
    *("an ace", "a 2", "a 3", "a 4", "a 5", "a 6", "a 7", "an 8", "a 9", "a 10"),
    *("a jack", "a queen", "a king"),
)


def refuse(position: "Klondike", move: str) -> IllegalMoveError:
    return IllegalMoveError(_reason(position, move))


def foundation_needs(position: "Klondike", card: int) -> str:
    return f"{_RANK_WORDS[position.foundations[SUIT_OF[card]]]} next"


def _reason(position: "Klondike", move: str) -> str:
    if position.total == 52:
        return GAME_IS_WON
    stock = position.stock
    if move == TURN:
        if stock.turned:
            last = stock.pass_number
            return f"the stock is empty and this is the last pass ({last} of {last})"
        return "no card is left to turn"
    source, target = MOVES[move]
    cards = position.cards_at(source)
    if not cards:
        if source == TURNED:
            return "no card is turned" + (": turn the stock with d" if stock.face_down else "")
        if source < TURNED:
            return f"pile {source + 1} is empty"
        return f"the {SUIT_NAMES[source - FOUNDATION]} foundation is empty"
    if source == target:
        return f"pile {source + 1} can't move onto itself"
    if target == FOUNDATION:
        top = cards[-1]
        return f"{label(top)} can't go to its foundation, which needs {foundation_needs(position, top)}"
    return why_not_on_pile(cards if source < TURNED else cards[-1:], position.up[target], target)


def why_not_on_pile(run: list[int], pile: list[int], target: int) -> str:
    if not pile:
        return f"{label(run[0])} can't go to pile {target + 1}: only a king fills an empty pile"
    under = pile[-1]
    for card in run:
        if rank_of(card) + 1 == rank_of(under):
            return f"{label(card)} can't go on {label(under)}: colours must alternate"
    cards = (
        f"{label(run[0])} can't" if len(run) == 1 else f"no card from {label(run[0])} to {label(run[-1])} can"
    )
    return f"{cards} go on {label(under)}: piles build down, one rank at a time"
