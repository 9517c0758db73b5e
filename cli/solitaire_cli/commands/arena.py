import math
import re
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

import solitaire
from solitaire import Game, Interrupted, SolitaireError, UnfinishedError
from solitaire.games import find_game, make_deal

from ..flags import options
from ..flags.looks import announce_look
from ..flags.rules import RuleChoices
from ..terminal import output
from ..terminal.progress import ProgressBar

# A bot could try every seed that is shorter than this, or soon will be able to.
_SHORTEST_SECRET_SEED = 16


def _share(share: float | None) -> float | None:
    if share is not None and not 0 <= share <= 1:
        raise typer.BadParameter("give a share from 0 to 1, such as 0.25 for 25 %.")
    return share


def _number(number: float | None) -> float | None:
    if number is not None and not math.isfinite(number):
        raise typer.BadParameter("give a number.")
    return number


def arena(
    game: options.GameName,
    *,
    bots: Annotated[
        list[str],
        typer.Option("--bot", metavar="[NAME=]COMMAND", help="A bot's command, or builtin. May be repeated."),
    ],
    deals: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Deals to play. Default: 100, or every seed given.")
    ] = None,
    seeds_from: Annotated[
        str | None, typer.Option(metavar="FILE", help="Seeds, one a line, in place of secret ones.")
    ] = None,
    rules: RuleChoices,
    move_timeout: Annotated[float, typer.Option(metavar="S", help="Seconds for each answer.")] = 10,
    start_timeout: Annotated[
        float, typer.Option(metavar="S", help="More seconds for a bot's first answer, as it starts.")
    ] = 0,
    max_moves: Annotated[
        int, typer.Option(min=1, max=100_000, metavar="N", help="Moves in one game.")
    ] = 2000,
    jobs: Annotated[
        int, typer.Option(min=1, max=256, metavar="N", help="Copies of a bot that play at once.")
    ] = 1,
    save: Annotated[
        str | None, typer.Option(metavar="DIR", help="Write the replays to this folder, at the end.")
    ] = None,
    csv: Annotated[
        str | None, typer.Option(metavar="FILE", help="Also write the ranking as CSV. - is standard output.")
    ] = None,
    min_win_rate: Annotated[
        float | None,
        typer.Option(metavar="X", callback=_share, help="Exit with 1 if any bot wins less, from 0 to 1."),
    ] = None,
    min_mean_score: Annotated[
        float | None, typer.Option(metavar="X", callback=_number, help="Exit with 1 if any bot scores less.")
    ] = None,
    max_forfeits: Annotated[
        int | None, typer.Option(min=0, metavar="N", help="Exit with 1 if any bot forfeits more games.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Let bots play the same secret deals, and rank them.

    For each decision a bot reads a line of JSON, and answers with a line of moves, or resign. It sees only
    what a player would. This is not a sandbox: a bot runs with your rights.

    \b
    Example:
      solitaire arena klondike --bot 'mine=python my_bot.py' --bot builtin --deals 200
    """
    from solitaire.bots.running import USUAL_DEALS

    from ..reports.arena_tables import as_csv, as_text
    from ..reports.destination import Destination

    # The words of the commands are inputs too: a slip must not put the table in the place of a bot.
    inputs = [*filter(None, [seeds_from]), *(word for bot in bots for word in re.split("[ ='\"]", bot))]
    csv_file = None if csv is None else Destination("--csv", csv, inputs=inputs, as_json=as_json)
    seeds = None if seeds_from is None else _seeds_in(seeds_from)
    deal_count = deals or (len(seeds) if seeds else USUAL_DEALS)
    failure: SolitaireError | None = None
    was_interrupted = False
    try:
        with ProgressBar("games", deal_count * len(bots)) as progress, _ending_like_ctrl_c():
            found = solitaire.arena(
                game,
                bots,
                deals=deal_count,
                seeds=seeds,
                move_timeout=move_timeout,
                start_timeout=start_timeout,
                max_moves=max_moves,
                jobs=jobs,
                save=save,
                progress=progress.advance,
                **rules,
            )
        failure = found.unmet(
            min_win_rate=min_win_rate, min_mean_score=min_mean_score, max_forfeits=max_forfeits
        )
    except Interrupted as interruption:
        found, was_interrupted = interruption.result, True
        played = sum(bot.played for bot in found.bots)
        output.note(f"Interrupted after {played:,} of {deal_count * len(bots):,} games.")
    except UnfinishedError as error:
        found, failure = error.result, error
    if seeds:
        # A bot can pass on every card that it was shown.
        announce_look(*(Game(make_deal(find_game(game), seed, None, found.rules)) for seed in found.seeds))
    if csv_file and found.bots:
        try:
            csv_file.write(as_csv(found))
        except SolitaireError as error:
            failure = error
    if csv_file and csv_file.takes_standard_output:
        output.note(as_text(found))
        if failure:
            raise failure
    else:
        output.show_result(found.to_dict(), as_text(found), as_json, failure)
    if was_interrupted:
        raise typer.Exit(output.INTERRUPTED)


def _seeds_in(path: str) -> list[str]:
    from ..flags.deal_lists import seeds_in_file

    seeds = seeds_in_file(path)
    if min(map(len, seeds)) < _SHORTEST_SECRET_SEED:
        output.note("note: a bot could find seeds as short as these from the cards on show.")
    return seeds


@contextmanager
def _ending_like_ctrl_c() -> Iterator[None]:
    """A cancelled CI job, a closed terminal and the keys that quit must end the bots too."""
    names = ("SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK")
    numbers = [getattr(signal, name) for name in names if hasattr(signal, name)]
    # A signal that is ignored, as under nohup, stays so.
    fatal = [number for number in numbers if signal.getsignal(number) == signal.SIG_DFL]
    for number in fatal:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    finally:
        for number in fatal:
            signal.signal(number, signal.SIG_DFL)
