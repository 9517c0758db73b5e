"""The prompt without a person: a piped script, or a bot that speaks JSON."""

import sys
from collections.abc import Iterator

import typer

from solitaire.core.errors import SolitaireError, StorageError
from solitaire.replay.syntax.encoding import BOM, text_lines

from .. import output
from ..display import Display
from ..saved_game import FileChangedError
from .table import Table


def serve_bot(table: Table, display: Display) -> None:
    """Exactly one line out for each line in."""
    for line in _lines():
        try:
            reply = table.obey(line)
        except SolitaireError as error:
            output.emit({"error": output.error_data(error)})
            continue
        state = display.state(table.game, table.saved.path)
        if reply.data or reply.text:
            state |= reply.data or {"message": reply.text}
        output.emit(state)
        if reply.is_last:
            return


def run_script(table: Table, display: Display) -> None:
    """Stops at the first line that is refused."""
    display.show(table.game, table.saved.path)
    for number, line in enumerate(_lines(), start=1):
        if not line.partition("#")[0].strip():
            continue
        try:
            reply = table.obey(line)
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
            display.show(table.game, table.saved.path)
        if remark := table.high_score_remark(reply):
            output.say(remark)
        if reply.text:
            output.say(reply.text)


def _lines() -> Iterator[str]:
    return (line.strip(BOM) for line in text_lines(sys.stdin.buffer))
