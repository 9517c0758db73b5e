import os
import sys
from contextlib import suppress
from typing import Annotated

import typer

from .. import library, options
from ..dealing import DealRequest, deal_game, rule_choices
from ..display import Display
from ..saved_game import SavedGame


def play(
    game: options.OptionalGameName = None,
    seed: options.Seed = None,
    deal: options.Deal = None,
    winnable: options.Winnable = False,
    stock: options.Stock = None,
    draw: options.Draw = None,
    passes: options.Passes = None,
    scoring: options.Scoring = None,
    player: options.Player = None,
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
    from ..prompt.table import Table

    rules = rule_choices(stock, draw, passes, scoring)
    request = DealRequest(game or "klondike", rules, seed, player, deal, winnable)
    wants_new = winnable or any(choice is not None for choice in (game, seed, deal, *rules.values()))
    if not wants_new and _has_game(file):
        saved = SavedGame.open(file)
        if no_save:
            saved = SavedGame(saved.replay)
    else:
        replay = deal_game(request)
        saved = SavedGame(replay) if no_save else SavedGame.create(replay, file, force=force)
    display = Display.chosen(as_json, color, unicode)
    if deal == "-" and not as_json and sys.stdout.isatty():
        # The deal has used up standard input, so the moves come from the keyboard.
        with suppress(OSError):
            os.dup2(os.open("/dev/tty", os.O_RDWR), sys.stdin.fileno())
    is_person = not as_json and sys.stdin.isatty()
    # A person is asked before each later game is replaced; a script can't be.
    table = Table(saved, request, display, force=force and not is_person)
    if as_json:
        loops.serve_bot(table, display)
    elif is_person:
        from ..prompt.terminal import Terminal

        Terminal(table, display).run()
    else:
        loops.run_script(table, display)


def _has_game(file: str | None) -> bool:
    if file is None:
        return library.current_file() is not None
    return os.path.exists(file) and os.path.getsize(file) > 0
