"""The types of `board` and `seen`. Each has the keys of every game, so that a bot needs no cast."""

from typing import Literal, NotRequired, TypedDict


class Pile(TypedDict):
    down: int
    up: list[str]


class Place(TypedDict):
    ace: str
    turns: int
    component: str
    fate: str | None
    points: int | None


class Hidden(TypedDict):
    piles: list[list[str]]
    stock: list[str]
    waste: list[str]
    hand: list[str]
    deck: list[str]


class Round(TypedDict):
    components: list[str]
    fates: list[str]


# `pass` can't be written in a class.
_Pass = TypedDict("_Pass", {"pass": int})


class Board(_Pass):
    # Klondike
    piles: list[Pile]
    foundations: dict[str, int]
    turned: list[str]
    stock: int
    waste: int
    # Superstition
    round: int
    phase: Literal["place", "discard", "over"]
    places: list[Place]
    fate: str | None
    kept: list[str]
    kept_in_hand: list[str]
    hand: int
    deck: int
    # Only with `show_hidden`.
    hidden: NotRequired[Hidden]


class Seen(TypedDict):
    # Klondike
    stock: list[str | None]
    waste: list[str | None]
    deck: list[str | None] | None
    start: NotRequired[str]
    # Superstition
    discarded: list[str]
    rounds: list[Round]
