"""YAML or JSON text to nodes, from the parsers' event streams: their composers recurse and guess types."""

import json
import re
from typing import Any

import yaml

from solitaire.core.errors import SolitaireError, UnreadableError
from solitaire.core.text import quote

from .documents import Document
from .nodes import Collection, Node, Scalar, TreeBuilder

_Parser: Any = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
_CORE_TAGS = {
    f"tag:yaml.org,2002:{name}" for name in ("str", "int", "float", "bool", "null", "timestamp", "seq", "map")
}
_NO_BREAK_SPACE = "[\xa0\u2007\u202f]"
_SURROGATE_ESCAPE = re.compile(r"\\u[dD][89abAB]")
# Python's parser needs seconds for each megabyte, so a longer text that libyaml refuses stays refused.
_LONGEST_SECOND_READING = 100_000
_JSON = json.JSONDecoder()
_JSON_START = re.compile(r'(?:---)?\s*+(?:\[|\{\s*+")')
_JSON_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"?|[][{}]|[^][{}\s,:"]++', re.DOTALL)


def parse(document: Document, *, keep_everything: bool = False) -> Node:
    """The document's tree. Unless asked, it leaves out deep values, which no reader of replays needs."""
    text = document.text
    if not text.isascii():
        # Web pages and chat programs turn spaces into these, indentation included.
        text = re.sub(_NO_BREAK_SPACE, " ", text)
    if not _JSON_START.match(text):
        return _parse_yaml(text, document, keep_everything)
    try:
        unmarked = "   " + text[3:] if text.startswith("---") else text
        return _parse_json(unmarked, TreeBuilder(document, keep_everything))
    except json.JSONDecodeError as fault:
        try:
            return _parse_yaml(text, document, keep_everything)
        except SolitaireError:
            problem = fault.msg.removesuffix(" at")
            if text.startswith("{", fault.pos) and text[: fault.pos].rstrip().endswith("}"):
                problem += ". Several replays go in an array, or one on each line of a .jsonl file"
            raise document.unreadable(f"not valid JSON: {problem}", fault.pos) from None


def exact_text(scalar: Scalar, document: Document) -> str:
    """A scalar's text with any no-break spaces inside it, which matter in a seed."""
    source = document.text[scalar.start : scalar.end]
    if source.isascii() or not re.search(_NO_BREAK_SPACE, source):
        return scalar.text
    written = iter(re.findall("[ \xa0\u2007\u202f]", source[bool(scalar.style) :].strip()))
    inner = scalar.text.strip(" ")
    return re.sub(" ", lambda _: next(written, " "), inner) if "\n" not in source else scalar.text


def _parse_json(text: str, builder: TreeBuilder) -> Node:
    # The walk goes first: it enforces the nesting limit, which keeps `json` from recursing too deep.
    depth = 0
    for token in _JSON_TOKEN.finditer(text):
        word = token[0]
        if word in "{[":
            builder.open(Collection(word == "{", True, token.start()))
            depth += 1
        elif word in "}]":
            builder.close(token.end())
            depth -= 1
            if not depth:
                break
        elif word[0] == '"':
            builder.add(Scalar(_JSON.raw_decode(text, token.start())[0], '"', *token.span()))
        else:
            builder.add(Scalar(word, "", *token.span()))
    json.loads(text, parse_int=len, parse_float=len, object_pairs_hook=len)
    return builder.top.items[0]


def _parse_yaml(text: str, document: Document, keep_everything: bool) -> Node:
    if _Parser is not yaml.BaseLoader:
        try:
            return _read_events(_Parser, text, TreeBuilder(document, keep_everything))
        except UnreadableError:
            if len(text) > _LONGEST_SECOND_READING and not _SURROGATE_ESCAPE.search(text):
                raise
    from .python_loader import PythonLoader

    return _read_events(PythonLoader, text, TreeBuilder(document, keep_everything))


def _read_events(parser: Any, text: str, builder: TreeBuilder) -> Node:
    document = builder.document
    event: Any = None
    try:
        next_event, add = parser(text).get_event, builder.add
        while (kind := type(event := next_event())) is not yaml.StreamEndEvent:
            if kind is yaml.ScalarEvent:
                if event.style or event.tag or event.value == "<<":
                    add(_unusual_scalar(event, text, document))
                else:
                    add(Scalar(event.value, "", event.start_mark.index, event.end_mark.index))
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                _check_tag(event, document)
                builder.open(
                    Collection(kind is yaml.MappingStartEvent, event.flow_style, event.start_mark.index)
                )
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                builder.close(event.end_mark.index)
            elif kind is yaml.AliasEvent:
                message = "YAML aliases (*name) are not allowed: write the value out"
                raise document.unreadable(message, event.start_mark.index)
            elif kind is yaml.DocumentStartEvent and builder.top.items:
                message = "a second document begins here: put its --- on a line of its own"
                raise document.unreadable(message, event.start_mark.index)
    except (yaml.YAMLError, ValueError, OverflowError) as fault:
        from .typos import explain

        reached = event.end_mark.index if event and event.end_mark else 0
        raise explain(fault, text, document, reached) from None
    return builder.top.items[0] if builder.top.items else builder.top


def _unusual_scalar(event: Any, text: str, document: Document) -> Scalar:
    style, start, end = event.style or "", event.start_mark.index, event.end_mark.index
    if event.tag:
        _check_tag(event, document)
    if style in ("|", ">"):
        end = start + len(text[start:end].rstrip())
    elif not style and event.value == "<<" and text[end : end + 80].lstrip(" ").startswith(":"):
        raise document.unreadable("YAML merge keys (<<) are not allowed: write the keys out", start)
    return Scalar(event.value, style, start, end)


def _check_tag(event: Any, document: Document) -> None:
    if event.tag and event.tag not in _CORE_TAGS:
        tag = event.tag.replace("tag:yaml.org,2002:", "!!")
        raise document.unreadable(f"custom YAML tags are not allowed: {quote(tag)}", event.start_mark.index)
