"""The library's file `marks`, which records the help that no replay counts.

Each line is `CARDS CAUSE MOVES...`: a digest of a deal's cards, `look` or `try`, and a digest of the moves of
each game on those cards that the mark spares. A game that goes on gets other moves, and is spared no longer.

Nothing can rebuild this file, so the digests must mean the same in every release.
"""

import os
from collections.abc import Mapping
from hashlib import sha256

from solitaire.core.deal import Deal
from solitaire.replay import storage

from . import game_files

LOOK, TRY = "look", "try"
# The moves that are spared, under the cards and the cause.
Marks = Mapping[tuple[str, str], list[str]]


def cards_digest(deal: Deal) -> str | None:
    """Equal for the same cards under any rules. None for a real pack, whose first cards don't settle it."""
    return None if deal.is_at_table else digest((deal.kind.name, deal.cards))


def digest(key: object) -> str:
    return sha256(ascii(key).encode()).hexdigest()[:16]


def read_marks() -> Marks:
    if not os.path.exists(_file()):
        return {}
    lines = map(str.split, storage.read_bytes(_file()).decode(errors="replace").splitlines())
    return {(words[0], words[1]): words[2:] for words in lines if len(words) >= 2}


def add_marks(new: Marks) -> None:
    """A mark is never replaced, since a later one would spare the moves that were made after the first."""
    # No game can go on in a library that is missing or read-only.
    if not new or not os.access(game_files.home(), os.W_OK):
        return
    with storage.locked(_file()):
        old = read_marks()
        if new.keys() - old.keys():
            lines = (" ".join([*key, *spared]) + "\n" for key, spared in {**new, **old}.items())
            storage.replace(_file(), "".join(lines).encode())


def _file() -> str:
    return os.path.join(game_files.home(), "marks")
