"""`solitaire.verify`, and the correcting of claims for `verify --update`."""

from collections.abc import Iterable
from copy import copy
from typing import NamedTuple

from solitaire.core.errors import SolitaireError, StorageError, UsageError
from solitaire.core.protocol import ResultValues
from solitaire.replay.files import correct_claim, holds_several
from solitaire.replay.model import MANY_REPLAYS
from solitaire.replay.storage import StrPath
from solitaire.replay.verifier import Report, verify_all

from .demands import Demands
from .finding import PassedOver, ReplayFiles, as_paths


class Reports(list[Report]):
    """A list of reports that also knows what the search of its folders `passed_over`."""

    def __init__(self, reports: Iterable[Report], passed_over: PassedOver) -> None:
        super().__init__(reports)
        self.passed_over = passed_over


def verify(
    path: StrPath | Iterable[StrPath],
    *,
    require: Iterable[str] = (),
    min_score: float | None = None,
    like: StrPath | Iterable[StrPath] = (),
    rules: StrPath | None = None,
    player: str | None = None,
    jobs: int | None = 1,
) -> Reports:
    """A report on each replay in a file or a folder, or in a list of them.

    `require` holds any of `won`, `finished`, `claim`, `score` and `unassisted`, and `like` names replays or
    folders whose deals the games must be on. `rules` names a file whose rules they must have, on any cards.
    `min_score` is of the cards' score. `jobs` is a number of processes, or None for every core.

    Faults are in the reports, not raised. A path that is missing or holds no replay gives a failed report,
    so the list is never empty, and `all` of it is true only if everything holds.
    """
    demands = Demands(require=require, min_score=min_score, like=like, rules=rules, player=player)
    paths, found = as_paths(path), ReplayFiles([], leaving_out=demands.files_of_rules_alone())
    failures: list[Report] = []
    for one in paths:
        try:
            found.add(one)
        except StorageError as error:
            failures.append(Report(file=one, error=error))
    reports = list(verify_all(found.files, jobs=jobs))
    for report in reports:
        report.error = report.error or demands.unmet(report)
    for one in found.paths_without({report.file for report in reports}):
        failures.append(Report(file=one, error=found.nothing_found([one])))
    if not paths:
        failures.append(Report(file="", error=found.nothing_found()))
    return Reports([*failures, *reports], found.passed_over)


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
        actual = report.true_result
        if actual is None or report.claimed == actual:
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
                raise UsageError(message, file=report.file, line=report.first_line)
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
