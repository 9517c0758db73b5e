"""From the paths on a command line to the files to check."""

import os
import stat
from collections.abc import Iterable

from solitaire.core.errors import storage_error

REPLAY_SUFFIXES = (".yaml", ".yml", ".json")
NOTHING_FOUND = "no replay was found: folders are searched for .yaml, .yml and .json files"
STANDARD_INPUT = "-"


class Found:
    """Each file once, in a fixed order. A folder that can't be listed is among them, to fail in its turn."""

    def __init__(self, paths: Iterable[str]) -> None:
        self.files: list[str] = []
        self.other_files = 0
        self._real_paths: set[str] = set()
        for path in paths:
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


def _type_of(entry: os.DirEntry[str]) -> str:
    try:
        if entry.is_dir():
            return "folder"
        # Opening a pipe would wait for ever. A broken link counts as a file, so that it is reported.
        return "file" if entry.is_file() or not os.path.exists(entry.path) else "special"
    except OSError:
        return "file"
