"""A game's moves as a page shows them: a frame of the felt after each, and the rows of the move list."""

from collections import Counter
from collections.abc import Container, Hashable, Iterable
from typing import Any, NamedTuple, TypeVar

from solitaire.core.cards import without_names
from solitaire.core.errors import NamesNeededError
from solitaire.core.game import Game, follow, latest_adjustments_in_words
from solitaire.core.scene import CARD_HEIGHT, CARD_WIDTH, Card, Label, Scene, Slot, scene_of
from solitaire.core.style import Style
from solitaire.core.text import listed

from .rendering import CARD_IN_WORDS

_OFF_THE_FELT = -1
T = TypeVar("T", bound=Hashable)


class ShownMove(NamedTuple):
    """A move, and the frame that shows it made. It has no frame if it would show a card that nobody knows."""

    move: str
    words: str
    points: int
    frame: int | None
    # The replay's adjustments after this move, in words.
    adjustments: str


class MoveRow(NamedTuple):
    """The moves from number `first` on: one move, or the same one several times."""

    first: int
    moves: list[ShownMove]

    @property
    def last(self) -> int:
        return self.first + len(self.moves) - 1

    @property
    def points(self) -> int:
        return sum(move.points for move in self.moves)

    @property
    def words(self) -> str:
        return listed(_each_once(move.words for move in self.moves), "and")

    @property
    def adjustments(self) -> str:
        return ", ".join(_each_once(move.adjustments for move in self.moves if move.adjustments))


def _each_once(phrases: Iterable[str]) -> list[str]:
    return [words if times == 1 else f"{words} ({times} times)" for words, times in Counter(phrases).items()]


def move_rows(moves: list[ShownMove], alone: Container[int] = ()) -> list[MoveRow]:
    """A run of turns is one row. The moves whose numbers are in `alone` get a row to themselves."""
    rows: list[MoveRow] = []
    for number, move in enumerate(moves, start=1):
        may_join = rows and number not in alone and number - 1 not in alone
        if may_join and _is_another_turn(rows[-1].moves[-1], move):
            rows[-1].moves.append(move)
        else:
            rows.append(MoveRow(number, [move]))
    return rows


def _is_another_turn(previous: ShownMove, move: ShownMove) -> bool:
    """A move that plays a card names it, and is worth a row even if it is written like the one before."""
    return move.move == previous.move and not CARD_IN_WORDS.search(move.words)


class Numbering(dict[T, int]):
    """Numbers things as they are first looked up, so that each is stored once."""

    def __missing__(self, thing: T) -> int:
        self[thing] = len(self)
        return self[thing]


class Frames:
    """Each frame is kept twice: as the player saw it, and with the hidden cards shown. Frame 0 is `start`."""

    def __init__(self, start: Game) -> None:
        self.cards = Numbering[tuple[str, str | None]]()
        # The slots and labels that are printed on the felt.
        self.markings = Numbering[Slot | Label]()
        self.captions: list[str] = []
        self.scores: list[int] = []
        self._piles = Numbering[str]()
        self._places = Numbering[tuple[int, ...]]()
        self._closed, self._open = _Changes(), _Changes()
        self._add(start, "the deal")

    def add_moves(self, game: Game, moves: list[str], recorded: Game | None = None) -> list[ShownMove]:
        """Make the moves on `game`, as far as the known cards allow, and add a frame after each.

        If they are the moves of a `recorded` game, its adjustments count too.
        """
        shown = []
        for move in moves:
            before = game.copy()
            try:
                if recorded:
                    follow(game, recorded)
                else:
                    game.apply(move)
                is_made = True
            except NamesNeededError:
                is_made = False
            words = game.kind.describe_move(before.position, move, Style(unicode=True))
            frame = self._add(game, words) if is_made else None
            adjustments = latest_adjustments_in_words(game) if is_made else ""
            shown.append(ShownMove(without_names(move), words, game.score - before.score, frame, adjustments))
            if not is_made:
                break
        return shown

    def to_dict(self) -> dict[str, Any]:
        return {
            "cardSize": [CARD_WIDTH, CARD_HEIGHT],
            "places": list(self._places),
            "scores": self.scores,
            "closed": self._closed.to_dict(),
            "open": self._open.to_dict(),
        }

    def _add(self, game: Game, caption: str) -> int:
        for changes, is_open in ((self._closed, False), (self._open, True)):
            scene = scene_of(game, is_open=is_open, names_every_card=True)
            places = {self.cards[card.identity, card.name]: self._place_of(card) for card in scene.cards}
            markings: list[Slot | Label] = [*scene.slots, *scene.labels]
            changes.add(scene, places, {self.markings[marking] for marking in markings})
        adjustments = latest_adjustments_in_words(game)
        self.captions.append(f"{caption} ({adjustments})" if adjustments else caption)
        self.scores.append(game.score)
        return len(self.scores) - 1

    def _place_of(self, card: Card) -> int:
        looks = card.rotation, int(card.face is not None), int(card.is_hidden)
        return self._places[card.x, card.y, self._piles[card.pile], card.layer, *looks]


class _Changes:
    """Stores each frame as its difference from the one before, which keeps a page small.

    A difference is two lists: [card, place, card, place, ...], and the markings that appear or disappear.
    """

    def __init__(self) -> None:
        self._width = self._height = 0
        self._changes: list[tuple[list[int], list[int]]] = []
        self._places: dict[int, int] = {}
        self._markings: set[int] = set()

    def add(self, scene: Scene, places: dict[int, int], markings: set[int]) -> None:
        self._width, self._height = max(self._width, scene.width), max(self._height, scene.height)
        moved = []
        for card in self._places | places:
            if places.get(card) != self._places.get(card):
                moved += [card, places.get(card, _OFF_THE_FELT)]
        self._changes.append((moved, sorted(markings ^ self._markings)))
        self._places, self._markings = places, markings

    def to_dict(self) -> dict[str, Any]:
        return {"width": self._width, "height": self._height, "changes": self._changes}
