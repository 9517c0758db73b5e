"""What bars each way out of a card that is proven stuck. docs/internals/solver.md says why each one holds."""

from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from solitaire.core.cards import KING, SUIT_CARDS, SUIT_OF, rank_of

from ...rules import Klondike
from .proofs import Never


class Bar(Enum):
    """Why a card that is needed is of no use. The earlier ones are simpler to explain."""

    UNDER_IT = auto()
    HIDDEN = auto()
    NEVER_OFFERED = auto()
    COVERED_BY_TWIN = auto()
    NEEDED_BY_TWIN = auto()
    BURIED = auto()
    STUCK = auto()
    NO_PILE_EMPTIED = auto()
    NEVER_PLAYED = auto()
    NEVER_DOWN = auto()
    NEVER_TURNED_UP = auto()
    NEVER_LAID = auto()
    NEVER_HOME = auto()
    # This one says no more than that the card is stuck.
    NOT_IN_TIME = auto()


class Obstacle(NamedTuple):
    """`needed` is a card that could take the stuck one or must go home before it. `holder` keeps it away."""

    bar: Bar
    needed: int | None = None
    holder: int | None = None


class Reason(NamedTuple):
    """`places` has an obstacle for each card that could take `card`, or one for a king's empty pile.

    If a card that it needs is hidden, `covers` are the stuck cards that lie on hidden ones.
    """

    card: int
    pile: int
    places: list[Obstacle]
    home: Obstacle
    covers: tuple[int, ...] = ()

    @property
    def obstacles(self) -> list[Obstacle]:
        return [*self.places, self.home]

    @property
    def buriers(self) -> list[int]:
        """The stuck cards of other piles under which a needed card lies."""
        holders = [obstacle.holder for obstacle in self.obstacles if obstacle.bar is Bar.BURIED]
        return [holder for holder in dict.fromkeys(holders) if holder is not None]

    @property
    def complexity(self) -> tuple[int, int]:
        """The ways out that go unexplained, and then what has to be said. A shared cause counts once."""
        unexplained = sum(obstacle.bar is Bar.NOT_IN_TIME for obstacle in self.obstacles)
        causes = {(obstacle.bar, obstacle.holder) for obstacle in self.obstacles}
        return unexplained, sum(bar.value for bar, _ in causes)


class Reasoner:
    """It says nothing of where a `hidden` card lies, but takes it as proven that none comes into play."""

    def __init__(self, position: Klondike, never: Never, hidden: Collection[int] = ()) -> None:
        self._position, self._never, self._hidden = position, never, hidden
        self.piles = [down + up[:1] for down, up in zip(position.down, position.up, strict=True)]
        self._pile_of = {card: pile for pile, cards in enumerate(self.piles) for card in cards}
        self._in_stock = {*position.stock.face_down, *position.stock.turned}

    def topmost_stuck(self, pile: int) -> int | None:
        return next((card for card in reversed(self.piles[pile]) if card in self._never.moved), None)

    def is_face_up(self, card: int) -> bool:
        return any(card in up for up in self._position.up)

    def reason(self, card: int) -> Reason:
        """It holds if the card is stuck. If every bar is `UNDER_IT`, it proves that as well."""
        if rank_of(card) == KING:
            places = [self._no_empty_pile(card)]
        else:
            places = [self._no_place_on(parent, card) for parent in _parents(card)]
        places.sort(key=lambda obstacle: obstacle.bar.value)
        reasons = [Reason(card, self._pile_of[card], places, home) for home in self._ways_barred_home(card)]
        reason = min(reasons, key=lambda reason: reason.complexity)
        needs_hidden_card = any(obstacle.bar is Bar.HIDDEN for obstacle in reason.obstacles)
        return reason._replace(covers=self._covers()) if needs_hidden_card else reason

    def _covers(self) -> tuple[int, ...]:
        piles = sorted({self._pile_of[card] for card in self._hidden if card in self._pile_of})
        return tuple(card for card in map(self.topmost_stuck, piles) if card is not None)

    def _out_of_play(self, needed: int, card: int) -> Obstacle | None:
        """What keeps `needed` from ever lying face up in a pile or at home, if anything is known to."""
        if needed in self._hidden:
            return Obstacle(Bar.HIDDEN, needed)
        if needed in self._never.offered:
            return Obstacle(Bar.NEVER_OFFERED, needed)
        if needed in self._in_stock:
            return Obstacle(Bar.NEVER_PLAYED, needed) if needed in self._never.moved else None
        if self._lies_under(needed, card):
            return Obstacle(Bar.UNDER_IT, needed)
        holder = self.topmost_stuck(self._pile_of[needed]) if needed in self._pile_of else None
        if holder is not None and self._lies_under(needed, holder):
            return Obstacle(Bar.BURIED, needed, holder)
        return None

    def _no_place_on(self, parent: int, card: int) -> Obstacle:
        if obstacle := self._out_of_play(parent, card):
            return obstacle
        twin = card ^ 1
        is_covered = any(parent in up and twin in up for up in self._position.up)
        if self.is_face_up(card):
            # It would move as soon as the parent lay bare, so that never happens.
            if is_covered:
                return Obstacle(Bar.COVERED_BY_TWIN, parent, twin)
            if parent in self._in_stock:
                return Obstacle(Bar.NEVER_LAID, parent)
            return Obstacle(Bar.NEVER_TURNED_UP if parent in self._pile_of else Bar.NEVER_DOWN, parent)
        has_one_place = self._out_of_play(parent ^ 1, card) is not None
        if has_one_place and self._is_kept_from_home(twin, card):
            if is_covered:
                return Obstacle(Bar.COVERED_BY_TWIN, parent, twin)
            if self._lies_under(card, twin):
                return Obstacle(Bar.NEEDED_BY_TWIN, parent, twin)
        return Obstacle(Bar.NOT_IN_TIME, parent)

    def _no_empty_pile(self, king: int) -> Obstacle:
        is_every_pile_held = all(pile and pile[0] in self._never.moved for pile in self.piles)
        return Obstacle(
            Bar.NO_PILE_EMPTIED if is_every_pile_held or self.is_face_up(king) else Bar.NOT_IN_TIME
        )

    def _ways_barred_home(self, card: int) -> list[Obstacle]:
        """An obstacle for each lower card of the suit that never gets home, lowest first."""
        obstacles = []
        for lower in _lower_cards(card):
            if obstacle := self._out_of_play(lower, card):
                obstacles.append(obstacle)
            elif lower in self._never.moved:
                obstacles.append(Obstacle(Bar.STUCK, lower))
            elif lower in self._never.home:
                obstacles.append(Obstacle(Bar.NEVER_HOME, lower))
        return obstacles or [Obstacle(Bar.NOT_IN_TIME)]

    def _is_kept_from_home(self, twin: int, card: int) -> bool:
        return twin in self._never.home or any(
            lower in self._never.moved or self._lies_under(lower, card) for lower in _lower_cards(twin)
        )

    def _lies_under(self, lower: int, upper: int) -> bool:
        pile = self.piles[self._pile_of[upper]] if upper in self._pile_of else []
        return bool(pile) and lower in pile[: pile.index(upper)]


def _parents(card: int) -> tuple[int, int]:
    first = (card & ~1) + 4
    return first, first + 1


def _lower_cards(card: int) -> tuple[int, ...]:
    return SUIT_CARDS[SUIT_OF[card]][: rank_of(card)]
