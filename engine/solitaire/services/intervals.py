"""95 % intervals for a share and for a mean."""

import math
import statistics
from collections.abc import Sequence

_Z = 1.959964


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    centre = successes + _Z**2 / 2
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return max(0.0, (centre - spread) / (trials + _Z**2)), min(1.0, (centre + spread) / (trials + _Z**2))


def mean_interval(values: Sequence[float]) -> tuple[float, float] | None:
    """None for a single value."""
    if len(values) < 2:
        return None
    mean = statistics.fmean(values)
    spread = _student_t(len(values) - 1) * statistics.stdev(values) / math.sqrt(len(values))
    return mean - spread, mean + spread


def _student_t(degrees: int) -> float:
    """The 97.5 % point: exact where the series for it is poor."""
    if degrees <= 4:
        return (12.706, 4.303, 3.182, 2.776)[degrees - 1]
    return _Z + (_Z**3 + _Z) / (4 * degrees) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * degrees**2)
