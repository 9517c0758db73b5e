from contextlib import closing, nullcontext
from enum import StrEnum
from typing import Annotated

import typer

from solitaire import SolitaireError, UsageError
from solitaire.verifying.claims import ClaimUpdater
from solitaire.verifying.demands import Demands
from solitaire.verifying.finding import ReplayFiles

from ..flags import options
from ..reports.destination import Destination
from ..reports.verification import VerificationOutputs
from ..terminal import output


class Requirement(StrEnum):
    WON = "won"
    FINISHED = "finished"
    CLAIM = "claim"
    SCORE = "score"
    UNASSISTED = "unassisted"


def verify(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Files, folders, or - for standard input.")
    ],
    require: Annotated[
        list[Requirement] | None,
        typer.Option(
            help="Demand a win, a finished game, a stated result, a stated score, or no undos and hints. "
            "May be repeated."
        ),
    ] = None,
    min_score: Annotated[int | None, typer.Option(metavar="N", help="Demand at least this score.")] = None,
    like: options.Like = None,
    player: Annotated[str | None, typer.Option(metavar="NAME", help="Demand this player's name.")] = None,
    update: Annotated[
        bool,
        typer.Option("--update", help="Rewrite `result` where the moves are legal and meet the demands."),
    ] = False,
    junit: Annotated[
        str | None, typer.Option(metavar="FILE", help="Also write JUnit XML. - is standard output.")
    ] = None,
    github: Annotated[bool, typer.Option("--github", help="Also print GitHub annotations.")] = False,
    quiet: Annotated[
        bool, typer.Option("--quiet", "-q", help="Print only failures, updates and files passed over.")
    ] = False,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Check that replays are legal and that their results are true.

    \b
    Example:
      solitaire verify replays/ --require won
    """
    inputs = [*paths, *(like or ())]
    junit_file = None if junit is None else Destination("--junit", junit, inputs=inputs, as_json=as_json)
    output.note_unused({"--quiet": quiet and as_json}, "to --json, which lists every replay")
    outputs = VerificationOutputs(junit_file, github=github, quiet=quiet, as_json=as_json)
    updater: ClaimUpdater | None = None
    error: SolitaireError | None = None
    try:
        if update and "-" in paths:
            raise UsageError("--update needs files: standard input can't be rewritten")
        demands = Demands(require=require or (), min_score=min_score, like=like or (), player=player)
        updater = ClaimUpdater(demands) if update else None
        _check(ReplayFiles(paths), demands, updater, jobs, outputs)
    except SolitaireError as failure:
        error = failure
    except KeyboardInterrupt:
        error = output.StoppedByUser()
    with output.uninterrupted():
        error = outputs.finish(error)
    if error:
        raise typer.Exit(output.exit_code(error))
    if outputs.tally.failed:
        raise typer.Exit(output.BAD_USAGE if updater and updater.has_failed else output.FAILED)


def _check(
    found: ReplayFiles,
    demands: Demands,
    updater: ClaimUpdater | None,
    jobs: int | None,
    outputs: VerificationOutputs,
) -> None:
    outputs.tally.passed_over = found.passed_over
    # Among several files the bar counts files, and in a single one it counts replays.
    counts_files = len(found.files) > 1
    if counts_files:
        outputs.progress.expect(len(found.files))
    with closing(found.reports(jobs=jobs)) as reports:
        for report in reports:
            # Ctrl-C must not come between replacing a claim and recording the old one.
            with output.uninterrupted() if updater else nullcontext():
                update = updater.update(report) if updater else None
                report.error = report.error or demands.unmet(report)
                outputs.add(report, update)
            if report.document == 1 or not counts_files:
                outputs.progress.advance()
