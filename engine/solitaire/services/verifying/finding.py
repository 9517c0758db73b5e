"""From paths that name files and folders to the files to check."""

import os
import stat
from collections.abc import Iterable

from solitaire.core.errors import UsageError, storage_error
from solitaire.core.text import counted
from solitaire.replay.files import StrPath
from solitaire.services.common.plain_files import REPLAY_SUFFIXES

_NOTHING_FOUND = "no replay was found: folders are searched for .yaml, .yml and .json files"
STANDARD_INPUT = "-"


def as_paths(paths: StrPath | Iterable[StrPath]) -> list[str]:
    """One path or several, as a list."""
    if isinstance(paths, str | os.PathLike):
        return [os.fspath(paths)]
    return [os.fspath(path) for path in paths]


class ReplayFiles:
    """The `files` to check under some paths, each once and in a fixed order, and a count of `other_files`.

    A path may be a file, a folder, a pattern such as `*.yaml`, or `-` for standard input. A folder that can't
    be listed is among the files, to fail in its turn. Raises `StorageError` for a missing path.
    """

    files: list[str]
    other_files: int

    def __init__(self, paths: StrPath | Iterable[StrPath]) -> None:
        self.files = []
        self.other_files = 0
        self._real_paths: set[str] = set()
        for path in as_paths(paths):
            self._add(path)

    def nothing_found(self) -> UsageError:
        """The error to raise if the files turn out to hold no replay."""
        if self.other_files:
            others = counted(self.other_files, "file")
            return UsageError(f"{_NOTHING_FOUND} (passed over {others} of other types)")
        return UsageError(_NOTHING_FOUND)

    def _add(self, pattern: str) -> None:
        for path in _matches(pattern):
            try:
                is_folder = path != STANDARD_INPUT and stat.S_ISDIR(os.stat(path).st_mode)
            except OSError as cause:
                raise storage_error("read it", path, cause) from None
            if is_folder:
                self._search(path)
            elif self._is_new(path if path == STANDARD_INPUT else os.path.realpath(path)):
                self.files.append(path)

    def _is_new(self, real_path: str) -> bool:
        is_new = real_path not in self._real_paths
        self._real_paths.add(real_path)
        return is_new

    def _search(self, top: str) -> None:
        folders = [top]
        linked: list[str] = []
        # Links come last, so that a file is listed under its own name where it has one.
        while folders or linked:
            folder = folders.pop() if folders else linked.pop(0)
            real_folder = os.path.realpath(folder)
            if not self._is_new(real_folder):
                continue
            try:
                with os.scandir(folder) as listing:
                    entries = sorted((entry.name, entry.is_symlink(), _type_of(entry)) for entry in listing)
            except OSError:
                self.files.append(folder)
                continue
            inner: list[str] = []
            for name, is_link, kind in sorted(entries, key=lambda entry: entry[1]):
                path = os.path.join(folder, name)
                if kind == "folder":
                    if not name.startswith("."):
                        (linked if is_link else inner).append(path)
                elif kind == "special" or not name.lower().endswith(REPLAY_SUFFIXES):
                    self.other_files += 1
                elif self._is_new(os.path.realpath(path) if is_link else os.path.join(real_folder, name)):
                    self.files.append(path)
            folders += reversed(inner)


def _matches(path: str) -> list[str]:
    """Windows shells leave wildcards to the program."""
    if ("*" not in path and "?" not in path) or os.path.lexists(path):
        return [path]
    from glob import glob

    # Brackets are common in names, and are no wildcard on Windows.
    return sorted(glob(path.replace("[", "[[]"), recursive=True)) or [path]


def _type_of(entry: os.DirEntry[str]) -> str:
    try:
        if entry.is_dir():
            return "folder"
        # Opening a pipe would wait for ever. A broken link counts as a file, so that it is reported.
        return "file" if entry.is_file() or not os.path.exists(entry.path) else "special"
    except OSError:
        return "file"
