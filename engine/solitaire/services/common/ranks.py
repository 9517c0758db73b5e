"""Places in a ranking."""

from collections.abc import Sequence


def shared_ranks(scores: Sequence[float]) -> list[int]:
    """The ranks of falling scores. Equal ones share a rank: 1, 2, 2, 4."""
    first_places: dict[float, int] = {}
    return [first_places.setdefault(score, place) for place, score in enumerate(scores, start=1)]
