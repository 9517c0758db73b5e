"""A progress bar on standard error, if that is a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


class ProgressBar:
    def __init__(self, unit: str, total: int | None, *, is_wanted: bool = True) -> None:
        self._bar: Any = None
        if is_wanted and sys.stderr.isatty():
            from tqdm import tqdm

            # Its monitor is a thread, and worker processes are forked later.
            tqdm.monitor_interval = 0
            self._bar = tqdm(total=total, unit=f" {unit}", leave=False, ascii=True, miniters=1)

    def __enter__(self) -> "ProgressBar":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()

    def expect(self, total: int) -> None:
        if self._bar is not None:
            self._bar.total = total

    def show(self, done: int, total: int) -> None:
        if self._bar is not None:
            self._bar.total = total
            self._bar.update(done - self._bar.n)
            self._bar.refresh()

    def advance(self) -> None:
        if self._bar is not None:
            self._bar.update()

    @contextmanager
    def hidden(self) -> Iterator[None]:
        """Keeps the bar out of what is printed meanwhile."""
        if self._bar is not None:
            self._bar.clear()
        yield
