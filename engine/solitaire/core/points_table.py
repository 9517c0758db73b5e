"""A table of points as the value of a rule."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any, NoReturn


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
