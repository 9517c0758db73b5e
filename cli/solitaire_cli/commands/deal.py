from typing import Annotated, Literal

import typer

from solitaire.core.errors import UsageError

from .. import options, output
from ..saved_game import SavedGame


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
    from solitaire.games.klondike.exchange.deals import WRITERS

    game = SavedGame.open(file).game
    if game.deck is None:
        raise UsageError(
            f"only a Klondike deal can be printed: {game.name} shuffles as it goes, so share its seed"
        )
    text = WRITERS[form](game.deck)
    if as_json:
        output.emit({"deck": game.deck, "text": text})
    else:
        output.say(text)
