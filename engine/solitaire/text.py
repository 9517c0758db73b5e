"""Text for people, in which names and seeds from anyone can't steer a terminal or a CI log."""

from .core.game import Game, kind_of
from .core.tables import table
from .core.text import counted, printable, quote, shorten
from .replay import writer

__all__ = ["counted", "ending", "move_lines", "printable", "quote", "shorten", "table"]


def move_lines(moves: list[str]) -> list[str]:
    """Moves in short lines, as a replay has them."""
    return writer.move_lines(moves)


def ending(game: Game) -> str:
    """How a finished game ended, with its score. It is empty while the game is in play."""
    return "" if game.status == "playing" else kind_of(game).describe_ending(game)
