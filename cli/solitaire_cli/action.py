"""One run of the action: verify, annotate each fault, and write the job's summary."""

import os
import sys
from collections.abc import Sequence

from solitaire import SolitaireError
from solitaire.contest import judging, repository
from solitaire.contest.inputs import ActionInputs, switch
from solitaire.core.text import counted, shorten
from solitaire.pictures.contest_site import site
from solitaire.ranking import Ranking
from solitaire.verifying.finding import PassedOver

from . import output
from .reports import score_tables
from .reports.ci_formats import github_annotation, github_notice, github_overflow_notice, message_with_advice
from .reports.tables import markdown_text, table

_FAULTS_IN_SUMMARY = 100
# GitHub drops a step's summary that is over 1 MiB.
_SUMMARY_BYTES = 1_000_000


def run() -> int:
    """Returns the exit code, which means what that of `solitaire verify` does."""
    try:
        ranking = Ranking(standings=True, par=bool(switch("par", _input)), jobs=None)
        hide_open = switch("hide-open", _input)
        inputs = ActionInputs(_input)
        ruling = _judge(inputs)
        if ruling.faults:
            _report_faults(ruling.faults, ruling.passed_over)
            return output.FAILED
        scores = ranking.of(ruling.to_rank, ruling.set_deals, originals=ruling.to_rank)
        if folder := _input("site"):
            site(scores, folder, title=_input("title") or None, hide_open=hide_open, jobs=None)
    except SolitaireError as error:
        _report_faults([error], PassedOver())
        return output.BAD_USAGE
    if inputs.like or inputs.entries:
        tables = [score_tables.standings_as_text(one, markdown=True) for one in scores.standings or ()]
    else:
        # With no deals that all must play, there is nothing to compare the players on.
        tables = [score_tables.files_as_markdown(ruling.judged, scores.tables)]
    _report_success(ruling, tables)
    return 0


def _input(name: str) -> str:
    """action.yml hands them over as environment variables."""
    return os.environ.get(f"INPUT_{name.upper().replace('-', '_')}", "").strip()


def _judge(inputs: ActionInputs) -> judging.Ruling:
    if not inputs.entries:
        return judging.judge_paths(inputs)
    author = os.environ.get("PULL_REQUEST_AUTHOR")
    if not author or inputs.is_organiser(author):
        return judging.judge_all_entries(inputs)
    pull_request = repository.checked_out_pull_request(author, os.environ.get("GITHUB_SHA"))
    return judging.judge_pull_request(inputs, pull_request)


def _report_faults(faults: Sequence[SolitaireError], passed_over: PassedOver) -> None:
    for fault in faults:
        output.say(f"FAILED {output.error_text(fault)}")
        output.say(github_annotation(fault))
    if notice := github_overflow_notice(len(faults), "the job's summary and this step's log"):
        output.say(notice)
    rows = [
        (fault.file, fault.line, shorten(message_with_advice(fault), 700))
        for fault in faults[:_FAULTS_IN_SUMMARY]
    ]
    parts = [table(("file", "line", "fault"), rows, markdown=True)]
    if len(rows) < len(faults):
        parts.append("The log lists the rest.")
    _conclude(f"Failed, with {counted(len(faults), 'fault')}", passed_over, parts)


def _report_success(ruling: judging.Ruling, tables: list[str]) -> None:
    title = _input("title")
    heading = [score_tables.title_line(title, markdown=True)] if title else []
    headline = f"Verified {counted(len(ruling.judged), 'replay')}"
    if unclaimed := sum(not report.claims_score for report in ruling.judged):
        headline += f", {unclaimed:,} with no score claimed"
    if unchecked := sum(report.unchecked or 0 for report in ruling.judged):
        headline += f", with {counted(unchecked, 'unchecked point')} taken on trust"
    _conclude(headline, ruling.passed_over, [*heading, *tables])


def _conclude(headline: str, passed_over: PassedOver, parts: list[str]) -> None:
    output.say(headline)
    if passed_over:
        output.say(github_notice(str(passed_over)))
        parts = [markdown_text(f"The check {passed_over}."), *parts]
    if summary_file := os.environ.get("GITHUB_STEP_SUMMARY"):
        summary = "\n\n".join([f"## {headline}", *parts]).encode()[:_SUMMARY_BYTES].decode(errors="ignore")
        with open(summary_file, "a", encoding="utf-8") as stream:
            stream.write(summary + "\n")


if __name__ == "__main__":
    sys.exit(run())
