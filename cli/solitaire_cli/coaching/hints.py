"""Giving a hint: counting it in the file, and wording it."""

import solitaire
from solitaire import Hint

from ..saved_game import SavedGame
from ..searching import warn_if_slow


def give_hint(saved: SavedGame, effort: float = 1) -> Hint:
    warn_if_slow()
    while True:
        # Thinking happens outside the lock. If the game moved on meanwhile, the hint is out of date.
        game = saved.game
        hint = solitaire.hint(game, effort=effort)
        with saved.editing() as replay:
            if (replay.game.deck, replay.game.seed, replay.game.moves) == (game.deck, game.seed, game.moves):
                replay.hints += bool(hint.moves)
                return hint
