"""Text files that are no replays, such as lists of seeds and reports."""

import os
import re
import sys
from collections.abc import Iterator
from functools import lru_cache
from typing import BinaryIO

from solitaire.core.errors import StorageError, storage_error

from . import storage
from .encoding import BOM, decode, text_blocks, text_lines
from .files import StrPath

REPLAY_SUFFIXES = (".yaml", ".yml", ".json", ".jsonl", ".ndjson")


def read_text(path: StrPath) -> str:
    """A file's text, in any encoding that a replay may have. `-` is standard input.

    Raises `StorageError` if it can't be read, and `UnreadableError` if it is no text or too large.
    """
    name = os.fspath(path)
    text = "".join(text_blocks(sys.stdin.buffer)) if name == "-" else decode(storage.read_bytes(name))
    return text.lstrip(BOM)


def read_lines(path: StrPath) -> Iterator[tuple[int, str]]:
    """Each line of `read_text` that is not blank, stripped, after its number."""
    lines = (line.strip() for line in re.split(r"\r\n?|\n", read_text(path)))
    return ((number, line) for number, line in enumerate(lines, start=1) if line)


def input_lines() -> Iterator[str]:
    """The lines of standard input that are left, each as soon as it arrives. Raises what `read_text` does."""
    return _lines_of(sys.stdin.buffer)


@lru_cache(maxsize=1)
def _lines_of(stream: BinaryIO) -> Iterator[str]:
    """All readers of a stream share this, since only its first bytes tell the encoding."""
    return (line.strip(BOM) for line in text_lines(stream))


def file_word(seed: str) -> str:
    """As much of a seed as is safe in a file's name on any system."""
    return re.sub(r"[^A-Za-z0-9]+", "-", seed)[:30].strip("-") or "seed"


def check_writable(path: StrPath) -> None:
    """Raise `StorageError` now if writing this file later would fail. Nothing is changed."""
    import tempfile

    name = os.fspath(path)
    folder = os.path.dirname(os.path.realpath(name))
    try:
        storage.replaceable(name or ".")
        if not os.path.isdir(folder) or name.endswith(("/", os.sep)):
            raise StorageError("can't write it: its folder does not exist", file=name)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as cause:
        raise storage_error("write it", name, cause) from None


def write_text(path: StrPath, text: str) -> None:
    """Make the text a file's content, in UTF-8, whole or not at all. Raises `StorageError`."""
    name = os.fspath(path)
    with storage.locked(name):
        storage.replace(name, text.encode())
