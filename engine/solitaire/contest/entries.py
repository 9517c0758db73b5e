"""A contest's entries: each player's games go in a folder of that name, and stay put once a deal closes."""

import io
import os
from collections.abc import Iterable, Iterator
from functools import cached_property
from pathlib import PurePath
from typing import NamedTuple

from solitaire.core.deal import deal_key
from solitaire.core.errors import RequirementError, UsageError
from solitaire.core.text import quote
from solitaire.replay.documents import Document
from solitaire.replay.storage import REPLAY_SUFFIXES
from solitaire.replay.verifier import Report, check, documents_in_file, documents_in_stream
from solitaire.verifying.demands import SetDeal
from solitaire.verifying.finding import PassedOver

from . import repository
from .inputs import is_same_name
from .repository import File, PullRequest


class EntriesFolder:
    def __init__(self, path: str) -> None:
        self.path = PurePath(os.path.relpath(path)).as_posix()
        if self.path in (".", "..") or self.path.startswith("../"):
            raise UsageError(f"entries is a folder inside the repository, not {quote(path)}")

    def files(self) -> list[File]:
        """Every file in the folder, except for the `notes`."""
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


class _EntryText(NamedTuple):
    # Without their endings, which git may change, and without the dividers between replays.
    lines: list[str]
    first_line: int


def changes_to_closed_deals(
    pull_request: PullRequest, file: File, set_deals: list[SetDeal]
) -> Iterator[RequirementError]:
    """An error for each closed deal whose entries in the file differ. It may gain one on an open deal."""
    names: dict[object, str] = {deal_key(one.deal): one.name for one in set_deals if one.closed}
    if not names:
        return
    old_content = pull_request.old_content(file) if file.was_plain else b""
    before = _entries(documents_in_stream(io.BytesIO(old_content), file.path), names)
    after = _entries(documents_in_file(file.path) if file.is_plain else (), names)
    for name in names.values():
        old, new = before.get(name, []), after.get(name, [])
        if [entry.lines for entry in old] != [entry.lines for entry in new]:
            change = "changes" if len(old) == len(new) else "adds" if len(old) < len(new) else "removes"
            message = f"the deal {quote(name)} is closed, but the pull request {change} an entry on it"
            yield RequirementError(message, file=file.path, line=new[-1].first_line if new else None)


def _entries(documents: Iterable[Document | Report], names: dict[object, str]) -> dict[str, list[_EntryText]]:
    """The documents that are on a closed deal, by the name of that deal."""
    entries: dict[str, list[_EntryText]] = {}
    for document in documents:
        deal = check(document).deal
        if isinstance(document, Document) and deal and (name := names.get(deal_key(deal))):
            lines = [line for line in document.text.splitlines() if line.strip() not in ("", "---", "...")]
            entries.setdefault(name, []).append(_EntryText(lines, document.first_line))
    return entries
