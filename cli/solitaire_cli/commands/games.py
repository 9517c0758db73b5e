import sys
from typing import Annotated

import typer

from solitaire.library import history, saved_game

from ..flags import options
from ..flags.preferences import show_saved
from ..reports.game_list import games_text
from ..terminal import output

_ROWS_ON_A_TERMINAL = 18


def games(
    resume: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Make game N the current one.")
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(
            min=1, metavar="N", help="Only the newest N. Default: all, or a screenful on a terminal."
        ),
    ] = None,
    as_json: options.Json = False,
    color: options.Color = None,
    unicode: options.Unicode = None,
) -> None:
    """List the games in your library, newest first.

    \b
    Example:
      solitaire games --resume 2
    """
    if resume is not None:
        output.note_unused({"--top": top}, "with --resume")
        show_saved(saved_game.resume(resume), as_json, color, unicode)
        return
    look = {"--color": color, "--unicode": unicode, "--no-unicode": unicode is False}
    output.note_unused(look, "without --resume")
    if top is None and not as_json and sys.stdout.isatty():
        top = _ROWS_ON_A_TERMINAL
    found = history.games(limit=top, jobs=None)
    if as_json:
        entries = [
            game.to_dict() | {"error": game.error and output.error_data(game.error)} for game in found.games
        ]
        output.emit({"games": entries, "total": found.total})
    else:
        output.say(games_text(found))
