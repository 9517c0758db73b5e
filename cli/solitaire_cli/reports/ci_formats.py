"""Reports for CI systems: JUnit XML and GitHub annotations."""

import os
from html import escape

from solitaire import Report, SolitaireError
from solitaire.core.text import printable
from solitaire.replay.files import holds_several

from .destination import Destination
from .tables import replay_name

_ANNOTATIONS_SHOWN = 10


class JunitReport:
    def __init__(self, file: Destination) -> None:
        self._file = file
        self._cases: list[str] = []
        self._failures = 0

    def add(self, report: Report) -> None:
        opening = _case_opening(replay_name(report.file, report.document))
        if report.error is None:
            self._cases.append(f"{opening}/>\n")
        else:
            self._failures += 1
            self._cases.append(f"{opening}>{_problem('failure', report.error)}</testcase>\n")

    def write(self, summary: str, error: SolitaireError | None) -> None:
        """With an `error`, the run itself went wrong, so the report must not pass."""
        if error:
            self._cases.append(f"{_case_opening('solitaire verify')}>{_problem('error', error)}</testcase>\n")
        counts = f'tests="{len(self._cases)}" failures="{self._failures}" errors="{1 if error else 0}"'
        self._file.write(
            '<?xml version="1.0" encoding="utf-8"?>\n'
            f'<testsuites {counts}>\n  <testsuite name="solitaire verify" {counts}>\n'
            f"{''.join(self._cases)}    <system-out>{_xml(summary)}</system-out>\n"
            "  </testsuite>\n</testsuites>\n"
        )


def github_annotation(error: SolitaireError) -> str:
    place = {"file": error.file, "line": error.line, "col": error.column, "title": f"solitaire {error.kind}"}
    properties = ",".join(
        f"{key}={_github(str(value)).replace(':', '%3A').replace(',', '%2C')}"
        for key, value in place.items()
        if value is not None
    )
    return f"::error {properties}::{_github(message_with_advice(error))}"


def github_notice(text: str) -> str:
    return f"::notice title=solitaire::{_github(text)}"


def github_overflow_notice(errors: int, where: str) -> str | None:
    """Notices are counted apart from errors, so this one is shown."""
    if errors <= _ANNOTATIONS_SHOWN:
        return None
    return github_notice(
        f"GitHub marks only {_ANNOTATIONS_SHOWN} of these {errors:,} faults. The rest are in {where}."
    )


def _case_opening(name: str) -> str:
    return f'    <testcase classname="solitaire.verify" name="{_xml(name)}"'


def _problem(tag: str, error: SolitaireError) -> str:
    details = "\n".join(_xml(line) for line in (str(error), how_to_see(error)) if line)
    return f'<{tag} type="{error.kind}" message="{_xml(error.message)}">{details}</{tag}>'


def _xml(text: str) -> str:
    return escape(printable(text))


def _github(text: str) -> str:
    return printable(text).replace("%", "%25")


def command_line(*words: str) -> str:
    """Quoted for this system's shell."""
    if os.name == "nt":
        from subprocess import list2cmdline

        return printable(list2cmdline(["solitaire", *words]))
    import shlex

    return printable(shlex.join(["solitaire", *words]))


def how_to_see(error: SolitaireError) -> str | None:
    """For a replay's bad move: the command that shows the board before it."""
    if error.board_before is None or error.file is None:
        return None
    document, move_count = error.board_before
    # Standard input or a pipe can't be read a second time, so the user has to name a file.
    is_file = error.file != "-" and os.path.isfile(error.file)
    name = os.path.join(os.curdir, error.file) if error.file.startswith("-") else error.file
    words = ["replay", name if is_file else "FILE", "--at", str(move_count)]
    if document > 1 or (is_file and holds_several(error.file)):
        words += ["--document", str(document)]
    return f"To see the board before it: {command_line(*words)}"


def message_with_advice(error: SolitaireError) -> str:
    advice = how_to_see(error)
    return f"{error.message}. {advice}" if advice else error.message
