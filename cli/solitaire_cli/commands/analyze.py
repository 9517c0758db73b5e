import os
from typing import Annotated

import typer

import solitaire
from solitaire.library.game_files import chosen_file, is_library_file

from ..flags import options
from ..flags.looks import announce_look
from ..flags.preferences import display_for
from ..reports.next_commands import command_line
from ..terminal import output


def analyze(
    file: options.ReplayFile = None,
    document: options.Document = None,
    timeout: Annotated[
        float | None,
        typer.Option(
            metavar="S",
            callback=options.finite,
            help="Seconds for each search with every card known. Default: 2 for them all.",
        ),
    ] = None,
    max_nodes: options.MaxNodes = None,
    max_memory: options.MaxMemory = None,
    as_json: options.Json = False,
    color: options.Color = None,
    unicode: options.Unicode = None,
) -> None:
    """Review a game: its mistakes, its bad luck, and its par.

    Each move is judged by what you had seen when you made it.

    \b
    Example:
      solitaire analyze game.yaml
    """
    from solitaire.library import reviews

    from ..flags.searching import note_unused_limits, warn_if_slow
    from ..terminal.progress import ProgressBar

    path = chosen_file(file)
    game = solitaire.load(path, document=document).game
    display = display_for(as_json, color, unicode, in_library=file is None)
    warn_if_slow(game.name)
    note_unused_limits(game.name, timeout, max_nodes, max_memory)
    with ProgressBar("steps", None) as progress:
        analysis = solitaire.analyze(
            game, timeout=timeout, max_nodes=max_nodes, max_memory=max_memory, progress=progress.advance
        )
    announce_look(game)
    # With SOLITAIRE_FILE, a command keeps no cache.
    if is_library_file(path) and path != os.environ.get("SOLITAIRE_FILE"):
        reviews.remember(game, analysis)
    if as_json:
        output.emit(analysis.to_dict())
    else:
        output.say(analysis.text(color=display.color, unicode=display.unicode))
        if analysis.retry_at is not None:
            output.say(f"\nTo try move {analysis.retry_at + 1} again:")
            output.say(_retry_command(path, document, analysis.retry_at))
    if not analysis.is_complete:
        raise typer.Exit(output.UNDECIDED)


def _retry_command(path: str, document: int | None, move_count: int) -> str:
    # Standard input can't be read a second time, so the player has to name a file.
    words = ["play", "--from", "FILE" if path == "-" else path, "--at", str(move_count)]
    if document is not None:
        words += ["--document", str(document)]
    return command_line(*words)
