"""What a game tells a front end at which a person types moves."""

from typing import Any, Literal

from ..game import Game, kind_of
from ..protocol import GameKind, RuleValues, Style, View

Mark = Literal["moved", "shown", "hinted", "stuck"]
# Each marked card, by its name.
Marks = dict[str, Mark]
_MARK_SIGNS = {"moved": (">", "<"), "shown": ("*", "*"), "hinted": ("!", "!"), "stuck": ("=", "=")}


class Guide:
    """These defaults suit any game. Nothing that a guide says may depend on an unseen card."""

    def __init__(self, kind: GameKind) -> None:
        self._kind = kind

    def draw(
        self, view: View, rules: RuleValues, style: Style, marks: Marks, height: int | None
    ) -> list[str]:
        """`GameKind.draw_board` with marks, in `height` lines if it can."""
        return self._kind.draw_board(view, rules, style)

    def changes(self, earlier: View, view: View) -> Marks:
        """The cards that have moved or turned up between two views."""
        return {}

    def tip(self, rules: RuleValues) -> str:
        """A line to add to the quick help under these rules."""
        return ""

    def example_moves(self, position: Any) -> list[str]:
        """The legal moves, with those first that teach a newcomer the most."""
        return list(position.legal_moves())

    def are_one_move(self, position: Any, first: str, second: str) -> bool:
        """Whether a person who types just these two words means the one word that they make together."""
        return False

    def seen_lines(self, position: Any, style: Style) -> list[str]:
        """What a player with a perfect memory knows beside the board."""
        return ["The board shows all that you have seen."]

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
    bold, bold_cyan, reverse_green, normal = "\x1b[1m", "\x1b[1;36m", "\x1b[7;32m", "\x1b[0m"
    sign = reverse_green if mark == "hinted" else bold_cyan
    return f"{sign}{left}{normal}{bold}{card}{normal}{sign}{right}{normal}"


def marked_board(
    game: Game, marks: Marks, style: Style, *, height: int | None = None, show_hidden: bool = False
) -> str:
    """`Game.board` with marks. A stuck card is shown even if it lies face down."""
    title = game.board().partition("\n")[0]
    view: View = game.view(show_hidden=show_hidden)
    if "stuck" in marks.values():
        view = {**view, "revealed": game.view(show_hidden=True)["hidden"]}
    body = kind_of(game).guide().draw(view, game.rules, style, marks, None if height is None else height - 1)
    return "\n".join(line.rstrip() for line in (title, *body))
