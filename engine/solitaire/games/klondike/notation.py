"""Klondike moves as text."""

import re
from functools import cache

from solitaire.core.cards import CARD_PATTERN, SUITS, read_card, with_suit_letters
from solitaire.core.errors import UnreadableError
from solitaire.core.protocol import MAX_MOVES, TOO_MANY_MOVES

# Places: piles are 0 to 6, and as a source, FOUNDATION + suit is that suit's foundation.
TURNED = 7
FOUNDATION = 8
TURN = "d"

PILES = {str(pile + 1): pile for pile in range(7)}
_FOUNDATIONS = {f"f{letter.lower()}": FOUNDATION + suit for suit, letter in enumerate(SUITS)}

# Every canonical move, with its source and destination.
MOVES = {
    TURN: (-1, -1),
    **{
        source_text + target_text: (source, target)
        for source_text, source in (PILES | {"w": TURNED} | _FOUNDATIONS).items()
        for target_text, target in (PILES | {"f": FOUNDATION}).items()
        if source < FOUNDATION or target < FOUNDATION
    },
}
MOVE_NAMES = {places: move for move, places in MOVES.items()}
# Compiled on first use, which a plain move has no time for.
_CARD_AND_PLACE = f"(?i)({CARD_PATTERN})-?({CARD_PATTERN}|[0-9]+|f)"
_NO_SUCH_PILE = "not a move: the piles are 1 to 7"


def names_card_and_place(word: str) -> bool:
    return len(word) >= len("7h5") and re.fullmatch(_CARD_AND_PLACE, word) is not None


@cache
def card_and_place(word: str) -> tuple[int, str]:
    """The parts of a word that `names_card_and_place`. The place is `f`, a pile's number or a card's name."""
    card, place = re.findall(_CARD_AND_PLACE, word)[0]
    if place.isdigit() and place not in PILES:
        raise UnreadableError(_NO_SUCH_PILE)
    return read_card(card), place


def read_move(word: str) -> list[str]:
    """The moves of one word of a file. They are canonical, but for one that names its card and its place."""
    move = with_suit_letters(word).lower()
    if names_card_and_place(move):
        card_and_place(move)  # Refuses a pile that doesn't exist.
        return [move]
    if move[-2:-1] == "-" and len(move) > 2:
        move = move[:-2] + move[-1]
        if move in MOVES:
            return [move]
    elif move in MOVES:
        return [move]
    elif move and not move.strip(TURN):
        if len(move) > MAX_MOVES:
            raise UnreadableError(TOO_MANY_MOVES)
        return [TURN] * len(move)
    if re.fullmatch(r"[w0-9][f0-9]", move):
        raise UnreadableError(_NO_SUCH_PILE)
    if re.fullmatch(f"auto|f[1-7]|{CARD_PATTERN}", move, re.IGNORECASE):
        raise UnreadableError(
            "that shortcut can only be typed: a file needs the move itself, like 35, wf or 7h5"
        )
    raise UnreadableError("not a move: moves look like d, w3, wf, 35, 3f or fh5")
