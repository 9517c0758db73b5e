"""Chances that follow from counting cards. They are exact, and the same however the game is played."""

from collections.abc import Iterator, Sequence
from math import comb

from ...rules import HAND_SIZE, PLACES
from ..outlook import RANKS
from ..sight import SuperstitionSight


def chance_of_rank(sight: SuperstitionSight, rank: int, at_least: int, fates: int) -> float:
    """That so many of the next `fates` Fates have this rank."""
    size = len(sight.known) + sight.unknown
    return sum(
        held_chance * chance
        for new, held_chance in _drawn(sight.pool.count(rank), len(sight.pool), sight.unknown)
        for count, chance in _drawn(sight.known.count(rank) + new, size, fates)
        if count >= at_least
    )


def chance_below(sight: SuperstitionSight, rank: int) -> float:
    """That the next Fate is lower than this rank."""
    return sum(chance_of_rank(sight, lower, 1, 1) for lower in RANKS if lower < rank)


def matches_on_offer(held: Sequence[int], pool: Sequence[int]) -> float:
    """How many matches a round allows on average, once a Hand of the ranks `held` is filled from `pool`."""
    size = min(HAND_SIZE, len(held) + len(pool))
    matches = 0.0
    for rank in RANKS:
        for new, held_chance in _drawn(pool.count(rank), len(pool), size - len(held)):
            in_hand = held.count(rank) + new
            for components, laid_chance in _drawn(in_hand, size, len(PLACES)):
                for fates, chance in _drawn(in_hand - components, size - len(PLACES), len(PLACES)):
                    matches += held_chance * laid_chance * chance * min(components, fates)
    return matches


def _drawn(wanted: int, cards: int, draws: int) -> Iterator[tuple[int, float]]:
    """Each number of the `wanted` cards that `draws` from `cards` can bring, with its chance."""
    for count in range(min(wanted, draws) + 1):
        if ways := comb(wanted, count) * comb(cards - wanted, draws - count):
            yield count, ways / comb(cards, draws)
