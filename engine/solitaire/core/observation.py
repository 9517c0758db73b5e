"""The player's side of a game. `Board` and `Seen` have the keys of every game, so a bot needs no cast."""

import json
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, Literal, NotRequired, TypedDict

from solitaire.games import find_game, settle_rules

from .deal import random_seed
from .errors import SolitaireError, UsageError
from .text import listed

if TYPE_CHECKING:
    from .game import Game


class Pile(TypedDict):
    down: int
    up: list[str]


class Place(TypedDict):
    ace: str
    turns: int
    component: str
    fate: str | None
    points: int | None


class Hidden(TypedDict):
    piles: list[list[str]]
    stock: list[str]
    waste: list[str]
    hand: list[str]
    deck: list[str]


class Round(TypedDict):
    components: list[str]
    fates: list[str]


# `pass` can't be written in a class.
_Pass = TypedDict("_Pass", {"pass": int})


class Board(_Pass):
    # Klondike
    piles: list[Pile]
    foundations: dict[str, int]
    turned: list[str]
    stock: int
    waste: int
    # Superstition
    round: int
    phase: Literal["place", "discard", "over"]
    places: list[Place]
    fate: str | None
    kept: list[str]
    kept_in_hand: list[str]
    hand: int
    deck: int
    # Only with `show_hidden`.
    hidden: NotRequired[Hidden]


class Seen(TypedDict):
    # Klondike
    stock: list[str | None]
    waste: list[str | None]
    deck: list[str | None] | None
    start: NotRequired[str]
    # Superstition
    discarded: list[str]
    rounds: list[Round]


_ENCODER = json.JSONEncoder(check_circular=False)

_KEYS = ("game", "rules", "score", "move_count", "legal", "board", "seen", "moves")


def _attribute(key: str) -> Any:
    return property(lambda observation: observation.to_dict()[key])


class Observation:
    """All that a player with a perfect memory knows, and nothing else. Get it from `Game.observe`.

    It can't be changed: each list or dict that it hands out is a new one. It has no seed, and no status
    either, because whether a game is lost can depend on stock cards that were never shown.
    """

    __slots__ = ("_json",)

    game: str = _attribute("game")
    rules: dict[str, Any] = _attribute("rules")
    score: int = _attribute("score")
    move_count: int = _attribute("move_count")
    legal: list[str] = _attribute("legal")
    # What is on show now: the same as `Game.view()`.
    board: Board = _attribute("board")
    # What was shown earlier, such as the order of the stock. None stands for a card never shown.
    seen: Seen = _attribute("seen")
    moves: list[str] = _attribute("moves")

    def __init__(self, data: Mapping[str, Any]) -> None:
        # Held as JSON text, which makes it immutable all the way down, hashable and cheap to send.
        self._json = _ENCODER.encode(data)

    def __repr__(self) -> str:
        return f"<Observation {self.game} score={self.score} move_count={self.move_count} legal={self.legal}>"

    def __reduce__(self) -> tuple[Any, ...]:
        # Pickle's protocols 0 and 1 can't save slots by themselves.
        return Observation, (self.to_dict(),)

    def __eq__(self, other: object) -> bool:
        # JSON that has passed through another program may have its keys in another order.
        return isinstance(other, Observation) and self.to_dict() == other.to_dict()

    def __hash__(self) -> int:
        return hash(json.dumps(self.to_dict(), sort_keys=True))

    @staticmethod
    def from_dict(data: Mapping[str, Any] | str | bytes) -> "Observation":
        """The reverse of `to_dict`. It also takes the arena's line of JSON, parsed or not.

        Raises `UsageError` for data that no game gives.
        """
        try:
            given = json.loads(data) if isinstance(data, str | bytes) else data
            if missing := [key for key in _KEYS if key not in given]:
                raise UsageError(f"it lacks {listed(missing, 'and')}")
            observation = Observation({key: given[key] for key in _KEYS})
            observation._check_against_the_rules()
        except SolitaireError as error:
            raise UsageError(f"this is no observation: {error.message}") from None
        except (LookupError, TypeError, ValueError, AttributeError, RecursionError) as error:
            raise UsageError(f"this is no observation: a part is missing or wrong ({error})") from None
        return observation

    def sample(self, seed: str | int | None = None) -> "Game":
        """A game that could be the observed one: it has the same moves, and the unseen cards lie at random.

        The same seed gives the same game. Without one, each call gives another.
        """
        # No game's seed holds a line break, so a sample can't follow the true deal by sharing its seed.
        private_seed = f"{random_seed() if seed is None else ascii(str(seed))}\n"
        return find_game(self.game).sample(self, private_seed)

    def _check_against_the_rules(self) -> None:
        if settle_rules(find_game(self.game), self.rules) != self.rules:
            raise UsageError("it does not state every rule")
        game = self.sample(0)
        is_same_play = (game.score, game.move_count) == (self.score, self.move_count)
        if not is_same_play or set(game.legal_moves()) != set(self.legal):
            raise UsageError("its moves don't lead to its score and its legal moves")
        if game.view().keys() - self.board.keys():
            raise UsageError("its board is not whole")

    def to_dict(self) -> dict[str, Any]:
        """Every attribute, as plain data."""
        data: dict[str, Any] = json.loads(self._json)
        return data

    def to_json(self) -> str:
        return self._json
