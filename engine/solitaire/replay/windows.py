"""What saving needs on Windows, where a folder can't be locked and an open file can't be replaced."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import TypeVar

Answer = TypeVar("Answer")

_PATIENCE_SECONDS = 3.0
_PAUSE_SECONDS = 0.01


def folder_lock(folder: str) -> AbstractContextManager[object]:
    """A lock file that stands for the folder. It is in the temporary folder, so as to litter no other."""
    from hashlib import sha256
    from tempfile import gettempdir

    from filelock import FileLock

    name = sha256(os.fsencode(os.path.normcase(folder))).hexdigest()[:32]
    return FileLock(os.path.join(gettempdir(), f"solitaire-{name}.lock"))


def retrying_while_busy(action: Callable[[], Answer], path: str) -> Answer:
    """Windows denies access for as long as a reader, a virus scanner or a search index has the file open."""
    deadline = time.monotonic() + _PATIENCE_SECONDS
    while True:
        try:
            return action()
        except PermissionError:
            if sys.platform != "win32" or os.path.isdir(path) or time.monotonic() > deadline:
                raise
        time.sleep(_PAUSE_SECONDS)
