"""Writing out YAML aliases (`*name`).

An alias may name a value in another game of a list. Once it is written out, each game's text stands alone: it
can be sent to another process, saved to another file, or edited without changing any other value.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any

import yaml

from .documents import YAML_ERRORS, Document, events

# How many characters the aliases of one file may add to it.
MAX_ADDED = 32 * 1024 * 1024
_TOO_LARGE = "the file's YAML aliases (*name) stand for more than 32 MiB of text"
ANCHOR = r"&[\w-]+\s"
_UNSAFE_IN_BRACKETS = r"[][{},?]|:$"


def without_aliases(document: Document, room: int) -> str:
    """The text with each alias replaced by its value, on one line, so that no line changes its number."""
    text, parts, done = document.text, [], 0
    # Broken YAML is reported when it is parsed, so that the games before the fault are still checked.
    with suppress(*YAML_ERRORS):
        for alias, value in _aliases(document):
            room -= len(value)
            if room < 0:
                raise document.unreadable(_TOO_LARGE, alias.start_mark.index)
            parts += [text[done : alias.start_mark.index], value]
            done = alias.end_mark.index
    return "".join([*parts, text[done:]])


def _aliases(document: Document) -> Iterator[tuple[Any, str]]:
    """Each alias's event, and the text of its value."""
    anchored: dict[str | None, str] = {}
    # Each open list or mapping within an anchored value: its first event, and the texts of its items so far.
    unfinished: list[tuple[Any, list[str]]] = []
    for event in events(document.text):
        if isinstance(event, yaml.CollectionStartEvent):
            if event.anchor or unfinished:
                unfinished.append((event, []))
            continue
        if isinstance(event, yaml.AliasEvent):
            # An alias with no anchor stays as it is, for the parser to refuse.
            value = anchored.get(event.anchor, f"*{event.anchor}")
            yield event, value
        elif isinstance(event, yaml.ScalarEvent) and (event.anchor or unfinished):
            value = _scalar_text(event, document.text)
            anchored[event.anchor] = value
        elif isinstance(event, yaml.CollectionEndEvent) and unfinished:
            opening, items = unfinished.pop()
            value = _collection_text(opening, items)
            anchored[opening.anchor] = value
        else:
            continue
        if unfinished:
            unfinished[-1][1].append(value)


def _scalar_text(event: Any, text: str) -> str:
    written = text[event.start_mark.index : event.end_mark.index]
    if event.anchor:
        written = written.replace(f"&{event.anchor}", "", 1).strip()
    if re.search(r"[\r\n]", written) or (not event.style and re.search(_UNSAFE_IN_BRACKETS, written)):
        return yaml.dump(event.value, default_style='"', width=float("inf")).rstrip()
    return written or "null"


def _collection_text(opening: Any, items: list[str]) -> str:
    if isinstance(opening, yaml.SequenceStartEvent):
        return "[" + ", ".join(items) + "]"
    pairs = (f"{key}: {value}" for key, value in zip(items[::2], items[1::2], strict=True))
    return "{" + ", ".join(pairs) + "}"
