"""What `verify` and `scores` may ask of a replay beyond being true."""

from collections.abc import Collection
from typing import NamedTuple

from solitaire.core.errors import RequirementError, SolitaireError, StorageError, UsageError
from solitaire.core.game import Deal, deal_of
from solitaire.core.text import quote
from solitaire.replay.files import load
from solitaire.replay.verifier import Report

from .ranking import WINNING_STATUSES


class Demands(NamedTuple):
    required: Collection[str] = ()
    min_score: int | None = None
    like: Deal | None = None

    def unmet(self, report: Report) -> RequirementError | None:
        reason = (self.like and difference(report, self.like)) or self._shortfall(report)
        return RequirementError(reason, file=report.file, line=report._first_line) if reason else None

    def _shortfall(self, report: Report) -> str | None:
        if "won" in self.required and report.status not in WINNING_STATUSES:
            return f"a win is required, but the status is {report.status}"
        if "finished" in self.required and report.status == "playing":
            return "a finished game is required, but the status is playing"
        if "claim" in self.required and not report.claimed:
            return "a claim is required, but the replay has no result"
        if self.min_score is not None and (report.score or 0) < self.min_score:
            return f"a score of at least {self.min_score} is required, but the score is {report.score}"
        return None


def deal_to_match(path: str | None) -> Deal | None:
    """The deal of a `--like` file. A fault in that file is bad usage, not a failed entry."""
    try:
        return None if path is None else deal_of(load(path).game)
    except StorageError:
        raise
    except SolitaireError as error:
        message = f"--like needs one valid replay: {error.message}"
        raise UsageError(message, file=path, line=error.line, column=error.column) from None


def difference(report: Report, deal: Deal) -> str | None:
    if report.game != deal.kind.name:
        return f"the game must be {deal.kind.name}, not {report.game}"
    if report._cards != deal.cards:
        wanted = "the required deck" if deal.seed is None else f"those of seed {quote(deal.seed)}"
        return f"the cards are not {wanted}"
    if report.rules != deal.rules:
        describe = deal.kind.describe_rules
        return f"the rules must be {describe(deal.rules)}, not {describe(report.rules or {})}"
    return None
