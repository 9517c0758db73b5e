"""Other solvers' move lists, played in our notation."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from solitaire.core.cards import SUIT_NAMES, SUIT_OF, SUITS, label
from solitaire.core.errors import IllegalMoveError, UnreadableError, UsageError
from solitaire.core.game import Game, apply_read, position_of
from solitaire.core.text import counted

from ..notation import FOUNDATION, MOVE_NAMES, TURN, TURNED
from ..position import Klondike
from .wrapping import bare_moves

_FOUNDATIONS = {letter: FOUNDATION + suit for suit, letter in enumerate(SUITS)}
_SOLVER_PLACES = {"W": TURNED} | {str(pile + 1): pile for pile in range(7)} | _FOUNDATIONS
_MINIMAL_PLACES = dict(
    zip("ABCDEFGHIJKL", (TURNED, *map(_FOUNDATIONS.__getitem__, "CDSH"), *range(7)), strict=True)
)


def _klondike_solver(position: Klondike, word: str) -> Iterator[str]:
    if turns := re.fullmatch(r"DR([1-9][0-9]?)?", word):
        for _ in range(int(turns[1] or 1)):
            if position.stock.turned and not position.stock.face_down:
                raise IllegalMoveError("the stock is empty: NEW turns the waste over")
            yield TURN
    elif word == "NEW":
        if left := len(position.stock.face_down):
            raise IllegalMoveError(
                f"the waste can't be turned over with {counted(left, 'card')} in the stock"
            )
        yield TURN
    elif move := re.fullmatch(r"([W1-7CDHS])([1-7CDHS])(?:-([1-9][0-9]?))?", word):
        yield _move(
            position, _SOLVER_PLACES[move[1]], _SOLVER_PLACES[move[2]], int(move[3]) if move[3] else None
        )
    elif not re.fullmatch("F[1-7]", word):
        raise UnreadableError("not a Klondike-Solver move: those look like DR2, NEW, F3, W5, 4C or 52-4")


def _minimal_klondike(position: Klondike, word: str) -> Iterator[str]:
    if not re.fullmatch(r"(?:@|[A-L][B-L])++", word):
        raise UnreadableError("not a MinimalKlondike move: those are @, or two letters from A to L, like AF")
    for part in re.findall("@|..", word):
        if part != "@":
            yield _move(position, _MINIMAL_PLACES[part[0]], _MINIMAL_PLACES[part[1]], None)
            continue
        if not position.stock.face_down:
            yield TURN
        yield TURN


def _move(position: Klondike, source: int, target: int, count: int | None) -> str:
    """These notations say more than ours, so the rest of what they say is checked here."""
    move = MOVE_NAMES.get((source, min(target, FOUNDATION)))
    if move is None:
        raise IllegalMoveError("a card can't move from one foundation to another")
    cards = position.cards_at(source)
    if cards and target >= FOUNDATION and SUIT_OF[cards[-1]] != target - FOUNDATION:
        raise IllegalMoveError(
            f"{label(cards[-1])} can't go to the {SUIT_NAMES[target - FOUNDATION]} foundation"
        )
    moved = int(position.movable(cards, source, min(target, FOUNDATION)))
    if moved and count not in (None, moved):
        raise IllegalMoveError(f"that moves {counted(moved, 'card')}, not {count}")
    return move


_NOTATIONS: dict[str, Callable[[Klondike, str], Iterator[str]]] = {
    "klondike-solver": _klondike_solver,
    "minimal-klondike": _minimal_klondike,
}


def apply_line(game: Game, text: str, notation: str) -> list[str]:
    """Like `Game.apply`. The text may be the solver's whole output."""
    position = position_of(game)
    if not isinstance(position, Klondike) or position.rules.cycle:
        raise UsageError(f"{notation} lines are for Klondike whose stock rule is waste, and this game is not")
    if game.has_unknown_cards:
        raise UsageError(
            f"{notation} lines can't name the cards that they show, and this game has unknown ones"
        )
    read = partial(_NOTATIONS[notation], position)
    return apply_read(game, bare_moves(text), lambda word: read(word.upper()))
