"""Progress on standard error, if that is a terminal."""

import threading
from typing import TYPE_CHECKING, Any, NoReturn

from tqdm import tqdm

# tqdm would start a thread and share a lock with other processes, and our workers are forked later.
tqdm.monitor_interval = 0
tqdm.set_lock(threading.RLock())

# tqdm is generic only to a type checker.
if TYPE_CHECKING:
    _Bar = tqdm[NoReturn]
else:
    _Bar = tqdm


class ProgressBar(_Bar):
    def __init__(self, unit: str, total: int | None = None, *, is_wanted: bool = True, **look: Any) -> None:
        disable = None if is_wanted else True
        super().__init__(
            total=total, unit=f" {unit}", disable=disable, leave=False, ascii=True, miniters=1, **look
        )

    def advance(self) -> None:
        self.update()

    def show(self, done: int, total: int) -> None:
        self.total = total
        self.update(done - self.n)
        self.refresh()
