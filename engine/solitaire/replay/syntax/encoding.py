"""Bytes to text, in whichever encoding an editor or a shell chose."""

import codecs
import re
from collections.abc import Iterator
from io import BytesIO
from typing import BinaryIO

from solitaire.core.errors import UnreadableError

MAX_FILE_BYTES = 256 * 1024 * 1024
TOO_LARGE = "a file holds at most 256 MiB"
BOM = "\ufeff"

_CHUNK_BYTES = 1 << 16
# UTF-32 comes first, because its little-endian mark begins with UTF-16's.
_WIDE_ENCODINGS = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")
_STRAY_BYTE = re.compile("[\udc80-\udcff]")


def text_chunks(stream: BinaryIO) -> Iterator[str]:
    """The stream's text, byte-order mark included. Bytes that are not UTF-8 are taken as Windows-1252."""
    data = stream.read(_CHUNK_BYTES)
    encoding = _unicode_encoding(data)
    is_utf8 = encoding == "utf-8"
    decoder = codecs.getincrementaldecoder(encoding)("surrogateescape" if is_utf8 else "strict")
    size = 0
    while data:
        size += len(data)
        if size > MAX_FILE_BYTES:
            raise UnreadableError(TOO_LARGE)
        following = stream.read(_CHUNK_BYTES)
        try:
            text = decoder.decode(data, final=not following)
        except UnicodeError:
            raise UnreadableError(f"the file begins as {encoding.upper()} text, but is damaged") from None
        yield text if text.isascii() else _STRAY_BYTE.sub(_as_windows_1252, text)
        data = following


def text_lines(stream: BinaryIO) -> Iterator[str]:
    """Lines as they arrive, for a conversation. Wide encodings come from files, so those are read whole."""
    line = stream.readline(MAX_FILE_BYTES)
    if _unicode_encoding(line) != "utf-8":
        yield from decode(line + stream.read(MAX_FILE_BYTES)).splitlines()
        return
    while line:
        yield _STRAY_BYTE.sub(_as_windows_1252, line.decode(errors="surrogateescape"))
        line = stream.readline(MAX_FILE_BYTES)


def decode(data: bytes) -> str:
    return "".join(text_chunks(BytesIO(data)))


def encode_like(text: str, original: bytes) -> bytes:
    """`text` in the encoding of the file that it came from, or in UTF-8 if that one can't hold it."""
    encoding = _unicode_encoding(original)
    if encoding == "utf-8" and _STRAY_BYTE.search(original.decode(errors="surrogateescape")):
        data = text.encode("cp1252", errors="replace")
        if decode(data) == text:
            return data
    return text.encode(encoding)


def _unicode_encoding(start: bytes) -> str:
    if start[:2].isascii() and 0 not in start[:2]:
        return "utf-8"
    for encoding in _WIDE_ENCODINGS:
        if start.startswith(BOM.encode(encoding)):
            return encoding
    if start[:4].count(0) == 2 and start[0:1] != start[1:2]:
        return "utf-16-be" if start[0] == 0 else "utf-16-le"
    return "utf-8"


def _as_windows_1252(stray: re.Match[str]) -> str:
    byte = ord(stray[0]) - 0xDC00
    return bytes([byte]).decode("cp1252", errors="ignore") or chr(byte)
