"""The prompt for a person at a terminal."""

import io
import sys
from contextlib import suppress

from solitaire.errors import SolitaireError
from solitaire.game import deal_of
from solitaire.text import printable

from .. import output
from ..display import Display, ending
from ..saved_game import FileChangedError, WouldReplaceError
from .high_score import HighScores
from .table import Reply, Table

_FIRST_ADVICE = "Type help for all commands, or quit to leave."


class Terminal:
    def __init__(self, table: Table, display: Display) -> None:
        self._table, self._display = table, display
        self._high_scores = HighScores()

    def run(self) -> None:
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` line editing and history)
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        try:
            self._show_board(is_just_over=False)
            if self._table.game.status == "playing":
                output.say(f"{deal_of(self._table.game).kind.quick_help}\n  {_FIRST_ADVICE}")
            while self._take_line(input("> ")):
                pass
        except (KeyboardInterrupt, EOFError):
            output.say()
        if path := self._table.saved.path:
            output.say(f"Saved as {output.path_text(path)}")

    def _take_line(self, line: str) -> bool:
        """Obey one line, and say whether to ask for another."""
        was_playing = self._table.game.status == "playing"
        try:
            reply = self._obey(line)
        except SolitaireError as error:
            if isinstance(error, FileChangedError):
                self._show_board(is_just_over=False)
            output.note(
                printable(str(error)) + " (type help)" * (error.kind == "unreadable" and not error.file)
            )
            return True
        if reply.shows_board:
            output.say()
            self._show_board(is_just_over=was_playing or reply.is_new_game)
        if reply.text:
            output.say(reply.text)
        return not reply.is_last

    def _obey(self, line: str) -> Reply:
        try:
            return self._table.obey(line)
        except WouldReplaceError as error:
            answer = input(f"That replaces the game in {output.path_text(error.file or '')}. Go on? [y/N] ")
            return self._table.obey(line, force=True) if answer.strip().lower() in ("y", "yes") else Reply()

    def _show_board(self, *, is_just_over: bool) -> None:
        game = self._table.game
        output.say(self._display.board(game))
        if game.status == "playing":
            return
        output.say(ending(game))
        if is_just_over:
            with suppress(SolitaireError):
                output.say(self._high_scores.remark(game, self._table.saved.path))
        if game.status == "lost":
            output.say("Type analyze to see where it went wrong.")
        output.say("Another game? Type new, or restart for this deal again, or quit.")
