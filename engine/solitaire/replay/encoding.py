"""Bytes to text, in whichever encoding an editor or a shell chose."""

import codecs
import json
from collections.abc import Iterator
from io import BytesIO, StringIO
from itertools import chain
from typing import BinaryIO

from solitaire.core.errors import UnreadableError

MAX_FILE_BYTES = 256 * 1024 * 1024
TOO_LARGE = "a file holds at most 256 MiB"
BOM = "\ufeff"

_BLOCK_BYTES = 64 * 1024


def decode(data: bytes) -> str:
    return "".join(text_blocks(BytesIO(data)))


def text_lines(stream: BinaryIO) -> Iterator[str]:
    """Each line as soon as it arrives, for a conversation."""
    for block in text_blocks(stream, block_bytes=1):
        yield from StringIO(block, newline="")


def text_blocks(stream: BinaryIO, block_bytes: int = _BLOCK_BYTES) -> Iterator[str]:
    """The stream's text in blocks of whole lines, so that a long stream needs little memory."""
    blocks = _byte_blocks(stream, block_bytes)
    first = next(blocks, b"")
    encoding = json.detect_encoding(first)
    blocks = chain([first], blocks)
    return map(_narrow_text, blocks) if encoding.startswith("utf-8") else _wide_text(blocks, encoding)


def _byte_blocks(stream: BinaryIO, block_bytes: int) -> Iterator[bytes]:
    room = MAX_FILE_BYTES
    while block := stream.read(block_bytes):
        if not block.endswith(b"\n"):
            block += stream.readline(room)
        room -= len(block)
        if room < 0:
            raise UnreadableError(TOO_LARGE)
        yield block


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
