"""Typed access to a mapping's keys, with errors that point at the offending text."""

import re
from collections.abc import Callable, Collection
from typing import TypeVar

from yaml import MappingNode, Node, ScalarNode

from solitaire.core.errors import SolitaireError
from solitaire.core.text import quote, suggestion

from .documents import NO_BREAK_SPACES, NULL_TAG, Document, end, start

Answer = TypeVar("Answer")

_NUMBER = r"[+-]?[0-9]{1,40}(\.[0-9]{0,40})?([eE][+-]?[0-9]{1,3})?"
_NULL_WORDS = ("null", "Null", "NULL", "~")
# In these keys only `null` itself means nothing, since a player may well be called Null.
_FREE_TEXT_KEYS = ("seed", "player", "source", "for")


def whole_number(text: str) -> int | None:
    """The value of a number of up to 18 digits. As in JSON Schema, `3.0` and `3e0` are whole too."""
    if len(text) <= 18 and text.isascii() and text.removeprefix("-").isdigit():
        return int(text)
    if not re.fullmatch(_NUMBER, text):
        return None
    from decimal import Decimal

    number = Decimal(text)
    return int(number) if number == int(number) and abs(int(number)) < 10**18 else None


class Fields:
    """Keys are matched in any letter case. A key with an empty value or a bare `null` counts as absent."""

    def __init__(self, mapping: Node, document: Document, complaint: str) -> None:
        """`complaint` is the message for a node that is no mapping."""
        if not isinstance(mapping, MappingNode):
            raise document.unreadable(complaint, start(mapping))
        self.mapping, self.document = mapping, document
        # The node of each key and of its value, absent or not.
        self.entries: dict[str, tuple[ScalarNode, Node]] = {}
        for key, value in mapping.value:
            if not isinstance(key, ScalarNode):
                raise document.unreadable("a key is a word, not a list or a mapping", start(key))
            name = key.value.strip().lower()
            if name in self.entries:
                raise document.unreadable(f"the key {quote(name)} is given twice", start(key))
            self.entries[name] = key, value

    @property
    def is_json_like(self) -> bool:
        return bool(self.mapping.flow_style) and any(key.style == '"' for key, _ in self.entries.values())

    def allow(self, names: Collection[str], where: str, place_of: Callable[[str], str | None]) -> None:
        """Refuse any other key. `place_of` knows the keys that are right in another part of the replay."""
        for name, (key, _) in self.entries.items():
            if name in names or name.startswith("x-"):
                continue
            if name == "<<":
                message = "YAML merge keys (<<) are not allowed: write the keys out"
                raise self.document.unreadable(message, start(key))
            if not names:
                advice = "this game has none"
            elif place := place_of(name):
                advice = f"put it {place}"
            else:
                advice = suggestion(name, names)
            raise self.document.unreadable(f"unknown key {quote(key.value)}{where}: {advice}", start(key))

    def node(self, name: str) -> Node | None:
        if name not in self.entries:
            return None
        node = self.entries[name][1]
        if isinstance(node, ScalarNode):
            text = node.value
            if not text or text.isspace() or node.tag == NULL_TAG:
                return None
            if text in _NULL_WORDS and not node.style and (text == "null" or name not in _FREE_TEXT_KEYS):
                return None
        return node

    def scalar(self, name: str) -> ScalarNode | None:
        node = self.node(name)
        if node is None or isinstance(node, ScalarNode):
            return node
        raise self.fault(name, f"{name} is one value, not a list or a mapping")

    def text(self, name: str) -> str | None:
        node = self.scalar(name) if name in self.entries else None
        return None if node is None else node.value.strip()

    def exact_text(self, name: str) -> str | None:
        """The text with its no-break spaces, which the parser was given as spaces. They matter in a seed."""
        node = self.scalar(name)
        if node is None:
            return None
        text: str = node.value
        written = self.document.text[start(node) : end(node)]
        if written.isascii() or "\n" in written or not re.search(f"[{NO_BREAK_SPACES}]", written):
            return text
        after_quote = written[1:] if node.style else written
        spaces = iter(re.findall(f"[ {NO_BREAK_SPACES}]", after_quote.strip()))
        return re.sub(" ", lambda _: next(spaces, " "), text.strip(" "))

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
        number = None if text is None or text.isalpha() else whole_number(text)
        return text if number is None else number

    def nested(self, name: str, example: str) -> "Fields | None":
        node = self.node(name)
        return None if node is None else Fields(node, self.document, f"{name} is a mapping, like {example}")

    def items(self, name: str) -> list[Node]:
        """The items of a list. Any other value counts as a list of one."""
        node = self.node(name)
        if node is None:
            return []
        return [node] if isinstance(node, ScalarNode | MappingNode) else node.value

    def scalars(self, name: str) -> list[ScalarNode]:
        """The parts of a value that may be text or a list."""
        items = self.items(name)
        scalars = [item for item in items if isinstance(item, ScalarNode)]
        if len(scalars) < len(items):
            raise self.fault(name, f"{name} is text or a flat list")
        return scalars

    def start_of(self, name: str) -> int:
        return start(self.entries[name][1] if name in self.entries else self.mapping)

    def fault(self, name: str, message: str) -> SolitaireError:
        return self.document.unreadable(message, self.start_of(name))

    def checked(self, name: str, read: Callable[..., Answer], *arguments: object) -> Answer:
        """Call `read`, and report its error as a fault in this key's value."""
        try:
            return read(*arguments)
        except SolitaireError as error:
            raise self.fault(name, error.message) from None
