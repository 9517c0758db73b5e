"""The prompt for a person at a terminal."""

import io
import sys
from contextlib import suppress

from solitaire import SolitaireError, catalog
from solitaire.files import WouldReplaceError
from solitaire.library import FileChangedError

from .. import output
from ..display import Display
from .session import Reply, Session

_SCREEN_LINES = 24
_FIRST_ADVICE = "Type help for all commands, or quit to leave."


class Terminal:
    def __init__(self, session: Session, display: Display) -> None:
        self._session, self._display = session, display

    def run(self) -> None:
        with suppress(ImportError):
            import readline  # noqa: F401  (importing it gives `input` line editing and history)
        if isinstance(sys.stdin, io.TextIOWrapper):
            sys.stdin.reconfigure(errors="replace")
        try:
            self._welcome()
            while self._take_line(input("> ")):
                pass
        except (KeyboardInterrupt, EOFError):
            output.say()
        if path := self._session.saved.path:
            output.say(f"Saved as {output.path_text(path)}")

    def _welcome(self) -> None:
        game = self._session.game
        self._show_board()
        if game.status == "playing":
            lesson = f"{catalog.about(game.name).quick_help}\n  {_FIRST_ADVICE}"
            has_room = len(f"{game.board()}\n{lesson}".splitlines()) < _SCREEN_LINES
            output.say(lesson if has_room else _FIRST_ADVICE)

    def _take_line(self, line: str) -> bool:
        """Obey one line, and say whether to ask for another."""
        try:
            reply = self._obey(line)
        except SolitaireError as error:
            if isinstance(error, FileChangedError):
                self._show_board()
            output.note(
                output.error_text(error) + " (type help)" * (error.kind == "unreadable" and not error.file)
            )
            return True
        if reply.shows_board:
            output.say()
            self._show_board(self._session.high_score_remark(reply))
        if reply.text:
            output.say(reply.text)
        return not reply.is_last

    def _obey(self, line: str) -> Reply:
        try:
            return self._session.obey(line)
        except WouldReplaceError as error:
            answer = input(f"That replaces the game in {output.path_text(error.file or '')}. Go on? [y/N] ")
            return self._session.obey(line, force=True) if answer.strip().lower() in ("y", "yes") else Reply()

    def _show_board(self, remark: str | None = None) -> None:
        game = self._session.game
        self._display.show(game, None)
        if remark:
            output.say(remark)
        if game.status == "lost":
            output.say("Another game? Type new or restart, analyze to see what went wrong, or quit.")
        elif game.status != "playing":
            output.say("Another game? Type new, or restart for this deal again, or quit.")
