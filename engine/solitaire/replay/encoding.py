"""Bytes to text, in whichever encoding an editor or a shell chose."""

import codecs
import json
import os
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from functools import lru_cache
from io import StringIO
from itertools import chain
from typing import BinaryIO

from solitaire.core.errors import UnreadableError

from .storage import BLOCK_BYTES, StrPath, about, byte_blocks, reading

BOM = "\ufeff"


def read_text(path: StrPath) -> str:
    """A file's text, in any encoding that a replay may have. `-` is standard input."""
    name = os.fspath(path)
    with about(name), nullcontext(sys.stdin.buffer) if name == "-" else reading(name) as stream:
        return "".join(text_blocks(stream)).lstrip(BOM)


def input_lines() -> Iterator[str]:
    """The lines of standard input that are left, each as soon as it arrives."""
    return _lines_of(sys.stdin.buffer)


@lru_cache(maxsize=1)
def _lines_of(stream: BinaryIO) -> Iterator[str]:
    """All readers of a stream share this, since only its first bytes tell the encoding."""
    for block in text_blocks(stream, block_bytes=1):
        yield from (line.strip(BOM) for line in StringIO(block, newline=""))


def text_blocks(stream: BinaryIO, block_bytes: int = BLOCK_BYTES) -> Iterator[str]:
    """The stream's text in blocks of whole lines, so that a long stream needs little memory."""
    blocks = byte_blocks(stream, block_bytes)
    first = next(blocks, b"")
    encoding = json.detect_encoding(first)
    blocks = chain([first], blocks)
    return map(_narrow_text, blocks) if encoding.startswith("utf-8") else _wide_text(blocks, encoding)


def _narrow_text(block: bytes) -> str:
    try:
        return block.decode()
    except UnicodeDecodeError:
        from bs4 import UnicodeDammit

    # Each line is judged alone, since a stream may join files that were saved in different encodings.
    encodings = ["utf-8", "windows-1252", "latin-1"]
    lines = (UnicodeDammit(line, user_encodings=encodings) for line in block.splitlines(keepends=True))
    return "".join(line.unicode_markup or "" for line in lines)


def _wide_text(blocks: Iterator[bytes], encoding: str) -> Iterator[str]:
    """In UTF-16 and UTF-32, a block of bytes may end in the middle of a line."""
    unfinished = ""
    try:
        for text in codecs.iterdecode(blocks, encoding):
            lines, newline, unfinished = (unfinished + text).rpartition("\n")
            yield lines + newline
    except UnicodeError:
        raise UnreadableError(f"the file begins as {encoding.upper()} text, but is damaged") from None
    yield unfinished
