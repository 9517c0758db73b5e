"""What a game says lies on the felt, so that it can be drawn without knowing the game.

Lengths are in hundredths of a card's width. A card's or a slot's place is its top left corner, unturned.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from .cards import NUMBERS, UNKNOWN_CARD
from .game import Game

CARD_WIDTH = 100
CARD_HEIGHT = 140
# So much of a covered card must show, from the left or from the top, for its rank and suit to be read.
INDEX_WIDTH = 57
INDEX_HEIGHT = 36

Tone = Literal["plain", "faint", "good", "bad"]


class Card(NamedTuple):
    """`layer` counts from the bottom of the card's `pile`. `name` is None if the view doesn't give it.

    `is_hidden` marks a card that the player can't see, so that it is shaded where it is shown face up.
    """

    name: str | None
    pile: str
    layer: int
    x: int
    y: int
    is_face_up: bool = True
    is_hidden: bool = False
    rotation: int = 0

    @property
    def identity(self) -> str:
        """The same from scene to scene. A card with no name is known by where it lies."""
        return self.name or f"{self.pile}/{self.layer}"

    @property
    def face(self) -> str | None:
        """What to draw: the card's name, `UNKNOWN_CARD` for a question mark, or None for the back."""
        return (self.name or UNKNOWN_CARD) if self.is_face_up else None


class Slot(NamedTuple):
    """The outline of an empty place. `emblem` is a suit's letter, a rank's, or "again" for a round arrow."""

    x: int
    y: int
    emblem: str = ""


class Label(NamedTuple):
    """`y` is the baseline."""

    x: int
    y: int
    text: str
    anchor: Literal["start", "middle", "end"] = "middle"
    tone: Tone = "plain"


class Scene(NamedTuple):
    width: int
    height: int
    cards: list[Card]
    slots: list[Slot]
    labels: list[Label]


def scene_of(game: Game, *, is_open: bool, names_every_card: bool = False) -> Scene:
    """The game as it stands. `names_every_card` lets a page follow a card while it is hidden."""
    kind = game.kind
    view = game.view(show_hidden=is_open or names_every_card)
    seen = kind.seen(game.deal, game.position)
    return kind.picture({**view, "seen": seen}, game.rules, is_open=is_open)


def name_if_known(name: str | None) -> str | None:
    """A card's name, or None if the view holds a stand-in for a card that nobody knows."""
    return name if name in NUMBERS else None


def stack(names: Sequence[str | None], pile: str, x: int, y: int) -> list[Card]:
    """Face-down cards, given top first, in a heap that looks thicker the more it holds."""
    return [
        Card(
            name_if_known(name), pile, layer, x - layer // 4, y - layer // 4, is_face_up=False, is_hidden=True
        )
        for layer, name in enumerate(reversed(names))
    ]


def spread(names: Sequence[str | None], pile: str, x: int, y: int, per_row: int) -> list[Card]:
    """Hidden cards, shown face up in overlapping rows, in reading order."""
    cards = []
    for layer, name in enumerate(names):
        row, column = divmod(layer, per_row)
        place = x + column * INDEX_WIDTH, y + row * INDEX_HEIGHT
        cards.append(Card(name_if_known(name), pile, layer, *place, is_hidden=True))
    return cards
