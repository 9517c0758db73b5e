from solitaire.library.assistance import note_watching
from solitaire.library.saved_game import SavedGame

from ..flags import options
from ..flags.looks import announce_look
from ..flags.preferences import show_saved
from ..terminal import output
from ..terminal.display import Display


def show(
    file: options.File = None,
    show_hidden: options.Open = False,
    as_json: options.Json = False,
    color: options.Color = None,
    unicode: options.Unicode = None,
) -> None:
    """Show the board.

    \b
    Example:
      solitaire show --unicode
    """
    saved = SavedGame.open(file)
    if show_hidden:
        announce_look(saved.game)
    elif saved.is_named:
        note_watching(saved.game)
    show_saved(saved, as_json, color, unicode, show_hidden)


def legal(file: options.File = None, as_json: options.Json = False) -> None:
    """List the legal moves.

    \b
    Example:
      solitaire legal -f game.yaml
    """
    saved = SavedGame.open(file)
    if saved.is_named:
        note_watching(saved.game)
    if as_json:
        Display(as_json=True).show(saved.game, saved.path)
    elif moves := saved.game.legal_moves():
        output.say(" ".join(moves))
    else:
        output.note(f"No move is legal: the game is {saved.game.status}.")
