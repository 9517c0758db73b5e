"""How a text board writes a card, and marks it."""

from typing import Literal, NamedTuple

from .cards import SUIT_SYMBOLS, SUITS, UNKNOWN_CARD

# Only the felt has `picked`, for the card that is being moved, and `target`, for a place where it can go.
Mark = Literal["moved", "shown", "hinted", "warned", "stuck", "picked", "target"]
# Each marked card, by its name.
Marks = dict[str, Mark]
_MARK_SIGNS = {
    "moved": (">", "<"),
    "shown": ("*", "*"),
    "hinted": ("!", "!"),
    "warned": ("?", "?"),
    "stuck": ("=", "="),
}


class Style(NamedTuple):
    color: bool = False
    unicode: bool = False
    # Whether a board is told in sentences, and not drawn.
    words: bool = False

    def card(self, name: str, width: int = 0) -> str:
        """A card's canonical name as a board shows it, right-aligned to `width` columns."""
        if name == UNKNOWN_CARD:
            return name.rjust(width)
        rank, suit = name[0], name[1]
        shown = rank.replace("T", "10") + (SUIT_SYMBOLS[SUITS.index(suit)] if self.unicode else suit)
        padding = " " * (width - len(shown))
        return padding + (f"\x1b[31m{shown}\x1b[0m" if self.color and suit in "DH" else shown)


def marked(card: str, mark: Mark, style: Style) -> str:
    """A drawn card between two signs, so that the mark shows without colour too."""
    left, right = _MARK_SIGNS[mark]
    if not style.color:
        return f"{left}{card}{right}"
    bold, bold_cyan, reverse_green, normal = "\x1b[1m", "\x1b[1;36m", "\x1b[7;32m", "\x1b[0m"
    sign = reverse_green if mark == "hinted" else bold_cyan
    return f"{sign}{left}{normal}{bold}{card}{normal}{sign}{right}{normal}"
