"""What a survey found, with 95 % intervals."""

import math
import statistics
from collections import Counter
from dataclasses import dataclass, field, fields
from typing import Any

from solitaire.core.intervals import mean_interval, wilson_interval
from solitaire.core.protocol import GameKind, RuleValues, Status
from solitaire.core.results import WHERE_IT_APPLIES, Result
from solitaire.core.search import Goal, Verdict
from solitaire.core.text import counted
from solitaire.games import find_game
from solitaire.solving import winnable_share

_BAR_WIDTH = 50


@dataclass(frozen=True, kw_only=True, slots=True)
class SurveyedDeal(Result):
    """One deal. It has a `seed`, or else the text of the `deal` that was given.

    Under the goal `moves` or `score`, it has its best line's `score`, `move_count`, `bound` and `proven`.
    """

    seed: str | None
    deal: str | None = field(default=None, metadata=WHERE_IT_APPLIES)
    verdict: Verdict | None = field(default=None, metadata=WHERE_IT_APPLIES)
    status: Status | None = field(default=None, metadata=WHERE_IT_APPLIES)
    score: int | None = field(default=None, metadata=WHERE_IT_APPLIES)
    move_count: int | None = field(default=None, metadata={"omit_without": "proven"})
    bound: int | None = field(default=None, metadata={"omit_without": "proven"})
    proven: bool | None = field(default=None, metadata=WHERE_IT_APPLIES)
    nodes: int | None = field(default=None, metadata=WHERE_IT_APPLIES)
    seconds: float

    def to_dict(self) -> dict[str, Any]:
        data = Result.to_dict(self)
        if self.proven is None:
            return data
        # All rows have the same keys, though a deal that has no line has no score.
        keys = [part.name for part in fields(self) if part.name in data or part.name == "score"]
        return {key: data.get(key) for key in keys}


@dataclass(frozen=True, kw_only=True)
class SurveySummary(Result):
    """`share` is of the deals that are winnable, or that the bot won: an undecided deal counts as lost.

    Intervals are `[low, high]`. Under the goal `moves` or `score`, `lines` deals have a line, `proven` of
    those are proven best, and the means are over those lines.
    """

    deals: int
    seconds: float
    winnable: int | None = field(default=None, metadata=WHERE_IT_APPLIES)
    unwinnable: int | None = field(default=None, metadata=WHERE_IT_APPLIES)
    unknown: int | None = field(default=None, metadata=WHERE_IT_APPLIES)
    won: int | None = field(default=None, metadata=WHERE_IT_APPLIES)
    share: float | None = field(default=None, metadata=WHERE_IT_APPLIES)
    interval: list[float] | None = field(default=None, metadata=WHERE_IT_APPLIES)
    nodes: int | None = field(default=None, metadata=WHERE_IT_APPLIES)
    mean_score: float | None = field(default=None, metadata=WHERE_IT_APPLIES)
    score_interval: list[float] | None = field(default=None, metadata={"omit_without": "mean_score"})
    histogram: dict[str, int] | None = field(default=None, metadata=WHERE_IT_APPLIES)
    goal: Goal | None = field(default=None, metadata=WHERE_IT_APPLIES)
    lines: int | None = field(default=None, metadata=WHERE_IT_APPLIES)
    proven: int | None = field(default=None, metadata=WHERE_IT_APPLIES)
    mean_move_count: float | None = field(default=None, metadata=WHERE_IT_APPLIES)
    move_count_interval: list[float] | None = field(
        default=None, metadata={"omit_without": "mean_move_count"}
    )
    game: str
    rules: RuleValues
    interrupted: bool


@dataclass(frozen=True, repr=False)
class Survey(Result):
    """A `summary`, and a row for each of the `deals`, in their order."""

    summary: SurveySummary
    deals: list[SurveyedDeal]

    def __repr__(self) -> str:
        return f"<Survey of {counted(len(self.deals), 'deal')}: {self.summary!r}>"

    def text(self) -> str:
        """The summary as `solitaire survey` prints it."""
        summary = self.summary
        heading = find_game(summary.game).heading(summary.rules)
        if not summary.deals:
            return f"{heading}\nNo deal was finished."
        seconds = f"Time: {summary.seconds:.1f} s in all, {summary.seconds / summary.deals:.3f} s a deal"
        figures = _best_line_lines(summary) if summary.goal else _score_lines(summary)
        return "\n".join([heading, *_share_lines(summary), *figures, seconds])


def summed_up(
    kind: GameKind, rules: RuleValues, goal: Goal, deals: list[SurveyedDeal], *, is_whole: bool
) -> Survey:
    figures: dict[str, Any] = {}
    if deals and deals[0].verdict is not None:
        figures |= _verdict_figures(deals)
    if deals and deals[0].status is not None and not kind.is_played_for_points:
        figures |= _win_figures(deals)
    if deals and deals[0].proven is not None:
        figures |= {"goal": goal, **_best_line_figures(deals)}
    if scores := [deal.score for deal in deals if deal.score is not None]:
        interval = mean_interval(scores)
        figures |= {"mean_score": statistics.fmean(scores), "score_interval": interval and list(interval)}
        if deals[0].status is None and deals[0].verdict is None:
            counts = Counter(scores)
            figures["histogram"] = {str(score): counts[score] for score in sorted(counts)}
    seconds = round(sum(deal.seconds for deal in deals), 3)
    summary = SurveySummary(
        deals=len(deals), seconds=seconds, game=kind.name, rules=rules, interrupted=not is_whole, **figures
    )
    return Survey(summary, deals)


def _verdict_figures(deals: list[SurveyedDeal]) -> dict[str, Any]:
    counts = Counter(str(deal.verdict) for deal in deals)
    share, interval = winnable_share(counts)
    return {
        "winnable": counts["winnable"],
        "unwinnable": counts["unwinnable"],
        "unknown": counts["unknown"],
        "share": share,
        "interval": interval,
        "nodes": sum(deal.nodes or 0 for deal in deals),
    }


def _best_line_figures(deals: list[SurveyedDeal]) -> dict[str, Any]:
    counts = [deal.move_count for deal in deals if deal.move_count is not None]
    proven = sum(bool(deal.proven) for deal in deals if deal.move_count is not None)
    figures: dict[str, Any] = {"lines": len(counts), "proven": proven}
    if counts:
        interval = mean_interval(counts)
        figures |= {
            "mean_move_count": statistics.fmean(counts),
            "move_count_interval": interval and list(interval),
        }
    return figures


def _win_figures(deals: list[SurveyedDeal]) -> dict[str, Any]:
    won = sum(deal.status == "won" for deal in deals)
    return {"won": won, "share": won / len(deals), "interval": list(wilson_interval(won, len(deals)))}


def _share_lines(summary: SurveySummary) -> list[str]:
    if summary.share is None or summary.interval is None:
        return []
    share = _percent(summary.share)
    interval = f"(95 % interval {_percent(summary.interval[0])} to {_percent(summary.interval[1])})"
    if summary.won is not None:
        return [f"Won {summary.won:,} of {counted(summary.deals, 'game')}: {share} {interval}"]
    if summary.unknown:
        share += f" to {_percent(summary.share + summary.unknown / summary.deals)}"
    verdicts = (
        f"{summary.winnable:,} winnable, {summary.unwinnable:,} unwinnable, {summary.unknown:,} unknown"
    )
    lines = [f"{counted(summary.deals, 'deal')}: {verdicts}", f"Winnable: {share} {interval}"]
    if summary.unknown:
        lines.append("The lower share counts the undecided deals as lost, and the higher one as won.")
    return lines


def _score_lines(summary: SurveySummary) -> list[str]:
    if summary.mean_score is None:
        return []
    title = "Mean score" if summary.histogram is None else "Mean par"
    line = f"{title} of {counted(summary.deals, 'game')}: {_mean(summary.mean_score, summary.score_interval)}"
    return [line, *_histogram_lines(summary.histogram or {})]


def _best_line_lines(summary: SurveySummary) -> list[str]:
    if not summary.lines or summary.mean_score is None or summary.mean_move_count is None:
        return []
    title = "Shortest wins" if summary.goal == "moves" else "Highest scores"
    proven = summary.proven or 0
    return [
        f"{title}: {proven:,} proven best, {summary.lines - proven:,} best found",
        f"Mean moves: {_mean(summary.mean_move_count, summary.move_count_interval)}",
        f"Mean score: {_mean(summary.mean_score, summary.score_interval)}",
    ]


def _mean(mean: float, interval: list[float] | None) -> str:
    return f"{mean:.2f} (95 % interval {interval[0]:.2f} to {interval[1]:.2f})" if interval else f"{mean:.2f}"


def _histogram_lines(histogram: dict[str, int]) -> list[str]:
    if not histogram:
        return []
    counts = Counter({int(score): count for score, count in histogram.items()})
    tallest = max(counts.values())
    lines = []
    for score in range(min(counts), max(counts) + 1):
        bar = "#" * math.ceil(_BAR_WIDTH * counts[score] / tallest)
        lines.append(f"{score:>3} {counts[score]:>{len(str(tallest))}} {bar}".rstrip())
    return lines


def _percent(share: float) -> str:
    return f"{100 * share:.2f} %"
