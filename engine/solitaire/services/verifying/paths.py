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

    `require` holds any of `won`, `finished`, `claim` and `unassisted`, and `like` names replays or folders
    whose deals the games must be on. `jobs` is a number of processes, or None for every core.

    Faults are in the reports, not raised, so a missing path or a folder with no replay gives a failed report.
    Raises `UsageError` for a bad argument, and `StorageError` if `like` is missing.
    """
    demands = Demands(require=require, min_score=min_score, like=like, player=player)
    paths, found = as_paths(path), ReplayFiles([])
    failures: list[Report] = []
    for one in paths:
        try:
            found._add(one)
        except StorageError as error:
            failures.append(Report(file=one, error=error))
    reports = list(verify_all(found.files, jobs=jobs))
    for report in reports:
        report.error = report.error or demands.unmet(report)
    if not reports and not failures:
        failures.append(Report(file=", ".join(paths), error=found.nothing_found()))
    return [*failures, *reports]
