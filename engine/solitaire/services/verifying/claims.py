"""Making the `result` of legal replays true."""

from solitaire.core.errors import SolitaireError, UsageError
from solitaire.core.protocol import ResultValues
from solitaire.replay.files import MANY_REPLAYS, correct_claim, holds_several
from solitaire.replay.verifier import Report


class ClaimUpdater:
    """Corrects files one report at a time. `has_failed` says whether any could not be rewritten."""

    def __init__(self) -> None:
        self.has_failed = False
        self._refused_file: str | None = None

    def update(self, report: Report) -> bool:
        """Rewrite the report's file if its claim is not the whole truth, and amend the report.

        Returns whether it did. A failure to rewrite becomes the report's error.
        """
        if report.status is None or report.score is None or report.move_count is None:
            return False
        actual: ResultValues = {"status": report.status, "score": report.score, "moves": report.move_count}
        if report.claimed == actual:
            return False
        try:
            if report.file == self._refused_file or holds_several(report.file):
                self._refused_file = report.file
                message = f"{MANY_REPLAYS}, and only a file that holds one is updated"
                raise UsageError(message, file=report.file, line=report._first_line)
            correct_claim(report.file)
        except SolitaireError as error:
            report.error, self.has_failed = error, True
            return False
        report.error, report.claimed = None, actual
        return True
