"""Cutting a file into its documents.

Doing this before parsing keeps memory flat, lets processes share one stream, and keeps a broken
document from hiding the ones after it.
"""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from solitaire.core.errors import SolitaireError, UnreadableError

from .encoding import BOM

# In YAML these lines divide documents wherever they stand. The first character is the line break before.
_DIVIDER = re.compile(r"[\r\n](?:\ufeff?---(?=\s|\Z)|(\.\.\.)(?=[ \t]*(?:[#\r\n]|\Z)))")
_FILLER = r"(?:[\s\ufeff]++|#[^\r\n]*+|(?<![^\r\n\ufeff])%(?:YAML|TAG) [^\r\n]*+|\.\.\.)*+"
_EMPTY = re.compile(rf"\ufeff?(?:---)?{_FILLER}(?:null|~)?{_FILLER}")


class Document(NamedTuple):
    """The text of one replay. `number` counts from 1, and `offset` is where it starts in the file's text."""

    text: str
    file: str | None = None
    number: int = 1
    first_line: int = 1
    offset: int = 0

    def locate(self, error: SolitaireError, index: int) -> SolitaireError:
        """The same error, pointing at a character of `text`."""
        before = self.text[:index]
        error.file = self.file
        error.line = self.first_line + _line_breaks(before)
        error.column = len(before) - max(before.rfind("\n"), before.rfind("\r"))
        return error

    def unreadable(self, message: str, index: int) -> SolitaireError:
        return self.locate(UnreadableError(message), index)


def split(chunks: Iterable[str], file: str | None) -> Iterator[Document]:
    """The documents that hold anything."""
    number, line, offset = 0, 1, 0
    for text in _pieces(chunks):
        if not _EMPTY.fullmatch(text):
            number += 1
            body = text.lstrip(BOM)
            yield Document(body, file, number, line, offset + len(text) - len(body))
        line += _line_breaks(text)
        offset += len(text)


def _pieces(chunks: Iterable[str]) -> Iterator[str]:
    parts: list[str] = []
    for lines in _whole_lines(chunks):
        start = 0
        for divider in _DIVIDER.finditer("\n" + lines):
            cut = divider.end() - 1 if divider[1] else divider.start()
            yield "".join([*parts, lines[start:cut]])
            parts, start = [], cut
        parts.append(lines[start:])
    yield "".join(parts)


def _whole_lines(chunks: Iterable[str]) -> Iterator[str]:
    unfinished: list[str] = []
    for chunk in chunks:
        end = chunk.rfind("\n") + 1
        if end:
            yield "".join([*unfinished, chunk[:end]])
            unfinished = []
        unfinished.append(chunk[end:])
    if last := "".join(unfinished):
        yield last


def _line_breaks(text: str) -> int:
    breaks = text.count("\n")
    return breaks + text.count("\r") - text.count("\r\n") if "\r" in text else breaks
