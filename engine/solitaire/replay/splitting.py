"""Cutting a file into its replays: YAML documents, JSON lines, or the items of a list.

The parsers would stop at the first fault. Cutting first keeps a broken replay from hiding the ones after it,
keeps memory flat, and lets processes share one stream.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from io import BytesIO, StringIO
from itertools import chain, islice, pairwise
from typing import Any, BinaryIO

import yaml

from solitaire.core.errors import UnreadableError

from .documents import YAML_ERRORS, Document, events, line_breaks
from .model import EMPTY_FILE, MANY_REPLAYS, SeveralReplaysError
from .storage import BOM, about, text_blocks

JSON_LINES_SUFFIXES = (".jsonl", ".ndjson")
# How much is looked at to tell JSON lines from YAML. A block holds at least one whole line, however long.
_FIRST_BLOCKS = 8
_FIRST_LINES = 20

# A line break, and then a line that begins a YAML document (---, %YAML, %TAG) or ends one (...).
_DIVIDER = re.compile(r"[\r\n](?:\ufeff?(?:---|%YAML|%TAG)(?=\s|\Z)|(\.\.\.)(?=[ \t]*(?:[#\r\n]|\Z)))")
# Spaces, comments and those lines.
_FILLER = r"(?:[\s\ufeff]++|#[^\r\n]*+|%(?:YAML|TAG) [^\r\n]*+|---(?!\S)|\.\.\.)*+"
_OPENING = re.compile(_FILLER)
_EMPTY_VALUE = re.compile(rf"(?:null|~|\[\s*\])?{_FILLER}")
_ARRAY_OPENING = re.compile(r"\[\s*+(?=\{)")

# Only lists need these patterns, so they are compiled when they are first used.
_JSON_STRING = r'"(?:[^"\\]++|\\[\s\S])*+"'
_NEXT_BRACKET = rf'(?:[^][{{}}"]++|{_JSON_STRING})*+([][{{}}])'
_PLAIN_ITEM = rf'{_JSON_STRING}|[^][{{}}\s,"]++'
_AFTER_ITEM = r"\s*+(?:(?P<closing>,?\s*+\])|,\s*+)"
_GAME_KEY = r"""(?i)\bgame["']?\s*:"""

# How many characters the aliases of one file may add to it.
_MAX_ADDED = 32 * 1024 * 1024
_TOO_MUCH_ADDED = "the file's YAML aliases (*name) stand for more than 32 MiB of text"
_ANCHOR = r"&[\w-]+\s"
_UNSAFE_IN_BRACKETS = r"[][{},?]|:$"


def split(stream: BinaryIO, file: str) -> Iterator[Document]:
    """The replays of a stream. Raises `UnreadableError` at a fault that hides the rest of it."""
    with about(file):
        documents = chain.from_iterable(map(_replays_in, _pieces(stream, file)))
        for number, document in enumerate(documents, start=1):
            yield document if number == 1 else document._replace(number=number)


def only_document(data: bytes, file: str) -> tuple[Document, str]:
    """A file's one replay, and the whole text in which it stands."""
    documents: list[Document] = []
    texts = []
    with about(file):
        for piece in _pieces(BytesIO(data), file):
            texts.append(piece.text)
            documents += islice(_replays_in(piece), 2 - len(documents))
            if len(documents) > 1:
                raise SeveralReplaysError(MANY_REPLAYS)
        if not documents:
            raise UnreadableError(EMPTY_FILE, line=1, column=1)
        return documents[0], "".join(texts)


def _pieces(stream: BinaryIO, file: str) -> Iterator[Document]:
    """The whole text, in JSON lines or in YAML documents, with its aliases written out."""
    blocks = text_blocks(stream)
    head = "".join(islice(blocks, _FIRST_BLOCKS))
    cut = _json_lines if _is_json_lines(head, file) else _yaml_documents
    line, offset, room = 1, 0, _MAX_ADDED
    for text in cut(chain([head], blocks)):
        piece = Document(text, file, 1, line, offset)
        if "*" in text and re.search(_ANCHOR, text):
            written_out = _without_aliases(piece, room)
            piece = piece._replace(text=written_out, had_aliases=written_out != text)
            room -= len(piece.text) - len(text)
        yield piece
        line += line_breaks(text)
        offset += len(piece.text)


def _is_json_lines(head: str, file: str) -> bool:
    """The name does not settle it: standard input has none, and any file may hold YAML or an array."""
    first = _next_value(head)
    if _ARRAY_OPENING.match(head, first):
        return False
    if file.lower().endswith(JSON_LINES_SUFFIXES):
        return re.search(r'(?m)^\ufeff?[ \t]*\{[ \t]*".*\}[ \t\r]*$', head) is not None
    begins_as_json = head.startswith("{", first)
    if not (begins_as_json or "\n{" in head) or _DIVIDER.search("\n" + head):
        return False
    all_lines = (found[0].rstrip() for found in re.finditer(r"[^\r\n\ufeff]+", head))
    lines = list(islice(filter(None, all_lines), _FIRST_LINES))
    if sum(line.lstrip().startswith("{") for line in lines) < 2:
        return False
    # One whole replay on a line is proof, unless the next line shows it to be part of something larger.
    return any(
        _is_whole_replay(line.lstrip() if begins_as_json else line) and following.lstrip()[0] not in ",]}"
        for line, following in pairwise([*lines, "the end"])
    )


def _is_whole_replay(line: str) -> bool:
    return line.startswith("{") and line.endswith("}") and re.search(_GAME_KEY, line) is not None


def _json_lines(blocks: Iterable[str]) -> Iterator[str]:
    """Each line, and then its line break, so that a line that is cut short fails at its own number."""
    for block in blocks:
        for line in StringIO(block, newline=""):
            text = line.rstrip("\r\n")
            yield text
            yield line[len(text) :]


def _yaml_documents(blocks: Iterable[str]) -> Iterator[str]:
    parts: list[str] = []
    for block in blocks:
        if "---" not in block and "..." not in block and "%" not in block:
            parts.append(block)
            continue
        done = 0
        # The added line break finds a divider on the block's first line, and shifts each index by one.
        for divider in _DIVIDER.finditer("\n" + block):
            ends_document = divider[1] is not None
            cut = divider.end() - 1 if ends_document else divider.start()
            yield "".join([*parts, block[done:cut]])
            parts, done = [], cut
        parts.append(block[done:])
    yield "".join(parts)


def _next_value(text: str, start: int = 0) -> int:
    """Where the first value from `start` on begins, or else the text's end."""
    opening = _OPENING.match(text, start)
    return opening.end() if opening else start


def _replays_in(piece: Document) -> Iterable[Document]:
    if piece.text.startswith(BOM):
        body = piece.text.lstrip(BOM)
        piece = piece._replace(text=body, offset=piece.offset + len(piece.text) - len(body))
    text, first = piece.text, _next_value(piece.text)
    if _EMPTY_VALUE.fullmatch(text, first):
        return []
    if array := _ARRAY_OPENING.match(text, first):
        return _cut(piece, _array_items(piece, array.end()))
    if text[first] == "-" and re.search(_GAME_KEY, text):
        return _cut(piece, _yaml_list_items(text, first))
    return [piece]


def _cut(piece: Document, spans: Iterable[tuple[int, int]]) -> Iterator[Document]:
    line, column, previous = piece.first_line, piece.first_column, 0
    for start, end in spans:
        # Counting on from the previous item keeps a long list quick.
        passed = Document(piece.text[previous:start], first_line=line, first_column=column)
        line, column = passed.place_of(len(passed.text))
        previous = start
        yield Document(
            piece.text[start:end], piece.file, 1, line, piece.offset + start, column, piece.had_aliases
        )


def _yaml_list_items(text: str, first_dash: int) -> Iterable[tuple[int, int]]:
    """An item runs from its dash's line to the next dash that is indented as far."""
    line_start = max(text.rfind("\n", 0, first_dash), text.rfind("\r", 0, first_dash)) + 1
    dash = re.compile(rf"[\r\n][ \xa0]{{{first_dash - line_start}}}-(?!\S)")
    later_starts = (found.start() + 1 for found in dash.finditer(text, first_dash))
    return pairwise(chain([line_start], later_starts, [len(text)]))


def _array_items(array: Document, start: int) -> Iterator[tuple[int, int]]:
    """Where each item begins and ends. Only brackets are matched, so an item may be broken inside."""
    after_item = re.compile(_AFTER_ITEM)
    while True:
        end = _end_of_item(array, start)
        yield start, end
        after = after_item.match(array.text, end)
        if not after:
            raise array.unreadable("not valid JSON: a comma or the array's closing ] is missing", end)
        start = after.end()
        if after["closing"]:
            break
    if (rest := _next_value(array.text, start)) < len(array.text):
        raise array.unreadable("not valid JSON: there is more text after the array", rest)


def _end_of_item(array: Document, start: int) -> int:
    text = array.text
    if plain := re.compile(_PLAIN_ITEM).match(text, start):
        return plain.end()
    if not text.startswith(("{", "["), start):
        raise array.unreadable("not valid JSON: a replay or the array's closing ] is missing", start)
    next_bracket = re.compile(_NEXT_BRACKET)
    depth, at = 0, start
    while bracket := next_bracket.match(text, at):
        depth += 1 if bracket[1] in "{[" else -1
        at = bracket.end()
        if depth == 0:
            return at
    raise array.unreadable("not valid JSON: the replay that begins here never ends", start)


def _without_aliases(document: Document, room: int) -> str:
    """The text with each alias replaced by its value, on one line, so that no line changes its number.

    An alias may name a value in another game of a list. Once it is written out, each game's text stands
    alone: it can be sent to another process, saved to another file, or edited without changing another value.
    """
    text, parts, done = document.text, [], 0
    # Broken YAML is reported when it is parsed, so that the games before the fault are still checked.
    with suppress(*YAML_ERRORS):
        for alias, value in _aliases(document):
            room -= len(value)
            if room < 0:
                raise document.unreadable(_TOO_MUCH_ADDED, alias.start_mark.index)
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
