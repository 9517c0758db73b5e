from typing import Annotated

import typer

import solitaire
from solitaire.core.text import counted

from ..flags import options
from ..flags.preferences import display_for
from ..reports.stats_text import stats_text
from ..terminal import output


def stats(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="[PATH...]", help="Files or folders. Default: your library.")
    ] = None,
    game: Annotated[str | None, typer.Option("--game", metavar="GAME", help="Only this game.")] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Only this player.")] = None,
    as_json: options.Json = False,
    unicode: Annotated[
        bool | None, typer.Option("--unicode/--no-unicode", help="Draw the chart with block characters.")
    ] = None,
) -> None:
    """Show your wins, streaks and scores under each set of rules.

    Wins with an undo, a hint or an earlier try at the deal are counted apart. A game that was left unfinished
    is played and not won.

    \b
    Example:
      solitaire stats --game klondike
    """
    found = solitaire.stats(paths or None, game=game, player=player, jobs=None)
    display = display_for(as_json, None, unicode, in_library=not paths)
    if as_json:
        output.emit(found.to_dict())
        return
    is_narrowed = paths or game or player is not None or found.skipped
    is_nothing_left = is_narrowed and not (found.groups or found.puzzles)
    output.say("No played game to count." if is_nothing_left else stats_text(found, unicode=display.unicode))
    if found.skipped:
        output.say(f"\nSkipped {counted(len(found.skipped), 'replay')} that failed to verify:")
        output.say("\n".join(f"  {one.error.kind}: {output.error_text(one.error)}" for one in found.skipped))
