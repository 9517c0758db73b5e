"""All that is fixed before a game's first move, and what is used to compare games and deals."""

import os
import unicodedata
from collections.abc import Iterable
from hashlib import sha256
from typing import NamedTuple

from .cards import NAMES, names_refused, split_names, with_names
from .errors import Cause, UnreadableError, UsageError
from .protocol import GameKind, Position, RuleValue, RuleValues
from .text import shorten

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
    """Shuffle `number` of the cards, top card first. Anyone can redo it, in any language."""
    prefix = sha256(f"{seed}/{number}/".encode())

    def digest_of(card: int) -> bytes:
        # Copying a hash is quicker than starting a new one.
        hashed = prefix.copy()
        hashed.update(_NAME_BYTES[card])
        return hashed.digest()

    return sorted(cards, key=digest_of)


class Deal(NamedTuple):
    """The cards come from a `seed`, a `deck` (which a seed may have dealt) or a `position`."""

    kind: GameKind
    seed: str | None
    deck: tuple[int, ...] | None
    rules: RuleValues
    # The text of the position that it starts from, in a game that has no seed and no deck.
    position: str | None = None
    # Whether that position has unknown cards, which moves name as they show them.
    is_at_table: bool = False
    # Whether this is such a deal in hindsight, with the cards that were named filled in.
    was_at_table: bool = False
    # In a sample of a game that shuffles as it goes: each shuffle's order. No replay can hold these.
    shuffles: tuple[tuple[int, ...], ...] = ()
    # In a sample: cards that the player has not seen, although `position` has no way to say so.
    unseen: frozenset[int] = frozenset()

    def start(self) -> Position:
        return self.kind.start(self)

    @property
    def cards(self) -> bytes | str | None:
        """Equal for two deals of one game exactly when they deal the same cards."""
        if self.position is not None:
            # No seed holds a line break, so this can't be taken for one.
            return f"{self.position}\n"
        return bytes(self.deck) if self.deck else self.seed

    def describe_origin(self, room: int) -> str:
        if self.seed is not None:
            return f"seed {shorten(self.seed, room)}"
        if self.is_at_table or self.was_at_table:
            return "at the table"
        if self.shuffles:
            return "sampled"
        return "own deck" if self.position is None else "own position"

    def read_move(self, word: str) -> list[str]:
        """The moves of one word of a replay, with any names that it gives."""
        if "=" not in word:
            return self.kind.read_move(word)
        if self.position is None:
            raise names_refused()
        bare, cards = split_names(word)
        *earlier, move = self.kind.read_move(bare)
        if earlier:
            raise UnreadableError("not a move: in a file, each move has its own names")
        return [with_names(move, cards)]


def deal_key(deal: Deal) -> tuple[object, ...]:
    """Equal for deals with the same game, cards and rules."""
    return deal.kind.name, deal.cards, tuple(deal.rules.items())


class RankingGroup(NamedTuple):
    """Games that may be compared.

    A player can stack a deck, so games with their `own_decks` stay apart from seeded ones. A `position` meets
    only itself, unless its game lets all those `at_table` meet each other.
    """

    game: str
    rules: tuple[tuple[str, RuleValue], ...]
    own_decks: bool
    position: str
    at_table: bool

    @classmethod
    def of_deal(cls, deal: Deal, *, is_trusted: bool = False) -> "RankingGroup":
        """A deck `is_trusted` if an organiser set it. Its player did not stack it, so it counts as a seed."""
        own_decks = deal.seed is None and deal.deck is not None and not is_trusted
        is_shared = deal.is_at_table and deal.kind.ranks_table_games_together
        position = "" if is_shared else deal.position or ""
        return cls(deal.kind.name, tuple(deal.rules.items()), own_decks, position, deal.is_at_table)


class CardPlay(NamedTuple):
    """`event` says which card did what. It is `final` if no later move can reverse it."""

    event: str
    final: bool


class CardsPlayed(NamedTuple):
    """A game without its idle moves, by which a copy can be told from a game of one's own.

    `plays` are those that stand at the end, in their order. `reversed` holds any that was taken back.
    """

    plays: tuple[CardPlay, ...]
    reversed: frozenset[CardPlay]

    @property
    def outline(self) -> tuple[object, ...]:
        """Equal for games that match, and for few others."""
        return tuple(play for play in self.plays if play.final), frozenset(self.plays)

    def matches(self, other: "CardsPlayed") -> bool:
        # A play that was made, taken back and made again has no one place in the order.
        unplaced = self.reversed | other.reversed
        ours, theirs = ([play for play in game.plays if play not in unplaced] for game in (self, other))
        return ours == theirs and self.outline == other.outline


class Reading(NamedTuple):
    """What the author of a failed replay may have meant.

    `condition` completes "The replay would hold ...". Other rules need none: the deal shows them.
    `added` has, for each move that the author left out, the number of written moves before it.
    """

    cause: Cause
    deal: Deal
    moves: list[str]
    condition: str = ""
    added: tuple[int, ...] = ()
