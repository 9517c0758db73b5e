"""Solving or playing many deals, and summing them up with 95 % intervals."""

import math
import os
import statistics
import time
from collections import Counter
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, fields
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

from solitaire.coaching import default_effort, play_by_hints
from solitaire.core.errors import UsageError
from solitaire.core.game import Game
from solitaire.core.intervals import mean_interval, wilson_interval
from solitaire.core.protocol import GameKind, RuleChoice, RuleValues, Status
from solitaire.core.results import WHERE_IT_APPLIES, Result
from solitaire.core.search import Aim, Budget, Goal, Verdict
from solitaire.core.text import counted
from solitaire.deal_sources import deals_in, distinct_seeds
from solitaire.dealing import warn_of_deals
from solitaire.exchange import read_deal
from solitaire.games import find_game, make_deal, settle_rules, with_usual_rules
from solitaire.replay.model import Replay
from solitaire.replay.storage import ReplayFolder, StrPath
from solitaire.replay.writer import render
from solitaire.solving import solve_within, winnable_share
from solitaire.workers import keeping_result, map_on, ordered_map

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Batches under way at once: enough that one hard deal leaves no worker idle.
_BATCHES_FOR_EACH_PROCESS = 250
_BATCHES_FOR_AN_EXECUTOR = 2000
# A batch is sized to take about this long, which is much more than sending it costs.
_BATCH_SECONDS = 0.2
_LARGEST_BATCH = 200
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


def survey(
    game_name: str,
    seeds: Iterable[str | int] | None = None,
    *,
    deals: StrPath | Iterable[StrPath] | None = None,
    bot: bool = False,
    goal: Goal = "win",
    effort: float | None = None,
    prove: bool = False,
    executor: "Executor | None" = None,
    jobs: int | None = 1,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = None,
    save: StrPath | None = None,
    progress: Callable[[], None] | None = None,
    **rules: RuleChoice,
) -> Survey:
    """Solve each deal, or let the `bot` play it by hints of that `effort`. A repeated deal counts once.

    Give `seeds`, or other programs' `deals`: each is a deal, a range such as `pysol:1..100`, or a file of
    those. `goal`, `prove` and the limits are those of `solve`, for each deal, and so is `effort` under the
    goal `moves` or `score`. The work runs on `executor`, which stays open, or else in `jobs` processes
    (None: every core). `save` is a folder for the replays, and `progress` is called after each deal.

    Ctrl-C raises `Interrupted`, and a failed save or worker `UnfinishedError`. Each has a `result` so far.
    """
    kind = find_game(game_name)
    names = _deal_names(kind, seeds, deals)
    if deals is None:
        warn_of_deals(names, "deals")
    # A survey never shortens a line that it doesn't save.
    goal = "win" if goal == "verdict" else goal
    if deals is not None and names:
        rules = dict(with_usual_rules(kind, read_deal(kind, names[0]), rules))
    if bot and (timeout, max_nodes, max_memory) != (None, None, None):
        raise UsageError("the bot takes an effort: timeout, max_nodes and max_memory are for the solver")
    if bot and (goal != "win" or prove):
        raise UsageError("the bot plays by hints: goal and prove are for the solver")
    if effort is not None and not bot and goal == "win":
        raise UsageError("effort is for the bot, or for the goal moves or score")
    aim = Aim.chosen(goal, 1 if effort is None else effort, prove)
    if executor is not None and jobs not in (1, None):
        raise UsageError("give an executor or a number of jobs, not both")
    surveyor = _Surveyor(
        kind,
        settle_rules(kind, rules),
        Budget.chosen(timeout, max_nodes, max_memory).aimed_at(aim),
        bot_effort=(effort or default_effort(kind)) if bot else None,
        is_seeded=deals is None,
        wants_replay=save is not None,
    )
    folder = None if save is None else ReplayFolder(save)
    rows: list[SurveyedDeal] = []
    summed_up = partial(_summed_up, kind, surveyor.rules, goal, rows)
    with (
        keeping_result(partial(summed_up, is_whole=False)),
        closing(_surveyed(surveyor, names, executor, jobs)) as surveyed,
    ):
        for row, replay in surveyed:
            rows.append(row)
            if folder and replay:
                folder.add(f"{surveyor.player}-{kind.name}", row.seed or row.deal or "", replay)
            if progress:
                progress()
    return summed_up(is_whole=True)


def _deal_names(
    kind: GameKind, seeds: Iterable[str | int] | None, deals: StrPath | Iterable[StrPath] | None
) -> list[str]:
    if deals is not None and seeds is None:
        given = [deals] if isinstance(deals, str | os.PathLike) else list(deals)
        return list(dict.fromkeys(name for item in given for name in deals_in(kind, item)))
    if seeds is None or deals is not None:
        raise UsageError("give seeds or deals, and not both")
    return distinct_seeds(seeds)


# A deal's row, and the text of its replay if one is wanted and there is one.
DealAndReplay = tuple[SurveyedDeal, str | None]


class _Surveyor(NamedTuple):
    """Solves or plays each deal, on a worker. `bot_effort` is None for the solver."""

    kind: GameKind
    rules: RuleValues
    budget: Budget
    bot_effort: float | None
    # False if the deals are named by their text, such as `pysol:1`.
    is_seeded: bool
    wants_replay: bool

    @property
    def player(self) -> str:
        return "solver" if self.bot_effort is None else "bot"

    def run_batch(self, names: list[str]) -> list[DealAndReplay]:
        return [self._run(name) for name in names]

    def _run(self, name: str) -> DealAndReplay:
        replay = _dealt(self.kind, self.rules, name, is_seeded=self.is_seeded)
        replay.player = self.player
        game = replay.game
        started = time.perf_counter()
        figures = self._solve(game) if self.bot_effort is None else self._play(game, self.bot_effort)
        seconds = round(time.perf_counter() - started, 4)
        row = SurveyedDeal(seed=game.seed, deal=None if self.is_seeded else name, seconds=seconds, **figures)
        has_replay = self.wants_replay and (game.move_count or self.bot_effort is not None)
        return row, render(replay) if has_replay else None

    def _solve(self, game: Game) -> dict[str, Any]:
        solution = solve_within(game, self.budget, tidy=self.wants_replay)
        if self.wants_replay:
            game.apply(solution.moves)
        if solution.verdict is None:
            return {"score": solution.score, "nodes": solution.nodes}
        figures: dict[str, Any] = {"verdict": solution.verdict, "nodes": solution.nodes}
        if solution.goal != "win":
            move_count = None if solution.score is None else len(solution.moves)
            figures |= {"score": solution.score, "move_count": move_count}
            figures |= {"bound": solution.bound, "proven": solution.proven}
        return figures

    def _play(self, game: Game, effort: float) -> dict[str, Any]:
        play_by_hints(game, effort)
        return {"status": game.status, "score": game.score}


def _surveyed(
    surveyor: _Surveyor, names: list[str], executor: "Executor | None", jobs: int | None
) -> Generator[DealAndReplay, None, None]:
    finished, seconds = 0, 0.0

    def batches() -> Iterator[list[str]]:
        start = 0
        while start < len(names):
            is_sent_away = executor is not None or jobs != 1
            size = int(_BATCH_SECONDS * finished / seconds) if is_sent_away and seconds else 1
            size = max(1, min(size, _LARGEST_BATCH))
            yield names[start : start + size]
            start += size

    if executor is None:
        results = ordered_map(surveyor.run_batch, batches(), jobs, backlog=_BATCHES_FOR_EACH_PROCESS)
    else:
        results = map_on(executor, surveyor.run_batch, batches(), _BATCHES_FOR_AN_EXECUTOR)
    with closing(results):
        for batch in results:
            finished += len(batch)
            seconds += sum(row.seconds for row, _ in batch)
            yield from batch


def surveyed_game(found: Survey, row: SurveyedDeal) -> Game:
    """The deal of one of the survey's rows."""
    kind, name = find_game(found.summary.game), row.deal or row.seed or ""
    return _dealt(kind, found.summary.rules, name, is_seeded=row.deal is None).game


def _dealt(kind: GameKind, rules: RuleValues, name: str, *, is_seeded: bool) -> Replay:
    if is_seeded:
        return Replay(Game(make_deal(kind, name, None, rules)))
    imported = read_deal(kind, name)
    return Replay(Game(make_deal(kind, None, imported.deck, rules)), source=imported.source)


def _summed_up(
    kind: GameKind, rules: RuleValues, goal: Goal, deals: list[SurveyedDeal], *, is_whole: bool
) -> Survey:
    seconds = round(sum(deal.seconds for deal in deals), 3)
    figures = _figures(kind, goal, deals) if deals else {}
    summary = SurveySummary(
        deals=len(deals), seconds=seconds, game=kind.name, rules=rules, interrupted=not is_whole, **figures
    )
    return Survey(summary, deals)


def _figures(kind: GameKind, goal: Goal, deals: list[SurveyedDeal]) -> dict[str, Any]:
    """The summary's fields that apply to these rows, which are all of one sort."""
    first = deals[0]
    figures: dict[str, Any] = {}
    if first.verdict is not None:
        verdicts = Counter(str(deal.verdict) for deal in deals)
        figures |= {verdict: verdicts[verdict] for verdict in ("winnable", "unwinnable", "unknown")}
        figures["share"], figures["interval"] = winnable_share(verdicts)
        figures["nodes"] = sum(deal.nodes or 0 for deal in deals)
    if first.status is not None and not kind.is_played_for_points:
        won = sum(deal.status == "won" for deal in deals)
        figures.update(won=won, share=won / len(deals), interval=wilson_interval(won, len(deals)))
    if first.proven is not None:
        counts = [deal.move_count for deal in deals if deal.move_count is not None]
        proven = sum(bool(deal.proven) for deal in deals if deal.move_count is not None)
        figures.update(goal=goal, lines=len(counts), proven=proven)
        if counts:
            figures.update(
                mean_move_count=statistics.fmean(counts), move_count_interval=mean_interval(counts)
            )
    if scores := [deal.score for deal in deals if deal.score is not None]:
        figures.update(mean_score=statistics.fmean(scores), score_interval=mean_interval(scores))
        if first.status is None and first.verdict is None:
            figures["histogram"] = {str(score): count for score, count in sorted(Counter(scores).items())}
    return figures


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
