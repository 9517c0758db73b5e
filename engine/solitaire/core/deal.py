"""All that is fixed before a game's first move."""

from typing import NamedTuple

from .card_names import names_refused, split_names, with_names
from .errors import Cause, UnreadableError
from .protocol import GameKind, Position, RuleValues
from .text import shorten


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
