"""A folder that collects replays and never loses one that it holds."""

import os
import re
import tempfile
from hashlib import sha256
from itertools import count

from solitaire.core.errors import storage_error

from . import storage
from .plain_files import file_word


class ReplayFolder:
    def __init__(self, path: str | os.PathLike[str]) -> None:
        """Make the folder and try it, so that a long run doesn't fail at its first replay."""
        self.path = os.fspath(path)
        try:
            os.makedirs(self.path, exist_ok=True)
        except OSError as cause:
            raise storage_error("create the folder", self.path, cause) from None
        try:
            tempfile.TemporaryFile(dir=self.path).close()
        except OSError as cause:
            raise storage_error("write to the folder", self.path, cause) from None

    def add(self, prefix: str, deal_name: str, text: str) -> str:
        """Save a replay's text and return its path. A name that another game has taken gets a number."""
        stem, data = os.path.join(self.path, f"{prefix}-{_distinct_word(deal_name)}"), text.encode()
        with storage.locked(stem):
            for number in count(1):
                path = f"{stem}.yaml" if number == 1 else f"{stem}.{number}.yaml"
                if not os.path.lexists(path):
                    storage.replace(path, data)
                if os.path.isfile(path) and storage.read_bytes(path) == data:
                    break
        return path


def _distinct_word(name: str) -> str:
    if re.fullmatch("[a-z0-9]{1,30}", name):
        return name
    return f"{file_word(name)}-{sha256(name.encode()).hexdigest()[:8]}"
