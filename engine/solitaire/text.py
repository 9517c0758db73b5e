"""Kept for older programs: text in which a stranger's names can't steer a terminal."""

from .core.text import counted, printable, quote, shorten
from .render.text_tables import table
from .replay import writer
from .services.playing.guide import ending

__all__ = ["counted", "ending", "move_lines", "printable", "quote", "shorten", "table"]


def move_lines(moves: list[str]) -> list[str]:
    """Moves in short lines, as a replay has them."""
    return writer.move_lines(moves)
