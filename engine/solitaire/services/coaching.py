"""Hints for a game of either kind, and a bot that follows them."""

from collections.abc import Callable
from typing import Any

from solitaire.core.advice import Hint
from solitaire.core.game import Game
from solitaire.games.klondike.coach import hints as klondike_hints
from solitaire.games.klondike.coach.sight import see_klondike, see_superstition
from solitaire.games.superstition.coach import hints as superstition_hints

_COACHES: dict[str, tuple[Callable[[Game], Any], Callable[[Any, float], Hint]]] = {
    "klondike": (see_klondike, klondike_hints.advise),
    "superstition": (see_superstition, superstition_hints.advise),
}


def hint(game: Game, effort: float = 1) -> Hint:
    see, advise = _COACHES[game.name]
    return advise(see(game), effort)


def play_by_hints(game: Game, effort: float = 1) -> None:
    while moves := hint(game, effort).moves:
        game.apply(" ".join(moves))
