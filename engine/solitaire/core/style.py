"""How text shows cards and moves: on a board, with its marks, and in sentences that fit a terminal."""

import re
import sys
import textwrap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from itertools import groupby
from typing import Literal, NamedTuple

from .cards import CARD_PATTERN, SUIT_SYMBOLS, SUITS, UNKNOWN_CARD, with_suit_letters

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
_TEXT_WIDTH = ContextVar("text width", default=79)
_CARD_LABEL = re.compile(rf"\b{CARD_PATTERN}\b")
_SHORTEST_COUNTED_RUN = 4
_TURNS_IN_A_WORD = 5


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


def moves_text(moves: Sequence[str], *, count_runs: bool) -> str:
    """To be typed. With `count_runs`, many turns run together, in fives that can be counted: `ddddd dd`."""
    words = []
    for move, run in groupby(moves):
        length = len(list(run))
        if count_runs and len(move) == 1 and length >= _SHORTEST_COUNTED_RUN:
            words += textwrap.wrap(move * length, _TURNS_IN_A_WORD)
        else:
            words += [move] * length
    return " ".join(words)


def with_styled_cards(sentence: str, style: Style) -> str:
    """The sentence with each card, such as 10D, written as a board in this style writes it."""
    return _CARD_LABEL.sub(lambda card: style.card(card[0].replace("10", "T")), sentence)


def cards_named_in(sentence: str) -> list[str]:
    """Their canonical names, such as TD, each once."""
    names = (with_suit_letters(card).replace("10", "T") for card in _CARD_LABEL.findall(sentence))
    return list(dict.fromkeys(names))


def as_sentence(words: str) -> str:
    return f"{words[0].upper()}{words[1:]}."


def wrapped(paragraph: str, style: Style, lead: str = "", *, hanging: str = "") -> str:
    """Lines that fit a terminal, hanging under `lead` or by `hanging`, with each figure beside its sign."""
    joined = paragraph.replace(" %", "\N{NO-BREAK SPACE}%")
    lines = textwrap.fill(
        joined, _TEXT_WIDTH.get(), initial_indent=lead, subsequent_indent=hanging or " " * len(lead)
    )
    return with_styled_cards(lines.replace("\N{NO-BREAK SPACE}", " "), style)


@contextmanager
def unwrapped() -> Iterator[None]:
    """In this block `wrapped` breaks no line, for a screen that fits text to its own width."""
    usual = _TEXT_WIDTH.set(sys.maxsize)
    try:
        yield
    finally:
        _TEXT_WIDTH.reset(usual)
