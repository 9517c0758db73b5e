"""Making the `result` of legal replays true."""

from copy import copy
from typing import NamedTuple

from solitaire.core.errors import SolitaireError, UsageError
from solitaire.core.protocol import ResultValues
from solitaire.replay.errors import MANY_REPLAYS
from solitaire.replay.files import correct_claim, holds_several
from solitaire.replay.verifier import Report

from .demands import Demands


class ClaimUpdate(NamedTuple):
    old: ResultValues | None
    new: ResultValues

    def __str__(self) -> str:
        return f"the result was {_as_written(self.old)}, and is now {_as_written(self.new)}"


class ClaimUpdater:
    """Corrects files one report at a time. `has_failed` says whether any could not be rewritten."""

    def __init__(self, demands: Demands) -> None:
        self.has_failed = False
        self._demands = demands
        self._refused_file: str | None = None

    def update(self, report: Report) -> ClaimUpdate | None:
        """Rewrite a claim that is not the whole truth, if the replay then meets the demands.

        The report is amended. An unmet demand, or a failure to rewrite, becomes its error.
        """
        if report.status is None or report.score is None or report.move_count is None:
            return None
        actual: ResultValues = {"status": report.status, "score": report.score, "moves": report.move_count}
        if report.claimed == actual:
            return None
        corrected = copy(report)
        corrected.claimed = actual
        if unmet := self._demands.unmet(corrected):
            unmet.message += f", so the result stays {_as_written(report.claimed)}"
            report.error = unmet
            return None
        try:
            if report.file == self._refused_file or holds_several(report.file):
                self._refused_file = report.file
                message = f"{MANY_REPLAYS}, and only a file that holds one is updated"
                raise UsageError(message, file=report.file, line=report._first_line)
            correct_claim(report.file)
        except SolitaireError as error:
            report.error, self.has_failed = error, True
            return None
        update = ClaimUpdate(report.claimed, actual)
        report.error, report.claimed = None, actual
        return update


def _as_written(claim: ResultValues | None) -> str:
    if not claim:
        return "absent"
    return "{" + ", ".join(f"{key}: {value}" for key, value in claim.items()) + "}"
