"""What the results of `solve`, `hint`, `survey` and the like have in common."""

import copy
from dataclasses import dataclass, fields
from typing import Any, Self

from .errors import SolitaireError

# A field's metadata may name, as `omit_without`, another field: while that one is None, the JSON has no key
# for this one. WHERE_IT_APPLIES makes a field depend on itself.
WHERE_IT_APPLIES = {"omit_without": ""}
NOT_IN_JSON = {"is_internal": True}


@dataclass(frozen=True, slots=True)
class Result:
    """An answer whose fields are the keys that its command prints with `--json`."""

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints, as plain data that shares nothing with this result."""
        data = {}
        for field in fields(self):
            needed = field.metadata.get("omit_without")
            is_left_out = needed is not None and getattr(self, needed or field.name) is None
            is_internal = field.name.startswith("_") or "is_internal" in field.metadata
            if not is_internal and not is_left_out:
                data[field.name] = _plain(getattr(self, field.name))
        return data

    def __copy__(self) -> Self:
        return copy.deepcopy(self)


def _plain(value: Any) -> Any:
    if isinstance(value, Result | SolitaireError):
        return value.to_dict()
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    return value
