from typing import Annotated

import typer

import solitaire
from solitaire.core.text import counted
from solitaire.games import DEFAULT_GAME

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
    review: Annotated[
        bool, typer.Option("--review", help="First review the games that have no review yet.")
    ] = False,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
    unicode: Annotated[
        bool | None, typer.Option("--unicode/--no-unicode", help="Draw the chart with block characters.")
    ] = None,
) -> None:
    """Show your wins, streaks, scores and skill under each set of rules.

    Wins with help are counted apart: an undo, a hint, another try at the cards, or a look at the unseen
    ones. A game that was left unfinished is played and not won. Skill is what your moves gave up, in the
    games that have been reviewed. A review takes a second or two, and is kept: you may stop --review with
    Ctrl-C, and go on later.

    \b
    Example:
      solitaire stats --game klondike --review
    """
    from ..flags.searching import warn_if_slow
    from ..terminal.progress import ProgressBar

    if review:
        warn_if_slow(game or DEFAULT_GAME)
    try:
        with ProgressBar("games", None, is_wanted=review) as bar:
            found = solitaire.stats(
                paths or None, game=game, player=player, jobs=jobs, review=review, progress=bar.show
            )
    except KeyboardInterrupt:
        if review:
            output.note("Stopped. The reviews so far are kept, and the same command goes on from there.")
        raise
    display = display_for(as_json, None, unicode, in_library=not paths)
    if as_json:
        output.emit(found.to_dict())
        return
    is_narrowed = paths or game or player is not None or found.skipped
    is_nothing_left = is_narrowed and not (found.groups or found.puzzles or found.puzzles_error)
    text = stats_text(found, unicode=display.unicode, is_of_library=not paths)
    output.say("No played game to count." if is_nothing_left else text)
    if found.skipped:
        output.say(f"\nSkipped {counted(len(found.skipped), 'replay')} that failed to verify:")
        output.say("\n".join(f"  {one.error.kind}: {output.error_text(one.error)}" for one in found.skipped))
    if found.passed_over:
        output.say(f"\nThe search {found.passed_over}.")
