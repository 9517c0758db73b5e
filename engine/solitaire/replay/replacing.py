"""Which files may be replaced without asking."""

import os

from solitaire.core.errors import UnreadableError, UsageError
from solitaire.core.text import shorten

from . import storage
from .encoding import BOM, text_blocks
from .errors import MANY_REPLAYS, SeveralReplaysError, WouldReplaceError
from .fields import Fields
from .judgement import judge
from .record import is_hand_written, parse_record
from .splitting import only_document

_NO_VALID_REPLAY = "the file holds something that is no valid replay"


def check_holds_at_most_one(path: str) -> None:
    """Raise `UsageError` unless the file is missing, is empty, or can be read as exactly one replay."""
    try:
        if data := _content(path):
            _, document, _ = only_document(data, path)
            parse_record(document)
    except SeveralReplaysError:
        raise UsageError(f"{MANY_REPLAYS}, so it is not replaced", file=path) from None
    except UnreadableError as error:
        message = f"the file is not replaced, since it can't be read as one replay: {error.message}"
        raise UsageError(message, file=path, line=error.line, column=error.column) from None


def check_replaceable(path: str | os.PathLike[str]) -> None:
    """Raise `WouldReplaceError` if replacing the file would lose anything."""
    name = os.fspath(path)
    if reason := _reason_to_keep(name):
        raise WouldReplaceError(reason, file=name)


def _content(path: str) -> bytes | None:
    """None for a missing or blank file."""
    if not os.path.isfile(path):
        return None
    with storage.reading(path) as stream:
        is_blank = not any(block.strip(BOM).strip() for block in text_blocks(stream))
    return None if is_blank else storage.read_bytes(path)


def _reason_to_keep(path: str) -> str | None:
    """None for a missing or empty file, and for a seeded replay with no moves and nothing written by hand."""
    try:
        data = _content(path)
        if data is None:
            return None
        before, document, after = only_document(data, path)
        record = parse_record(document)
    except SeveralReplaysError:
        return MANY_REPLAYS
    except UnreadableError:
        return _NO_VALID_REPLAY
    game, _, failure = judge(record)
    if failure:
        return _NO_VALID_REPLAY
    if game.seed is None or game.move_count:
        return "the file holds a game"
    written = _written_by_hand(record.fields, before + document.text + after)
    return f"the file holds text that was written by hand ({', '.join(written)})" if written else None


def _written_by_hand(fields: Fields, text: str) -> list[str]:
    # Only a replay that has no seed is given a `source` by this program.
    written = [
        key for key in fields.entries if (is_hand_written(key) or key == "source") and fields.node(key)
    ]
    for name in ("rules", "result"):
        if inner := fields.nested(name, ""):
            written += filter(is_hand_written, inner.entries)
    values = (fields.text(key) or "" for key in ("seed", "player"))
    has_comments = text.count("#") > sum(value.count("#") for value in values)
    if has_comments and not written:
        return ["comments"]
    return [shorten(key, 20) for key in written[:3]]
