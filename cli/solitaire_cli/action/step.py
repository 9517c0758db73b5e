"""One run of the action: verify, annotate each fault, and write the job's summary."""

import os
from collections.abc import Sequence
from typing import NamedTuple

import solitaire
from solitaire import Scores, SolitaireError
from solitaire.core.text import counted, shorten
from solitaire.services.pages.site import site
from solitaire.services.verifying.batches import verify_all
from solitaire.services.verifying.finding import ReplayFiles

from ..reports import score_tables
from ..reports.ci_formats import github_annotation
from ..reports.tables import table
from ..terminal import output
from .contest import ContestFolder
from .inputs import Inputs

_FAULTS_IN_SUMMARY = 100
# GitHub drops a step's summary that is over 1 MiB.
_SUMMARY_BYTES = 1_000_000


class Verdict(NamedTuple):
    faults: Sequence[SolitaireError]
    checked: int = 0
    scores: Scores | None = None


def run() -> int:
    """Returns the exit code, which means what that of `solitaire verify` does."""
    try:
        inputs = Inputs.read()
        verdict = _judge_contest(inputs, inputs.entries) if inputs.entries else _judge_paths(inputs)
        code = output.FAILED if verdict.faults else 0
    except SolitaireError as error:
        verdict, code = Verdict([error]), output.BAD_USAGE
    for fault in verdict.faults:
        output.say(f"FAILED {output.error_text(fault)}")
        output.say(github_annotation(fault))
    output.say(_headline(verdict))
    if summary_file := os.environ.get("GITHUB_STEP_SUMMARY"):
        with open(summary_file, "a", encoding="utf-8") as stream:
            stream.write(_summary(verdict))
    return code


def _judge_paths(inputs: Inputs) -> Verdict:
    demands, found = inputs.demands(), ReplayFiles(inputs.paths)
    outcomes = [report.error or demands.unmet(report) for report in verify_all(found.files, jobs=None)]
    if not outcomes:
        raise found.nothing_found()
    if faults := list(filter(None, outcomes)):
        return Verdict(faults)
    return Verdict([], len(outcomes), _ranked(found.files, inputs))


def _judge_contest(inputs: Inputs, path: str) -> Verdict:
    contest = ContestFolder(path, inputs.entrant)
    if misplaced := contest.misplaced():
        return Verdict(misplaced)
    demands = inputs.demands()
    reports = verify_all(contest.entries, jobs=None)
    outcomes = [report.error or contest.fault_in(report) or demands.unmet(report) for report in reports]
    if faults := list(filter(None, outcomes)):
        return Verdict(faults)
    every_entry = ReplayFiles(path).files if os.path.isdir(path) else []
    if (
        inputs.entrant
        and every_entry
        and (copies := contest.copies(solitaire.scores(every_entry, jobs=None)))
    ):
        return Verdict(copies)
    return Verdict([], len(outcomes), _ranked(every_entry, inputs))


def _ranked(files: list[str], inputs: Inputs) -> Scores:
    """The standings, which are also written to the site. A new contest has no files yet."""
    if files:
        scores = solitaire.scores(files, like=inputs.like, standings=True, par=inputs.par, jobs=None)
    else:
        scores = Scores([], [], 0, standings=[])
    if inputs.site:
        site(scores, inputs.site, jobs=None)
    return scores


def _headline(verdict: Verdict) -> str:
    if verdict.faults:
        return f"Failed, with {counted(len(verdict.faults), 'fault')}"
    return f"Verified {counted(verdict.checked, 'replay')}"


def _summary(verdict: Verdict) -> str:
    parts = [f"## {_headline(verdict)}"]
    if verdict.faults:
        shown = verdict.faults[:_FAULTS_IN_SUMMARY]
        rows = [(fault.file, fault.line, shorten(fault.message, 500)) for fault in shown]
        parts.append(table(("file", "line", "fault"), rows, markdown=True))
        if len(shown) < len(verdict.faults):
            parts.append("The log lists the rest.")
    if verdict.scores:
        parts += [
            score_tables.standings_as_text(one, markdown=True) for one in verdict.scores.standings or ()
        ]
    return ("\n\n".join(parts).encode()[:_SUMMARY_BYTES].decode(errors="ignore")) + "\n"
