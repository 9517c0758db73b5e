from typing import Annotated

import typer

from solitaire.replay.files import load

from .. import library, options, output
from ..coaching import REVIEW_SECONDS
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
    max_memory: options.MaxMemory = 1024,
    as_json: options.Json = False,
    color: options.Color = "auto",
    unicode: options.Unicode = False,
) -> None:
    """Review a game: where it was lost, or what it gave up.

    \b
    Example:
      solitaire analyze game.yaml
    """
    from ..coaching.reviews import review
    from ..searching import Budget

    game = load(library.chosen_file(file), document=document).game
    budget = Budget.chosen(timeout, max_nodes, max_memory, REVIEW_SECONDS)
    findings = review(game, budget, Display.chosen(as_json, color, unicode))
    if as_json:
        output.emit(findings.data)
    else:
        output.say(findings.text)
    if not findings.is_complete:
        raise typer.Exit(output.UNDECIDED)
