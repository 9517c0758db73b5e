"""What `verify` prints. Both forms are written as reports arrive, so memory stays flat."""

from collections.abc import Callable
from typing import Any

from solitaire import Report, SolitaireError
from solitaire.core.text import counted, printable, shorten
from solitaire.verifying.finding import PassedOver, ReplayFiles
from solitaire.verifying.verification import ClaimUpdate

from .. import output
from .ci_formats import JunitReport, github_annotation, github_notice, github_overflow_notice, how_to_see
from .destination import Destination
from .tables import Cell, replay_name, table

_HEADERS = ("verdict", "file", "game", "seed", "status", "score", "moves", "claim")


class Tally:
    def __init__(self) -> None:
        self.passed_over = PassedOver()
        self.checked = self.failed = self.updated = 0
        self.unclaimed_scores = self.unchecked = 0

    def add(self, report: Report, update: ClaimUpdate | None) -> None:
        self.checked += 1
        self.failed += not report.ok
        self.unclaimed_scores += report.ok and not report.claims_score
        if report.ok and report.unchecked:
            self.unchecked += report.unchecked
        self.updated += update is not None

    def __str__(self) -> str:
        parts = [
            f"{counted(self.checked, 'replay')}: {self.checked - self.failed:,} ok, {self.failed:,} failed"
        ]
        if self.unclaimed_scores:
            parts.append(f"{self.unclaimed_scores:,} passed with no score claimed")
        if self.unchecked:
            parts.append(counted(self.unchecked, "unchecked point") + " taken on trust")
        if self.updated:
            parts.append(f"{counted(self.updated, 'result')} updated")
        if self.passed_over:
            parts.append(str(self.passed_over))
        return "; ".join(parts)


class TableListing:
    """A table in pages, each followed by its failures and updates. When quiet, only those."""

    def __init__(self, progress: output.ProgressBar, say: Callable[[str], None], *, is_quiet: bool) -> None:
        self._progress, self._say, self._is_quiet = progress, say, is_quiet
        self._rows: list[tuple[Cell, ...]] = []
        self._remarks: list[str] = []
        self._has_adjustments = False

    def add(self, report: Report, update: ClaimUpdate | None) -> None:
        if len(self._rows) >= output.PAGE or len(self._remarks) >= output.PAGE:
            self._print_page()
        if update:
            self._remarks.append(f"UPDATED {printable(report.file)}: {update}")
        if report.error:
            self._remarks.append(f"FAILED {printable(str(report.error))}")
            if advice := how_to_see(report.error):
                self._remarks[-1] += f"\n  {advice}"
        if not self._is_quiet:
            verdict, seed = "ok" if report.ok else "FAILED", report.seed and shorten(report.seed, 24)
            outcome = (report.status, report.score, report.move_count)
            claim = "updated" if update else _claim_word(report)
            name = replay_name(report.file, report.document)
            self._rows.append((verdict, name, report.game, seed, *outcome, claim, report.unchecked))
            self._has_adjustments |= bool(report.adjustments or report.unchecked)

    def finish(self, tally: Tally, error: SolitaireError | None) -> None:
        self._print_page()
        if not self._is_quiet or tally.failed or tally.passed_over:
            self._say(str(tally))
        if error:
            output.report_error(error, as_json=False)

    def _print_page(self) -> None:
        self._progress.clear()
        if self._rows:
            headers = (*_HEADERS, "unchecked") if self._has_adjustments else _HEADERS
            self._say(table(headers, (row[: len(headers)] for row in self._rows)) + "\n")
        if self._remarks:
            self._say("\n".join(self._remarks))
        self._rows, self._remarks = [], []


class JsonListing:
    def __init__(self, progress: output.ProgressBar) -> None:
        self._printed = output.JsonInParts("replays", progress)

    def add(self, report: Report, update: ClaimUpdate | None) -> None:
        entry = report.to_dict() | {"updated": update is not None}
        if update:
            entry["claimed_before"] = update.old
        self._printed.add(entry)

    def finish(self, tally: Tally, error: SolitaireError | None) -> None:
        rest: dict[str, Any] = {
            "ok": not tally.failed and not error,
            "unclaimed_scores": tally.unclaimed_scores,
            "other_files": len(tally.passed_over.files),
        }
        if tally.passed_over:
            rest["passed_over"] = tally.passed_over.to_dict()
        if error:
            output.report_error(error, as_json=False)
        self._printed.finish(rest | output.error_key(error))


def _claim_word(report: Report) -> str:
    actual = report.true_result
    if actual is None:
        return ""
    if not report.claimed:
        return "claimed nothing"
    if any(claimed != actual[key] for key, claimed in report.claimed.items()):
        return "wrong"
    return "holds" if len(report.claimed) == 3 else f"holds ({', '.join(report.claimed)})"


class VerificationOutputs:
    def __init__(self, junit: Destination | None, *, github: bool, quiet: bool, as_json: bool) -> None:
        self.tally = Tally()
        self._progress = output.ProgressBar("replays", is_wanted=not quiet)
        self._counts_files = False
        self._junit = junit and JunitReport(junit)
        say = output.note if junit and junit.takes_standard_output else output.say
        self._listing = (
            JsonListing(self._progress) if as_json else TableListing(self._progress, say, is_quiet=quiet)
        )
        self._annotate = (output.note if as_json else say) if github else None

    def begin(self, found: ReplayFiles) -> None:
        self.tally.passed_over = found.passed_over
        # Among several files the bar counts files, and in a single one it counts replays.
        self._counts_files = len(found.files) > 1
        if self._counts_files:
            self._progress.show(0, len(found.files))

    def add(self, report: Report, update: ClaimUpdate | None) -> None:
        self.tally.add(report, update)
        self._listing.add(report, update)
        if self._junit:
            self._junit.add(report)
        if self._annotate and report.error:
            self._progress.clear()
            self._annotate(github_annotation(report.error))
        if report.document == 1 or not self._counts_files:
            self._progress.advance()

    def finish(self, error: SolitaireError | None) -> SolitaireError | None:
        """Complete every output, also after an `error`. Returns the error that was reported, if any.

        The JSON may be half printed by now, so an error goes into it and doesn't take its place.
        """
        self._progress.close()
        if self._annotate and (notice := github_overflow_notice(self.tally.failed, "this step's log")):
            self._annotate(notice)
        if self._annotate and error:
            self._annotate(github_annotation(error))
        if self._annotate and self.tally.passed_over:
            self._annotate(github_notice(str(self.tally.passed_over)))
        if self._junit:
            try:
                self._junit.write(str(self.tally), error)
            except SolitaireError as failure:
                error = error or failure
        if self.tally.checked:
            self._listing.finish(self.tally, error)
        elif error:
            output.report_error(error, as_json=isinstance(self._listing, JsonListing))
        return error
