"""Recognising a deal's form from its content, and writing a deal in any form."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from solitaire.core.cards import WORD, full_deck
from solitaire.core.errors import SolitaireError, UnreadableError

from . import diagram, digits, pysol, solvitaire
from .layouts import deck_of, find_either_way, known_card
from .numbers import is_game_number, is_range, read_game_number
from .wrapping import SEVERAL_DEALS, bare_deal

_UNKNOWN_FORM = (
    "this is not a form of deal that can be read. Those are: pysol:N, greenfelt:N, 52 card names, "
    "156 digits, a PySolFC board with a Talon: line, Klondike-Solver's or KSolve's board, "
    "and Solvitaire's JSON"
)
_PILE_LENGTHS = [1, 2, 3, 4, 5, 6, 7]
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
    bare = bare_deal(text)
    body = bare.strip()
    if not body:
        raise UnreadableError(_UNKNOWN_FORM if text.strip() else "the deal is empty")
    if is_game_number(body):
        if is_range(body) or sum(map(is_game_number, body.splitlines())) > 1:
            raise UnreadableError(SEVERAL_DEALS)
        number = read_game_number(body)
        return ImportedDeal(number.deck(), str(number))
    if body.startswith("{"):
        return ImportedDeal(deck_of(solvitaire.read(bare)), "Solvitaire JSON")
    if re.fullmatch(r"[0-9\s,;]+", body):
        return ImportedDeal(digits.read(body), "Klondike-Solver digits")
    if not _is_mostly_cards(body):
        raise UnreadableError(_UNKNOWN_FORM)
    if pysol.is_board(body):
        return ImportedDeal(deck_of(pysol.read(body)), "PySolFC board")
    if diagram.is_board(body):
        return ImportedDeal(deck_of(diagram.read(body)), "Klondike-Solver board")
    return ImportedDeal(_listed_cards(body), "card names", is_from_program=False)


def _is_mostly_cards(text: str) -> bool:
    words = re.findall(r"[^\s,;:<>=-]+", text)
    return 3 * sum(find_either_way(word) is not None for word in words) >= len(words)


def _listed_cards(text: str) -> tuple[int, ...]:
    if ":" in text:
        raise UnreadableError(_UNKNOWN_FORM)
    # As cards, these are all fine, but reading a board's rows as the dealing order would give another deal.
    row_lengths = [len(WORD.findall(line)) for line in text.splitlines() if line.strip()]
    if _PILE_LENGTHS in (row_lengths[:7], row_lengths[-7:]):
        raise UnreadableError(
            "these rows look like seven piles: put Talon: before the stock's cards to say so"
        )
    cards = [known_card(word) for word in WORD.findall(text)]
    if len(cards) > 52 and len(cards) % 52 == 0:
        raise UnreadableError(SEVERAL_DEALS)
    return full_deck(cards)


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
