"""Finding the replay files under some paths, and naming what the search passed over."""

import os
import re
import stat
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from solitaire.core.errors import UsageError
from solitaire.core.results import Result
from solitaire.core.text import counted, listed, printable
from solitaire.replay.model import EMPTY_FILE
from solitaire.replay.storage import REPLAY_SUFFIXES, StrPath, entry_type, trying_to
from solitaire.replay.verifier import STANDARD_INPUT, Report, verify_all

_NAMES_SHOWN = 5


@dataclass(frozen=True)
class PassedOver(Result):
    """What a search of folders did not read. It is true if there is any such thing."""

    files: tuple[str, ...] = ()
    hidden_folders: tuple[str, ...] = ()

    def __bool__(self) -> bool:
        return bool(self.files or self.hidden_folders)

    def __str__(self) -> str:
        counts = []
        if self.files:
            counts.append(counted(len(self.files), "file of another type", "files of other types"))
        if self.hidden_folders:
            counts.append(counted(len(self.hidden_folders), "hidden folder"))
        names = [printable(name) for name in self._first_names()]
        if rest := len(self.files) + len(self.hidden_folders) - len(names):
            names.append(f"{rest:,} more")
        return f"passed over {listed(counts, 'and')}: {listed(names, 'and')}" if names else ""

    def to_dict(self) -> dict[str, Any]:
        return {
            "files": len(self.files),
            "hidden_folders": len(self.hidden_folders),
            "names": self._first_names(),
        }

    def _first_names(self) -> list[str]:
        """A name such as week.yaml.txt comes first, so that a folder of pictures can't bury it."""
        files = sorted(self.files, key=_looks_like_a_replay, reverse=True)
        return [*files, *(os.path.join(folder, "") for folder in self.hidden_folders)][:_NAMES_SHOWN]


def _looks_like_a_replay(path: str) -> bool:
    name = os.path.basename(path).lower()
    return any(suffix in name for suffix in REPLAY_SUFFIXES)


def as_paths(paths: StrPath | Iterable[StrPath]) -> list[str]:
    """One path or several, as a list."""
    if isinstance(paths, str | os.PathLike):
        return [os.fspath(paths)]
    return [os.fspath(path) for path in paths]


def natural_order(name: str) -> str:
    """Padding the numbers puts week-2 before week-10."""
    return re.sub("[0-9]+", lambda number: number[0].zfill(20), name)


class ReplayFiles:
    """The `files` to check under some paths, each once and in a fixed order.

    A path may be a file, a folder, a pattern such as `*.yaml`, or `-` for standard input. A folder that can't
    be listed is among the files, to fail in its turn. Raises `StorageError` for a missing path.
    `order` is a sort key for the files of each path. `leaving_out` names files in the folders that are
    known to be no replays, and so are passed over.
    """

    def __init__(
        self,
        paths: StrPath | Iterable[StrPath],
        *,
        order: Callable[[str], str] | None = None,
        leaving_out: Iterable[str] = (),
    ) -> None:
        self._order = order
        self._left_out = set(map(os.path.realpath, leaving_out))
        self.files: list[str] = []
        self._files_by_path: dict[str, list[str]] = {}
        # These are keyed by real path, since two paths may lead to one file.
        self._names: dict[str, str] = {}
        self._other_files: dict[str, str] = {}
        self._hidden_folders: dict[str, str] = {}
        self._searched_folders: set[str] = set()
        for path in as_paths(paths):
            self.add(path)

    def add(self, path: str) -> None:
        found = list(self._files_under(path))
        if order := self._order:
            found.sort(key=lambda file: order(file[1]))
        files = []
        for real_path, name in found:
            if real_path not in self._names:
                self._names[real_path] = name
                self.files.append(name)
            files.append(self._names[real_path])
        self._files_by_path[path] = files

    @property
    def passed_over(self) -> PassedOver:
        """This leaves out a file or folder that another path named, since that was read after all."""
        return PassedOver(
            tuple(name for real, name in self._other_files.items() if real not in self._names),
            tuple(name for real, name in self._hidden_folders.items() if real not in self._searched_folders),
        )

    def reports(self, *, jobs: int | None = 1) -> Generator[Report, None, None]:
        """A report on each replay. After the last, raises `UsageError` if any path gave no replay."""
        files_with_replays: set[str] = set()
        with closing(verify_all(self.files, jobs=jobs)) as reports:
            for report in reports:
                if not (report.error and report.error.message == EMPTY_FILE):
                    files_with_replays.add(report.file)
                yield report
        empty = self.paths_without(files_with_replays)
        if empty or not self._files_by_path:
            raise self.nothing_found(empty)

    def paths_without(self, files: set[str]) -> list[str]:
        """The paths that lead to none of these files."""
        return [path for path, its_files in self._files_by_path.items() if files.isdisjoint(its_files)]

    def nothing_found(self, paths: Sequence[str] = ()) -> UsageError:
        """The error for paths that hold no replay."""
        message = "no replay was found"
        if paths:
            names = ("standard input" if path == STANDARD_INPUT else printable(path) for path in paths)
            message += f" in {listed(names)}"
        if not all(self._files_by_path[path] for path in paths):
            message += f": folders are searched for {listed(REPLAY_SUFFIXES, 'and')} files"
            if passed_over := self.passed_over:
                message += f" ({passed_over})"
        return UsageError(message)

    def _files_under(self, pattern: str) -> Iterator[tuple[str, str]]:
        """Each file's real path, and the name that reports give it."""
        if pattern == STANDARD_INPUT:
            yield pattern, pattern
            return
        for path in _matches(pattern):
            with trying_to("read it", path):
                is_folder = stat.S_ISDIR(os.stat(path).st_mode)
            if is_folder:
                yield from self._search(path)
            else:
                yield os.path.realpath(path), path

    def _search(self, top: str) -> Iterator[tuple[str, str]]:
        folders = [top]
        linked: list[str] = []
        seen: set[str] = set()
        # Links come last, so that a file is listed under its own name where it has one.
        while folders or linked:
            folder = folders.pop() if folders else linked.pop(0)
            real_folder = os.path.realpath(folder)
            if real_folder in seen:
                continue
            seen.add(real_folder)
            try:
                with os.scandir(folder) as listing:
                    entries = sorted((entry.is_symlink(), entry.name, entry_type(entry)) for entry in listing)
            except OSError:
                yield real_folder, folder
                continue
            inner: list[str] = []
            for is_link, name, kind in entries:
                path = os.path.join(folder, name)
                real_path = os.path.realpath(path) if is_link else os.path.join(real_folder, name)
                is_replay = name.lower().endswith(REPLAY_SUFFIXES) and real_path not in self._left_out
                if kind == "folder" and name.startswith("."):
                    self._hidden_folders.setdefault(real_path, path)
                elif kind == "folder":
                    (linked if is_link else inner).append(path)
                elif kind == "file" and is_replay:
                    yield real_path, path
                else:
                    self._other_files.setdefault(real_path, path)
            folders += reversed(inner)
        self._searched_folders |= seen


def _matches(path: str) -> list[str]:
    """Windows shells leave wildcards to the program."""
    if ("*" not in path and "?" not in path) or os.path.lexists(path):
        return [path]
    from glob import glob

    # Brackets are common in names, and are no wildcard on Windows.
    return sorted(glob(path.replace("[", "[[]"), recursive=True)) or [path]
