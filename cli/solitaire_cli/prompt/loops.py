"""The prompt without a person: a piped script, or a bot that speaks JSON."""

import typer

from solitaire import SolitaireError, StorageError
from solitaire.core.text import without_comments
from solitaire.library.history import shared_result
from solitaire.library.saved_game import FileChangedError
from solitaire.replay.plain_files import input_lines

from ..terminal import output
from ..terminal.display import Display
from .session import Session
from .words import obey


def serve_bot(session: Session, display: Display) -> None:
    """Exactly one line out for each line in."""
    for line in input_lines():
        try:
            reply = obey(session, line)
        except SolitaireError as error:
            output.emit({"error": output.error_data(error)})
            continue
        state = display.state(session.game, session.saved.path)
        if reply.data or reply.text:
            state |= reply.data or {"message": reply.text}
        output.emit(state)
        if reply.is_last:
            return


def run_script(session: Session, display: Display) -> None:
    """Stops at the first line that is refused."""
    display.show(session.game, session.saved.path)
    _say_daily_result(session)
    for number, line in enumerate(input_lines(), start=1):
        if not without_comments(line).strip():
            continue
        try:
            reply = obey(session, line)
        except SolitaireError as error:
            if error.file is None:
                error.message = f"line {number}: {error.message}"
            output.report_error(error, as_json=False)
            has_failed_to_save = isinstance(error, StorageError) and not isinstance(error, FileChangedError)
            raise typer.Exit(output.BAD_USAGE if has_failed_to_save else output.FAILED) from None
        if reply.is_last:
            return
        if reply.shows_board:
            output.say()
            display.show(session.game, session.saved.path)
        if session.was_ended_by(reply.moves_made):
            high_score, _ = session.high_scores.remarks(session.saved)
            output.say(high_score)
            _say_daily_result(session)
        if reply.text:
            output.say(reply.text)


def _say_daily_result(session: Session) -> None:
    if result := shared_result(session.saved):
        output.say(f"\n{result}")
