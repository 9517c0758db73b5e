import os
import sys
from contextlib import suppress
from typing import Annotated

import typer

from solitaire import catalog, library
from solitaire.library import SavedGame
from solitaire.text import quote

from .. import options, output
from ..deal_flags import DealFlags, with_deal_flags
from ..dealing import deal_game
from ..display import Display


@with_deal_flags
def play(
    game: options.OptionalGameName = None,
    *,
    flags: DealFlags,
    file: options.File = None,
    force: options.Force = False,
    no_save: Annotated[bool, typer.Option("--no-save", help="Write no file.")] = False,
    as_json: Annotated[
        bool, typer.Option("--json", help="For bots: one JSON line for each line read.")
    ] = False,
    color: options.Color = "auto",
    unicode: options.Unicode = False,
) -> None:
    """Play at a prompt, which saves after every line.

    Without GAME, it resumes the current game or starts one. Piped into, it plays the lines as a script.

    \b
    Example:
      solitaire play klondike --stock waste --draw 1
    """
    from ..prompt import loops
    from ..prompt.session import Session

    name = game or catalog.names()[0]
    request = flags.request(name)
    output.note_unused({"--force": force and (file is None or no_save)}, "where no named file is written")
    wants_new = game is not None or flags.asks_for_a_deal
    if not wants_new and _has_game(file):
        saved = SavedGame.open(file)
        if no_save:
            saved = SavedGame(saved.replay)
        if flags.player is not None:
            _sign(saved, flags.player.strip() or None)
    else:
        output.note_unused({"--file": file and no_save}, "to a new game with --no-save")
        replay = deal_game(request)
        saved = SavedGame(replay) if no_save else SavedGame.create(replay, file, force=force)
    display = Display.chosen(as_json, color, unicode)
    if flags.deal == "-" and not as_json and sys.stdout.isatty():
        # The deal has used up standard input, so the moves come from the keyboard.
        with suppress(OSError):
            os.dup2(os.open("/dev/tty", os.O_RDWR), sys.stdin.fileno())
    is_person = not as_json and sys.stdin.isatty()
    # A person is asked before each later game is replaced; a script can't be.
    session = Session(saved, request, display, force=force and not is_person)
    if as_json:
        loops.serve_bot(session, display)
    elif is_person:
        from ..prompt.terminal import Terminal

        Terminal(session, display).run()
    else:
        loops.run_script(session, display)


def _sign(saved: SavedGame, player: str | None) -> None:
    with saved.editing() as replay:
        earlier, replay.player = replay.player, player
    if earlier and earlier != player:
        output.note(f"note: this game's player was {quote(earlier)}, and --player has replaced that.")


def _has_game(file: str | None) -> bool:
    if file is None:
        return library.current_file() is not None
    return os.path.exists(file) and os.path.getsize(file) > 0
