"""A parsed document: every scalar is the text that was written, and every node knows its place."""

from collections.abc import Iterator

from solitaire.core.protocol import MAX_MOVES

from .documents import Document

MAX_DEPTH = 20
TOO_DEEP = f"nesting is limited to {MAX_DEPTH} levels deep"
# A list of moves is the longest thing that a replay needs.
MAX_ENTRIES = MAX_MOVES


class Node:
    """`start` and `end` index the document's text."""

    __slots__ = ("end", "start")
    start: int
    end: int


class Scalar(Node):
    """`style` is the YAML indicator: a quote, `|`, `>`, or nothing for bare text."""

    __slots__ = ("style", "text")

    def __init__(self, text: str, style: str, start: int, end: int) -> None:
        self.text, self.style, self.start, self.end = text, style, start, end


class Collection(Node):
    """A list, or a mapping whose `items` are its keys and values in turn."""

    __slots__ = ("is_flow", "is_mapping", "items", "size")

    def __init__(self, is_mapping: bool, is_flow: bool, start: int) -> None:
        self.is_mapping, self.is_flow, self.start, self.end = is_mapping, is_flow, start, start
        self.items: list[Node] = []
        self.size = 0

    def pairs(self) -> Iterator[tuple[Node, Node]]:
        return zip(self.items[::2], self.items[1::2], strict=True)


class TreeBuilder:
    """Assembles nodes from either parser, without recursion, and refuses a limit as soon as it is met."""

    def __init__(self, document: Document, keep_everything: bool = False) -> None:
        self.document, self._keep_everything = document, keep_everything
        self.top = Collection(is_mapping=False, is_flow=False, start=0)
        self._open = [self.top]

    def add(self, node: Node) -> None:
        parent = self._open[-1]
        parent.end = node.end
        parent.size += 1
        # Nothing is read below the replay's own keys and their values, but for the last node's place.
        if len(self._open) > 3 and not self._keep_everything:
            parent.items.clear()
        parent.items.append(node)
        if parent.size > MAX_ENTRIES and len(self._open) <= 3 and not self._is_ignored():
            raise self.document.unreadable(
                f"a list holds at most {MAX_ENTRIES:,} moves or other entries", node.start
            )

    def open(self, collection: Collection) -> None:
        if len(self._open) > MAX_DEPTH:
            raise self.document.unreadable(TOO_DEEP, collection.start)
        self._open.append(collection)

    def close(self, end: int) -> None:
        collection = self._open.pop()
        if collection.is_flow:
            collection.end = end
        self.add(collection)

    def _is_ignored(self) -> bool:
        """Whether the open collection is the value of an `x-` key, whose entries are then let go."""
        key = self._open[1].items[-1] if len(self._open) == 3 and self._open[1].items else None
        if isinstance(key, Scalar) and key.text.lower().startswith("x-"):
            if not self._keep_everything:
                del self._open[-1].items[:-1]
            return True
        return False
