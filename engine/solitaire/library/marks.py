"""The library's file `marks`: on which cards its player has learnt more than their own game showed.

A line has a digest of the cards, the cause, and a digest of the moves of each game that was clear until then.
No replay can rebuild it, so these digests must mean the same in every release.
"""

import os
from collections.abc import Mapping
from hashlib import sha256

from solitaire.core.deal import Deal
from solitaire.replay import storage

from . import game_files

LOOK, TRY = "look", "try"
# The digests of the clear games, under the digest of the cards and the cause.
Marks = Mapping[tuple[str, str], list[str]]


def cards_digest(deal: Deal) -> str | None:
    """Equal for the same cards under any rules. None for a real pack, whose first cards don't settle it."""
    return None if deal.is_at_table else digest((deal.kind.name, deal.cards))


def digest(key: object) -> str:
    return sha256(ascii(key).encode()).hexdigest()[:16]


def read_marks() -> Marks:
    """Raises `StorageError` if the file can't be read."""
    if not os.path.exists(_file()):
        return {}
    lines = map(str.split, storage.read_bytes(_file()).decode(errors="replace").splitlines())
    return {(words[0], words[1]): words[2:] for words in lines if len(words) >= 2}


def add_marks(new: Marks) -> None:
    """An earlier mark stands. Raises `StorageError` if they can't be saved."""
    with storage.locked(_file()):
        old = read_marks()
        if new.keys() - old.keys():
            lines = (" ".join([*key, *clear]) + "\n" for key, clear in {**new, **old}.items())
            storage.replace(_file(), "".join(lines).encode())


def _file() -> str:
    return os.path.join(game_files.home(), "marks")
