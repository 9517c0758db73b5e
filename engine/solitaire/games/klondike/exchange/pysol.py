"""PySolFC's game numbers, and the board text that its tools print."""

import re
from collections.abc import Sequence

from solitaire.core.errors import UnreadableError, UsageError
from solitaire.core.text import quote

from ..position import TABLEAU_CARDS
from .layouts import Placed, deck_of, piles_of, under_way


def numbered_deal(number: str) -> tuple[int, ...]:
    if not re.fullmatch("[0-9]{1,20}", number) or not int(number):
        raise UsageError(
            f"a PySolFC game number is a whole number from 1 with at most 20 digits, not {quote(number)}"
        )
    from pysol_cards.cards import CardRenderer
    from pysol_cards.deal_game import Game
    from pysol_cards.random_base import RandomBase

    return read(
        Game("klondike", int(number), RandomBase.DEALS_PYSOLFC).calc_layout_string(CardRenderer(True))
    )


def read(text: str) -> tuple[int, ...]:
    talons, piles = [], []
    for line in filter(str.strip, text.splitlines()):
        title, _, cards = line.rpartition(":")
        title = title.strip().lower()
        if title == "talon":
            talons.append([word.strip("<>") for word in cards.split()])
        elif title.startswith(("foundation", "waste")):
            if re.sub(r"(?i)[CDHS]-0|-", "", cards).strip():
                raise under_way(f"there are cards on the {title}")
        elif title:
            raise UnreadableError(f"a PySolFC board has a Talon: line and seven piles, not {quote(line)}")
        else:
            piles.append([Placed(word.strip("<>"), word.startswith("<")) for word in cards.split()])
    if len(talons) != 1:
        raise UnreadableError(f"a PySolFC board has one Talon: line, not {len(talons)}")
    return deck_of(piles, talons[0])


def write(deck: Sequence[str]) -> str:
    piles = (" ".join(f"<{name}>" if is_down else name for name, is_down in pile) for pile in piles_of(deck))
    return "\n".join(["Talon: " + " ".join(deck[TABLEAU_CARDS:]), *piles])
