"""The 156 digits of Klondike-Solver and MinimalKlondike: two for each card's rank, and one for its suit."""

import re
from collections.abc import Sequence

from solitaire.core.cards import RANKS, SUIT_CARDS, SUITS, WORD, full_deck
from solitaire.core.errors import UnreadableError

# A run of about the right length counts too, so that its reader can say what is wrong.
_IN_SENTENCE = re.compile(r"(?<![0-9])(?:[0-9]{100,}|(?:[0-9]{3}[ ,]{1,2}){51,}+[0-9]*)")

_GIVEN_AS_OPTION = re.compile(r"""\s--?[A-Za-z]+[\s="']+[0-9]{156}""")


def is_digits(text: str) -> bool:
    return re.fullmatch(r"[0-9\s,;]+", text) is not None


def in_sentence(sentence: str) -> list[str]:
    """Also those of a command line, as the solver that it runs reads them."""
    found: list[str] = _IN_SENTENCE.findall(sentence)
    if not ("ksolve" in sentence.lower() and _GIVEN_AS_OPTION.search(sentence)):
        return found
    return [re.sub("[0-9]{3}", _as_ksolve_reads, digits) for digits in found]


def _as_ksolve_reads(card: re.Match[str]) -> str:
    """Against its manual, KSolve takes suit 3 for spades and 4 for hearts."""
    rank, suit = card[0][:2], card[0][2]
    return rank + {"3": "4", "4": "3"}.get(suit, suit)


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
