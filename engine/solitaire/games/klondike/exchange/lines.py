"""Other solvers' move lists, played in our notation."""

import math
import re
from collections.abc import Callable, Iterator
from enum import Enum, auto
from functools import partial
from typing import NamedTuple

from solitaire.core import typed_moves
from solitaire.core.cards import SUIT_NAMES, SUIT_OF, SUITS, WORD, label
from solitaire.core.errors import IllegalMoveError, SolitaireError, UnreadableError, UsageError
from solitaire.core.game import Game, apply_read
from solitaire.core.text import counted, quote, suggestion

from ..rules import FOUNDATION, MOVE_NAMES, TURN, TURNED, Klondike
from .pasted import bare_moves

_FOUNDATIONS = {letter: FOUNDATION + suit for suit, letter in enumerate(SUITS)}
_SOLVER_PLACES = {"W": TURNED} | {str(pile + 1): pile for pile in range(7)} | _FOUNDATIONS
_MINIMAL_PLACES = dict(
    zip("ABCDEFGHIJKL", (TURNED, *map(_FOUNDATIONS.__getitem__, "CDSH"), *range(7)), strict=True)
)
# Only KSolve's verdict counts these.
_KSOLVE_MARK = "+ 21 flips"


class _Turn(Enum):
    DRAW = auto()
    WASTE_OVER = auto()
    # If the stock is empty, the waste is turned over first.
    DRAW_ANYHOW = auto()


class _Transfer(NamedTuple):
    """These notations say more than ours: which foundation, and sometimes how many cards."""

    source: int
    target: int
    card_count: int | None = None

    @property
    def move(self) -> str | None:
        return MOVE_NAMES.get((self.source, min(self.target, FOUNDATION)))


class _Draw(NamedTuple):
    """As many turns as take this many cards from the stock."""

    card_count: int


_Step = _Turn | _Draw | _Transfer
_Reader = Callable[[str], list[_Step]]


def _read_klondike_solver(word: str, program: str = "Klondike-Solver") -> list[_Step]:
    if turns := re.fullmatch(r"DR([1-9][0-9]?)?", word):
        return [_Turn.DRAW] * int(turns[1] or 1)
    if word == "NEW":
        return [_Turn.WASTE_OVER]
    if move := re.fullmatch(r"([W1-7CDHS])([1-7CDHS])(?:-([1-9][0-9]?))?", word):
        card_count = int(move[3]) if move[3] else None
        return [_Transfer(_SOLVER_PLACES[move[1]], _SOLVER_PLACES[move[2]], card_count)]
    if re.fullmatch("F[1-7]", word):
        # Here a card turns up by itself.
        return []
    raise UnreadableError(f"not a {program} move: those look like DR2, NEW, F3, W5, 4C or 52-4")


def _read_ksolve(word: str) -> list[_Step]:
    if cards := re.fullmatch(r"DR([1-9][0-9]?)", word):
        return [_Draw(int(cards[1]))]
    return _read_klondike_solver(word, "KSolve")


def _read_minimal_klondike(word: str) -> list[_Step]:
    if not re.fullmatch(r"(?:@|[A-L][B-L])++", word):
        raise UnreadableError("not a MinimalKlondike move: those are @, or two letters from A to L, like AF")
    return [
        _Turn.DRAW_ANYHOW if part == "@" else _Transfer(_MINIMAL_PLACES[part[0]], _MINIMAL_PLACES[part[1]])
        for part in re.findall("@|..", word)
    ]


_READERS: dict[str, _Reader] = {
    "klondike-solver": _read_klondike_solver,
    "ksolve": _read_ksolve,
    "minimal-klondike": _read_minimal_klondike,
}


def apply_line(game: Game, text: str, notation: str) -> list[str]:
    """Like `Game.apply`. The text may be the solver's whole output."""
    if notation not in _READERS:
        raise UsageError(f"unknown notation {quote(notation)}: {suggestion(notation, _READERS)}")
    position = game.position
    if not isinstance(position, Klondike) or position.rules.cycle:
        raise UsageError(f"{notation} lines are for Klondike whose stock rule is waste, and this game is not")
    if game.has_unknown_cards:
        raise UsageError(
            f"{notation} lines can't name the cards that they show, and this game has unknown ones"
        )
    if notation == "klondike-solver" and position.rules.draw > 1 and _KSOLVE_MARK in text:
        raise UsageError(
            "this is KSolve's output, whose DR counts cards and not turns: its notation is ksolve"
        )
    read, start = _READERS[notation], position.copy()
    line = bare_moves(text, partial(_is_move, read))

    def moves_of_word(word: str) -> Iterator[str]:
        for step in read(word.upper()):
            yield from _moves_of(position, step)

    try:
        return apply_read(game, line, moves_of_word)
    except SolitaireError as error:
        exact = error
    # Out here, the error that is raised doesn't carry the exact one along as its context.
    raise _discreet_error(start, game.move_count, line, read) or exact


def _is_move(read: _Reader, word: str) -> bool:
    try:
        read(word.upper())
    except UnreadableError:
        return False
    return True


def _moves_of(position: Klondike, step: _Step) -> list[str]:
    if isinstance(step, _Transfer):
        return [_checked_move(position, step)]
    in_stock = len(position.stock.face_down)
    if isinstance(step, _Draw):
        return _turns_drawing(step.card_count, in_stock, position.rules.draw)
    if step is _Turn.DRAW and not in_stock and position.stock.turned:
        raise IllegalMoveError("the stock is empty: NEW turns the waste over")
    if step is _Turn.WASTE_OVER and in_stock:
        raise IllegalMoveError(
            f"the waste can't be turned over with {counted(in_stock, 'card')} in the stock"
        )
    return [TURN, TURN] if step is _Turn.DRAW_ANYHOW and not in_stock else [TURN]


def _turns_drawing(card_count: int, in_stock: int, draw: int) -> list[str]:
    if card_count > in_stock:
        raise IllegalMoveError(f"that draws {counted(card_count, 'card')}, and the stock has {in_stock}")
    if card_count % draw and card_count < in_stock:
        raise IllegalMoveError(
            f"no number of turns draws {counted(card_count, 'card')} at draw {draw}: "
            "the line may be for another draw"
        )
    return [TURN] * math.ceil(card_count / draw)


def _checked_move(position: Klondike, transfer: _Transfer) -> str:
    """What our notation leaves unsaid is checked here, and the rest by the rules engine."""
    source, target, card_count = transfer
    if transfer.move is None:
        raise IllegalMoveError("a card can't move from one foundation to another")
    cards = position.cards_at(source)
    if cards and target >= FOUNDATION and SUIT_OF[cards[-1]] != target - FOUNDATION:
        raise IllegalMoveError(
            f"{label(cards[-1])} can't go to the {SUIT_NAMES[target - FOUNDATION]} foundation"
        )
    moved = int(position.movable(cards, source, min(target, FOUNDATION)))
    if moved and card_count not in (None, moved):
        raise IllegalMoveError(f"that moves {counted(moved, 'card')}, not {card_count}")
    return transfer.move


def _discreet_error(start: Klondike, move_count: int, line: str, read: _Reader) -> SolitaireError | None:
    """As `typed_moves.discreet_error`, but step by step, since one word here may hold many moves."""
    steps: list[tuple[str, _Step]] = []
    unreadable = None
    for word in WORD.findall(line):
        try:
            steps += [(word, step) for step in read(word.upper())]
        except UnreadableError as error:
            unreadable = error, word
            break
    position = start.copy()
    for index, (word, step) in enumerate(steps):
        if isinstance(step, _Transfer) and step.move and position.depends_on_unseen(step.move, start):
            steps_left = len(steps) - index
            if unreadable:
                return typed_moves.in_word(unreadable[0], move_count + steps_left + 1, unreadable[1])
            return typed_moves.without_reason(move_count + 1, word, is_last=steps_left == 1)
        try:
            moves = _moves_of(position, step)
            position.apply_all(moves, [])
        except IllegalMoveError:
            break
        move_count += len(moves)
    return None
