"""`solitaire.verify`: files and folders in, reports out."""

from collections.abc import Iterable

from solitaire.core.errors import StorageError
from solitaire.replay.files import StrPath
from solitaire.replay.verifier import Report

from .batches import verify_all
from .demands import Demands
from .finding import ReplayFiles, as_paths


def verify(
    path: StrPath | Iterable[StrPath],
    *,
    require: Iterable[str] = (),
    min_score: float | None = None,
    like: StrPath | Iterable[StrPath] = (),
    player: str | None = None,
    jobs: int | None = 1,
) -> list[Report]:
    """A report on each replay in a file or a folder, or in a list of them.

    `require` holds any of `won`, `finished`, `claim`, `score` and `unassisted`, and `like` names replays or
    folders whose deals the games must be on. `jobs` is a number of processes, or None for every core.

    Faults are in the reports, not raised. A path that is missing or holds no replay gives a failed report,
    so the list is never empty, and `all` of it is true only if everything holds.
    Raises `UsageError` for a bad argument, and `StorageError` if `like` is missing.
    """
    demands = Demands(require=require, min_score=min_score, like=like, player=player)
    paths, found = as_paths(path), ReplayFiles([])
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
    return [*failures, *reports]
