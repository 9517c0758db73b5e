"""A game in progress: a deal, the moves made on it and the position they lead to."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from operator import attrgetter
from typing import TYPE_CHECKING, Any, NamedTuple, cast

from .cards import WORD, names, without_names
from .deal import Deal
from .errors import IllegalMoveError, NamesNeededError, SolitaireError, UnreadableError, UsageError
from .protocol import MAX_MOVES, TOO_MANY_MOVES, GameKind, Position, Status, plain_rules
from .style import Style
from .text import counted, shorten
from .typed_moves import discreet_error, in_word, read_typed, with_runs_written_out, without_cards

if TYPE_CHECKING:
    from .observation import Board, Observation

# The position is kept after every so many moves, so going back never replays more than that.
_CHECKPOINT_MOVES = 64
_FEW_ADJUSTMENTS = 3


class Adjustment(NamedTuple):
    """Points that don't follow from the cards, such as a clock's. `after` is a move, or 0 for the deal."""

    after: int
    points: int
    reason: str | None = None


class Game:
    """One game. Get it from `solitaire.deal` or `solitaire.load`.

    `deal`, `kind` and `position` are for the rest of this package, and no part of the public API.
    """

    def __init__(self, deal: Deal) -> None:
        if not isinstance(deal, Deal):
            raise UsageError("get a game from solitaire.deal(name) or solitaire.load(path).game")
        self.deal = deal
        self.position = deal.start()
        self._moves: list[str] = []
        # In the order in which they count. The position's score includes them.
        self._adjustments: tuple[Adjustment, ...] = ()
        # These positions are never changed, so copies of the game share them. A game that was loaded gets
        # them when it first goes back, since verifying has no use for them.
        self._checkpoints: list[Position] = []

    def __repr__(self) -> str:
        return f"<Game {self.name} seed={self.seed!r} score={self.score} move_count={self.move_count}>"

    def __copy__(self) -> "Game":
        return self.copy()

    def _repr_svg_(self) -> str:
        """What a notebook shows."""
        from solitaire.pictures import svg

        return svg(self)

    def __reduce__(self) -> tuple[Callable[..., "Game"], tuple[object, ...]]:
        return replayed, (self.deal, self._moves, self._adjustments)

    @property
    def kind(self) -> GameKind:
        return self.deal.kind

    @property
    def name(self) -> str:
        return self.kind.name

    @property
    def seed(self) -> str | None:
        return self.deal.seed

    @property
    def deck(self) -> list[str] | None:
        """Klondike's 52 cards in dealing order, hidden ones included."""
        return names(self.deal.deck) if self.deal.deck else None

    @property
    def start_position(self) -> str | None:
        """The text of the position that the game started from, if it has no seed and no deck."""
        return self.deal.position

    @property
    def has_unknown_cards(self) -> bool:
        """True at a real table, for as long as some cards have not been named."""
        return self.position.has_unknown_cards()

    @property
    def rules(self) -> dict[str, Any]:
        """Every rule, as plain data. They can be passed on, as in `deal(name, **game.rules)`."""
        return plain_rules(self.deal.rules)

    @property
    def moves(self) -> list[str]:
        """The canonical moves made so far."""
        return self._moves.copy()

    @property
    def move_count(self) -> int:
        return len(self._moves)

    @property
    def score(self) -> int:
        return self.position.score

    @property
    def adjustments(self) -> list[Adjustment]:
        """Those that the game's replay listed, up to the present move."""
        return list(self._adjustments)

    @property
    def card_score(self) -> int:
        """The score that the cards alone give, with no adjustment."""
        return self.without_adjustments().score if self._adjustments else self.position.score

    @property
    def status(self) -> Status:
        return self.position.status()

    def legal_moves(self) -> list[str]:
        return self.position.legal_moves()

    def view(self, *, show_hidden: bool = False) -> "Board":
        """What the player may see, as plain data."""
        return cast("Board", self.position.view(show_hidden))

    def observe(self) -> "Observation":
        """All that the player knows by now, which is all that a coach or a bot should be given."""
        from .observation import Observation

        deal, position = self.deal, self.position
        moves = list(map(without_names, self._moves)) if deal.is_at_table else self._moves
        return Observation(
            {
                "game": deal.kind.name,
                "rules": deal.rules,
                "score": self.card_score,
                "move_count": len(self._moves),
                "legal": position.legal_moves(),
                "board": position.view(),
                "seen": deal.kind.seen(deal, position),
                "moves": moves,
            }
        )

    def board(self, *, show_hidden: bool = False, color: bool = False, unicode: bool = False) -> str:
        """The board as text of at most 80 columns."""
        kind, rules = self.kind, self.deal.rules
        standing = f"  score {self.score}  moves {self.move_count}  {self.status}"
        room = 79 - len(f"{kind.title}  seed {standing}")
        title = f"{kind.title}  {self.deal.describe_origin(room)}{standing}"
        body = kind.draw_board(self.view(show_hidden=show_hidden), rules, Style(color, unicode))
        return "\n".join(line.rstrip() for line in (title, *body))

    def ending(self) -> str:
        """How a finished game ended, with its score. It is empty while the game is in play."""
        return "" if self.status == "playing" else self.kind.describe_ending(self)

    def apply(self, moves: str | Iterable[str]) -> list[str]:
        """Make moves, given as text or as a list, all or none. Return the canonical moves that they came to.

        Raises `UnreadableError` for a word that is no move, and `IllegalMoveError` for an illegal one.
        At a real table, that is a `NamesNeededError` if a move shows cards that it does not name.
        """
        try:
            moves = with_runs_written_out(moves if isinstance(moves, str) else " ".join(moves))
        except TypeError as cause:
            raise UsageError("moves are text or a list of texts, such as a hint's moves") from cause
        try:
            return apply_read(self, moves, partial(read_typed, self.deal, self.position))
        except SolitaireError as error:
            if (error.move or 0) > MAX_MOVES or self.deal.is_at_table:
                raise
            exact = error
        # Out here, the error that is raised doesn't carry the exact one along as its context.
        raise discreet_error(self.deal, self.position, self.move_count, moves) or exact

    def undo(self, count: int = 1) -> None:
        """Take back the last `count` moves, and the adjustments that followed them.

        Raises `IllegalMoveError` if there are fewer or the game has no undo, and `UsageError` below 1.
        """
        if count < 1:
            raise UsageError(f"the number of moves to undo is at least 1, not {count}")
        # At a real table, undo is how a mistyped card is mended.
        if (reason := self.kind.no_undo_reason) and not self.deal.is_at_table:
            raise IllegalMoveError(reason)
        if count > len(self._moves):
            made = counted(len(self._moves), "move")
            raise IllegalMoveError(f"can't undo {counted(count, 'move')}: the game has {made}")
        self._go_back_to(len(self._moves) - count)

    def at(self, move_count: int) -> "Game":
        """A separate game, as this one stood after `move_count` moves. 0 is the deal.

        Raises `UsageError` if the game has no such move.
        """
        if not 0 <= move_count <= len(self._moves):
            raise UsageError(
                f"there is no move {move_count}: the game has {counted(self.move_count, 'move')}"
            )
        self._make_checkpoints(move_count)
        earlier = self.copy()
        earlier._go_back_to(move_count)
        return earlier

    def in_hindsight(self) -> "Game":
        """A separate game, in which each card that a move named at the table is known from the start."""
        known = self.kind.in_hindsight(self.deal, self.position) if self.deal.is_at_table else None
        if known is None:
            return self.copy()
        moves = list(map(without_names, self._moves))
        return replayed(known._replace(was_at_table=True), moves, self._adjustments)

    def without_adjustments(self) -> "Game":
        """A separate game with the same moves, scored by the cards alone."""
        return replayed(self.deal, self._moves) if self._adjustments else self.copy()

    def copy(self) -> "Game":
        twin = Game.__new__(Game)
        twin.deal, twin.position = self.deal, self.position.copy()
        twin._moves, twin._checkpoints = self._moves.copy(), self._checkpoints.copy()
        twin._adjustments = self._adjustments
        return twin

    def _make(self, move: str, adjustments: tuple[Adjustment, ...] = ()) -> None:
        if len(self._moves) >= MAX_MOVES:
            raise UnreadableError(TOO_MANY_MOVES)
        self._moves.append(self.position.apply(move))
        for adjustment in adjustments:
            self.position.adjust(adjustment.points)
        self._adjustments += adjustments
        if len(self._moves) == (len(self._checkpoints) + 1) * _CHECKPOINT_MOVES:
            self._checkpoints.append(self.position.copy())

    def _go_back_to(self, move_count: int) -> None:
        del self._moves[move_count:]
        self._adjustments = _between(self._adjustments, 0, move_count)
        del self._checkpoints[move_count // _CHECKPOINT_MOVES :]
        self._make_checkpoints(move_count)
        self.position = self._from_last_checkpoint(move_count)

    def _make_checkpoints(self, move_count: int) -> None:
        while (due := (len(self._checkpoints) + 1) * _CHECKPOINT_MOVES) <= move_count:
            self._checkpoints.append(self._from_last_checkpoint(due))

    def _from_last_checkpoint(self, move_count: int) -> Position:
        done = len(self._checkpoints) * _CHECKPOINT_MOVES
        position = self._checkpoints[-1].copy() if done else self.deal.start()
        due = _between(self._adjustments, done + 1 if done else 0, move_count)
        _play(position, self._moves, done, move_count, due, made=[])
        return position


def _between(adjustments: tuple[Adjustment, ...], first: int, last: int) -> tuple[Adjustment, ...]:
    """Those that follow the moves `first` to `last`."""
    after = attrgetter("after")
    return adjustments[
        bisect_left(adjustments, first, key=after) : bisect_right(adjustments, last, key=after)
    ]


def _play(
    position: Position, moves: list[str], done: int, last: int, due: Iterable[Adjustment], made: list[str]
) -> None:
    """Make `moves[done:last]`, and count each adjustment after its move."""
    for adjustment in due:
        position.apply_all(moves[done : adjustment.after], made)
        position.adjust(adjustment.points)
        done = adjustment.after
    position.apply_all(moves[done:last], made)


def apply_read(game: Game, text: str, read_word: Callable[[str], Iterable[str]]) -> list[str]:
    """`Game.apply` in any notation. Each move is made before `read_word` is asked for the next."""
    count = game.move_count
    for word in WORD.finditer(text):
        try:
            for move in read_word(word[0]):
                game._make(move)
        except SolitaireError as error:
            number = game.move_count + 1
            if game.move_count > count:
                game._go_back_to(count)
                if not game.deal.is_at_table:
                    error.message = without_cards(error.message, game.position.unseen())
            if isinstance(error, NamesNeededError):
                error.around = text[: word.end()] + ("" if "=" in word[0] else "="), text[word.end() :]
            in_word(error, number, word[0])
            raise
    return game._moves[count:]


def replayed(deal: Deal, moves: list[str], adjustments: Sequence[Adjustment] = ()) -> Game:
    """The game after moves from `GameKind.read_move`."""
    game, refusal = legal_part(deal, moves, adjustments)
    if refusal:
        raise refusal
    return game


def legal_part(
    deal: Deal, moves: list[str], adjustments: Sequence[Adjustment] = ()
) -> tuple[Game, IllegalMoveError | None]:
    """The game as far as the moves are legal, and the refusal of the first that is not.

    The adjustments are in the order of their moves. Those beyond the game's end are dropped.
    """
    game = Game(deal)
    if adjustments:
        game._adjustments = _between(tuple(adjustments), 0, len(moves))
    try:
        _play(game.position, moves, 0, len(moves), game._adjustments, game._moves)
    except IllegalMoveError as error:
        game._adjustments = _between(game._adjustments, 0, game.move_count)
        return game, error.in_move(game.move_count + 1, moves[game.move_count])
    return game, None


def steps(game: Game) -> Iterator[tuple[str | None, Game]]:
    """The deal, then each move with the game after it. The one game object moves on as you iterate."""
    current = game.at(0)
    yield None, current
    for move in game._moves:
        follow(current, game)
        yield move, current


def follow(game: Game, recorded: Game) -> None:
    """Make the move that comes next in `recorded`, with its adjustments."""
    number = game.move_count + 1
    game._make(recorded._moves[number - 1], _between(recorded._adjustments, number, number))


def latest_adjustments_in_words(game: Game) -> str:
    """Those that follow the game's last move, such as "clock -2, time bonus +4,375". Empty if none does."""
    latest = _between(game._adjustments, game.move_count, game.move_count)
    words = [
        f"{shorten(reason or 'adjustment')} {points:+,}" for _, points, reason in latest[:_FEW_ADJUSTMENTS]
    ]
    if rest := latest[_FEW_ADJUSTMENTS:]:
        words.append(f"{len(rest):,} more {sum(one.points for one in rest):+,}")
    return ", ".join(words)


def require_game(game: object) -> None:
    """For public functions, whose callers easily mix up a game with the things that hold or show one."""
    if isinstance(game, Game):
        return
    ways_out = {
        "Observation": "an observation lacks the unseen cards, so pass observation.sample(seed)",
        "Replay": "pass replay.game",
        "SavedGame": "pass saved.game",
    }
    given = type(game).__name__
    way_out = ways_out.get(given, "get one from solitaire.deal(name) or solitaire.load(path).game")
    raise UsageError(f"a Game is needed, not this {given}: {way_out}")
