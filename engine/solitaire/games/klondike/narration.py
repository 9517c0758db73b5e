"""Klondike moves in words."""

from solitaire.core.cards import NAMES
from solitaire.core.moves.card_names import without_names
from solitaire.core.protocol import Style
from solitaire.core.text import counted

from .rules import FOUNDATION, MOVES, TURN, TURNED, Klondike


def describe_move(position: Klondike, move: str, style: Style) -> str:
    """A legal move, from the position before it: "9♠ onto 10♦ turns up a card in pile 4".

    It names no unseen card, and begins in lower case so that it fits inside a sentence.
    """
    move = without_names(move)
    if move == TURN:
        return _describe_turn(position)
    source, target = MOVES[move]
    cards = position.cards_at(source)
    count = position.movable(cards, source, target)
    words = [style.card(NAMES[cards[-count]])]
    if source >= FOUNDATION:
        words.append("from its foundation")
    words.append(_describe_target(position, target, style))
    if target == FOUNDATION and position.total == 51:
        words.append("wins the game")
    elif source < TURNED and count == len(cards):
        effect = "turns up a card in" if position.down[source] else "empties"
        words.append(f"{effect} pile {source + 1}")
    return " ".join(words)


def _describe_turn(position: Klondike) -> str:
    if position.rules.cycle or position.stock.face_down:
        return "turn the stock"
    after = position.copy()
    after.apply(TURN)
    if cost := position.score - after.score:
        return f"turn the waste over, which costs {counted(cost, 'point')}"
    return "turn the waste over"


def _describe_target(position: Klondike, target: int, style: Style) -> str:
    if target == FOUNDATION:
        return "home"
    if pile := position.up[target]:
        return f"onto {style.card(NAMES[pile[-1]])}"
    return f"to empty pile {target + 1}"
