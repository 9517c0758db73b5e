"""Recognising a deal's form from its content, and writing a deal in any form."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from solitaire.core.cards import WORD, full_deck
from solitaire.core.errors import SolitaireError, UnreadableError

from . import digits, pysol, solvitaire
from .layouts import known_card
from .numbers import is_game_number, read_game_number

_MAX_LENGTH = 100_000
_SHORTEST_DECK = 2 * 52
WRITERS: dict[str, Callable[[Sequence[str]], str]] = {
    "cards": " ".join,
    "pysol": pysol.write,
    "solvitaire": solvitaire.write,
    "digits": digits.write,
}


class ImportedDeal(NamedTuple):
    """`source` names the form that the deck was read from."""

    deck: tuple[int, ...]
    source: str
    is_from_program: bool = True


def read_deal(text: str) -> ImportedDeal:
    if len(text) > _MAX_LENGTH:
        raise UnreadableError(f"this is too long to be a deal: {len(text):,} characters")
    body = text.strip()
    if not body:
        raise UnreadableError("the deal is empty")
    if is_game_number(body):
        number = read_game_number(body)
        return ImportedDeal(number.deck(), str(number))
    if body.startswith("{"):
        return ImportedDeal(solvitaire.read(text), "Solvitaire JSON")
    if "talon:" in body.lower() or "<" in body:
        return ImportedDeal(pysol.read(text), "PySolFC board")
    if re.fullmatch(r"[0-9\s]+", body):
        return ImportedDeal(digits.read(body), "Klondike-Solver digits")
    deck = full_deck([known_card(word) for word in WORD.findall(body)])
    return ImportedDeal(deck, "card names", is_from_program=False)


def looks_like_deal(seed: str) -> bool:
    """Whether a seed is also a deal, or a range of deals, and so was probably meant as one."""
    if is_game_number(seed):
        return True
    if len(seed) < _SHORTEST_DECK:
        return False
    try:
        read_deal(seed)
    except SolitaireError:
        return False
    return True


BroughtDeal = ImportedDeal
