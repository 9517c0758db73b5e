"""Showing a game, as a board or as JSON."""

import os
import sys
from collections.abc import Sequence
from typing import Any, NamedTuple

from solitaire import Game
from solitaire.core.style import Style

from . import output

NOTHING_FOR_AUTO = "No card is safe to send up yet."


class Display(NamedTuple):
    as_json: bool = False
    color: bool = False
    unicode: bool = False
    show_hidden: bool = False

    @classmethod
    def chosen(cls, as_json: bool, color: str, unicode: bool, show_hidden: bool = False) -> "Display":
        if as_json:
            output.note_unused({"--color": color != "auto", "--unicode": unicode}, "to --json")
        elif unicode and not _can_print_suits():
            output.note(f"note: {sys.stdout.encoding} has no suit symbols, so this output shows letters.")
            unicode = False
        can_color = (
            sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        )
        return cls(as_json, color == "always" or (color == "auto" and can_color), unicode, show_hidden)

    def board(self, game: Game, stuck: Sequence[str] = ()) -> str:
        if not stuck:
            return game.board(show_hidden=self.show_hidden, color=self.color, unicode=self.unicode)
        from solitaire.core import guide

        return guide.board(
            game,
            height=None,
            stuck=stuck,
            show_hidden=self.show_hidden,
            color=self.color,
            unicode=self.unicode,
        )

    def state(self, game: Game, file: str | None) -> dict[str, Any]:
        return {
            "file": file,
            "game": game.name,
            "seed": game.seed,
            "rules": game.rules,
            "status": game.status,
            "score": game.score,
            "move_count": game.move_count,
            "legal": game.legal_moves(),
            "board": game.view(show_hidden=self.show_hidden),
        }

    def show(self, game: Game, file: str | None) -> None:
        if self.as_json:
            output.emit(self.state(game, file))
        elif game.status == "playing":
            output.say(self.board(game))
        else:
            self._show_ending(game)

    def _show_ending(self, game: Game) -> None:
        from solitaire.core.advice import wrapped
        from solitaire.solving import why_lost

        why, stuck = why_lost(game)
        output.say(f"{self.board(game, stuck)}\n{game.ending()}")
        if why:
            output.say(wrapped(why, Style(self.color, self.unicode)))


def _can_print_suits() -> bool:
    try:
        "♣♦♥♠".encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        return False
    return True
