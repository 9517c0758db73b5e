"""Carrying `date`, `notes`, `$schema` and `x-` keys over when YAML is saved as JSON, or JSON as YAML."""

import re

from .record import HAND_WRITTEN_KEYS, SECONDS_KEY
from .syntax.documents import Document
from .syntax.nodes import Collection, Node, Scalar
from .syntax.parsing import parse
from .writer import inline

_JSON_LITERAL = re.compile(r"true|false|null|-?(?:0|[1-9][0-9]*)(?:\.[0-9]+)?(?:[eE][+-]?[0-9]+)?")


def other_keys(document: Document, *, as_json: bool) -> dict[str, str]:
    """Each key that the writer knows nothing of, with its value written on one line."""
    root = parse(document, keep_everything=True)
    assert isinstance(root, Collection)
    return {
        key.text: _written(value, as_json)
        for key, value in root.pairs()
        if isinstance(key, Scalar) and is_hand_written(key.text)
    }


def is_hand_written(key: str) -> bool:
    name = key.strip().lower()
    return name in (*HAND_WRITTEN_KEYS, "$schema") or (name.startswith("x-") and name != SECONDS_KEY)


def _written(node: Node, as_json: bool) -> str:
    if isinstance(node, Scalar):
        if not node.style and not node.text:
            return "null"
        is_literal = not node.style and _JSON_LITERAL.fullmatch(node.text)
        return node.text if is_literal else inline(node.text, as_json=as_json)
    assert isinstance(node, Collection)
    if not node.is_mapping:
        return "[" + ", ".join(_written(item, as_json) for item in node.items) + "]"
    entries = (f"{_written_key(key, as_json)}: {_written(value, as_json)}" for key, value in node.pairs())
    return "{" + ", ".join(entries) + "}"


def _written_key(key: Node, as_json: bool) -> str:
    # JSON has only text for keys, where YAML also allows numbers and lists.
    return inline(key.text if isinstance(key, Scalar) else _written(key, as_json), as_json=as_json)
