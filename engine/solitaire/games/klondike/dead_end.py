"""The exact test for a lost game.

Progress is turning up a card, playing a turned card, or a new highest total on the foundations. Short of
progress only two things change: the foundations' heights, and which piles have lost their last dealt card.
The search runs over those alone (see `outline`).
"""

from typing import TYPE_CHECKING

from solitaire.core.cards import KING, SUIT_CARDS

from .outline import KINGS, Outline, home_cards, next_up, single_cards, top_cards

if TYPE_CHECKING:
    from .position import Klondike


def can_progress(position: "Klondike") -> bool:
    # Most positions allow progress in one move, and this spares them the search.
    playable = 0
    for suit, height in enumerate(position.foundations):
        if height <= KING:
            playable |= 1 << SUIT_CARDS[suit][height]
    housed = 0
    for up in position.up:
        housed |= 3 << (up[-1] & ~1) >> 4 if up else KINGS
    wanted = 0
    for down, up in zip(position.down, position.up, strict=True):
        if down:
            wanted |= 1 << up[0]
        if up and position.total == position.best_total and playable >> up[-1] & 1:
            return True
    if wanted & housed:
        return True
    reachable = 0
    for card, _ in position.stock.reachable():
        if (playable | housed) >> card & 1:
            return True
        reachable |= 1 << card
    return _search(position, wanted, reachable)


def _search(position: "Klondike", covering: int, reachable: int) -> bool:
    """`covering` are the cards that lie on face-down cards; `reachable`, those that turning brings up."""
    start = Outline.of(position), home_cards(position.foundations)
    seen, pending = {start}, [start]
    while pending:
        outline, home = pending.pop()
        free, housed = outline.free_and_housed(home)
        wanted = next_up(home)
        rising = wanted & free
        if (covering | reachable) & housed or covering & rising or reachable & wanted:
            return True
        if rising and home.bit_count() == position.best_total:
            return True
        following = [(outline, home ^ card) for card in single_cards(top_cards(home) & housed)]
        following += [(outline.after_exit(card), home) for card in single_cards(outline.bases & housed)]
        following += [(outline.after_exit(card), home | card) for card in single_cards(rising)]
        for case in following:
            if case not in seen:
                seen.add(case)
                pending.append(case)
    return False
