"""What a game comes to without its padding, so that a copy can be told from a game of one's own."""

from typing import NamedTuple


class CardPlay(NamedTuple):
    """`event` says which card did what. It is `final` if no later move can reverse it."""

    event: str
    final: bool


class CardsPlayed(NamedTuple):
    """`plays` are those that stand at the end, in their order. `reversed` holds any that was taken back."""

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
