"""PySolFC's game numbers, and the board text that its tools print."""

import re
from collections.abc import Sequence

from solitaire.core.cards import WORD
from solitaire.core.errors import UnreadableError
from solitaire.core.text import quote

from ..rules import TABLEAU_CARDS
from .piles_and_stock import PilesAndStock, Placed, deck_of, piles_of
from .wrapping import SEVERAL_DEALS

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
    return deck_of(read(game.board.calc_string(CardRenderer(True))))


def has_talon(text: str) -> bool:
    return re.search(r"(?:talon|nalot|nolat)\s*:", text, re.IGNORECASE) is not None


def is_board(text: str) -> bool:
    return "<" in text or has_talon(text)


def read(text: str) -> PilesAndStock:
    talons, piles = [], []
    waste: list[str] = []
    foundations: list[str] = []
    is_top_first = False
    for line in filter(str.strip, text.splitlines()):
        title, _, cards = line.rpartition(":")
        title = title.strip().lower()
        if title in ("talon", "nalot", "nolat"):
            # KSolve spells the word backwards, in two ways, for a board whose piles are written backwards.
            is_top_first = title != "talon"
            # Klondike-Solver puts the waste, top card first, before an arrow, and the stock between two.
            turned, _, stock = cards.replace("<==", " ").rpartition("==>")
            waste += WORD.findall(turned)[::-1]
            talons.append([word.strip("<>") for word in WORD.findall(stock)])
        elif title.startswith("foundation"):
            foundations += re.sub(r"(?i)[CDHS]-0|-", "", cards).split()
        elif title.startswith("waste"):
            waste += WORD.findall(cards.replace("-", " "))
        elif title:
            raise UnreadableError(f"a PySolFC board has a Talon: line and seven piles, not {quote(line)}")
        else:
            piles.append([Placed(word.strip("<>"), word.startswith("<")) for word in WORD.findall(cards)])
    if len(talons) != 1:
        raise UnreadableError(
            SEVERAL_DEALS if talons else "a PySolFC board needs a Talon: line for its stock"
        )
    return PilesAndStock(
        [pile[::-1] for pile in piles] if is_top_first else piles, talons[0], waste, foundations
    )


def write(deck: Sequence[str]) -> str:
    piles = (" ".join(f"<{name}>" if is_down else name for name, is_down in pile) for pile in piles_of(deck))
    return "\n".join(["Talon: " + " ".join(deck[TABLEAU_CARDS:]), *piles])
