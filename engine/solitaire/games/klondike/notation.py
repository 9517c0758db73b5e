"""Klondike moves as text."""

import re

from solitaire.core.cards import CARD_PATTERN, SUITS, with_suit_letters
from solitaire.core.errors import UnreadableError
from solitaire.core.protocol import MAX_MOVES, TOO_MANY_MOVES

# Places: piles are 0 to 6, and as a source, FOUNDATION + suit is that suit's foundation.
TURNED = 7
FOUNDATION = 8
TURN = "d"

_PILES = {str(pile + 1): pile for pile in range(7)}
_FOUNDATIONS = {f"f{letter.lower()}": FOUNDATION + suit for suit, letter in enumerate(SUITS)}

# Every canonical move, with its source and destination.
MOVES = {
    TURN: (-1, -1),
    **{
        source_text + target_text: (source, target)
        for source_text, source in (_PILES | {"w": TURNED} | _FOUNDATIONS).items()
        for target_text, target in (_PILES | {"f": FOUNDATION}).items()
        if source < FOUNDATION or target < FOUNDATION
    },
}
MOVE_NAMES = {places: move for move, places in MOVES.items()}


def read_move(word: str) -> list[str]:
    """The canonical moves of one word, in any form that a file may use."""
    move = with_suit_letters(word).lower()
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
        raise UnreadableError("not a move: the piles are 1 to 7")
    if re.fullmatch(f"auto|f[1-7]|({CARD_PATTERN}-?){{1,2}}[1-7f]?", move, re.IGNORECASE):
        raise UnreadableError("that shortcut can only be typed: a file needs the move itself, like 35 or wf")
    raise UnreadableError("not a move: moves look like d, w3, wf, 35, 3f or fh5")
