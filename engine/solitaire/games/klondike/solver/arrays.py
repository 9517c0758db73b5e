"""Arrays for the interpreted search. The compiled one gets C pointers to their items, from arrays.pxd.

A pointer does not keep its array alive, so each function adds the array to a list that its caller holds.
Cython's memory views would be safer, but they take three times as long to compile.
"""

from array import array
from typing import Any


def hold(holder: list[Any], items: Any) -> Any:
    holder.append(items)
    return items


hold_words = hold_ints = hold_shorts = hold_bytes = hold


def zeros(code: str, size: int) -> Any:
    return array(code, [0]) * size
