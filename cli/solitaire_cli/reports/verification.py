"""Every output of one run of `verify`: the listing, GitHub annotations and JUnit XML."""

from solitaire import Report, SolitaireError
from solitaire.verifying.claims import ClaimUpdate

from ..terminal import output
from ..terminal.progress import ProgressBar
from .ci_formats import JunitReport, github_annotation, github_notice, github_overflow_notice
from .destination import Destination
from .listings import JsonListing, TableListing, Tally


class VerificationOutputs:
    def __init__(self, junit: Destination | None, *, github: bool, quiet: bool, as_json: bool) -> None:
        self.tally = Tally()
        self.progress = ProgressBar("replays", None, is_wanted=not quiet)
        self._junit_file, self._junit = junit, JunitReport()
        say = output.note if junit and junit.takes_standard_output else output.say
        self._listing = (
            JsonListing(self.progress) if as_json else TableListing(self.progress, say, is_quiet=quiet)
        )
        self._annotate = (output.note if as_json else say) if github else None

    def add(self, report: Report, update: ClaimUpdate | None) -> None:
        self.tally.add(report, update)
        self._listing.add(report, update)
        if self._junit_file:
            self._junit.add(report)
        if self._annotate and report.error:
            with self.progress.hidden():
                self._annotate(github_annotation(report.error))

    def finish(self, error: SolitaireError | None) -> SolitaireError | None:
        """Complete every output, also after an `error`. Returns the error that was reported, if any.

        The JSON may be half printed by now, so an error goes into it and doesn't take its place.
        """
        self.progress.close()
        if self._annotate and (notice := github_overflow_notice(self.tally.failed, "this step's log")):
            self._annotate(notice)
        if self._annotate and error:
            self._annotate(github_annotation(error))
        if self._annotate and self.tally.passed_over:
            self._annotate(github_notice(str(self.tally.passed_over)))
        if self._junit_file:
            if error:
                self._junit.add_error(error)
            try:
                self._junit_file.write(self._junit.text(summary=str(self.tally)))
            except SolitaireError as failure:
                error = error or failure
        if self.tally.checked:
            self._listing.finish(self.tally, error)
        elif error:
            output.report_error(error, as_json=isinstance(self._listing, JsonListing))
        return error
