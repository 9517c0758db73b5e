from typing import Annotated, Literal

import typer

import solitaire
from solitaire import UsageError
from solitaire.core.text import counted
from solitaire.library.marks import read_marks

from ..flags import options
from ..reports import score_tables
from ..reports.tables import table
from ..terminal import output
from ..terminal.progress import ProgressBar


def scores(
    paths: Annotated[
        list[str] | None, typer.Argument(metavar="[PATH...]", help="Files or folders. Default: your library.")
    ] = None,
    game: Annotated[str | None, typer.Option("--game", metavar="GAME", help="Only this game.")] = None,
    seed: Annotated[str | None, typer.Option(metavar="TEXT", help="Only this seed.")] = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Only this player.")] = None,
    like: options.Like = None,
    top: Annotated[int | None, typer.Option(min=1, metavar="N", help="At most N rows a table.")] = None,
    best_per_player: Annotated[
        bool, typer.Option("--best-per-player", help="One row for each player.")
    ] = False,
    standings: Annotated[
        bool, typer.Option("--standings", help="Rank players by the total of their best game on each deal.")
    ] = False,
    par: Annotated[bool, typer.Option("--par", help="Add each deal's best score and fewest moves.")] = False,
    site: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="Also write the standings and the games as a static site."),
    ] = None,
    hide_open: Annotated[
        bool | None,
        typer.Option(
            "--hide-open/--show-open",
            help="On the site, show only the scores of a deal until it is closed. Default: hide with --like.",
        ),
    ] = None,
    title: Annotated[
        str | None, typer.Option(metavar="TEXT", help="A heading for the site and the tables.")
    ] = None,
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
    with ProgressBar("pars", None, is_wanted=par) as progress:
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
    if site is None:
        output.note_unused({"--hide-open": hide_open, "--show-open": hide_open is False}, "without --site")
    if hide_open and site is not None and not like:
        output.note("note: only --like can say that a deal is closed, so --hide-open hid every game.")
    output.note_unused({"--title": title and not site and (as_json or style == "csv")}, "to JSON or CSV")
    if as_json:
        output.note_unused({"--format": style != "table"}, "to --json")
        output.emit(found.to_dict() | ({"site": index} if index else {}))
        return
    if style == "csv" and standings:
        output.note_unused({"--par": par}, "to standings in CSV, which have no row for a deal")
        output.say(score_tables.standings_as_csv(found.standings or []), end="")
    elif style == "csv":
        output.say(score_tables.as_csv(found.tables, with_par=par), end="")
    elif found.tables or (standings and found.standings):
        if title:
            output.say(score_tables.title_line(title, markdown=style == "markdown") + "\n")
        output.say(_as_text(found, standings, markdown=style == "markdown", short_names=not paths))
    else:
        is_narrowed = any((paths, game, seed, player, like, found.skipped))
        output.say("No game to rank." if is_narrowed else "No games yet.")
    # Markdown and CSV go on to other programs, so remarks stay out of them.
    remark = output.say if style == "table" else output.note
    if found.skipped:
        remark(f"\nSkipped {counted(len(found.skipped), 'replay')} that failed to verify:")
        remark("\n".join(f"  {one.error.kind}: {output.error_text(one.error)}" for one in found.skipped))
    if found.left_out:
        _report_left_out([one.error for one in found.left_out], style)
    if found.passed_over:
        remark(f"The search {found.passed_over}.")
    if index:
        remark(f"Wrote the site: {output.path_text(index)}")


def _report_left_out(reasons: list[solitaire.SolitaireError], style: str) -> None:
    """Markdown gets published, so it tells the entrants itself."""
    heading = f"Left out {counted(len(reasons), 'replay')} on other cards or rules"
    if style == "markdown":
        rows = [(reason.file, reason.line, reason.message) for reason in reasons]
        output.say(f"\n### {heading}\n\n{table(('file', 'line', 'reason'), rows, markdown=True)}")
    else:
        remark = output.say if style == "table" else output.note
        remark(f"\n{heading}:")
        remark("\n".join(f"  {output.error_text(reason)}" for reason in reasons))


def _write_site(found: solitaire.Scores, folder: str, title: str | None, *, hide_open: bool | None) -> str:
    from solitaire.pictures.contest_site import site

    with ProgressBar("pages", None) as progress:
        return site(found, folder, title=title, hide_open=hide_open, jobs=None, progress=progress.advance)


def _as_text(found: solitaire.Scores, as_standings: bool, *, markdown: bool, short_names: bool) -> str:
    if as_standings and found.standings:
        shown = [score_tables.standings_as_text(one, markdown=markdown) for one in found.standings]
    else:
        shown = [
            score_tables.as_text(one, markdown=markdown, short_names=short_names) for one in found.tables
        ]
    return "\n\n".join(shown)
