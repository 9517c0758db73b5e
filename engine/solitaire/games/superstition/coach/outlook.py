"""An estimate of what the coming rounds are worth, from the Hand that goes into them.

A bag of ranks is a number with three bits for each rank. `benchmarks/fit_outlook.py` fits the weights.
"""

from collections.abc import Iterable
from functools import lru_cache

from ..rules import HAND_SIZE, ROUNDS
from .weights import POINTS, RISK

RANKS = range(1, 7)


def bag(ranks: Iterable[int]) -> int:
    return sum(1 << 3 * rank for rank in ranks)


@lru_cache(maxsize=1 << 14)
def counts(ranks: int) -> tuple[int, ...]:
    return tuple(ranks >> 3 * rank & 7 for rank in RANKS)


@lru_cache(maxsize=1 << 14)
def features(known: int, pool: int) -> tuple[float, ...]:
    """Matches score most, so these measure how alike the cards are, once the Hand is filled from `pool`."""
    held, unseen = sum(counts(known)), sum(counts(pool))
    drawn = min(HAND_SIZE - held, unseen)
    # The chance that a given one, or two, of the pool's cards are drawn.
    one = drawn / unseen if drawn else 0.0
    two = one * (drawn - 1) / (unseen - 1) if drawn > 1 else 0.0
    pairs = cubes = refills = pool_pairs = middle = 0.0
    for rank, sure, possible in zip(RANKS, counts(known), counts(pool), strict=True):
        expected = sure + possible * one
        pairs += sure * (sure - 1) + 2 * sure * possible * one + possible * (possible - 1) * two
        cubes += expected**3
        refills += expected * possible * (1 - one)
        pool_pairs += possible * (possible - 1)
        middle += expected * (rank - 3.5)
    size = held + drawn
    alike = pairs / (size * (size - 1))
    left = max(1, unseen - drawn)
    pool_alike = pool_pairs / max(1, unseen * (unseen - 1))
    return (
        1.0,
        alike,
        alike**2,
        cubes / size**3,
        held / size,
        refills / size / left,
        pool_alike,
        middle / size,
        size < HAND_SIZE,
    )


@lru_cache(maxsize=1 << 14)
def expected_points(next_round: int, turned: int, known: int, pool: int) -> float:
    """`turned` is how many aces have turned once. In the last round that costs no points."""
    weights = POINTS[next_round, turned if next_round < ROUNDS else 0]
    return sum(map(float.__mul__, weights, features(known, pool)))


def risk_of_losing(next_round: int, turned: int, known: int, pool: int) -> float:
    if not turned:
        return 0.0
    return min(1.0, max(0.0, sum(map(float.__mul__, RISK[next_round, turned], features(known, pool)))))
