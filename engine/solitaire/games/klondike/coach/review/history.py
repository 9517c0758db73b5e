"""A game's past as its player saw it."""

from collections.abc import Iterator

from solitaire.core.game import Game

from ...rules import Klondike
from ..sight import KlondikeSight


class History:
    """A sight holds every move before it, so a long game can afford one only where the coach must think."""

    def __init__(self, game: Game) -> None:
        self._game, self._last_sight = game, KlondikeSight.of(game.observe())
        self.moves = self._last_sight.moves

    def sight_after(self, move_count: int) -> KlondikeSight:
        return KlondikeSight.of(self._game.at(move_count).observe())

    def end(self) -> Klondike:
        return self._last_sight.position()

    def walk(self) -> Iterator[tuple[int, str, Klondike]]:
        """Each move's number, the move, and the position before it. That one object moves on as you iterate.

        Cards that showed later in the game lie in their true places, so the coach must not plan from it.
        """
        position = self._last_sight.start()
        for number, move in enumerate(self.moves, start=1):
            yield number, move, position
            position.apply(move)
