"""The commands that deal a game, open the prompt or advise. `move.py` has the rest of their group."""

import os
import sys
from contextlib import suppress
from typing import Annotated, Literal

import typer

from solitaire import Replay, SolitaireError, UsageError
from solitaire.core.text import comparable_name, quote
from solitaire.dealing import DealRequest
from solitaire.games import DEFAULT_GAME, GAMES, find_game
from solitaire.library.assistance import note_watching
from solitaire.library.game_files import current_file, make_current
from solitaire.library.saved_game import SavedGame
from solitaire.replay.model import WouldReplaceError

from .. import options, output
from ..dealing import DealFlags, UnsavedDeal, deal_game, game_or_deal, note_if_daily_begun, with_settings
from ..display import display_for, is_in_library, is_on, show_saved
from ..options import flag, value


def play(
    game: options.OptionalGameName = None,
    *,
    flags: DealFlags,
    file: options.File = None,
    force: options.Force = False,
    no_save: Annotated[bool, flag("--no-save", "Write no file.")] = False,
    tutor: Annotated[
        bool | None, flag("--tutor/--no-tutor", "Stop a bad move before it is made. Counts as a hint.")
    ] = None,
    plain: options.Plain = None,
    look: options.Look,
) -> None:
    """Play at a prompt, which saves after every line.

    Without GAME, it resumes the current game. It plays piped lines as a script, and with --json answers each
    with one line of JSON.

    \b
    Examples:
      solitaire play klondike --stock waste --draw 1
      solitaire play klondike --deal position.txt
    """
    from .. import prompt

    in_library = file is None and not no_save
    request = flags.request(game, saved_in=None if no_save else file)
    configured = with_settings(request) if in_library else request
    if flags.daily:
        saved = configured.begun(file, any_game=game is None and not flags.has_rules)
    elif flags.like:
        saved = None if force or no_save else configured.begun(file)
    else:
        wants_new = game is not None or flags.asks_for_a_deal
        saved = SavedGame.open(file) if not wants_new and _has_game(file) else None
    if saved is None:
        replay = deal_game(configured)
        saved = SavedGame(replay) if no_save else _created(replay, file, force)
    else:
        saved = _resumed(saved, flags.player, no_save)
    display = display_for(look, in_library=in_library)
    if flags.deal == "-" and not look.as_json and sys.stdout.isatty():
        # The deal has used up standard input, so the moves come from the keyboard.
        with suppress(OSError):
            os.dup2(os.open("/dev/tty", os.O_RDWR), sys.stdin.fileno())
    if flags.table and look.as_json and not sys.stdin.isatty():
        # The cards were a line of input, and each of those gets an answer.
        display.show(saved.game, saved.path)
    tutor = is_on("tutor", tutor, in_library=in_library)
    # A screen reader can't follow a prompt that redraws.
    plain = look.words or is_on("plain", plain, in_library=in_library)
    prompt.start(saved, request, display, force=force, tutor=tutor, plain=plain)


def _created(replay: Replay, file: str | None, force: bool) -> SavedGame:
    try:
        return SavedGame.create(replay, file, force=force)
    except WouldReplaceError:
        # The error's own advice is --force, which would erase the game.
        with suppress(SolitaireError):
            if SavedGame.open(file).game.move_count:
                output.note("note: to go on with the game in that file, give play only --file.")
        raise


def _resumed(saved: SavedGame, player: str | None, no_save: bool) -> SavedGame:
    if saved.is_named:
        note_watching(saved.game)
    if no_save:
        saved = SavedGame(saved.replay)
    elif saved.path and not saved.is_named and saved.path != current_file():
        make_current(saved.path)
    if player is not None:
        _sign(saved, player.strip() or None)
    return saved


def _sign(saved: SavedGame, player: str | None) -> None:
    with saved.editing() as replay:
        earlier, replay.player = replay.player, player
    if earlier and comparable_name(earlier) != comparable_name(player):
        output.note(f"note: this game's player was {quote(earlier)}, and --player has replaced that.")


def _has_game(file: str | None) -> bool:
    if file is None:
        return current_file() is not None
    return os.path.exists(file) and os.path.getsize(file) > 0


def new(
    game: options.OptionalGameName = None,
    *,
    flags: DealFlags,
    file: options.File = None,
    force: options.Force = False,
    look: options.Look,
) -> None:
    """Deal a game, save it and show it.

    GAME may be left out with --like, --from, --deal, --daily and --difficulty.

    \b
    Examples:
      solitaire new klondike --seed 42 -f game.yaml
      solitaire new klondike --deal position.txt
    """
    if not (game or flags.deal or flags.like or flags.retried or flags.daily or flags.difficulty):
        raise UsageError(f"name the game: {' or '.join(GAMES)} (see: solitaire new --help)")
    request = flags.request(game, saved_in=file)
    if file is None:
        request = with_settings(request)
        note_if_daily_begun(request)
    saved = SavedGame.create(deal_game(request), file, force=force)
    show_saved(saved, look)
    if file is None and saved.path and not look.as_json:
        output.note(f"Saved as {output.path_text(saved.path)}")


def hint(
    *,
    file: options.File = None,
    deal: UnsavedDeal = None,
    rules: options.RuleChoices,
    effort: options.Effort = None,
    look: options.Look,
) -> None:
    """Suggest a move, from what you have seen alone.

    The replay counts it in `hints`.

    \b
    Examples:
      solitaire hint -f game.yaml
      solitaire hint --deal position.txt --draw 1
    """
    saved = game_or_deal(file, deal, rules)
    display = display_for(look, in_library=is_in_library(saved))
    output.warn_if_slow(saved.game.name)
    advice = saved.hint(effort=effort)
    if look.as_json:
        output.emit(advice.to_dict())
    else:
        output.say(advice.text(color=display.color, unicode=display.unicode))


def puzzle(
    game: options.OptionalGameName = None,
    *,
    seed: Annotated[str | None, value("TEXT", "The same seed gives the same puzzle.")] = None,
    kind: Annotated[
        str | None, value("KIND", "One kind of mistake, as stats and analyze name it.", "--kind")
    ] = None,
    level: Annotated[
        Literal["easy", "medium", "hard"] | None,
        typer.Option(help="Default: by your recent results, or any under --seed."),
    ] = None,
    rules: options.RuleChoices,
    plain: options.Plain = None,
    look: options.Look,
) -> None:
    """Practise: find the best play in a position.

    Puzzles come from your own mistakes, and then from fresh deals. --json prints one with its answer.

    \b
    Examples:
      solitaire puzzle klondike --level easy
      solitaire puzzle superstition --kind missed-match
    """
    from solitaire.practice.queue import PuzzleQueue

    from .. import prompt

    request = with_settings(DealRequest(game or DEFAULT_GAME, rules=rules, seed=seed))
    queue = PuzzleQueue(request, any_game=game is None, level=level, kind=kind)
    display = display_for(look, in_library=True)
    output.warn_if_slow(request.game)
    if look.as_json:
        posed = queue.next()
        for note in posed.notes:
            output.note(f"note: {note}")
        output.emit(posed.puzzle.to_dict())
        return
    prompt.practise(queue, display, plain=look.words or is_on("plain", plain, in_library=True))


def rules(game: options.GameName) -> None:
    """Show a game's rules and notation on one screen.

    \b
    Example:
      solitaire rules superstition
    """
    output.say(find_game(game).rules_page)
