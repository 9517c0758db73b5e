"""Showing a game, as a board or as JSON."""

import os
import sys
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from solitaire import Game
from solitaire.core.style import Style
from solitaire.library.saved_game import SavedGame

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


def is_in_library(saved: SavedGame) -> bool:
    return saved.path is not None and not saved.is_named


def is_timed(saved: SavedGame) -> bool:
    return is_in_library(saved) and bool(look_settings().get("timer"))


def look_settings() -> Mapping[str, str | int]:
    # A move in a named file needs no settings, and starts sooner without them.
    from solitaire.library.settings import read_settings

    return read_settings(look_only=True).values


def display_for(
    as_json: bool, color: str | None, unicode: bool | None, show_hidden: bool = False, *, in_library: bool
) -> Display:
    """None is a flag that was not given."""
    if in_library and not as_json:
        settings = look_settings()
        color = color or str(settings.get("color", "auto"))
        unicode = bool(settings.get("unicode")) if unicode is None else unicode
    return Display.chosen(as_json, color or "auto", bool(unicode), show_hidden)


def show_saved(
    saved: SavedGame, as_json: bool, color: str | None, unicode: bool | None, show_hidden: bool = False
) -> None:
    """The game in the player's look, and after a finished daily deal the result to share."""
    display = display_for(as_json, color, unicode, show_hidden, in_library=is_in_library(saved))
    display.show(saved.game, saved.path)
    if not as_json and saved.game.status != "playing":
        from solitaire.library.daily import daily_result

        if daily_result(saved.replay):
            # This reads the whole library, and is slow to import.
            from solitaire.library.history import shared_result

            output.say(f"\n{shared_result(saved)}")
