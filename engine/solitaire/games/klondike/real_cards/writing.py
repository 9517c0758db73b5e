"""A position as the text that `reading` reads back."""

from collections.abc import Collection, Sequence
from itertools import groupby

from solitaire.core.cards import DECK, NAMES, SUIT_CARDS
from solitaire.core.protocol import UNKNOWN_CARD

from .arrangement import Arrangement, Slot


def position_text(arrangement: Arrangement, *, is_cycle: bool) -> str:
    tops = [SUIT_CARDS[suit][height - 1] for suit, height in enumerate(arrangement.foundations) if height]
    lines = []
    if arrangement.pass_number > 1:
        lines.append(f"pass: {arrangement.pass_number}")
    if tops:
        lines.append(_line("foundations", _words(tops)))
    if arrangement.turned and is_cycle:
        lines.append(_line("turned", _words(arrangement.turned[::-1])))
    elif arrangement.turned:
        lines.append(_line("waste", _words(arrangement.turned)))
    lines.append(_line("stock", _words(arrangement.stock, bracketed=arrangement.unseen_stock)))
    for pile, (down, up) in enumerate(zip(arrangement.down, arrangement.up, strict=True), start=1):
        lines.append(_line(str(pile), _words(down, bracketed=DECK) + _words(up)))
    return "\n".join(lines)


def _line(name: str, words: list[str]) -> str:
    return f"{name}: {' '.join(words) or '-'}"


def _words(slots: Sequence[Slot], bracketed: Collection[int] = ()) -> list[str]:
    words = []
    for card, run in groupby(slots):
        if card is None:
            count = len(list(run))
            words.append(UNKNOWN_CARD if count == 1 else f"{UNKNOWN_CARD}*{count}")
        else:
            words.append(f"({NAMES[card]})" if card in bracketed else NAMES[card])
    return words
