from contextlib import closing
from enum import StrEnum
from typing import Annotated

import typer

from solitaire.core.errors import SolitaireError, UsageError
from solitaire.core.text import counted

from .. import options, output
from ..checking.batches import reports_on
from ..checking.ci_formats import github_annotation, junit_case, junit_document
from ..checking.demands import Demands, deal_to_match
from ..checking.finding import NOTHING_FOUND, STANDARD_INPUT, Found
from ..checking.listings import JsonListing, TableListing, Tally
from ..checking.updating import Updater
from ..progress import Progress
from ..report_files import check_report_path, write_report


class Requirement(StrEnum):
    WON = "won"
    FINISHED = "finished"
    CLAIM = "claim"


def verify(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Files, folders, or - for standard input.")
    ],
    require: Annotated[
        list[Requirement] | None,
        typer.Option(help="Demand a win, a finished game or a stated result. May be repeated."),
    ] = None,
    min_score: Annotated[int | None, typer.Option(metavar="N", help="Demand at least this score.")] = None,
    like: options.Like = None,
    update: Annotated[
        bool, typer.Option("--update", help="Rewrite `result` where the moves are legal.")
    ] = False,
    junit: Annotated[str | None, typer.Option(metavar="FILE", help="Also write a JUnit XML report.")] = None,
    github: Annotated[bool, typer.Option("--github", help="Also print GitHub annotations.")] = False,
    quiet: Annotated[bool, typer.Option("--quiet", "-q", help="Print only failures.")] = False,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Check that replays are legal and that their results are true.

    \b
    Example:
      solitaire verify replays/ --require won
    """
    if update and STANDARD_INPUT in paths:
        raise UsageError("--update needs files: standard input can't be rewritten")
    if junit is not None:
        check_report_path("--junit", junit)
    demands = Demands(require or (), min_score, deal_to_match(like))
    found, updater, cases = Found(paths), Updater(), []
    tally = Tally(found.other_files)
    total = len(found.files) if len(found.files) > 1 else None
    with (
        Progress("replays", total, is_wanted=not quiet) as progress,
        closing(reports_on(found.files, jobs)) as reports,
    ):
        listing = JsonListing(progress) if as_json else TableListing(progress, is_quiet=quiet)
        for report in reports:
            was_updated = update and updater.update(report)
            report.error = report.error or demands.unmet(report)
            tally.checked += 1
            tally.failed += not report.ok
            tally.updated += was_updated
            listing.add(report, was_updated=was_updated)
            if junit is not None:
                cases.append(junit_case(report))
            if github and report.error:
                with progress.hidden():
                    (output.note if as_json else output.say)(github_annotation(report.error))
            if total is None or report.document == 1:
                progress.advance()
    if not tally.checked:
        others = f" (passed over {counted(found.other_files, 'file')} of other types)" * bool(
            found.other_files
        )
        raise UsageError(NOTHING_FOUND + others)
    try:
        if junit is not None:
            write_report(junit, junit_document(cases, tally.failed))
    except SolitaireError as error:
        # The JSON may be half printed by now, so this error can't take its place.
        listing.finish(tally, error)
        raise typer.Exit(output.BAD_USAGE) from None
    listing.finish(tally)
    if tally.failed:
        raise typer.Exit(output.BAD_USAGE if updater.has_failed else output.FAILED)
