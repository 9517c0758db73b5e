"""One game between the referee, who holds the cards, and a bot, who gets observations."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from solitaire.core.errors import IllegalMoveError, UnreadableError
from solitaire.core.game import Game
from solitaire.core.observation import Observation
from solitaire.core.protocol import GameKind, RuleValues, Status
from solitaire.core.text import shorten
from solitaire.games import make_deal

RESIGN = "resign"
_LONGEST_ANSWER_KEPT = 500
Fault = Literal["illegal", "unreadable", "crash", "overlong", "timeout", "max_moves"]


class Forfeit(Exception):
    """The bot loses the rest of this game."""

    def __init__(self, fault: Fault, reason: str, traceback: str | None = None) -> None:
        super().__init__(reason)
        self.fault, self.reason, self.traceback = fault, reason, traceback


class Playthrough(NamedTuple):
    """`answer` is the one that forfeited the game, shortened and printable."""

    status: Status
    score: int
    moves: list[str]
    fault: Fault | None = None
    reason: str | None = None
    traceback: str | None = None
    answer: str | None = None


class Referee(NamedTuple):
    kind: GameKind
    rules: RuleValues
    max_moves: int

    def deal(self, seed: str) -> Game:
        return Game(make_deal(self.kind, seed, None, self.rules))

    def play(self, seed: str, ask: Callable[[Observation], str]) -> Playthrough:
        """`ask` returns the bot's answer, or raises `Forfeit`."""
        game = self.deal(seed)
        try:
            while game.status == "playing":
                answer = None
                if game.move_count == self.max_moves:
                    raise Forfeit("max_moves", f"the game was not over after move {self.max_moves:,}")
                answer = ask(game.observe()).strip()
                if answer.lower() == RESIGN:
                    break
                _make_moves(game, answer)
                if game.move_count > self.max_moves:
                    game = game.at(self.max_moves)
        except Forfeit as forfeit:
            shown = None if answer is None else shorten(answer, _LONGEST_ANSWER_KEPT)
            return Playthrough(
                game.status, game.score, game.moves, forfeit.fault, forfeit.reason, forfeit.traceback, shown
            )
        return Playthrough(game.status, game.score, game.moves)


def _make_moves(game: Game, answer: str) -> None:
    try:
        made = game.apply(answer)
    except IllegalMoveError as error:
        raise Forfeit("illegal", error.message) from None
    except UnreadableError as error:
        raise Forfeit("unreadable", error.message) from None
    if not made:
        raise Forfeit("unreadable", "the answer holds no move")
