"""Why a position can't be won: a card that never leaves its pile, and what bars each of its ways out.

`stuck_proofs` supplies the facts. docs/internals/solver.md says why each obstacle follows from them.
"""

from collections.abc import Collection
from enum import Enum, auto
from typing import NamedTuple

from solitaire.core.cards import DECK, KING, SUIT_CARDS, SUIT_OF, SUITS, fits_on, label, rank_of
from solitaire.core.search import Limits
from solitaire.core.text import listed

from ..rules import Klondike, Stock
from .stuck_proofs import Never, can_be_stuck, prove, prove_in_every_layout

# What bars a stuck card's ways out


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
        """Lower is simpler: the number of unexplained ways out, then the weight of the distinct causes."""
        unexplained = sum(obstacle.bar is Bar.NOT_IN_TIME for obstacle in self.obstacles)
        causes = {(obstacle.bar, obstacle.holder) for obstacle in self.obstacles}
        return unexplained, sum(bar.value for bar, _ in causes)


class Reasoner:
    """Turns proven facts into a `Reason`. It never tells where a `hidden` card lies.

    The caller has proven that no hidden card comes into play.
    """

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
        """Why a stuck card can't leave. If every bar is `UNDER_IT`, that alone proves the card stuck."""
        if rank_of(card) == KING:
            places = [self._no_empty_pile(card)]
        else:
            places = [self._no_place_on(parent, card) for parent in DECK if fits_on(card, parent)]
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


def _lower_cards(card: int) -> tuple[int, ...]:
    return SUIT_CARDS[SUIT_OF[card]][: rank_of(card)]


# A reason in words

_RANK_NAMES = (
    *("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king"),
)
# Each follows the name of the card that is needed.
_PHRASES = {
    Bar.UNDER_IT: "lies under {it}",
    Bar.HIDDEN: "is {hidden}",
    Bar.NEVER_OFFERED: "is out of reach in the {stock}",
    Bar.COVERED_BY_TWIN: "is covered for good by {holder}",
    Bar.NEEDED_BY_TWIN: "is needed for {holder}, which lies above {card}",
    Bar.BURIED: "lies under {holder}",
    Bar.STUCK: "can never move",
    Bar.NEVER_PLAYED: "can never be played from the {stock}",
    Bar.NEVER_DOWN: "can never come down from its foundation",
    Bar.NEVER_TURNED_UP: "can never be turned up",
    Bar.NEVER_LAID: "can never get from the {stock} to a pile",
    Bar.NEVER_HOME: "can never get there",
    Bar.NOT_IN_TIME: "is never free once {card} is turned up",
}
# By a phrase's verb: how to say it of two cards, and then of one more.
_OF_BOTH = {
    "lies": ("Both {kinds} lie", "and so does"),
    "is never": ("Neither {kind} is ever", "nor is"),
    "is": ("Both {kinds} are", "and so is"),
    "can never": ("Neither {kind} can ever", "nor can"),
}


class Wording:
    def __init__(self, reason: Reason, stock: Stock, hidden: Collection[int]) -> None:
        self._reason, self._stock, self._hidden = reason, stock, hidden

    def text(self) -> str:
        reason = self._reason
        opening = f"{label(reason.card)} can never leave pile {reason.pile + 1}"
        if all(obstacle.bar is Bar.NOT_IN_TIME for obstacle in reason.obstacles):
            return f"{opening}, whatever is played."
        return " ".join(f"{sentence}." for sentence in (opening, *self._ways_out(), *self._holders()))

    def _ways_out(self) -> list[str]:
        first, second = self._reason.places[0], self._reason.places[-1]
        if first.needed is None or second.needed is None:
            never = (
                "can ever be emptied" if first.bar is Bar.NO_PILE_EMPTIED else "is empty once it is turned up"
            )
            return [f"It needs an empty pile, and none {never}", self._home()]
        kind, phrase = _kind(first.needed), self._phrase(first, it="it")
        if self._phrase(first) != self._phrase(second):
            each = f"{label(first.needed)} {phrase}, and {label(second.needed)} {self._phrase(second)}"
            return [f"It needs a {kind}: {each}", self._home()]
        verb = next(verb for verb in _OF_BOTH if phrase.startswith(verb))
        subject, likewise = _OF_BOTH[verb]
        kinds = f"{kind}es" if kind.endswith("x") else f"{kind}s"
        both = subject.format(kind=kind, kinds=kinds) + phrase.removeprefix(verb)
        home = self._reason.home
        if home.needed is not None and self._phrase(home) == self._phrase(first):
            return [f"{both}, {likewise} {label(home.needed)}, which must go home first"]
        return [both, self._home()]

    def _home(self) -> str:
        home = self._reason.home
        if home.needed is None:
            return f"Nor can {label(self._reason.card)} ever go home"
        phrase = self._phrase(home)
        if any(place.needed is not None and self._phrase(place) == phrase for place in self._reason.places):
            phrase += " either" if "never" in phrase else " too"
        return f"{label(home.needed)} must go home first, but {phrase}"

    def _holders(self) -> list[str]:
        """Why the cards that lie under other cards, or unseen, stay there."""
        reason = self._reason
        sentences = []
        if buriers := [label(card) for card in reason.buriers if card not in reason.covers]:
            sentences.append(f"{listed(buriers, 'and')} {_never_move(buriers)} either")
        if any(obstacle.bar is Bar.HIDDEN for obstacle in reason.obstacles):
            places = []
            if covers := [label(card) for card in reason.covers]:
                places.append(f"lies under {listed(covers)}, which {_never_move(covers)}")
            if any(card in self._hidden for card in (*self._stock.face_down, *self._stock.turned)):
                places.append("is out of reach in the stock")
            sentences.append(f"Every unseen card {', or '.join(places)}")
        return sentences

    def _phrase(self, obstacle: Obstacle, *, it: str = "") -> str:
        """The stuck card is "it" only where no other card could be meant."""
        stock, card = self._stock, label(self._reason.card)
        is_left_behind = stock.pass_number == stock.rules.passes and obstacle.needed in stock.turned
        return _PHRASES[obstacle.bar].format(
            it=it or card,
            card=card,
            holder="" if obstacle.holder is None else label(obstacle.holder),
            stock="waste" if is_left_behind else "stock",
            hidden="unseen" if any(turned in self._hidden for turned in stock.turned) else "face down",
        )


def _kind(card: int) -> str:
    colour = "red" if SUITS[SUIT_OF[card]] in "DH" else "black"
    return f"{colour} {_RANK_NAMES[rank_of(card)]}"


def _never_move(cards: list[str]) -> str:
    return "never moves" if len(cards) == 1 else "never move"


# Finding the stuck card that is simplest to explain

_BARS_IN_PILES = (Bar.UNDER_IT, Bar.BURIED, Bar.STUCK, Bar.NEVER_TURNED_UP)


class StuckCard(NamedTuple):
    """`card` never leaves its `pile`, counted from 1, and `text` says why.

    `stuck` are the pile cards that the text names and that never move, with `card` first. `barring` are the
    cards that it blames, in a pile or not: those that `card` needs, and those that keep them from it.
    """

    text: str
    card: int
    pile: int
    stuck: list[int]
    barring: list[int]


def stuck_card(position: Klondike, limits: Limits) -> StuckCard | None:
    """With every card known. None if no card is proven stuck within the limits."""
    reasons = _reasons_in_one_pile(Reasoner(position, Never()))
    if not reasons:
        reasons = _reasons_of_stuck_cards(Reasoner(position, prove(position, limits)))
    return _simplest(reasons, position)


def stuck_however_they_lie(position: Klondike, hidden: Collection[int], limits: Limits) -> StuckCard | None:
    """A card that is stuck however the `hidden` cards lie. The answer gives none of them away."""
    if len(hidden) <= 1:
        # A last hidden card has only one place to be.
        return stuck_card(position, limits)
    layout = _with_sorted(position, hidden)
    never = prove_in_every_layout(layout, hidden, limits)
    if never is None:
        return None
    return _simplest(_reasons_of_stuck_cards(Reasoner(layout, never, hidden)), layout, hidden)


def why_by_seen_cards(position: Klondike, limits: Limits) -> str | None:
    """What a player can tell from the cards seen so far, and so may be told without being helped."""
    found = stuck_however_they_lie(position, set(position.unseen()), limits)
    return found.text if found else None


def _reasons_in_one_pile(reasoner: Reasoner) -> list[Reason]:
    """The cards that lie on all that they need. These take no search, and no reason is simpler."""
    reasons = [reasoner.reason(card) for pile in reasoner.piles for card in reversed(pile)]
    return [reason for reason in reasons if all(one.bar is Bar.UNDER_IT for one in reason.obstacles)]


def _reasons_of_stuck_cards(reasoner: Reasoner) -> list[Reason]:
    cards = [(pile, reasoner.topmost_stuck(index)) for index, pile in enumerate(reasoner.piles)]
    return [reasoner.reason(card) for pile, card in cards if card is not None and can_be_stuck(pile, card)]


def _simplest(reasons: list[Reason], position: Klondike, hidden: Collection[int] = ()) -> StuckCard | None:
    if not reasons:
        return None

    def rank(reason: Reason) -> tuple[tuple[int, int], bool, int]:
        """Of equally simple ones, a card that is on show, and then the one that shuts in most."""
        down = position.down[reason.pile]
        return reason.complexity, reason.card in down, -len(down)

    reason = min(reasons, key=rank)
    stuck, barring = [reason.card], []
    for obstacle in reason.obstacles:
        if obstacle.bar not in (Bar.HIDDEN, Bar.NOT_IN_TIME):
            named = [card for card in (obstacle.needed, obstacle.holder) if card is not None]
            barring += named
            stuck += named if obstacle.bar in _BARS_IN_PILES else []
    text = Wording(reason, position.stock, hidden).text()
    stuck, barring = list(dict.fromkeys([*stuck, *reason.covers])), list(dict.fromkeys(barring))
    return StuckCard(text, reason.card, reason.pile + 1, stuck, barring)


def _with_sorted(position: Klondike, hidden: Collection[int]) -> Klondike:
    """The hidden cards in one fixed order, so that not even the search's effort depends on their true one."""
    layout, in_order = Klondike.copy_of(position), iter(sorted(hidden))
    for cards in (*layout.down, layout.stock.face_down, layout.stock.turned):
        cards[:] = [next(in_order) if card in hidden else card for card in cards]
    return layout
