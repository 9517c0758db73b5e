"""Finding the stuck card that is simplest to explain."""

from collections.abc import Collection
from typing import NamedTuple

from solitaire.core.extras.search import Limits

from ...rules import Klondike
from .obstacles import Bar, Reason, Reasoner
from .proofs import Never, can_be_stuck, prove, prove_in_every_layout
from .wording import Wording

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
    """What the other cards prove. Nothing in the answer depends on how the `hidden` ones are laid out."""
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
    """These need no search, and none is simpler."""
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
