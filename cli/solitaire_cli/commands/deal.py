from typing import Annotated, Literal

import typer

from solitaire.library import SavedGame

from .. import options, output


def deal(
    form: Annotated[
        Literal["cards", "pysol", "solvitaire", "digits"], typer.Option("--as", help="The form to print.")
    ] = "cards",
    file: options.File = None,
    as_json: options.Json = False,
) -> None:
    """Print a Klondike deal for another program.

    \b
    Example:
      solitaire deal --as solvitaire > deal.json
    """
    from solitaire.exchange import write_deal

    game = SavedGame.open(file).game
    text = write_deal(game, form)
    if as_json:
        output.emit({"deck": game.deck, "text": text})
    else:
        output.say(text)
