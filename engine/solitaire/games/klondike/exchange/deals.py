"""Recognising a deal's form from its content, and writing a deal in any form."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from solitaire.core.cards import WORD, full_deck
from solitaire.core.errors import UnreadableError

from . import digits, pysol, solvitaire
from .layouts import known_card

_MAX_LENGTH = 100_000
WRITERS: dict[str, Callable[[Sequence[str]], str]] = {
    "cards": " ".join,
    "pysol": pysol.write,
    "solvitaire": solvitaire.write,
    "digits": digits.write,
}


class BroughtDeal(NamedTuple):
    deck: tuple[int, ...]
    source: str
    is_from_program: bool = True


def read_deal(text: str) -> BroughtDeal:
    if len(text) > _MAX_LENGTH:
        raise UnreadableError(f"this is too long to be a deal: {len(text):,} characters")
    body = text.strip()
    if not body:
        raise UnreadableError("the deal is empty")
    if body.lower().startswith("pysol:"):
        number = body[len("pysol:") :].strip()
        return BroughtDeal(pysol.numbered_deal(number), f"pysol:{int(number)}")
    if body.startswith("{"):
        return BroughtDeal(solvitaire.read(text), "Solvitaire JSON")
    if "talon:" in body.lower() or "<" in body:
        return BroughtDeal(pysol.read(text), "PySolFC board")
    if re.fullmatch(r"[0-9\s]+", body):
        return BroughtDeal(digits.read(body), "Klondike-Solver digits")
    deck = full_deck([known_card(word) for word in WORD.findall(body)])
    return BroughtDeal(deck, "card names", is_from_program=False)
