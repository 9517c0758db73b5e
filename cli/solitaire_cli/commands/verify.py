"""The commands that check replays. `rank.py` has the rest of their group."""

from contextlib import closing, nullcontext
from typing import Annotated

import typer

from solitaire import SolitaireError, UsageError
from solitaire.core.text import counted, printable
from solitaire.verifying.demands import Demands, Requirement
from solitaire.verifying.finding import ReplayFiles
from solitaire.verifying.verification import ClaimUpdater
from solitaire.workers import ctrl_c_postponed

from .. import options, output
from ..options import flag, value
from ..reports.destination import Destination
from ..reports.verification import VerificationOutputs


def verify(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Files, folders, or - for standard input.")
    ],
    require: Annotated[
        list[Requirement] | None,
        typer.Option(help="Demand this of each replay. claim is a stated result. May be repeated."),
    ] = None,
    min_score: Annotated[int | None, value("N", "Demand this score, by the cards alone.")] = None,
    like: options.Like = None,
    rules_file: Annotated[
        str | None, value("FILE", "Demand this file's rules, on any cards.", "--rules")
    ] = None,
    player: Annotated[str | None, value("NAME", "Demand this player's name.")] = None,
    update: Annotated[
        bool, flag("--update", "Rewrite `result` where the moves are legal and meet the demands.")
    ] = False,
    junit: Annotated[str | None, value("FILE", "Also write JUnit XML. - is standard output.")] = None,
    github: Annotated[bool, flag("--github", "Also print GitHub annotations.")] = False,
    quiet: Annotated[bool, flag("--quiet -q", "Print only failures, updates and files passed over.")] = False,
    jobs: options.Jobs = None,
    as_json: options.Json = False,
) -> None:
    """Check that replays are legal and that their results are true.

    \b
    Example:
      solitaire verify replays/ --require won
    """
    inputs = [*paths, *(like or ()), *filter(None, [rules_file])]
    junit_file = None if junit is None else Destination("--junit", junit, inputs=inputs, as_json=as_json)
    outputs = VerificationOutputs(junit_file, github=github, quiet=quiet, as_json=as_json)
    updater: ClaimUpdater | None = None
    error: SolitaireError | None = None
    try:
        if update and "-" in paths:
            raise UsageError("--update needs files: standard input can't be rewritten")
        demands = Demands(
            require=require or (), min_score=min_score, like=like or (), rules=rules_file, player=player
        )
        updater = ClaimUpdater(demands) if update else None
        found = ReplayFiles(paths, leaving_out=demands.files_of_rules_alone())
        outputs.begin(found)
        with closing(found.reports(jobs=jobs)) as reports:
            for report in reports:
                # Ctrl-C must not come between replacing a claim and recording the old one.
                with ctrl_c_postponed() if updater else nullcontext():
                    change = updater.update(report) if updater else None
                    report.error = report.error or demands.unmet(report)
                    outputs.add(report, change)
    except SolitaireError as failure:
        error = failure
    except KeyboardInterrupt:
        error = output.StoppedByUser()
    with ctrl_c_postponed():
        error = outputs.finish(error)
    if error:
        raise typer.Exit(output.exit_code(error))
    if outputs.tally.failed:
        raise typer.Exit(output.BAD_USAGE if updater and updater.has_failed else output.FAILED)


def entry(
    name: Annotated[str, typer.Argument(metavar="NAME", help="Your GitHub name.")],
    base: Annotated[
        str | None, value("BRANCH", "The contest's branch. Default: upstream/main, origin/main or main.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Check a contest entry as its pull request will be checked.

    Run it in your clone of the contest, and pull first. Uncommitted changes count too.

    \b
    Example:
      solitaire entry NAME
    """
    from solitaire.contest.judging import judge_planned_entry

    ruling, base = judge_planned_entry(name, base)
    faults, checked = ruling.faults, len(ruling.judged)
    if as_json:
        errors = [output.error_data(fault) for fault in faults]
        data = {"ok": not faults, "base": base, "checked": checked, "errors": errors}
        output.emit(data | ({"passed_over": ruling.passed_over.to_dict()} if ruling.passed_over else {}))
    else:
        for fault in faults:
            output.say(f"FAILED {output.error_text(fault)}")
        if ruling.passed_over:
            output.say(f"The check {ruling.passed_over}.")
        verdict = (
            f"fail, with {counted(len(faults), 'fault')}"
            if faults
            else f"pass, with {counted(checked, 'replay')}"
        )
        output.say(f"A pull request by {printable(name)} to {printable(base)} would {verdict}.")
    if faults:
        raise typer.Exit(output.FAILED)
    output.note(
        f"note: this judges by your last fetch of {printable(base)}, and a deal may have closed since. "
        "To be sure, pull and check again."
    )
