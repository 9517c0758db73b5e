"""Writing a report, such as JUnit XML or CSV, to a file that the user named."""

import os

from solitaire.core.errors import StorageError, UsageError, storage_error
from solitaire.replay import storage

from .checking.finding import REPLAY_SUFFIXES


def check_report_path(option: str, path: str) -> None:
    """Called before the work, so that a long run doesn't end in a failed write or a lost game."""
    if path.lower().endswith(REPLAY_SUFFIXES):
        raise UsageError(
            f"{option} takes the name of the report to write, and this looks like a replay", file=path
        )
    if os.path.isdir(path or "."):
        raise StorageError("can't write the report: it is a folder", file=path)
    if not os.path.isdir(os.path.dirname(path) or "."):
        raise StorageError("can't write the report: its folder does not exist", file=path)


def write_report(path: str, text: str) -> None:
    if os.path.isfile(path) or not os.path.exists(path):
        with storage.locked(path):
            storage.replace(path, text.encode())
        return
    try:
        with open(path, "w", encoding="utf-8") as device:
            device.write(text)
    except OSError as cause:
        raise storage_error("write the report", path, cause) from None
