"""The commands for the player's library: its games, their statistics, and the settings."""

import sys
from typing import Annotated

import typer

import solitaire
from solitaire import UsageError
from solitaire.core.text import printable, quote
from solitaire.games import DEFAULT_GAME
from solitaire.library import history, saved_game
from solitaire.library.settings import as_typed, change_settings, read_settings, setting_names

from .. import options, output
from ..display import display_for, show_saved
from ..options import count, flag
from ..reports.library import games_text, stats_text
from ..reports.score_tables import skipped_text

_ROWS_ON_A_TERMINAL = 18


def games(
    resume: Annotated[int | None, count("Make game N the current one.")] = None,
    top: Annotated[int | None, count("Only the newest N. Default: a screenful, or all in a pipe.")] = None,
    *,
    look: options.Look,
) -> None:
    """List the games in your library, newest first.

    \b
    Example:
      solitaire games --resume 2
    """
    if resume is not None:
        show_saved(saved_game.resume(resume), look)
        return
    if top is None and not look.as_json and sys.stdout.isatty():
        top = _ROWS_ON_A_TERMINAL
    found = history.games(limit=top, jobs=None)
    if look.as_json:
        entries = [
            game.to_dict() | {"error": game.error and output.error_data(game.error)} for game in found.games
        ]
        output.emit({"games": entries, "total": found.total})
    else:
        output.say(games_text(found))


def stats(
    paths: options.Paths = None,
    game: options.OnlyGame = None,
    player: options.OnlyPlayer = None,
    review: Annotated[bool, flag("--review", "First review the games that have no review yet.")] = False,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
    unicode: Annotated[
        bool | None, flag("--unicode/--no-unicode", "Draw the chart with block characters.")
    ] = None,
    words: options.Words = None,
) -> None:
    """Show your wins, streaks, scores and skill under each set of rules.

    Wins with help are counted apart. Skill is what your moves gave up in reviewed games. A review takes a
    second or two, and is kept.

    \b
    Example:
      solitaire stats --game klondike --review
    """
    if review:
        output.warn_if_slow(game or DEFAULT_GAME)
    try:
        with output.ProgressBar("games", is_wanted=review) as bar:
            found = solitaire.stats(
                paths or None, game=game, player=player, jobs=jobs, review=review, progress=bar.show
            )
    except KeyboardInterrupt:
        if review:
            output.note("Stopped. The reviews so far are kept, and the same command goes on from there.")
        raise
    display = display_for(options.Look(as_json, unicode=unicode, words=words), in_library=not paths)
    if as_json:
        output.emit(found.to_dict())
        return
    is_narrowed = paths or game or player is not None or found.skipped
    is_nothing_left = is_narrowed and not (found.groups or found.puzzles or found.puzzles_error)
    text = stats_text(found, display, is_of_library=not paths)
    output.say("No played game to count." if is_nothing_left else text)
    if found.skipped:
        output.say(skipped_text(found.skipped))
    if found.passed_over:
        output.say(f"\nThe search {found.passed_over}.")


def config(
    changes: Annotated[
        list[str] | None,
        typer.Argument(metavar="[KEY=VALUE...]", help="Settings to change. KEY= clears one."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Show or set your name, rules, deals and look.

    With no argument, this lists the keys. Flags win, and only `words` applies outside your library.

    \b
    Example:
      solitaire config stock=waste player=Ann unicode=on
    """
    settings = change_settings(_by_key(changes)) if changes else read_settings()
    output.note_faults(settings.faults)
    values = {name: settings.values.get(name) for name in setting_names()}
    if as_json:
        output.emit({"file": settings.file, "settings": values})
        return
    width = max(map(len, values))
    for name, value in values.items():
        shown = "(not set)" if value is None else printable(as_typed(value))
        output.say(f"{name:{width}}  {shown}")
    if settings.values:
        output.say(f"\nThey are kept in {output.path_text(settings.file)}")
    else:
        output.say("\nSet some with, for example: solitaire config stock=waste player=Ann")


def _by_key(changes: list[str]) -> dict[str, str]:
    values = {}
    for change in changes:
        key, equals, value = change.partition("=")
        key = key.strip().lower()
        if not equals:
            raise UsageError(f"a setting looks like draw=1, or draw= to clear it, not {quote(change)}")
        if key in values:
            raise UsageError(f"{quote(key)} was given twice")
        values[key] = value
    return values
