"""What a search for replays did not read, as every report names it."""

import os
from dataclasses import dataclass
from typing import Any

from solitaire.core.results import Result
from solitaire.core.text import counted, listed, printable
from solitaire.replay.plain_files import REPLAY_SUFFIXES

_NAMES_SHOWN = 5


@dataclass(frozen=True)
class PassedOver(Result):
    """It is true if anything was passed over."""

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
