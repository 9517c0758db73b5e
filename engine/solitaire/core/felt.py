"""A game laid out for a terminal, as plain data. The prompt paints it without knowing the game.

Places and sizes are in the terminal's columns and rows. A row is about twice as high as a column is wide.
"""

from abc import ABC, abstractmethod
from typing import Literal, NamedTuple

from .game import Game
from .guide import marked_view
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


class Felt(ABC):
    """A game's subclass fills in these fields in `lay_out`, from what the player can see.

    `typed` is the line so far. With too few `rows`, cards of that `size` are packed closer or made lower.
    """

    # What goes beside the score, such as "pass 2".
    facts: list[str]
    # Lines of text to put beside the felt.
    notes: list[str]
    # How the move that is being typed can go on.
    cue = ""

    def __init__(
        self, game: Game, marks: Marks, typed: str, size: Size, rows: int, *, show_hidden: bool
    ) -> None:
        self.view, self.rules = marked_view(game, marks, show_hidden), game.rules
        self.marks, self.typed, self.size, self.rows = marks, typed, size, rows
        # Every way to type a legal move.
        self.moves = [word for move in game.legal_moves() for word in game.position.ways_to_type(move)]
        # Later cards lie on earlier ones, and all lie on the labels.
        self.cards: list[Card] = []
        self.labels: list[Label] = []
        self.lay_out()

    @staticmethod
    @abstractmethod
    def room_for(card: Size) -> Size:
        """The size of felt that cards of this size need."""

    @abstractmethod
    def lay_out(self) -> None: ...

    def bottom(self) -> int:
        lowest_card = max(card.y + card.size.height for card in self.cards)
        return max(lowest_card, *(label.y + 1 for label in self.labels))
