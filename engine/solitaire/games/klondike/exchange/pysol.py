"""PySolFC's game numbers, and the board text that its tools print."""

import re
from collections.abc import Sequence

from solitaire.core.errors import UnreadableError
from solitaire.core.text import quote

from ..position import TABLEAU_CARDS
from .layouts import Placed, deck_of, piles_of, under_way

LAST_NUMBER = 10**20 - 1
# PySolFC deals lower numbers as Microsoft FreeCell does, and from here on with a Mersenne Twister.
_FIRST_TWISTER_NUMBER = 32000


def numbered_deal(number: int) -> tuple[int, ...]:
    from pysol_cards.cards import CardRenderer, createCards
    from pysol_cards.deal_game import Game
    from pysol_cards.random import MTRandom

    game = Game("klondike", number, MTRandom.DEALS_PYSOLFC)
    if number < _FIRST_TWISTER_NUMBER:
        game.deal()
    else:
        # Left to itself, pysol-cards changes generator one number later than PySolFC does.
        game.new_cards(MTRandom(number).shuffle(createCards(1))[::-1])
    game.klondike()
    return read(game.board.calc_string(CardRenderer(True)))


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
