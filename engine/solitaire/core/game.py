"""A game in progress: a deal, the moves made on it and the position they lead to."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import Any, NamedTuple

from .cards import WORD, label, names
from .errors import IllegalMoveError, SolitaireError, UnreadableError, UsageError
from .protocol import MAX_MOVES, TOO_MANY_MOVES, GameKind, Position, RuleValues, Status, Style
from .text import counted, shorten


class Deal(NamedTuple):
    """All that is fixed before the first move."""

    kind: GameKind
    seed: str | None
    deck: tuple[int, ...] | None
    rules: RuleValues

    def start(self) -> Position:
        return self.kind.start(self.seed, self.deck, self.rules)

    @property
    def cards(self) -> bytes | str | None:
        """Equal for two deals of one game exactly when they deal the same cards."""
        return bytes(self.deck) if self.deck else self.seed


class Game:
    """One game. Get it from `solitaire.deal` or `solitaire.load`."""

    def __init__(self, deal: Deal) -> None:
        self._deal = deal
        self._position = deal.start()
        self._moves: list[str] = []

    def __repr__(self) -> str:
        return f"<Game {self.name} seed={self.seed!r} score={self.score} move_count={self.move_count}>"

    @property
    def name(self) -> str:
        return self._deal.kind.name

    @property
    def seed(self) -> str | None:
        return self._deal.seed

    @property
    def deck(self) -> list[str] | None:
        """Klondike's 52 cards in dealing order, hidden ones included."""
        return names(self._deal.deck) if self._deal.deck else None

    @property
    def rules(self) -> dict[str, str | int]:
        return dict(self._deal.rules)

    @property
    def moves(self) -> list[str]:
        """The canonical moves made so far."""
        return self._moves.copy()

    @property
    def move_count(self) -> int:
        return len(self._moves)

    @property
    def score(self) -> int:
        return self._position.score

    @property
    def status(self) -> Status:
        return self._position.status()

    def legal_moves(self) -> list[str]:
        return self._position.legal_moves()

    def view(self, *, show_hidden: bool = False) -> dict[str, Any]:
        """What the player may see, as plain data."""
        return self._position.view(show_hidden)

    def board(self, *, show_hidden: bool = False, color: bool = False, unicode: bool = False) -> str:
        """The board as text of at most 80 columns."""
        kind, seed, _, rules = self._deal
        standing = f"  score {self.score}  moves {self.move_count}  {self.status}"
        room = 79 - len(f"{kind.title}  seed {standing}")
        title = f"{kind.title}  {'own deck' if seed is None else 'seed ' + shorten(seed, room)}{standing}"
        body = kind.draw_board(self.view(show_hidden=show_hidden), rules, Style(color, unicode))
        return "\n".join(line.rstrip() for line in (title, *body))

    def apply(self, moves: str) -> list[str]:
        """Make typed moves, all or none, and return the canonical moves that they came to."""
        return apply_read(self, moves, self._read_typed)

    def undo(self, count: int = 1) -> None:
        """Take back the last `count` moves."""
        if count < 1:
            raise UsageError(f"the number of moves to undo is at least 1, not {count}")
        if reason := self._deal.kind.no_undo_reason:
            raise IllegalMoveError(reason)
        if count > len(self._moves):
            made = counted(len(self._moves), "move")
            raise IllegalMoveError(f"can't undo {counted(count, 'move')}: the game has {made}")
        earlier = self.at(len(self._moves) - count)
        self._position, self._moves = earlier._position, earlier._moves

    def at(self, move_count: int) -> "Game":
        """A separate game, as this one stood after `move_count` moves. 0 is the deal."""
        if not 0 <= move_count <= len(self._moves):
            raise UsageError(
                f"there is no move {move_count}: the game has {counted(self.move_count, 'move')}"
            )
        return replayed(self._deal, self._moves[:move_count])

    def copy(self) -> "Game":
        twin = Game.__new__(Game)
        twin._deal, twin._position, twin._moves = self._deal, self._position.copy(), self._moves.copy()
        return twin

    def _read_typed(self, word: str) -> list[str]:
        kind = self._deal.kind
        moves = [word] if word in kind.plain_moves else self._position.interpret(word)
        return kind.read_move(word) if moves is None else moves


def apply_read(game: Game, text: str, read_word: Callable[[str], Iterable[str]]) -> list[str]:
    """`Game.apply` in any notation. Each move is made before `read_word` is asked for the next."""
    position, made = game._position, game._moves
    before, count = position.copy(), len(made)
    for word in WORD.finditer(text):
        try:
            for move in read_word(word[0]):
                if len(made) >= MAX_MOVES:
                    raise UnreadableError(TOO_MANY_MOVES)
                made.append(position.apply(move))
        except SolitaireError as error:
            if len(made) > count:
                error.message = _without_cards(error.message, before.unseen())
            error._in_move(len(made) + 1, shorten(word[0], 20))
            game._position = before
            del made[count:]
            raise
    return made[count:]


def _without_cards(message: str, unseen: list[int]) -> str:
    """A refused line is taken back whole, so its message must not tell what the line had turned up."""
    hidden = {label(card) for card in unseen}
    return re.sub(r"\w+", lambda word: "a card not yet shown" if word[0] in hidden else word[0], message)


def replayed(deal: Deal, moves: list[str]) -> Game:
    """The game after moves from `GameKind.read_move`."""
    game = Game(deal)
    try:
        game._position.apply_all(moves, game._moves)
    except IllegalMoveError as error:
        raise error._in_move(game.move_count + 1, moves[game.move_count]) from None
    return game


def steps(game: Game) -> Iterator[tuple[str | None, Game]]:
    """The deal, then each move with the game after it. The one game object moves on as you iterate."""
    current = Game(game._deal)
    yield None, current
    for move in game._moves:
        current.apply(move)
        yield move, current


def deal_of(game: Game) -> Deal:
    return game._deal


def position_of(game: Game) -> Position:
    return game._position
