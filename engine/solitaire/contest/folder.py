"""The layout of a contest's folder: each player's games, and nothing else, in a folder of that name."""

import os
from functools import cached_property
from pathlib import PurePath

from solitaire.core.errors import UsageError
from solitaire.core.text import quote
from solitaire.replay.plain_files import REPLAY_SUFFIXES
from solitaire.verifying.passed_over import PassedOver

from . import repository
from .action_inputs import is_same_name
from .repository import File


class EntriesFolder:
    def __init__(self, path: str) -> None:
        self.path = PurePath(os.path.relpath(path)).as_posix()
        if self.path in (".", "..") or self.path.startswith("../"):
            raise UsageError(f"entries is a folder inside the repository, not {quote(path)}")

    def files(self) -> list[File]:
        """All but the `notes`."""
        return [file for file in self._present if not self._is_note(file)]

    def notes(self) -> PassedOver:
        """The organiser's files beside the players' folders, such as a README."""
        return PassedOver(tuple(file.path for file in self._present if self._is_note(file)))

    def holds(self, path: str) -> bool:
        return path.startswith(f"{self.path}/")

    def owner(self, path: str) -> str | None:
        """The player in whose folder a file lies."""
        folders = self._folders(path)
        return folders[0] if folders else None

    def why_off_limits(self, file: File, entrant: str) -> str | None:
        if is_same_name(self.owner(file.path) or "", entrant):
            return None
        change = "deletes" if file.is_deleted else "adds" if file.is_new else "changes"
        return f"the pull request {change} this file, but may touch only {self.path}/{entrant}/"

    def why_no_entry(self, file: File) -> str | None:
        if not file.is_plain:
            return "an entry must be a plain file, not a link or a submodule"
        if not self.owner(file.path):
            return f"an entry belongs in its player's folder, {self.path}/NAME/"
        if not _is_replay(file):
            suffixes = ", ".join(REPLAY_SUFFIXES)
            return f"this file would never be ranked: its name must end in one of {suffixes}"
        if any(folder.startswith(".") for folder in self._folders(file.path)):
            return "this file would never be ranked: it is in a hidden folder"
        return None

    @cached_property
    def _present(self) -> list[File]:
        return [file for file in repository.files_in(self.path) if os.path.lexists(file.path)]

    def _is_note(self, file: File) -> bool:
        return file.is_plain and not self.owner(file.path) and not _is_replay(file)

    def _folders(self, path: str) -> list[str]:
        return path.removeprefix(f"{self.path}/").split("/")[:-1] if self.holds(path) else []


def _is_replay(file: File) -> bool:
    return file.path.lower().endswith(REPLAY_SUFFIXES)
