"""The library's games as a table."""

import os

from solitaire.core.text import counted, shorten
from solitaire.library.history import GameList, ListedGame

from ..terminal import output
from .tables import Cell, table


def games_text(found: GameList) -> str:
    if not found.games:
        return "No games yet: start one with 'solitaire play'."
    lines = [table(("n", "game", "seed", "status", "score", "moves", "file"), map(_row, found.games))]
    if older := found.total - len(found.games):
        lines.append(
            f"... and {counted(older, 'older game')}: 'solitaire games --top {found.total}' lists all."
        )
    folder = output.path_text(os.path.dirname(found.games[0].file))
    return "\n".join([*lines, f"\n* is the current game. The files are in {folder}"])


def _row(entry: ListedGame) -> tuple[Cell, ...]:
    number = f"{'* ' if entry.current else ''}{entry.number}"
    status = f"broken ({entry.error.kind})" if entry.error else entry.status
    seed, name = shorten(entry.seed or "", 16), os.path.basename(entry.file)
    return number, entry.game, seed, status, entry.score, entry.move_count, name
