"""Bit masks for the interpreted searches. Compiled ones get the same functions in C, from bits.pxd.

In a mask of cards, twins are neighbours and a rank is four bits (see `outline`). So `cards << 4` holds a card
that each of these may lie on, and `cards >> 4` one that may lie on each.
"""

Mask = int
Int = int
Sum = int
count = int.bit_count
_FIRST_TWINS = 0x5555555555555


def lowest(bits: int) -> int:
    """The number of the lowest bit that is set."""
    return (bits & -bits).bit_length() - 1


def with_twins(cards: int) -> int:
    """These cards and their twins."""
    return ((cards | cards >> 1) & _FIRST_TWINS) * 0b11


def whole_pairs(cards: int) -> int:
    """Those of these cards whose twin is among them too."""
    return (cards & cards >> 1 & _FIRST_TWINS) * 0b11


def twins_of(cards: int) -> int:
    """The twin of each of these cards."""
    return (cards & _FIRST_TWINS) << 1 | (cards >> 1) & _FIRST_TWINS
