"""The rules that a player chooses. Each has a number, a word or a table of points as its value."""

import re
from collections.abc import Callable, Mapping
from hashlib import sha256
from typing import Any, NamedTuple, NoReturn

from .errors import RuleError
from .text import listed, quote


class PointsTable(dict[str, int]):
    """A rule's value that spells out the points. It can't change, so rules can be hashed and shared.

    `RuleOption.read` gives each table one spelling.
    """

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))

    def __reduce__(self) -> tuple[type["PointsTable"], tuple[dict[str, int]]]:
        return PointsTable, (dict(self),)

    def __str__(self) -> str:
        """One word, which `RuleOption.read` takes back."""
        return "{" + ",".join(f"{key}:{points}" for key, points in self.items()) + "}"

    @property
    def label(self) -> str:
        """A short name that tells this table from others."""
        return f"table-{sha256(str(self).encode()).hexdigest()[:8]}"

    def _refuse_change(self, *_: object, **__: object) -> NoReturn:
        raise TypeError("a table of points can't be changed: change a copy, dict(table)")

    __setitem__ = __delitem__ = __ior__ = clear = pop = popitem = setdefault = update = _refuse_change


RuleValue = str | int | PointsTable
RuleValues = dict[str, RuleValue]
# A rule as a caller gives it. None is no choice.
RuleChoice = str | int | Mapping[str, Any] | None

# Up to this many numbers are spelled out: "1, 2 or 3", but "1 to 99".
_FEW_NUMBERS = 4


class RuleOption(NamedTuple):
    """A rule that the player chooses: a number, a word or a table. Its flag and replay key follow from it."""

    name: str
    default: str | int
    help: str
    numbers: range = range(0)
    words: tuple[str, ...] = ()
    read_table: Callable[[Mapping[str, object]], PointsTable] | None = None

    @property
    def usage(self) -> str:
        """The values in the style of a help page, such as `N|unlimited`."""
        return "|".join(self._values(many_numbers="N", table="FILE"))

    def read(self, value: object) -> RuleValue:
        """The value as a game holds it. Raises `UsageError` for one that is not on offer."""
        if self.read_table and isinstance(value, Mapping):
            return self.read_table(value)
        text = str(value).strip().lower()
        if text in self.words:
            return text
        if self.read_table and text.startswith("{"):
            return self.read_table(self._entries_in(text))
        is_decimal = text.isascii() and text.isdigit() and len(text) < 10
        if is_decimal and int(text) in self.numbers:
            return int(text)
        offered = self._values(
            many_numbers=f"{self.numbers.start} to {self.numbers.stop - 1}", table="a table of points"
        )
        raise RuleError.about(self.name, f"{self.name} is {listed(offered)}, not {quote(text)}")

    def _entries_in(self, text: str) -> dict[str, str]:
        """The keys and values of a table that is written as text, like `{turn_up:5,floor:0}`."""
        inside = re.sub(r"""["']""", "", text[1:-1])
        pairs = [entry.partition(":") for entry in inside.split(",") if entry.strip()]
        entries = {key.strip(): value.strip() for key, _, value in pairs}
        if not text.endswith("}") or len(entries) < len(pairs):
            wanted = "has each key once, like {turn_up:5,floor:0}"
            raise RuleError.about(self.name, f"a table of points {wanted}, not {quote(text)}")
        return entries

    def _values(self, many_numbers: str, table: str) -> list[str]:
        numbers = [many_numbers] if len(self.numbers) > _FEW_NUMBERS else map(str, self.numbers)
        return [*numbers, *self.words, *([table] if self.read_table else [])]


def spells_out_table(rules: Mapping[str, object]) -> bool:
    """Whether these rules bring points of their own, and don't just name a table of ours."""
    return any(isinstance(value, dict) for value in rules.values())


def plain_rules(rules: Mapping[str, object]) -> dict[str, Any]:
    """A copy that holds only text, numbers and dicts."""
    return {name: dict(value) if isinstance(value, dict) else value for name, value in rules.items()}


def table_in_words(rules: Mapping[str, object]) -> str:
    """What the label of these rules' table stands for. It is empty if they spell out no table."""
    for value in rules.values():
        if isinstance(value, dict):
            points = ", ".join(f"{key} {number}" for key, number in value.items()) or "no points"
            return f"{PointsTable(value).label}: the replays' own table, with {points}"
    return ""
