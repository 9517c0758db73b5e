"""The rules of a contest's folder: each player's games, and nothing else, in a folder of that name."""

import os
from pathlib import PurePath

from solitaire import Report, RequirementError, Scores, UsageError
from solitaire.core.text import quote
from solitaire.services.common.plain_files import REPLAY_SUFFIXES

from . import repository
from .repository import File


class ContestFolder:
    """With an `entrant`, what their pull request changes is judged. Without one, the whole folder is."""

    def __init__(self, path: str, entrant: str | None) -> None:
        self._path, self._entrant = PurePath(os.path.relpath(path)).as_posix(), entrant
        if self._path == "." or self._path.startswith("../"):
            raise UsageError(f"entries is a folder inside the repository, not {quote(path)}")
        if entrant:
            self._files = repository.changed_by_pull_request()
        elif os.path.isdir(path):
            self._files = [file for file in repository.files_in(self._path) if not self._is_note(file)]
        else:
            raise UsageError("there is no such folder. To commit an empty one, put a README in it", file=path)

    @property
    def entries(self) -> list[str]:
        """The files to verify. Read them only if none is `misplaced`, since a link could lead anywhere."""
        return [file.path for file in self._files if not file.is_deleted]

    def misplaced(self) -> list[RequirementError]:
        if self._entrant and not self._files:
            return [RequirementError("the pull request changes no file")]
        reasons = {file.path: self._why_misplaced(file) for file in self._files}
        return [RequirementError(reason, file=path) for path, reason in reasons.items() if reason]

    def fault_in(self, report: Report) -> RequirementError | None:
        """What is wrong with an entry whose replay is true."""
        owner = self._parts(report.file)[0]
        if report.player != owner:
            found = f"not {quote(report.player)}" if report.player else "but the replay names none"
            return RequirementError(f"the player must be {quote(owner)}, {found}", file=report.file)
        if not report.move_count:
            return RequirementError("the entry has no moves", file=report.file)
        return None

    def copies(self, scores: Scores) -> list[RequirementError]:
        """Only a pull request shows which of two equal games came later. Elsewhere both are just marked."""
        new = {PurePath(path) for path in self.entries} if self._entrant else set()
        return [
            RequirementError(f"these are the very moves that {quote(row.same_as)} entered", file=row.file)
            for table in scores.tables
            for row in table.rows
            if row.same_as and PurePath(row.file) in new
        ]

    def _why_misplaced(self, file: File) -> str | None:
        parts = self._parts(file.path)
        if self._entrant and (len(parts) < 2 or parts[0] != self._entrant):
            change = "deletes" if file.is_deleted else "changes"
            return f"the pull request {change} this file, but may touch only {self._path}/{self._entrant}/"
        if file.is_deleted:
            return None
        if not file.is_plain:
            return "an entry must be a plain file, not a link or a submodule"
        if len(parts) < 2:
            return f"an entry belongs in its player's folder, {self._path}/NAME/"
        if not file.path.lower().endswith(REPLAY_SUFFIXES):
            return (
                f"this file would never be ranked: its name must end in one of {', '.join(REPLAY_SUFFIXES)}"
            )
        if any(folder.startswith(".") for folder in parts[:-1]):
            return "this file would never be ranked: it is in a hidden folder"
        return None

    def _is_note(self, file: File) -> bool:
        """The organiser may keep a file such as a README beside the players' folders."""
        is_replay = file.path.lower().endswith(REPLAY_SUFFIXES)
        return file.is_plain and len(self._parts(file.path)) == 1 and not is_replay

    def _parts(self, path: str) -> list[str]:
        """The steps of a path inside the contest's folder, or none if it lies elsewhere."""
        prefix = f"{self._path}/"
        return path.removeprefix(prefix).split("/") if path.startswith(prefix) else []
