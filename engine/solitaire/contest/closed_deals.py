"""A pull request may not add, change or remove an entry on a deal that is closed."""

import io
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from solitaire.core.deal import deal_key
from solitaire.core.errors import RequirementError
from solitaire.core.text import quote
from solitaire.replay.documents import Document
from solitaire.replay.verifier import Report, check, documents_in_file, documents_in_stream
from solitaire.verifying.set_deals import SetDeal

from .repository import File, PullRequest


class _EntryText(NamedTuple):
    # Without their endings, which git may change, and without the dividers between replays.
    lines: list[str]
    first_line: int


def changes_to_closed_deals(
    pull_request: PullRequest, file: File, set_deals: list[SetDeal]
) -> Iterator[RequirementError]:
    """A file of several replays may still gain one on an open deal."""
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
    """By the name of their closed deal."""
    entries: dict[str, list[_EntryText]] = {}
    for document in documents:
        deal = check(document)._deal
        if isinstance(document, Document) and deal and (name := names.get(deal_key(deal))):
            lines = [line for line in document.text.splitlines() if line.strip() not in ("", "---", "...")]
            entries.setdefault(name, []).append(_EntryText(lines, document.first_line))
    return entries
