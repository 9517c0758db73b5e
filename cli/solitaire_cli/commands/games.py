import os
from typing import Annotated, Any

import typer

from solitaire import UsageError, library, verify
from solitaire.library import SavedGame
from solitaire.text import counted, shorten

from .. import options, output
from ..display import Display
from ..reports.tables import table


def games(
    resume: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Make game N the current one.")
    ] = None,
    as_json: options.Json = False,
    color: options.Color = "auto",
    unicode: options.Unicode = False,
) -> None:
    """List the games in your library, newest first.

    \b
    Example:
      solitaire games --resume 2
    """
    files = library.game_files()
    if resume is not None:
        if resume > len(files):
            raise UsageError(f"there is no game {resume}: the library holds {counted(len(files), 'game')}")
        saved = SavedGame.open(files[resume - 1])
        library.make_current(files[resume - 1])
        Display.chosen(as_json, color, unicode).show(saved.game, saved.path)
        return
    output.note_unused({"--color": color != "auto", "--unicode": unicode}, "without --resume")
    current = library.current_file()
    entries = [_entry(number, path, path == current) for number, path in enumerate(files, start=1)]
    if as_json:
        output.emit({"games": entries})
    elif not entries:
        output.say("No games yet: start one with 'solitaire play'.")
    else:
        output.say(table(("n", "game", "seed", "status", "score", "moves", "file"), map(_row, entries)))
        output.say(f"\n* is the current game. The files are in {output.path_text(os.path.dirname(files[0]))}")


def _entry(number: int, path: str, is_current: bool) -> dict[str, Any]:
    report = verify(path)[0]
    keys = ("file", "game", "seed", "rules", "player", "status", "score", "move_count")
    error = report.error and output.error_data(report.error)
    return {
        "number": number,
        "current": is_current,
        **{key: getattr(report, key) for key in keys},
        "error": error,
    }


def _row(entry: dict[str, Any]) -> tuple[Any, ...]:
    number = f"{'* ' if entry['current'] else ''}{entry['number']}"
    status = f"broken ({entry['error']['kind']})" if entry["error"] else entry["status"]
    seed, name = shorten(entry["seed"] or "", 16), os.path.basename(entry["file"])
    return number, entry["game"], seed, status, entry["score"], entry["move_count"], name
