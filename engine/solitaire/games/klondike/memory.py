"""What a Klondike player remembers beside what is on show."""

from collections.abc import Sequence
from typing import Any

from solitaire.core.cards import NAMES

from .position import Klondike


def seen(deck: Sequence[int | None], position: Klondike) -> dict[str, Any]:
    """The stock (next first), the turned cards (playable first) and the deal, with None for unseen cards."""
    known: list[str | None] = list(NAMES)
    for card in position.unseen():
        known[card] = None
    return {
        "stock": [known[card] for card in reversed(position.stock.face_down)],
        "waste": [known[card] for card in reversed(position.stock.turned)],
        "deck": [None if card is None else known[card] for card in deck],
    }
