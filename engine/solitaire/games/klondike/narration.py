"""Klondike in words: a move, and the cards that the player has seen."""

from collections.abc import Sequence
from itertools import groupby

from solitaire.core.card_names import without_names
from solitaire.core.cards import NAMES
from solitaire.core.style import Style
from solitaire.core.text import counted

from .rules import FOUNDATION, MOVES, TURN, TURNED, Klondike


def describe_move(position: Klondike, move: str, style: Style, *, brief: bool = False) -> str:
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
    if brief:
        return " ".join(words)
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
    if gain := after.score - position.score:
        return f"turn the waste over, which {'earns' if gain > 0 else 'costs'} {counted(abs(gain), 'point')}"
    return "turn the waste over"


def _describe_target(position: Klondike, target: int, style: Style) -> str:
    if target == FOUNDATION:
        return "home"
    if pile := position.up[target]:
        return f"onto {style.card(NAMES[pile[-1]])}"
    return f"to empty pile {target + 1}"


def seen_lines(position: Klondike, style: Style) -> list[str]:
    stock, unseen = position.stock, set(position.unseen())
    if not (stock.face_down or stock.turned):
        return ["No card is left in the stock."]
    if unseen.issuperset(stock.face_down + stock.turned):
        return ["No card of the stock has been seen yet."]
    turns = {card: f"({count or 'now'})" for card, count in stock.reachable()}

    def listing(cards: Sequence[int]) -> str:
        words = []
        for is_unseen, run in groupby(cards, key=unseen.__contains__):
            if is_unseen:
                words.append(f"[{len(list(run))} unseen]")
            else:
                words += [style.card(NAMES[card]) + turns.get(card, "") for card in run]
        return " ".join(words)

    rows = {"Turned": stock.turned[::-1]} if position.rules.cycle else {"Waste, top last": stock.turned}
    rows["Stock, next first"] = stock.face_down[::-1]
    lines = [f"{title}: {listing(cards)}" for title, cards in rows.items() if cards]
    return [*lines, "Turning alone offers the cards with a number, after that many turns."]
