"""The JSON of Solvitaire and lonelybot."""

import json
import re
from collections.abc import Sequence
from typing import Any

from solitaire.core.errors import UnreadableError
from solitaire.core.text import quote

from ..rules import TABLEAU_CARDS
from .piles_and_stock import PilesAndStock, Placed, piles_of

_PILES = "tableau piles"
# A deal has about 15. How many levels `json` can take differs between versions of Python.
_MOST_BRACKETS = 200
_NUMBERED_RANKS = {"1": "A", "11": "J", "12": "Q", "13": "K"}


def read(text: str) -> PilesAndStock:
    deal = _parsed(text)
    for key in (_PILES, "stock"):
        if not isinstance(deal.get(key), list):
            raise UnreadableError(f'a Solvitaire deal needs a list under "{key}"')
    piles = [[Placed(name, name[-1:].islower()) for name in _names(pile, "a pile")] for pile in deal[_PILES]]
    # Solvitaire has one list of "foundations", and lonelybot a "foundation" with a list for each suit.
    home = deal.get("foundations") or deal.get("foundation") or []
    if isinstance(home, list) and all(isinstance(suit, list) for suit in home):
        home = [card for suit in home for card in suit]
    return PilesAndStock(
        piles,
        stock=_names(deal["stock"], "the stock")[::-1],
        waste=_names(deal.get("waste") or [], "the waste"),
        foundations=_names(home, "a foundation"),
    )


def write(deck: Sequence[str]) -> str:
    piles = [[_written(*placed) for placed in pile] for pile in piles_of(deck)]
    stock = [_written(name, is_face_down=False) for name in reversed(deck[TABLEAU_CARDS:])]
    return json.dumps({_PILES: piles, "stock": stock})


def _parsed(text: str) -> Any:
    # Word processors and chat programs curl quotes and harden spaces.
    text = text.replace("\xa0", " ")
    if '"' not in text:
        text = re.sub("[“”]", '"', text)
    if text.count("{") + text.count("[") > _MOST_BRACKETS:
        raise UnreadableError("the JSON is too large or nested too deep to be a deal")
    try:
        return json.loads(text, parse_int=str, object_pairs_hook=_each_key_once)
    except json.JSONDecodeError as fault:
        raise UnreadableError(f"not valid JSON: {fault.msg}", line=fault.lineno, column=fault.colno) from None


def _each_key_once(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for key, value in pairs:
        if key in entries:
            raise UnreadableError(f"the key {quote(key)} is given twice")
        entries[key] = value
    return entries


def _names(cards: Any, what: str) -> list[str]:
    if not isinstance(cards, list) or not all(isinstance(card, str) for card in cards):
        raise UnreadableError(f'{what} is a list of card names, like ["7h", "10S"]')
    return [_with_rank_letter(card.strip()) for card in cards]


def _with_rank_letter(name: str) -> str:
    """Solvitaire also takes `1S` for the ace of spades, and `13S` for the king."""
    return re.sub("^[0-9]+(?=[A-Za-z]$)", lambda rank: _NUMBERED_RANKS.get(rank[0], rank[0]), name)


def _written(name: str, is_face_down: bool) -> str:
    return name[0].replace("T", "10") + (name[1].lower() if is_face_down else name[1])
