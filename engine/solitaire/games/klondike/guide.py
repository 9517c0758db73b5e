"""Klondike for a person who types."""

from solitaire.core.cards import label
from solitaire.core.extras.guide import Guide
from solitaire.core.protocol import RuleValues, Style, View

from . import board, shortcuts
from .notation import FOUNDATION, MOVES, TURN
from .position import Klondike


class KlondikeGuide(Guide):
    def draw(self, view: View, earlier: View, rules: RuleValues, style: Style, height: int) -> list[str]:
        return board.draw(view, rules, style, marks=board.changes(earlier, view), height=height)

    def ways_to_type(self, position: Klondike, move: str) -> list[str]:
        if move == TURN:
            return [move]
        source, target = MOVES[move]
        cards = position.cards_at(source)
        card = cards[-position.movable(cards, source, target)]
        is_onto_a_card = target != FOUNDATION and position.up[target]
        place = label(position.up[target][-1]) if is_onto_a_card else move[-1]
        return [f"{label(card)}{place}".lower(), move]

    def routine_move(self, position: Klondike) -> str | None:
        return TURN if position.stock.can_turn() else None

    def finishing_moves(self, position: Klondike) -> list[str]:
        if any(position.down) or position.stock.face_down or position.stock.turned:
            return []
        return shortcuts.auto_moves(position)
