"""A game laid out for a terminal, as plain data. The prompt paints it without knowing the game.

Places and sizes are in the terminal's columns and rows. A row is about twice as high as a column is wide.
"""

from collections.abc import Callable, Collection
from typing import Literal, NamedTuple

from .protocol import View
from .rule_options import RuleValues
from .style import Mark, Marks

# `covered` is face up under another card, `peeked` is face down but shown, `marker` is never played, and
# `slot` is an empty place.
Look = Literal["face", "covered", "peeked", "marker", "back", "slot"]
Tone = Literal["plain", "faint", "good", "bad", "button"]


class Size(NamedTuple):
    width: int
    height: int


# The largest first.
CARD_SIZES = (
    Size(15, 11),
    Size(13, 9),
    Size(11, 7),
    Size(9, 7),
    Size(9, 5),
    Size(7, 5),
    Size(6, 4),
    Size(5, 3),
)


class Click(NamedTuple):
    """A click types `line` in place of what is typed so far, and may then press Enter."""

    line: str
    presses_enter: bool = True


class Card(NamedTuple):
    """`text` is a card's name, or what a back or a slot has written on it. `size` is the part that shows."""

    x: int
    y: int
    size: Size
    look: Look
    text: str = ""
    mark: Mark | None = None
    click: Click | None = None


class Label(NamedTuple):
    """The text is centred in `width` columns."""

    x: int
    y: int
    width: int
    text: str
    tone: Tone = "plain"
    click: Click | None = None


class Felt(NamedTuple):
    """Later cards lie on earlier ones, and all lie on the labels.

    `facts` go beside the score, such as "pass 2". `notes` are lines of text to put beside the felt.
    `cue` says how the move that is being typed can go on.
    """

    cards: list[Card]
    labels: list[Label]
    facts: list[str]
    notes: list[str]
    cue: str = ""


class Situation(NamedTuple):
    """What a game lays out. `typed` is the line so far, and `moves` has every way to type a legal move."""

    view: View
    rules: RuleValues
    marks: Marks
    typed: str
    moves: Collection[str]


class FeltLayout(NamedTuple):
    # From a size of card to the size of felt that it needs.
    room_for: Callable[[Size], Size]
    # From a size of card and a number of rows. With too few rows, cards are packed closer or made lower.
    lay_out: Callable[[Situation, Size, int], Felt]
