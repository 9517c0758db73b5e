"""Cutting a file into its documents.

Doing this before parsing keeps memory flat, lets processes share one stream, and keeps a broken
document from hiding the ones after it.
"""

import re
from collections.abc import Iterable, Iterator
from io import StringIO
from itertools import chain
from typing import NamedTuple

from solitaire.core.errors import SolitaireError, UnreadableError

from . import json_arrays
from .encoding import BOM

# In YAML these lines divide documents wherever they stand. The first character is the line break before.
_DIVIDER = re.compile(r"[\r\n](?:\ufeff?---(?=\s|\Z)|(\.\.\.)(?=[ \t]*(?:[#\r\n]|\Z)))")
_FILLER = r"(?:[\s\ufeff]++|#[^\r\n]*+|(?<![^\r\n\ufeff])%(?:YAML|TAG) [^\r\n]*+|\.\.\.)*+"
_EMPTY = re.compile(rf"\ufeff?(?:---)?{_FILLER}(?:null|~)?{_FILLER}")
_JSON_LINE = r'(?m)^\ufeff?[ \t]*\{[ \t]*".*\}[ \t\r]*$'


class Document(NamedTuple):
    """The text of one replay. `number` counts from 1, and `offset` is where it starts in the file's text."""

    text: str
    file: str | None = None
    number: int = 1
    first_line: int = 1
    offset: int = 0
    first_column: int = 1

    def locate(self, error: SolitaireError, index: int) -> SolitaireError:
        """The same error, pointing at a character of `text`."""
        error.file = self.file
        error.line, error.column = _place_after(self.text[:index], self.first_line, self.first_column)
        return error

    def unreadable(self, message: str, index: int) -> SolitaireError:
        return self.locate(UnreadableError(message), index)


def split(chunks: Iterable[str], file: str | None) -> Iterator[Document]:
    """The documents that hold anything: those of YAML, the items of a JSON array, or JSON lines."""
    number, line, offset = 0, 1, 0
    for text in _pieces(_whole_lines(chunks), file or ""):
        if not _EMPTY.fullmatch(text):
            body = text.lstrip(BOM)
            whole = Document(body, file, number + 1, line, offset + len(text) - len(body))
            for document in _items(whole) if json_arrays.is_array_of_objects(body) else [whole]:
                number += 1
                yield document
        line += _line_breaks(text)
        offset += len(text)


def _items(array: Document) -> Iterator[Document]:
    line, column, previous = array.first_line, array.first_column, 0
    try:
        for number, (start, end) in enumerate(json_arrays.item_spans(array.text), start=array.number):
            line, column = _place_after(array.text[previous:start], line, column)
            previous = start
            yield Document(array.text[start:end], array.file, number, line, array.offset + start, column)
    except json_arrays.BrokenArrayError as fault:
        raise array.unreadable(f"not valid JSON: {fault.problem}", fault.index) from None


def _pieces(blocks: Iterator[str], file: str) -> Iterator[str]:
    first = next(blocks, "")
    blocks = chain([first], blocks)
    if _is_json_lines(first, file):
        return (line for lines in blocks for line in StringIO(lines, newline=""))
    return _yaml_documents(blocks)


def _is_json_lines(beginning: str, file: str) -> bool:
    """The name is not enough, since a game can be saved as YAML under any name. Standard input has none."""
    if file.lower().endswith(".jsonl"):
        return re.search(_JSON_LINE, beginning) is not None
    return file == "-" and re.match(_JSON_LINE + r"\s*\{", beginning) is not None


def _yaml_documents(blocks: Iterable[str]) -> Iterator[str]:
    parts: list[str] = []
    for lines in blocks:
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


def _place_after(text: str, line: int, column: int) -> tuple[int, int]:
    """The line and column after a text that begins at this line and column."""
    if breaks := _line_breaks(text):
        return line + breaks, len(text) - max(text.rfind("\n"), text.rfind("\r"))
    return line, column + len(text)


def _line_breaks(text: str) -> int:
    breaks = text.count("\n")
    return breaks + text.count("\r") - text.count("\r\n") if "\r" in text else breaks
