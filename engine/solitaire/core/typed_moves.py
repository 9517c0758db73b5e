"""A typed line: the moves that each word stands for, and the error if the line is refused."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress

from .cards import WORD, label, names_refused, split_names, with_names
from .deal import Deal
from .errors import IllegalMoveError, SolitaireError, UnreadableError
from .protocol import Position
from .text import shorten

_COUNTED_RUN = r"(?i)(?<![^\s,;])(\w+)\s+\(([1-9][0-9]?)\s+times\)"


def with_runs_written_out(line: str) -> str:
    """`d (3 times)` becomes `d d d`."""
    if "(" not in line:
        return line
    return re.sub(_COUNTED_RUN, lambda run: " ".join([run[1]] * int(run[2])), line)


def read_typed(deal: Deal, position: Position, word: str) -> Iterable[str]:
    """Where names are shared among several moves, each must be made before the next is asked for."""
    if word in deal.kind.plain_moves:
        return [word]
    if "=" in word:
        if deal.position is None:
            raise names_refused()
        bare, cards = split_names(word)
        return _sharing_names(position, list(read_typed(deal, position, bare)), cards)
    moves = position.interpret(word)
    return deal.kind.read_move(word) if moves is None else moves


def _sharing_names(position: Position, moves: list[str], cards: list[int]) -> Iterator[str]:
    if not moves:
        raise IllegalMoveError("that makes no move here, so it takes no names")
    for move in moves[:-1]:
        needed = position.names_needed(move)
        yield with_names(move, cards[:needed])
        cards = cards[needed:]
    yield with_names(moves[-1], cards)


# The error for a typed line that is refused.
#
# Such a line is taken back whole, so its error must be the same wherever the unseen cards lie. Otherwise a
# player could find them by trying lines that end in nonsense.

_NO_REASON = "to say why would give away a card not yet shown. Play the moves before it first"


def in_word(error: SolitaireError, move_number: int, word: str) -> SolitaireError:
    return error.in_move(move_number, shorten(word, 20))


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
