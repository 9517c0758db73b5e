"""The moves that a typed word stands for: a move, a shortcut, or either with the names of new cards."""

import re
from collections.abc import Iterable, Iterator

from ..deal import Deal
from ..errors import IllegalMoveError
from ..protocol import Position
from .card_names import names_refused, split_names, with_names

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
