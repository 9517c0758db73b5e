"""The JSON of Solvitaire and lonelybot."""

import json
from collections.abc import Sequence
from typing import Any

from solitaire.core.errors import UnreadableError

from ..position import TABLEAU_CARDS
from .layouts import Placed, deck_of, piles_of, under_way

_PILES = "tableau piles"


def read(text: str) -> tuple[int, ...]:
    try:
        deal = json.loads(text, parse_int=str)
    except json.JSONDecodeError as fault:
        raise UnreadableError(f"not valid JSON: {fault.msg}", line=fault.lineno, column=fault.colno) from None
    except RecursionError:
        raise UnreadableError("the JSON is nested too deep to be a deal") from None
    for key in (_PILES, "stock"):
        if not isinstance(deal.get(key), list):
            raise UnreadableError(f'a Solvitaire deal needs a list under "{key}"')
    for key in ("foundation", "foundations", "waste"):
        if any(deal[key]) if isinstance(deal.get(key), list) else deal.get(key):
            raise under_way(f"there are cards on the {key}")
    piles = [[Placed(name, name[-1:].islower()) for name in _names(pile, "a pile")] for pile in deal[_PILES]]
    return deck_of(piles, _names(deal["stock"], "the stock")[::-1])


def write(deck: Sequence[str]) -> str:
    piles = [[_written(*placed) for placed in pile] for pile in piles_of(deck)]
    stock = [_written(name, is_face_down=False) for name in reversed(deck[TABLEAU_CARDS:])]
    return json.dumps({_PILES: piles, "stock": stock, "foundation": [[], [], [], []]})


def _names(cards: Any, what: str) -> list[str]:
    if not isinstance(cards, list) or not all(isinstance(card, str) for card in cards):
        raise UnreadableError(f'{what} is a list of card names, like ["7h", "10S"]')
    return [card.strip() for card in cards]


def _written(name: str, is_face_down: bool) -> str:
    return name[0].replace("T", "10") + (name[1].lower() if is_face_down else name[1])
