"""What a survey found, with 95 % intervals."""

import math
import statistics
from collections import Counter
from typing import Any

from solitaire.core.text import counted

from .trials import Row

Summary = dict[str, Any]
_Z = 1.959964
_BAR_WIDTH = 50
_VERDICTS = ("winnable", "unwinnable", "unknown")


def wilson_interval(successes: int, trials: int) -> tuple[float, float]:
    centre = successes + _Z**2 / 2
    spread = _Z * math.sqrt(successes * (trials - successes) / trials + _Z**2 / 4)
    return max(0.0, (centre - spread) / (trials + _Z**2)), min(1.0, (centre + spread) / (trials + _Z**2))


def mean_interval(values: list[int]) -> tuple[float, float] | None:
    if len(values) < 2:
        return None
    mean, spread = (
        statistics.fmean(values),
        _student_t(len(values) - 1) * statistics.stdev(values) / math.sqrt(len(values)),
    )
    return mean - spread, mean + spread


def _student_t(degrees: int) -> float:
    """The 97.5 % point: exact where the series for it is poor."""
    if degrees <= 4:
        return (12.706, 4.303, 3.182, 2.776)[degrees - 1]
    return _Z + (_Z**3 + _Z) / (4 * degrees) + (5 * _Z**5 + 16 * _Z**3 + 3 * _Z) / (96 * degrees**2)


def summarize(rows: list[Row], *, can_be_won: bool) -> tuple[Summary, str]:
    """As data and as text."""
    seconds = sum(row["seconds"] for row in rows)
    summary: Summary = {"deals": len(rows), "seconds": round(seconds, 3)}
    if not rows:
        return summary, "No deal was finished."
    if "verdict" in rows[0]:
        lines = _verdicts(rows, summary)
    elif "status" in rows[0]:
        lines = (_wins(rows, summary) if can_be_won else []) + _scores(rows, summary, "Mean score")
    else:
        lines = _scores(rows, summary, "Mean par") + _histogram(rows, summary)
    lines.append(f"Time: {seconds:.1f} s in all, {seconds / len(rows):.3f} s a deal")
    return summary, "\n".join(lines)


def _verdicts(rows: list[Row], summary: Summary) -> list[str]:
    counts = Counter(row["verdict"] for row in rows)
    least, most, deals = counts["winnable"], counts["winnable"] + counts["unknown"], len(rows)
    # The unknown deals count as lost for the low end, and as won for the high end.
    low, high = wilson_interval(least, deals)[0], wilson_interval(most, deals)[1]
    summary |= {verdict: counts[verdict] for verdict in _VERDICTS}
    summary |= {"share": least / deals, "interval": [low, high], "nodes": sum(row["nodes"] for row in rows)}
    share = _percent(least / deals) + (f" to {_percent(most / deals)}" if most > least else "")
    return [
        f"{counted(deals, 'deal')}: " + ", ".join(f"{counts[verdict]:,} {verdict}" for verdict in _VERDICTS),
        f"Winnable: {share} (95 % interval {_percent(low)} to {_percent(high)})",
    ]


def _wins(rows: list[Row], summary: Summary) -> list[str]:
    won = sum(row["status"] == "won" for row in rows)
    low, high = wilson_interval(won, len(rows))
    summary |= {"won": won, "share": won / len(rows), "interval": [low, high]}
    return [
        f"Won {won:,} of {counted(len(rows), 'game')}: {_percent(won / len(rows))} "
        f"(95 % interval {_percent(low)} to {_percent(high)})"
    ]


def _scores(rows: list[Row], summary: Summary, title: str) -> list[str]:
    scores = [row["score"] for row in rows]
    mean, interval = statistics.fmean(scores), mean_interval(scores)
    summary |= {"mean_score": mean, "score_interval": interval}
    spread = f" (95 % interval {interval[0]:.2f} to {interval[1]:.2f})" if interval else ""
    return [f"{title} of {counted(len(rows), 'game')}: {mean:.2f}{spread}"]


def _histogram(rows: list[Row], summary: Summary) -> list[str]:
    counts = Counter(row["score"] for row in rows)
    summary["histogram"] = {str(score): counts[score] for score in sorted(counts)}
    tallest = max(counts.values())
    scores, width = range(min(counts), max(counts) + 1), len(str(tallest))
    bars = {score: "#" * math.ceil(_BAR_WIDTH * counts[score] / tallest) for score in scores}
    return [f"{score:>3} {counts[score]:>{width}} {bar}".rstrip() for score, bar in bars.items()]


def _percent(share: float) -> str:
    return f"{100 * share:.2f} %"
