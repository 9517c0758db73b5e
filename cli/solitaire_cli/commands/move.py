"""The commands that work on one saved game. They import little, so that a move starts quickly."""

from typing import Annotated, Literal

import typer

from solitaire import UsageError
from solitaire.core.cards import ImpossibleCardError
from solitaire.core.text import without_comments
from solitaire.library.assistance import note_watching
from solitaire.library.saved_game import SavedGame
from solitaire.replay.storage import read_text

from .. import options, output
from ..display import NOTHING_FOR_AUTO, Display, show_saved
from ..options import flag


def move(
    moves: Annotated[list[str], typer.Argument(metavar="MOVE...", help="Moves, or - for standard input.")],
    notation: Annotated[
        Literal["klondike-solver", "ksolve", "minimal-klondike"] | None,
        typer.Option(help="Read another solver's line."),
    ] = None,
    file: options.File = None,
    *,
    look: options.Look,
) -> None:
    """Play moves, save the game and show it.

    If one move is refused, none is played.

    \b
    Example:
      solitaire move 47 d -f game.yaml
    """
    saved = SavedGame.open(file)
    text = " ".join(without_comments(read_text(word)) if word == "-" else word for word in moves)
    if not text.strip(" \t\r\n,;"):
        raise UsageError("no move was given")
    with saved.editing() as replay:
        earlier = replay.game.copy()
        try:
            if notation:
                from solitaire.exchange import apply_line

                apply_line(replay.game, text, notation)
            elif not replay.game.apply(replay.game.position.in_notation(text)):
                output.note(NOTHING_FOR_AUTO)
        except ImpossibleCardError as error:
            error.message += f". {error.advice}"
            raise
    show_saved(saved, look, since=earlier)


def undo(
    count: Annotated[int, typer.Argument(metavar="[N]", min=1, help="How many moves.")] = 1,
    file: options.File = None,
    *,
    look: options.Look,
) -> None:
    """Take back moves. The replay counts them in `undos`.

    \b
    Example:
      solitaire undo 3
    """
    saved = SavedGame.open(file)
    earlier = saved.game.copy()
    saved.undo(count)
    show_saved(saved, look, since=earlier)


def correct(
    cards: Annotated[
        list[str], typer.Argument(metavar="CARD...", help="A card as you named it, then as it really is.")
    ],
    file: options.File = None,
    force: Annotated[
        bool, flag("--force", "Take back the moves from the first that becomes illegal.")
    ] = False,
    *,
    look: options.Look,
) -> None:
    """Correct a wrongly named real card, and keep the moves since.

    For a card that was named more than once, add 'at' and the move's number. Default: the latest.

    \b
    Example:
      solitaire correct 9c 9s -f table.yaml
    """
    from solitaire import corrections

    saved = SavedGame.open(file)
    with saved.editing() as replay:
        try:
            sentences = corrections.correct(replay, " ".join(cards), force=force)
        except corrections.MovesWouldBeLostError as error:
            error.message += ": add --force for that"
            raise
    for sentence in sentences:
        output.note(sentence)
    show_saved(saved, look)


def restart(file: options.File = None, force: options.Force = False, *, look: options.Look) -> None:
    """Start the same deal again. That counts as an undo.

    In your library, the earlier attempt stays as a game of its own.

    \b
    Example:
      solitaire restart -f game.yaml --force
    """
    show_saved(SavedGame.open(file).restarted(force=force), look)


def show(file: options.File = None, show_hidden: options.Open = False, *, look: options.Look) -> None:
    """Show the board.

    \b
    Example:
      solitaire show --unicode
    """
    saved = SavedGame.open(file)
    if show_hidden:
        output.announce_look(saved.game)
    elif saved.is_named:
        note_watching(saved.game)
    show_saved(saved, look, show_hidden=show_hidden)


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
