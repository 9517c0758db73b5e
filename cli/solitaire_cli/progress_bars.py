"""Progress on standard error, if that is a terminal."""

import sys
from typing import Any, Self


class ProgressBar:
    """`tqdm(disable=None)` would do this, but importing tqdm would slow a quiet `verify` by a fifth."""

    def __init__(self, unit: str, total: int | None = None, *, is_wanted: bool = True, **look: Any) -> None:
        self._bar = None
        if is_wanted and sys.stderr.isatty():
            from tqdm import tqdm

            # Its monitor is a thread, and worker processes are forked later.
            tqdm.monitor_interval = 0
            self._bar = tqdm(total=total, unit=f" {unit}", leave=False, ascii=True, miniters=1, **look)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def advance(self, description: str = "") -> None:
        if self._bar is not None:
            self._bar.set_description_str(description, refresh=False)
            self._bar.update()

    def show(self, done: int, total: int) -> None:
        if self._bar is not None:
            self._bar.total = total
            self._bar.update(done - self._bar.n)
            self._bar.refresh()

    def clear(self) -> None:
        """Call this before printing. The next step draws the bar again."""
        if self._bar is not None:
            self._bar.clear()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
