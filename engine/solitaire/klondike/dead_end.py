"""The exact test for a lost game.

Progress is turning up a card, playing a turned card, or a new highest total on the foundations. A run can
always cross from a card to its free twin, so it does not matter which pile a face-up card lies on. Short of
progress, then, only two things change: the foundations' heights, and which piles have lost their last dealt
card. The search runs over those alone, with sets of cards as bit masks (see `cards`).
"""

from typing import TYPE_CHECKING

from ..cards import KING, SUIT_CARDS, rank_of

if TYPE_CHECKING:
    from .position import Klondike

_FIRST_TWINS = 0x5555555555555
_KINGS = 0xF << 4 * KING
_LOW_CHAIN = 0x3333333333333


def can_progress(position: "Klondike") -> bool:
    # Most positions offer progress in one move, and this spares them the search.
    playable = 0
    for suit, height in enumerate(position.foundations):
        if height <= KING:
            playable |= 1 << SUIT_CARDS[suit][height]
    housed = 0
    for up in position.up:
        housed |= 3 << (up[-1] & ~1) >> 4 if up else _KINGS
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
    """`covering` are the cards that lie on face-down cards; `reachable`, those that turning can offer."""
    home = sum(1 << card for suit in range(4) for card in SUIT_CARDS[suit][: position.foundations[suit]])
    in_play = home | sum(1 << card for up in position.up for card in up)
    # A king at the bottom of a pile is as well off as a king that was moved there.
    bases = covering | sum(1 << up[0] for up in position.up if up and rank_of(up[0]) != KING)
    seen = {(home, bases)}
    pending = [(home, bases)]
    while pending:
        home, bases = pending.pop()
        face_up = in_play & ~home
        riding = face_up & ~bases
        free = _more_than(face_up, riding << 4)
        housed = free >> 4
        if bases.bit_count() + (riding & _KINGS).bit_count() < 7:
            housed |= _KINGS
        next_up = (_other_chain(home) << 4 | 0xF) & ~home
        rising = next_up & face_up & free
        if (covering | reachable) & housed or covering & rising or reachable & next_up:
            return True
        if rising and home.bit_count() == position.best_total:
            return True
        falling = home & ~(_other_chain(home) >> 4) & housed
        following = [(home ^ card, bases) for card in _single_bits(falling)]
        following += [(home, bases ^ card) for card in _single_bits(bases & housed)]
        following += [(home | card, bases & ~card) for card in _single_bits(rising)]
        for case in following:
            if case not in seen:
                seen.add(case)
                pending.append(case)
    return False


def _more_than(cards: int, others: int) -> int:
    """Both twins of each rank and colour of which `cards` holds more than `others` does."""
    more = (cards | cards >> 1) & ~(others | others >> 1) | cards & cards >> 1 & ~(others & others >> 1)
    return (more & _FIRST_TWINS) * 3


def _other_chain(cards: int) -> int:
    """Shifted by a rank, these are the neighbours of `cards` in their suits."""
    return (cards & _LOW_CHAIN) << 2 | cards >> 2 & _LOW_CHAIN


def _single_bits(mask: int) -> list[int]:
    bits = []
    while mask:
        bits.append(mask & -mask)
        mask &= mask - 1
    return bits
