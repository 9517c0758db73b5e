"""Text from standard input or a file, in any encoding that a replay may have."""

import sys

from solitaire.replay import storage
from solitaire.replay.syntax.encoding import BOM, decode, text_chunks


def read_text(path: str) -> str:
    """`-` is standard input."""
    text = "".join(text_chunks(sys.stdin.buffer)) if path == "-" else decode(storage.read_bytes(path))
    return text.lstrip(BOM)


def without_comments(text: str) -> str:
    return "\n".join(line.partition("#")[0] for line in text.splitlines())
