"""The net's innermost loop, interpreted. The compiled net gets it from rows.pxd."""

from typing import Any

FACTS = 18
WIDTH = 48


def sum_rows(total: Any, rows: Any, facts: Any, first: int) -> None:
    chosen = [rows[row * WIDTH : (row + 1) * WIDTH] for row in facts[first : first + FACTS]]
    for unit, column in enumerate(zip(*chosen, strict=True)):
        total[unit] = sum(column)
