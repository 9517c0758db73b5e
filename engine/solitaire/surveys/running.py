"""Running a survey: handing out its deals, solving or playing each, and gathering the answers."""

import os
import time
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from typing import TYPE_CHECKING, Any, NamedTuple

from solitaire.coaching import default_effort, play_by_hints
from solitaire.core.errors import Interrupted, StorageError, UnfinishedError, UsageError
from solitaire.core.game import Game
from solitaire.core.protocol import GameKind, RuleChoice, RuleValues
from solitaire.core.search import Aim, Budget, Goal
from solitaire.core.shuffle import clean_seed
from solitaire.core.text import quote, shorten
from solitaire.dealing.request import warn_of_deals
from solitaire.dealing.sources import deals_in
from solitaire.exchange import read_deal
from solitaire.games import find_game, make_deal, settle_rules, with_usual_rules
from solitaire.replay.files import StrPath
from solitaire.replay.folder import ReplayFolder
from solitaire.replay.model import Replay
from solitaire.replay.writer import render
from solitaire.solving import solve_within
from solitaire.workers import map_on, ordered_map

from .results import Survey, SurveyedDeal, summed_up

if TYPE_CHECKING:
    from concurrent.futures import Executor

# Batches under way at once: enough that one hard deal leaves no worker idle.
_BATCHES_FOR_EACH_PROCESS = 250
_BATCHES_FOR_AN_EXECUTOR = 2000
# A batch is sized to take about this long, which is much more than sending it costs.
_BATCH_SECONDS = 0.2
_LARGEST_BATCH = 200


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
    if executor is not None and not hasattr(executor, "submit"):
        raise UsageError(f"executor is a concurrent.futures.Executor, not {shorten(repr(executor))}")
    if executor is not None and jobs not in (1, None):
        raise UsageError("give an executor or a number of jobs, not both")
    surveyor = Surveyor(
        kind,
        settle_rules(kind, rules),
        Budget.chosen(timeout, max_nodes, max_memory).aimed_at(aim),
        bot_effort=(effort or default_effort(kind)) if bot else None,
        is_seeded=deals is None,
        wants_replay=save is not None,
    )
    folder = None if save is None else ReplayFolder(save)
    rows: list[SurveyedDeal] = []
    try:
        with closing(_surveyed(surveyor, names, executor, jobs)) as surveyed:
            for row, replay in surveyed:
                rows.append(row)
                if folder and replay:
                    folder.add(f"{surveyor.player}-{kind.name}", row.seed or row.deal or "", replay)
                if progress:
                    progress()
    except KeyboardInterrupt:
        raise Interrupted(summed_up(kind, surveyor.rules, goal, rows, is_whole=False)) from None
    except StorageError as error:
        raise UnfinishedError.after(
            error, summed_up(kind, surveyor.rules, goal, rows, is_whole=False)
        ) from None
    return summed_up(kind, surveyor.rules, goal, rows, is_whole=True)


def _deal_names(
    kind: GameKind, seeds: Iterable[str | int] | None, deals: StrPath | Iterable[StrPath] | None
) -> list[str]:
    if deals is not None and seeds is None:
        given = [deals] if isinstance(deals, str | os.PathLike) else list(deals)
        return list(dict.fromkeys(name for item in given for name in deals_in(kind, item)))
    if seeds is None or deals is not None:
        raise UsageError("give seeds or deals, and not both")
    if isinstance(seeds, str):
        raise UsageError(f"seeds is a list or a range, such as range(1, 101), not {quote(seeds)} alone")
    return list(dict.fromkeys(clean_seed(str(seed)) for seed in seeds))


# A deal's row, and the text of its replay if one is wanted and there is one.
DealAndReplay = tuple[SurveyedDeal, str | None]


class Surveyor(NamedTuple):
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
    surveyor: Surveyor, names: list[str], executor: "Executor | None", jobs: int | None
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
