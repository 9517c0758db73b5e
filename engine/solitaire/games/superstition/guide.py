"""Superstition for a person who types."""

from solitaire.core.extras.guide import Guide
from solitaire.core.protocol import RuleValues, Style, View

from . import board


class SuperstitionGuide(Guide):
    def draw(self, view: View, earlier: View, rules: RuleValues, style: Style, height: int) -> list[str]:
        return board.draw(view, rules, style, marks=board.changes(earlier, view), height=height)
