"""A Superstition board as a scene: the cross of aces, each with its pair, and the heaps in the corners."""

from collections.abc import Sequence

from solitaire.core.cards import NUMBERS
from solitaire.core.protocol import RuleValues, View
from solitaire.core.scene import CARD_HEIGHT, CARD_WIDTH, INDEX_WIDTH, Card, Label, Scene, Slot, spread, stack

from .board import PAIR_RESULTS
from .rules import DIRECTIONS, FATAL_TURNS, ROUNDS

_WIDTH, _HEIGHT = 852, 836
_CENTRE_X, _CENTRE_Y = _WIDTH // 2, _HEIGHT // 2
_MARGIN = 28
# From the centre of the cross to the centres of the aces and of the pairs: north, east, south, west.
_ACES = ((0, -126), (126, 0), (0, 126), (-126, 0))
_PAIRS = ((0, -284), (298, 0), (0, 284), (-298, 0))
_FATE_SHIFT = 70
# A heap that is spread out fills its corner.
_PER_ROW = 4
_SPREAD_WIDTH = CARD_WIDTH + (_PER_ROW - 1) * INDEX_WIDTH
_TOP_HEAPS_Y = 64
_BOTTOM_HEAPS_Y = _CENTRE_Y + _PAIRS[2][1] - CARD_HEIGHT // 2
_RIGHT = _WIDTH - _MARGIN


def lay_out(view: View, _rules: RuleValues, *, is_open: bool) -> Scene:
    scene = Scene(_WIDTH, _HEIGHT, [], [], [])
    scene.labels.append(Label(_CENTRE_X, _CENTRE_Y - 8, "round", tone="faint"))
    scene.labels.append(Label(_CENTRE_X, _CENTRE_Y + 22, f"{view['round']} of {ROUNDS}"))
    for at, place in enumerate(view["places"]):
        _add_ace(scene, at, place)
        _add_pair(scene, at, place)
    _add_shown_fate(scene, view["fate"])
    hidden = view.get("hidden") or {"deck": [None] * view["deck"], "hand": [None] * view["hand"]}
    _add_heap(scene, "Deck", hidden["deck"], _MARGIN, _TOP_HEAPS_Y, is_open=is_open)
    _add_heap(scene, "Hand", hidden["hand"], _MARGIN, _BOTTOM_HEAPS_Y, is_open=is_open)
    discards = sorted(view["seen"]["discarded"], key=NUMBERS.__getitem__)
    discards_x = _RIGHT - (_SPREAD_WIDTH if is_open else CARD_WIDTH)
    _add_heap(scene, "Discards", discards, discards_x, _TOP_HEAPS_Y, is_open=is_open)
    scene.labels.append(Label(_RIGHT, _HEIGHT - _MARGIN, "a game by Albi13", "end", "faint"))
    return scene


def _corner(offset: tuple[int, int]) -> tuple[int, int]:
    """The place of a card whose centre is so far from the centre of the cross."""
    return _CENTRE_X + offset[0] - CARD_WIDTH // 2, _CENTRE_Y + offset[1] - CARD_HEIGHT // 2


def _add_ace(scene: Scene, at: int, place: View) -> None:
    scene.cards.append(
        Card(place["ace"], f"ace {at + 1}", 0, *_corner(_ACES[at]), rotation=90 * place["turns"])
    )


def _add_pair(scene: Scene, at: int, place: View) -> None:
    x, y = _corner(_PAIRS[at])
    middle, pile = x + CARD_WIDTH // 2, f"pair {at + 1}"
    component_x = x - _FATE_SHIFT // 2
    scene.cards.append(Card(place["component"], pile, 0, component_x, y))
    scene.slots.append(Slot(component_x + _FATE_SHIFT, y))
    if place["fate"]:
        scene.cards.append(Card(place["fate"], pile, 1, component_x + _FATE_SHIFT, y))
    title = f"{at + 1} {DIRECTIONS[at]}"
    label_y = y - 14 if DIRECTIONS[at] == "north" else y + CARD_HEIGHT + 30
    if place["turns"] == FATAL_TURNS:
        scene.labels.append(Label(middle, label_y, f"{at + 1} · turned twice", tone="bad"))
    elif place["points"] is None:
        scene.labels.append(Label(middle, label_y, title))
    else:
        result, tone = PAIR_RESULTS[place["points"]]
        scene.labels.append(Label(middle, label_y, f"{at + 1} · {result}", tone=tone))


def _add_shown_fate(scene: Scene, fate: str | None) -> None:
    if fate:
        scene.cards.append(Card(fate, "fate", 0, _RIGHT - CARD_WIDTH, _BOTTOM_HEAPS_Y))
        scene.labels.append(Label(_RIGHT, _BOTTOM_HEAPS_Y - 14, "Next Fate", "end", "good"))


def _add_heap(
    scene: Scene, title: str, top_first: Sequence[str | None], x: int, y: int, *, is_open: bool
) -> None:
    scene.slots.append(Slot(x, y))
    # A narrow page enlarges the labels, so they grow away from the edge.
    text = f"{title} {len(top_first)}"
    is_left = x < _CENTRE_X
    scene.labels.append(Label(x, y - 14, text, "start") if is_left else Label(_RIGHT, y - 14, text, "end"))
    scene.cards.extend(spread(top_first, title, x, y, _PER_ROW) if is_open else stack(top_first, title, x, y))
