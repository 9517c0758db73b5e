"""What the results of `solve`, `hint`, `survey` and the like have in common."""

import copy
from dataclasses import dataclass, fields
from typing import Any, Self

from .errors import SolitaireError

# As a field's metadata: the JSON has this key only where it applies, that is, where it is not None.
WHERE_IT_APPLIES = {"omit_if_none": True}


@dataclass(frozen=True, slots=True)
class Result:
    """An answer whose fields are the keys that its command prints with `--json`."""

    def to_dict(self) -> dict[str, Any]:
        """The object that `--json` prints, as plain data that shares nothing with this result."""
        data = {}
        for field in fields(self):
            value = getattr(self, field.name)
            is_left_out = value is None and field.metadata.get("omit_if_none")
            if not field.name.startswith("_") and not is_left_out:
                data[field.name] = _plain(value)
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
