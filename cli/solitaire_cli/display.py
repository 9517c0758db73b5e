"""Showing a game, as a board or as JSON."""

import os
import sys
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from solitaire import Game
from solitaire.core.style import Style
from solitaire.library.saved_game import SavedGame
from solitaire.library.settings import read_settings

from . import output
from .options import Look

NOTHING_FOR_AUTO = "No card is safe to send up yet."


class Display(NamedTuple):
    as_json: bool = False
    color: bool = False
    unicode: bool = False
    show_hidden: bool = False
    # Whether a full screen may draw cards on felt.
    felt: bool = False
    # Whether boards are told in sentences, for a screen reader.
    words: bool = False

    def board(self, game: Game, stuck: Sequence[str] = (), *, since: Game | None = None) -> str:
        """`since` is the game as the player last had it. In words, only what has changed since is told."""
        if self.words:
            from solitaire.core.words import board_in_words, changes_in_words

            if since and _goes_on_from(since, game):
                return changes_in_words(since, game, show_hidden=self.show_hidden)
            return board_in_words(game, show_hidden=self.show_hidden, stuck=stuck)
        if not stuck:
            return game.board(show_hidden=self.show_hidden, color=self.color, unicode=self.unicode)
        from solitaire.core import guide

        marks, style = guide.marks(game, stuck=stuck), Style(self.color, self.unicode)
        return guide.marked_board(game, marks, style, show_hidden=self.show_hidden)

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

    def show(self, game: Game, file: str | None, *, since: Game | None = None) -> None:
        if self.as_json:
            output.emit(self.state(game, file))
        elif game.status == "playing":
            output.say(self.board(game, since=since))
        else:
            self._show_ending(game, since)

    def _show_ending(self, game: Game, since: Game | None) -> None:
        from solitaire.core.style import wrapped
        from solitaire.solving import why_lost

        why, stuck = why_lost(game)
        output.say(f"{self.board(game, stuck, since=since)}\n{game.ending()}")
        if why:
            output.say(wrapped(why, Style(self.color, self.unicode)))


def _goes_on_from(earlier: Game, game: Game) -> bool:
    """False for another deal, for a fresh start, and for the same board, which is then wanted whole."""
    is_fresh_start = game.move_count == 0 and earlier.move_count > 1
    return game.deal == earlier.deal and game.moves != earlier.moves and not is_fresh_start


def display_for(look: Look, *, in_library: bool, show_hidden: bool = False) -> Display:
    """The settings of `solitaire config` apply only in the library, and flags win."""
    if look.as_json:
        return Display(as_json=True, show_hidden=show_hidden)
    if look.words:
        return Display(words=True, show_hidden=show_hidden)
    settings = _look_settings() if in_library else {}
    when_colored = look.color or settings.get("color", "auto")
    color = when_colored == "always" or (when_colored == "auto" and _can_color())
    unicode = settings.get("unicode") if look.unicode is None else look.unicode
    if unicode and not _can_print_suits():
        output.note(f"note: {sys.stdout.encoding} has no suit symbols, so this output shows letters.")
        unicode = False
    is_vt = os.environ.get("TERM", "").startswith("vt")
    felt = color and unicode is not False and _can_print_suits() and not is_vt
    return Display(color=color, unicode=bool(unicode), show_hidden=show_hidden, felt=felt)


def show_saved(saved: SavedGame, look: Look, *, show_hidden: bool = False, since: Game | None = None) -> None:
    """The game in the player's look, and after a finished daily deal the result to share."""
    display = display_for(look, in_library=is_in_library(saved), show_hidden=show_hidden)
    display.show(saved.game, saved.path, since=since)
    if not look.as_json and saved.game.status != "playing":
        # This is slow to import, and only a finished game needs it.
        from solitaire.library.history import shared_result

        if result := shared_result(saved):
            output.say(f"\n{result}")


def is_in_library(saved: SavedGame) -> bool:
    return saved.path is not None and not saved.is_named


def is_on(setting: str, flag: bool | None = None, *, in_library: bool) -> bool:
    """A flag wins, and a setting applies only in the library."""
    if flag is None and in_library:
        return bool(_look_settings().get(setting))
    return bool(flag)


def _look_settings() -> Mapping[str, object]:
    return read_settings(look_only=True).values


def _can_color() -> bool:
    return sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def _can_print_suits() -> bool:
    try:
        "♣♦♥♠".encode(sys.stdout.encoding or "ascii")
    except UnicodeError:
        return False
    return True
