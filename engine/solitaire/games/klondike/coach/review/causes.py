"""With every card known: the card that bars a win, and the hidden card that made a sound move lose."""

import random
from typing import NamedTuple

from solitaire.core.cards import label
from solitaire.core.text import counted

from ...rules import Klondike
from ...solver.stuck import StuckCard
from ..layouts import Layout, LayoutSolver
from ..sight import position_after

# At effort 1, each hidden card changes places with so many others.
_SWAPS = 10
# A card that the proof blames counts as if so many more of its swaps had won.
_LEAD_OF_BLAMED_CARDS = 2


class Stuck(NamedTuple):
    """`found` holds after so many moves."""

    move_count: int
    found: StuckCard


class Culprit(NamedTuple):
    """The position after a move is lost. It is won if these two hidden cards change places."""

    card: int
    partner: int
    place: str

    @property
    def text(self) -> str:
        card = label(self.card)
        swap = f"Had it changed places with {label(self.partner)}, the move would have kept the win."
        return f"You could not know that {card} lay {self.place}. {swap}"


def find_culprit(before: Klondike, move: str, stuck: StuckCard | None, effort: float) -> Culprit | None:
    """The hidden card whose place matters most. None if no swap is shown to win."""
    hidden, after = sorted(before.unseen()), position_after(before, [move])
    blamed = [card for card in hidden if stuck and card in (stuck.card, *stuck.barring)]
    solver, chooser = LayoutSolver(before), random.Random(0)

    def winning_partners(card: int) -> list[int]:
        others = [other for other in hidden if other != card]
        tried = chooser.sample(others, min(len(others), max(1, round(_SWAPS * effort))))
        return [other for other in tried if solver.is_winnable(after, _swapped(card, other), most_runs=1)]

    suspects = hidden if effort >= 1 else blamed
    partners = {card: found for card in suspects if (found := winning_partners(card))}
    if not partners:
        return None
    card = max(partners, key=lambda card: len(partners[card]) + _LEAD_OF_BLAMED_CARDS * (card in blamed))
    return Culprit(card, partners[card][0], _place_of(before, card))


def _swapped(card: int, other: int) -> Layout:
    return bytes.maketrans(bytes([card, other]), bytes([other, card]))


def _place_of(position: Klondike, card: int) -> str:
    for number, down in enumerate(position.down, start=1):
        if card in down:
            above = [*down, position.up[number - 1][0]][down.index(card) + 1]
            return f"under {label(above)} in pile {number}"
    stock = position.stock
    if card in stock.face_down:
        return f"{counted(len(stock.face_down) - stock.face_down.index(card), 'card')} down in the stock"
    return "in the waste"
