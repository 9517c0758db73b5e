"""Every frame of a page, worked out by the engine and packed as plain data for the page's script."""

from collections.abc import Hashable
from typing import Any, Generic, TypeVar

from solitaire.core.game import Game
from solitaire.render.scene import CARD_HEIGHT, CARD_WIDTH, Card, Label, Scene, Slot, scene_of

_OFF_THE_TABLE = -1
T = TypeVar("T", bound=Hashable)


class Numbering(dict[T, int], Generic[T]):
    """Numbers things as they are first looked up, so that each is stored once."""

    def __missing__(self, thing: T) -> int:
        self[thing] = len(self)
        return self[thing]


class Film:
    """The frames of a game in two layouts: as the player saw it, and with the hidden cards shown."""

    def __init__(self) -> None:
        self.cards = Numbering[tuple[str, str | None]]()
        # What is printed on the felt.
        self.markings = Numbering[Slot | Label]()
        self._piles = Numbering[str]()
        self._places = Numbering[tuple[int, ...]]()
        self._layouts = _Layout(), _Layout()
        self._scores: list[int] = []

    def add(self, game: Game) -> int:
        """Add a frame of the game as it stands, and return that frame's number."""
        for layout, is_open in zip(self._layouts, (False, True), strict=True):
            scene = scene_of(game, is_open=is_open, names_every_card=True)
            places = {self.cards[card.identity, card.name]: self._place_of(card) for card in scene.cards}
            markings: list[Slot | Label] = [*scene.slots, *scene.labels]
            layout.add(scene, places, {self.markings[marking] for marking in markings})
        self._scores.append(game.score)
        return len(self._scores) - 1

    def to_dict(self) -> dict[str, Any]:
        closed, opened = self._layouts
        return {
            "cardSize": [CARD_WIDTH, CARD_HEIGHT],
            "places": list(self._places),
            "scores": self._scores,
            "closed": closed.to_dict(),
            "open": opened.to_dict(),
        }

    def _place_of(self, card: Card) -> int:
        looks = card.rotation, int(card.face is not None), int(card.is_hidden)
        return self._places[card.x, card.y, self._piles[card.pile], card.layer, *looks]


class _Layout:
    """Each frame is what changes: cards and their new places in turn, then markings that come or go."""

    def __init__(self) -> None:
        self._width = self._height = 0
        self._frames: list[tuple[list[int], list[int]]] = []
        self._places: dict[int, int] = {}
        self._markings: set[int] = set()

    def add(self, scene: Scene, places: dict[int, int], markings: set[int]) -> None:
        self._width, self._height = max(self._width, scene.width), max(self._height, scene.height)
        changes = []
        for card in self._places | places:
            if places.get(card) != self._places.get(card):
                changes += [card, places.get(card, _OFF_THE_TABLE)]
        self._frames.append((changes, sorted(markings ^ self._markings)))
        self._places, self._markings = places, markings

    def to_dict(self) -> dict[str, Any]:
        return {"width": self._width, "height": self._height, "frames": self._frames}
