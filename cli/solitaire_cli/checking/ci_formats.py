"""Reports for CI systems: JUnit XML and GitHub annotations."""

from html import escape

from solitaire.core.errors import SolitaireError
from solitaire.core.text import printable
from solitaire.replay.verifier import Report

from .listings import replay_name


def junit_case(report: Report) -> str:
    name = _xml(replay_name(report.file, report.document))
    opening = f'    <testcase classname="solitaire.verify" name="{name}"'
    if report.error is None:
        return opening + "/>\n"
    error = report.error
    failure = f'<failure type="{error.kind}" message="{_xml(error.message)}">{_xml(str(error))}</failure>'
    return f"{opening}>{failure}</testcase>\n"


def junit_document(cases: list[str], failures: int) -> str:
    counts = f'tests="{len(cases)}" failures="{failures}" errors="0"'
    opening = f'<testsuites {counts}>\n  <testsuite name="solitaire verify" {counts}>\n'
    return "".join(
        ['<?xml version="1.0" encoding="utf-8"?>\n', opening, *cases, "  </testsuite>\n</testsuites>\n"]
    )


def github_annotation(error: SolitaireError) -> str:
    place = {"file": error.file, "line": error.line, "col": error.column, "title": f"solitaire {error.kind}"}
    properties = ",".join(
        f"{key}={_github(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in place.items()
        if value is not None
    )
    return f"::error {properties}::{_github(error.message)}"


def _xml(text: str) -> str:
    return escape(printable(text))


def _github(text: str) -> str:
    return printable(text).replace("%", "%25")
