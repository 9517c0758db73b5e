"""The 156 digits of Klondike-Solver and MinimalKlondike: two for each card's rank, and one for its suit."""

import re
from collections.abc import Sequence

from solitaire.core.cards import RANKS, SUIT_CARDS, SUITS, WORD, full_deck
from solitaire.core.errors import UnreadableError


def is_digits(text: str) -> bool:
    return re.fullmatch(r"[0-9\s,;]+", text) is not None


def in_command(command: str) -> str:
    """The digits of the deal that a solver was run on, if its command line has them."""
    found = re.search(r"\b[0-9]{156}\b", command)
    if found is None or "ksolve" not in command.lower():
        return found[0] if found else ""
    # Against its manual, KSolve takes suit 3 for spades and 4 for hearts.
    exchanged = str.maketrans("34", "43")
    return "".join(rank + suit.translate(exchanged) for rank, suit in re.findall("(..)(.)", found[0]))


def read(text: str) -> tuple[int, ...]:
    digits = "".join(WORD.findall(text))
    if len(digits) != 156:
        raise UnreadableError(
            f"a deal in digits has 156 of them, not {len(digits):,} "
            "(for a game number: pysol:N or greenfelt:N)"
        )
    cards = []
    for at in range(0, 156, 3):
        rank, suit = divmod(int(digits[at : at + 3]), 10)
        if not (1 <= rank <= 13 and 1 <= suit <= 4):
            fault = f"card {at // 3 + 1} is {digits[at : at + 3]}"
            raise UnreadableError(f"{fault}, but a card is a rank from 01 to 13 and a suit from 1 to 4")
        cards.append(SUIT_CARDS[suit - 1][rank - 1])
    return full_deck(cards)


def write(deck: Sequence[str]) -> str:
    return "".join(f"{RANKS.index(name[0]) + 1:02}{SUITS.index(name[1]) + 1}" for name in deck)
