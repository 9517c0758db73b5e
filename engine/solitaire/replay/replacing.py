"""Which files may be replaced without asking."""

import os

from solitaire.core.errors import SolitaireError
from solitaire.core.text import shorten

from . import storage
from .errors import SeveralReplaysError, WouldReplaceError
from .files import MANY_REPLAYS, StrPath, read_replay
from .other_keys import is_hand_written
from .record import read_fields
from .syntax.documents import split
from .syntax.encoding import BOM, decode


def check_replaceable(path: StrPath) -> None:
    """Raise `WouldReplaceError` if replacing the file would lose anything."""
    name = os.fspath(path)
    if reason := reason_to_keep(name):
        raise WouldReplaceError(reason, file=name)


def reason_to_keep(path: str) -> str | None:
    """None for a missing or empty file, and for a seeded replay with no moves and nothing written by hand."""
    if not os.path.isfile(path):
        return None
    data = storage.read_bytes(path)
    try:
        text = decode(data)
        if not text.strip(BOM).strip():
            return None
        replay = read_replay(data, path)
    except SeveralReplaysError:
        return MANY_REPLAYS
    except SolitaireError:
        return "the file holds something that is no valid replay"
    if replay.game.seed is None or replay.game.move_count:
        return "the file holds a game"
    written = _written_by_hand(text)
    return f"the file holds text that was written by hand ({', '.join(written)})" if written else None


def _written_by_hand(text: str) -> list[str]:
    fields = read_fields(next(split([text], None)))
    # Only a replay that has no seed is given a `source` by this program.
    written = [
        key for key in fields.entries if (is_hand_written(key) or key == "source") and fields.node(key)
    ]
    for name in ("rules", "result"):
        if inner := fields.nested(name, ""):
            written += filter(is_hand_written, inner.entries)
    values = (fields.text(key, is_free_text=True) or "" for key in ("seed", "player"))
    has_comments = text.count("#") > sum(value.count("#") for value in values)
    if has_comments and not written:
        return ["comments"]
    return [shorten(key, 20) for key in written[:3]]
