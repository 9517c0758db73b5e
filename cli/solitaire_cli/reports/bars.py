"""A bar chart in a few rows of text."""

from collections.abc import Sequence

ROWS = 3
# A cell of a bar, from empty to full.
_ASCII_CELLS = " .#"
_BLOCK_CELLS = " ▁▂▃▄▅▆▇█"


def bar_rows(values: Sequence[float], lowest: float, highest: float, *, unicode: bool) -> list[str]:
    """A column for each value, and the top row first. Even the lowest bar shows."""
    cells = _BLOCK_CELLS if unicode else _ASCII_CELLS
    steps = len(cells) - 1
    steps_a_unit = steps * ROWS / (highest - lowest or 1)
    heights = [max(1, round((value - lowest) * steps_a_unit)) for value in values]
    return [
        "".join(cells[max(0, min(height - row * steps, steps))] for height in heights)
        for row in reversed(range(ROWS))
    ]
