"""Superstition for a person who types."""

from solitaire.core.cards import SUIT_OF, names, rank_of
from solitaire.core.extras.guide import Guide, Marks
from solitaire.core.protocol import RuleValues, Style, View

from . import board
from .rules import PLACEMENTS, Superstition, points_for


class SuperstitionGuide(Guide):
    def draw(
        self, view: View, rules: RuleValues, style: Style, marks: Marks, height: int | None
    ) -> list[str]:
        return board.draw(view, rules, style, marks=marks, height=height)

    def changes(self, earlier: View, view: View) -> Marks:
        return board.changes(earlier, view)

    def example_moves(self, position: Superstition) -> list[str]:
        """First a match, a higher Fate and a lower one, as far as the Components allow."""
        moves, fate = position.legal_moves(), position.shown_fate()
        if fate is None:
            return moves
        by_points: dict[int, str] = {}
        for move in moves:
            component = position.components[PLACEMENTS.index(move)]
            by_points.setdefault(points_for(rank_of(fate), rank_of(component)), move)
        first = [by_points[points] for points in sorted(by_points, reverse=True)]
        return first + [move for move in moves if move not in first]

    def seen_lines(self, position: Superstition, style: Style) -> list[str]:
        rows = {
            "Discarded": position.discarded,
            "Not seen yet": set(position.unseen()).difference(position.kept),
        }
        return [
            f"{title}: {' '.join(map(style.card, names(sorted(cards, key=_rank_and_suit)))) or 'none'}"
            for title, cards in rows.items()
        ]


def _rank_and_suit(card: int) -> tuple[int, int]:
    return rank_of(card), SUIT_OF[card]
