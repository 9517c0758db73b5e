"""Typed access to a mapping's keys, with errors that point at the offending text."""

import re
from collections.abc import Callable
from collections.abc import Collection as Names

from solitaire.core.errors import SolitaireError
from solitaire.core.text import quote, suggestion

from .documents import Document
from .nodes import Collection, Node, Scalar
from .parsing import exact_text

_NUMBER = re.compile(r"[+-]?[0-9]{1,40}(\.[0-9]{0,40})?([eE][+-]?[0-9]{1,3})?")
_OTHER_NULLS = ("~", "Null", "NULL")


def whole_number(text: str) -> int | None:
    """The value of a number of up to 18 digits. As in JSON Schema, `3.0` and `3e0` are whole too."""
    if not _NUMBER.fullmatch(text):
        return None
    if text.isdigit():
        return int(text) if int(text) < 10**18 else None
    from decimal import Decimal

    number = Decimal(text)
    return int(number) if number == int(number) and abs(int(number)) < 10**18 else None


class Fields:
    """Keys are matched in any letter case. A key with an empty value or a bare `null` counts as absent."""

    def __init__(self, mapping: Collection, document: Document) -> None:
        self.mapping, self.document = mapping, document
        self.entries: dict[str, tuple[Scalar, Node]] = {}
        for key, value in mapping.pairs():
            if not isinstance(key, Scalar):
                raise document.unreadable("a key is a word, not a list or a mapping", key.start)
            name = key.text.strip().lower()
            if name in self.entries:
                raise document.unreadable(f"the key {quote(name)} is given twice", key.start)
            self.entries[name] = key, value

    @property
    def is_json_like(self) -> bool:
        return self.mapping.is_flow and any(key.style == '"' for key, _ in self.entries.values())

    def allow(self, names: Names[str], where: str, place_of: Callable[[str], str | None]) -> None:
        """`place_of` knows the keys that are right in another part of the document."""
        for name, (key, _) in self.entries.items():
            if name in names or name.startswith("x-"):
                continue
            if not names:
                advice = "this game has none"
            elif place := place_of(name):
                advice = f"put it {place}"
            else:
                advice = suggestion(name, names)
            raise self.document.unreadable(f"unknown key {quote(key.text)}{where}: {advice}", key.start)

    def node(self, name: str, *, is_free_text: bool = False) -> Node | None:
        if name not in self.entries:
            return None
        value = self.entries[name][1]
        if isinstance(value, Scalar):
            is_null = value.text == "null" or (not is_free_text and value.text in _OTHER_NULLS)
            if (is_null and not value.style) or not value.text or value.text.isspace():
                return None
        return value

    def text(self, name: str, *, is_free_text: bool = False) -> str | None:
        value = self.node(name, is_free_text=is_free_text)
        if value is None:
            return None
        if not isinstance(value, Scalar):
            raise self.fault(name, f"{name} is one value, not a list or a mapping")
        return exact_text(value, self.document) if name == "seed" else value.text.strip()

    def number(self, name: str, lowest: int | None = None) -> int | None:
        text = self.text(name)
        if text is None:
            return None
        number = whole_number(text)
        if number is None or (lowest is not None and number < lowest):
            wanted = "a whole decimal number" + ("" if lowest is None else f" from {lowest} up")
            raise self.fault(name, f"{name} is {wanted}, not {quote(text)}")
        return number

    def word_or_number(self, name: str) -> str | int | None:
        text = self.text(name)
        number = whole_number(text or "")
        return text if number is None else number

    def nested(self, name: str, example: str) -> "Fields | None":
        value = self.node(name)
        if value is None:
            return None
        if not isinstance(value, Collection) or not value.is_mapping:
            raise self.fault(name, f"{name} is a mapping, like {example}")
        return Fields(value, self.document)

    def scalars(self, name: str) -> list[Scalar]:
        """The parts of a value that may be text or a list."""
        value = self.node(name)
        if not isinstance(value, Collection):
            return [value] if isinstance(value, Scalar) else []
        scalars = [item for item in value.items if isinstance(item, Scalar)]
        if value.is_mapping or len(scalars) < len(value.items):
            raise self.fault(name, f"{name} is text or a flat list")
        return scalars

    def start_of(self, name: str) -> int:
        return self.entries[name][1].start if name in self.entries else self.mapping.start

    def fault(self, name: str, message: str) -> SolitaireError:
        return self.document.unreadable(message, self.start_of(name))
