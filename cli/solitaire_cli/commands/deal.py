from typing import Annotated, Literal

import typer

from solitaire.library.assistance import note_watching
from solitaire.library.saved_game import SavedGame

from ..flags import options
from ..flags.looks import announce_look
from ..terminal import output


def deal(
    form: Annotated[
        Literal["cards", "pysol", "solvitaire", "digits", "position"],
        typer.Option("--as", help="The form to print. position is the game as it stands now."),
    ] = "cards",
    show_hidden: Annotated[bool, typer.Option("--open", help="Name the hidden cards of a position.")] = False,
    file: options.File = None,
    as_json: options.Json = False,
) -> None:
    """Print a Klondike deal for another program, or the present position.

    For KSolve, use --as pysol. It reads digits with hearts and spades swapped, and so gets another deal.

    \b
    Example:
      solitaire deal --as solvitaire > deal.json
    """
    from solitaire.exchange import write_deal, write_position

    game = SavedGame.open(file).game
    if form == "position":
        text, deck = write_position(game, show_hidden=show_hidden), game.deck if show_hidden else None
    else:
        output.note_unused({"--open": show_hidden}, f"to --as {form}, which always names every card")
        text, deck = write_deal(game, form), write_deal(game).split()
    if form != "position" or show_hidden:
        announce_look(game)
    else:
        note_watching(game)
    if as_json:
        output.emit({"deck": deck, "text": text})
    else:
        output.say(text)
