"""What a game tells a front end at which a person types moves."""

from typing import Any, Literal

from ..protocol import GameKind, RuleValues, Style, View

Mark = Literal["moved", "shown"]
# Each marked card, by its name.
Marks = dict[str, Mark]
_MARK_SIGNS = {"moved": (">", "<"), "shown": ("*", "*")}


class Guide:
    """These defaults suit any game. Nothing that a guide says may depend on an unseen card."""

    def __init__(self, kind: GameKind) -> None:
        self._kind = kind

    def draw(self, view: View, earlier: View, rules: RuleValues, style: Style, height: int) -> list[str]:
        """`GameKind.draw_board`, with what differs from `earlier` marked, in `height` lines if it can."""
        return self._kind.draw_board(view, rules, style)

    def ways_to_type(self, position: Any, move: str) -> list[str]:
        """The ways to type a legal move, the easiest for a newcomer first."""
        return [move]

    def routine_move(self, position: Any) -> str | None:
        """The legal move that takes no decision, if there is one."""
        legal = position.legal_moves()
        return legal[0] if len(legal) == 1 else None

    def finishing_moves(self, position: Any) -> list[str]:
        """The rest of a game in which nothing is left to decide, or no moves."""
        return []


def marked(card: str, mark: Mark, style: Style) -> str:
    """A drawn card between two signs, so that the mark shows without colour too."""
    left, right = _MARK_SIGNS[mark]
    if not style.color:
        return f"{left}{card}{right}"
    bold, bold_cyan, normal = "\x1b[1m", "\x1b[1;36m", "\x1b[0m"
    return f"{bold_cyan}{left}{normal}{bold}{card}{bold_cyan}{right}{normal}"
