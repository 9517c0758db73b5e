"""Bit masks for the interpreted searches. Compiled ones get them in C, from bits.pxd."""

Mask = int
Int = int
Sum = int
count = int.bit_count


def lowest(bits: int) -> int:
    """The number of the lowest bit that is set."""
    return (bits & -bits).bit_length() - 1
