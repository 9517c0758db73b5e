from typing import Annotated

import typer

import solitaire
from solitaire import library

from .. import options, output
from ..display import Display


def analyze(
    file: options.ReplayFile = None,
    document: options.Document = None,
    timeout: Annotated[
        float | None,
        typer.Option(
            metavar="S",
            callback=options.finite,
            help="Seconds for each search. Default: 3, or none with --max-nodes.",
        ),
    ] = None,
    max_nodes: options.MaxNodes = None,
    max_memory: options.MaxMemory = None,
    as_json: options.Json = False,
    color: options.Color = "auto",
    unicode: options.Unicode = False,
) -> None:
    """Review a game: where it was lost, or what it gave up.

    \b
    Example:
      solitaire analyze game.yaml
    """
    from ..progress import Progress
    from ..searching import note_unused_limits, warn_if_slow

    game = solitaire.load(library.chosen_file(file), document=document).game
    display = Display.chosen(as_json, color, unicode)
    warn_if_slow(game.name)
    note_unused_limits(game.name, timeout, max_nodes, max_memory)
    with Progress("searches", None) as progress:
        analysis = solitaire.analyze(
            game, timeout=timeout, max_nodes=max_nodes, max_memory=max_memory, progress=progress.advance
        )
    if as_json:
        output.emit(analysis.to_dict())
    else:
        output.say(analysis.text(color=display.color, unicode=display.unicode))
    if not analysis.is_complete:
        raise typer.Exit(output.UNDECIDED)
