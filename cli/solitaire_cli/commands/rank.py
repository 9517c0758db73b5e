"""The commands that rank players and bots."""

import math
import re
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Literal

import typer

import solitaire
from solitaire import Game, Interrupted, SolitaireError, UnfinishedError, UsageError
from solitaire.games import find_game, make_deal
from solitaire.library.marks import read_marks

from .. import options, output
from ..dealing import seeds_in_file
from ..options import count, flag, value
from ..reports import score_tables
from ..reports.destination import Destination, show_beside_csv

# A bot could try every seed that is shorter than this, or soon will be able to.
_SHORTEST_SECRET_SEED = 16


def scores(
    paths: options.Paths = None,
    game: options.OnlyGame = None,
    seed: Annotated[str | None, value("TEXT", "Only this seed.")] = None,
    player: options.OnlyPlayer = None,
    like: options.Like = None,
    top: Annotated[int | None, count("At most N rows a table.")] = None,
    best_per_player: Annotated[bool, flag("--best-per-player", "One row for each player.")] = False,
    standings: Annotated[
        bool, flag("--standings", "Rank players by the total of their best game on each deal.")
    ] = False,
    par: Annotated[bool, flag("--par", "Add each deal's best score and fewest moves.")] = False,
    site: Annotated[
        str | None, value("DIR", "Also write the standings and the games as a static site.")
    ] = None,
    hide_open: Annotated[
        bool | None,
        flag(
            "--hide-open/--show-open",
            "On the site, hide a deal's games until it is closed. Default: only with --like.",
        ),
    ] = None,
    title: Annotated[str | None, value("TEXT", "A heading for the site and the tables.")] = None,
    style: Annotated[
        Literal["table", "markdown", "csv"], typer.Option("--format", help="How to print.")
    ] = "table",
    as_json: options.Json = False,
) -> None:
    """Show high-score tables, from replays that verify.

    \b
    Examples:
      solitaire scores replays/ --game klondike --top 10
      solitaire scores entries/ --like deals/ --standings --par --site site/ --title "Spring"
    """
    if site is not None and "-" in (paths or ()):
        raise UsageError("--site needs files: it reads each replay again, which standard input can't give")
    tells_of_cards = par or site is not None
    earlier_marks = read_marks() if tells_of_cards else {}
    with output.ProgressBar("pars", is_wanted=par) as progress:
        found = solitaire.scores(
            paths or None,
            game=game,
            seed=seed,
            player=player,
            like=like or (),
            top=top,
            best_per_player=best_per_player,
            standings=standings or site is not None,
            par=par,
            jobs=None,
            progress=progress.advance,
        )
    index = None if site is None else _write_site(found, site, title, hide_open=hide_open)
    if tells_of_cards and read_marks() != earlier_marks:
        output.note("If a game of yours on one of these deals goes on, it counts as played with help.")
    if hide_open and site is not None and not like:
        output.note("note: only --like can say that a deal is closed, so --hide-open hid every game.")
    if par and not all(find_game(one.game).can_find_best_score(one.rules) for one in found.tables):
        output.note("note: games under windows scoring, or with a table of their own, have no par.")
    if as_json:
        output.emit(found.to_dict() | ({"site": index} if index else {}))
        return
    markdown = style == "markdown"
    heading = [score_tables.title_line(title, markdown=markdown)] if title else []
    if style == "csv" and standings:
        output.say(score_tables.standings_as_csv(found.standings or []), end="")
    elif style == "csv":
        output.say(score_tables.as_csv(found.tables, with_par=par), end="")
    elif standings and found.standings:
        shown = [score_tables.standings_as_text(one, markdown=markdown) for one in found.standings]
        output.say("\n\n".join([*heading, *shown]))
    elif found.tables:
        shown = [score_tables.as_text(one, markdown=markdown, short_names=not paths) for one in found.tables]
        output.say("\n\n".join([*heading, *shown]))
    else:
        is_narrowed = any((paths, game, seed, player, like, found.skipped))
        output.say("No game to rank." if is_narrowed else "No games yet.")
    # Markdown and CSV go on to other programs, so remarks stay out of them.
    remark = output.say if style == "table" else output.note
    if found.skipped:
        remark(score_tables.skipped_text(found.skipped))
    if found.left_out:
        # Markdown gets published, so it tells the entrants itself.
        tell = output.say if markdown else remark
        tell(score_tables.left_out_text(found.left_out, markdown=markdown))
    if found.passed_over:
        remark(f"The search {found.passed_over}.")
    if index:
        remark(f"Wrote the site: {output.path_text(index)}")


def _write_site(found: solitaire.Scores, folder: str, title: str | None, *, hide_open: bool | None) -> str:
    from solitaire.pictures.contest_site import site

    with output.ProgressBar("pages") as progress:
        return site(found, folder, title=title, hide_open=hide_open, jobs=None, progress=progress.advance)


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
        list[str], value("[NAME=]COMMAND", "A bot's command, or builtin. May be repeated.", "--bot")
    ],
    deals: Annotated[int | None, count("Deals to play. Default: 100, or every seed given.")] = None,
    seeds_from: Annotated[str | None, value("FILE", "Seeds, one a line, in place of secret ones.")] = None,
    rules: options.RuleChoices,
    move_timeout: Annotated[float, value("S", "Seconds for each answer.")] = 10,
    start_timeout: Annotated[float, value("S", "More seconds for a bot's first answer, as it starts.")] = 0,
    max_moves: Annotated[int, count("Moves in one game.", most=100_000)] = 2000,
    jobs: Annotated[int, count("Copies of a bot that play at once.", most=256)] = 1,
    save: Annotated[str | None, value("DIR", "Write the replays to this folder, at the end.")] = None,
    csv: Annotated[str | None, value("FILE", "Also write the ranking as CSV. - is standard output.")] = None,
    min_win_rate: Annotated[
        float | None, value("X", "Exit with 1 if any bot wins less, from 0 to 1.", callback=_share)
    ] = None,
    min_mean_score: Annotated[
        float | None, value("X", "Exit with 1 if any bot scores less.", callback=_number)
    ] = None,
    max_forfeits: Annotated[int | None, count("Exit with 1 if any bot forfeits more games.", least=0)] = None,
    as_json: options.Json = False,
) -> None:
    """Let bots play the same secret deals, and rank them.

    A bot reads a line of JSON, and answers with a line of moves. This is no sandbox: it has your rights.

    \b
    Example:
      solitaire arena klondike --bot 'mine=python my_bot.py' --bot builtin --deals 200
    """
    from solitaire.bots.running import USUAL_DEALS

    from ..reports.arena_tables import as_csv, as_text

    # The words of the commands are inputs too: a slip must not put the table in the place of a bot.
    inputs = [*filter(None, [seeds_from]), *(word for bot in bots for word in re.split("[ ='\"]", bot))]
    csv_file = None if csv is None else Destination("--csv", csv, inputs=inputs, as_json=as_json)
    seeds = None if seeds_from is None else _seeds_in(seeds_from)
    deal_count = deals or (len(seeds) if seeds else USUAL_DEALS)
    failure: SolitaireError | None = None
    was_interrupted = False
    try:
        with output.ProgressBar("games", deal_count * len(bots)) as progress, _ending_like_ctrl_c():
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
        output.announce_look(
            *(Game(make_deal(find_game(game), seed, None, found.rules)) for seed in found.seeds)
        )
    csv_text = as_csv(found) if csv_file and found.bots else ""
    show_beside_csv(csv_file, csv_text, found.to_dict(), as_text(found), as_json, failure)
    if was_interrupted:
        raise typer.Exit(output.INTERRUPTED)


def _seeds_in(path: str) -> list[str]:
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
