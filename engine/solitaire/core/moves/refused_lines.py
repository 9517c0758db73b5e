"""The error for a typed line that is refused.

Such a line is taken back whole, so its error must be the same wherever the unseen cards lie. Otherwise a
player could find them by trying lines that end in nonsense.
"""

import re
from contextlib import suppress

from ..cards import WORD, label
from ..deal import Deal
from ..errors import IllegalMoveError, SolitaireError, UnreadableError
from ..protocol import Position
from ..text import shorten
from .typed_words import read_typed

_NO_REASON = "to say why would give away a card not yet shown. Play the moves before it first"


def in_word(error: SolitaireError, move_number: int, word: str) -> SolitaireError:
    return error._in_move(move_number, shorten(word, 20))


def without_reason(move_number: int, word: str, *, is_last: bool) -> SolitaireError:
    """The refusal of a line, from the first move on whose fate depends on an unseen card."""
    culprit = "this move" if is_last else "this move or a later one"
    return in_word(IllegalMoveError(f"{culprit} is illegal, and {_NO_REASON}"), move_number, word)


def without_cards(message: str, unseen: list[int]) -> str:
    hidden = {label(card) for card in unseen}
    return re.sub(r"\w+", lambda word: "a card not yet shown" if word[0] in hidden else word[0], message)


def discreet_error(deal: Deal, start: Position, move_count: int, line: str) -> SolitaireError | None:
    """What to say instead of the exact error, or None if that one gives nothing away."""
    position, words = start.copy(), WORD.findall(line)
    for index, word in enumerate(words):
        if position.depends_on_unseen(word, start):
            unreadable = _first_unreadable(deal, start, move_count, words[index:])
            return unreadable or without_reason(move_count + 1, word, is_last=index == len(words) - 1)
        try:
            made: list[str] = []
            position.apply_all(read_typed(deal, position, word), made)
        except SolitaireError:
            break
        move_count += len(made)
    return None


def _first_unreadable(
    deal: Deal, start: Position, move_count: int, words: list[str]
) -> SolitaireError | None:
    """A word outside the notation is wrong in any position, so it may be named."""
    for word in words:
        count = 1
        try:
            with suppress(IllegalMoveError):
                count = len(list(read_typed(deal, start, word)))
        except UnreadableError as error:
            return in_word(error, move_count + 1, word)
        move_count += count
    return None
