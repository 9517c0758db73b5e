"""95 % intervals for a share, a mean, and a difference of either. Each is `[low, high]`, as in JSON."""

import math
import statistics
from collections.abc import Sequence

_Z = 1.959964


def wilson_interval(successes: int, cases: int) -> list[float]:
    centre = successes + _Z**2 / 2
    spread = _Z * math.sqrt(successes * (cases - successes) / cases + _Z**2 / 4)
    return [max(0.0, (centre - spread) / (cases + _Z**2)), min(1.0, (centre + spread) / (cases + _Z**2))]


def paired_share_interval(only_first: int, only_second: int, cases: int) -> list[float]:
    """For one share less another, from the cases in which just one of the two succeeded.

    This is Agresti and Min's interval. Adding half a case of each outcome keeps it from shrinking to a
    point when the two always agree.
    """
    gap, total = only_first - only_second, cases + 2
    spread = _Z * math.sqrt(only_first + only_second + 1 - gap**2 / total)
    return [max(-1.0, (gap - spread) / total), min(1.0, (gap + spread) / total)]


def mean_interval(values: Sequence[float]) -> list[float] | None:
    """None for a single value."""
    if len(values) < 2:
        return None
    mean = statistics.fmean(values)
    spread = _student_t(len(values) - 1) * statistics.stdev(values) / math.sqrt(len(values))
    return [mean - spread, mean + spread]


def difference_interval(first: Sequence[float], second: Sequence[float]) -> list[float]:
    """For the first mean less the second, of two values or more each.

    Costs are mostly small and now and then large, so a few of them often look steadier than they are. The
    interval is therefore the wider of two: with a variance for each side, and with one for both.
    """
    sizes = len(first), len(second)
    variances = statistics.variance(first), statistics.variance(second)
    apart = variances[0] / sizes[0] + variances[1] / sizes[1]
    pooled = statistics.fmean(variances, [size - 1 for size in sizes]) * (1 / sizes[0] + 1 / sizes[1])
    spread = _student_t(min(sizes) - 1) * math.sqrt(max(apart, pooled))
    gap = statistics.fmean(first) - statistics.fmean(second)
    return [gap - spread, gap + spread]


def _student_t(degrees: int) -> float:
    """The 97.5 % point: exact where the series for it is poor."""
    if degrees <= 4:
        return (12.706, 4.303, 3.182, 2.776)[degrees - 1]
    return _Z + (_Z**3 + _Z) / (4 * degrees) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * degrees**2)
