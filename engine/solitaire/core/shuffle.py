"""Seeds, and the shuffle that anyone can redo in any language."""

import os
import unicodedata
from collections.abc import Iterable
from hashlib import sha256

from .cards import NAMES
from .errors import UsageError

MAX_SEED_LENGTH = 200
_NAME_BYTES = tuple(name.encode() for name in NAMES)
_REFUSED = {
    "Cc": "a control character",
    "Zl": "a line separator",
    "Zp": "a line separator",
    "Cs": "a surrogate (text that is not valid Unicode)",
}


def clean_seed(text: str) -> str:
    """The seed as it is hashed: without surrounding spaces, in NFC.

    Raises `UsageError` if it is empty or too long, or holds a control character.
    """
    if not text.isprintable():
        for char in text:
            fault = "a byte-order mark" if char == "\ufeff" else _REFUSED.get(unicodedata.category(char))
            if fault:
                raise UsageError(f"a seed can't hold {fault}: U+{ord(char):04X}")
    seed = text.strip()
    # Composing joins at most four code points into one, and is slow on a long run of accents.
    if len(seed) <= 4 * MAX_SEED_LENGTH:
        seed = unicodedata.normalize("NFC", seed)
    if not 1 <= len(seed) <= MAX_SEED_LENGTH:
        raise UsageError(f"a seed has 1 to {MAX_SEED_LENGTH} characters; this one has {len(seed):,}")
    return seed


def random_seed() -> str:
    """Six characters that are easy to read aloud and to type."""
    alphabet = "abcdefghjkmnpqrstuvwxyz23456789"
    return "".join(alphabet[byte % len(alphabet)] for byte in os.urandom(6))


def shuffled(cards: Iterable[int], seed: str, number: int) -> list[int]:
    """Shuffle `number` of the cards, top card first."""
    prefix = sha256(f"{seed}/{number}/".encode())

    def digest_of(card: int) -> bytes:
        # Copying a hash is quicker than starting a new one.
        hashed = prefix.copy()
        hashed.update(_NAME_BYTES[card])
        return hashed.digest()

    return sorted(cards, key=digest_of)
