"""A player's record under each set of rules."""

import datetime
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal, NamedTuple

from solitaire.core.errors import StorageError, UsageError
from solitaire.core.game import Game
from solitaire.core.protocol import WINNING_STATUSES, RuleValues
from solitaire.core.results import WHERE_IT_APPLIES, Result
from solitaire.core.text import counted
from solitaire.games import find_game, make_deal
from solitaire.library import daily, game_files, result_index
from solitaire.library.assistance import KnownHelp, with_help_marked
from solitaire.library.played_games import PlayedGame, digest_of_report
from solitaire.library.puzzle_record import PuzzleCount, read_puzzle_record
from solitaire.library.reviews import KeptReview, ReviewCache, review_of
from solitaire.ranking.tables import SkippedReplay
from solitaire.replay.files import StrPath
from solitaire.replay.verifier import Report
from solitaire.verifying.batches import verify_all
from solitaire.verifying.finding import ReplayFiles
from solitaire.verifying.passed_over import PassedOver
from solitaire.verifying.set_deals import natural_order
from solitaire.workers import ordered_map

from .skill import Skill, needs_review, skill_of

Ending = Literal["won", "assisted", "lost", "unfinished"]
_RECENT_GAMES = 30


@dataclass(frozen=True)
class RecentGame(Result):
    result: Ending
    score: int


@dataclass(frozen=True)
class Dailies(Result):
    """Counts of days. `streak` is the run of days with a daily played that reaches today or yesterday.

    `assisted_wins` are the days that were won only with help.
    """

    played: int
    won: int
    streak: int
    best_streak: int
    assisted_wins: int = 0


@dataclass(frozen=True)
class StatsGroup(Result):
    """The games of one rule set. `won`, `win_rate` and the streaks leave out the `assisted_wins`.

    `balance` is the sum of the scores where a game starts with a stake, as under Vegas scoring. `recent`
    ends with the latest game. Games `from_position`, or with real cards, make a group of their own.
    `mean_moves` is of the games `won`, and the seconds are of those among them that were timed. `skill` is
    None only in a game's `Standing`.
    """

    game: str
    rules: RuleValues
    from_position: bool
    played: int
    won: int
    assisted_wins: int
    unfinished: int
    win_rate: float
    streak: int
    best_streak: int
    best_score: int
    mean_score: float
    balance: int | None
    dailies: Dailies
    recent: list[RecentGame]
    mean_moves: float | None = None
    best_seconds: int | None = None
    mean_seconds: float | None = None
    skill: Skill | None = field(default=None, metadata=WHERE_IT_APPLIES)

    def summary(self) -> str:
        """The wins and streaks on one line."""
        verb = "Completed" if find_game(self.game).is_played_for_points else "Won"
        helped = f", and {self.assisted_wins:,} with help" if self.assisted_wins else ""
        return (
            f"{verb} {self.won:,} of {counted(self.played, 'game')} ({self.win_rate:.0%}){helped}. "
            f"Streak: {self.streak:,}, best {self.best_streak:,}."
        )


@dataclass(frozen=True)
class Stats(Result):
    """The most played group comes first. `puzzles` are the library's, once one has been tried.

    `puzzles_error` says why their record can't be read, if so.
    """

    groups: list[StatsGroup]
    skipped: list[SkippedReplay]
    puzzles: PuzzleCount | None = field(default=None, metadata=WHERE_IT_APPLIES)
    puzzles_error: StorageError | None = field(default=None, metadata=WHERE_IT_APPLIES)
    passed_over: PassedOver | None = field(default=None, metadata=WHERE_IT_APPLIES)


class _Found(NamedTuple):
    """`games` come oldest first. `reports_on` has at least the games with some digests, newest first."""

    games: list[PlayedGame]
    failures: list[Report]
    reports_on: Callable[[set[str]], Iterable[Report]]


def stats(
    paths: StrPath | Iterable[StrPath] | None = None,
    *,
    game: str | None = None,
    player: str | None = None,
    jobs: int | None = 1,
    review: bool = False,
    progress: Callable[[int, int], None] | None = None,
) -> Stats:
    """The record of the games in files and folders, or in the user's library, for each game and rule set.

    A deal with no move or undo is left out, and an unfinished game is played and not won. In the library, a
    game that went on after a look at its unseen cards, or another try at them, is assisted. `game` and
    `player` keep only the games that have them. A replay that fails to verify is listed in `skipped`.

    `skill` comes from the reviews that the library keeps. `review` first makes and keeps those that are
    missing, newest first, and tells `progress` how many are done, and of how many. Raises `StorageError` for
    a missing path or a review that can't be kept, and `UsageError` for a bad argument or if a path holds no
    replay.
    """
    name = None if game is None else find_game(game).name
    player = player and unicodedata.normalize("NFC", player)
    searched = None if paths is None else ReplayFiles(paths, order=natural_order)
    games, failures, reports_on = _in_paths(searched, jobs) if searched else _in_library(jobs)
    by_rules: dict[tuple[object, ...], list[PlayedGame]] = defaultdict(list)
    for found in games:
        if found.was_played and name in (None, found.rule_set.game) and player in (None, found.player):
            by_rules[found.rule_set.group].append(found)
    cache = ReviewCache()
    if review:
        wanted = {one.game_digest for group in by_rules.values() for one in group if needs_review(one, cache)}
        _review(wanted, reports_on(wanted), cache, jobs, progress or (lambda _done, _total: None))
    groups = [replace(group_of(group), skill=skill_of(group, cache)) for group in by_rules.values()]
    groups.sort(key=lambda group: -group.played)
    skipped = [SkippedReplay(one.error.file, one.document, one.error) for one in failures if one.error]
    if searched:
        return Stats(groups, skipped, passed_over=searched.passed_over or None)
    if player is not None:
        return Stats(groups, skipped)
    try:
        return Stats(groups, skipped, read_puzzle_record().count(name))
    except StorageError as error:
        return Stats(groups, skipped, puzzles_error=error)


def group_of(games: list[PlayedGame]) -> StatsGroup:
    """`games` are one or more games of one rule set, oldest first."""
    rule_set = games[0].rule_set
    endings = [_ending(game) for game in games]
    scores = [game.score for game in games]
    # The latest game may yet be won, so it ends no streak while it is unfinished.
    decided = endings[:-1] if endings[-1] == "unfinished" else endings
    streaks = [len(list(run)) if ending == "won" else 0 for ending, run in groupby(decided)] or [0]
    wins = [game for game, ending in zip(games, endings, strict=True) if ending == "won"]
    times = [game.seconds for game in wins if game.seconds]
    return StatsGroup(
        game=rule_set.game,
        rules=dict(rule_set.rules),
        from_position=rule_set.from_position,
        played=len(games),
        won=len(wins),
        assisted_wins=endings.count("assisted"),
        unfinished=endings.count("unfinished"),
        win_rate=len(wins) / len(games),
        streak=streaks[-1],
        best_streak=max(streaks),
        best_score=max(scores),
        mean_score=sum(scores) / len(scores),
        balance=sum(scores) if _has_a_stake(rule_set.game, rule_set.rules) else None,
        dailies=_dailies(games),
        recent=list(map(RecentGame, endings[-_RECENT_GAMES:], scores[-_RECENT_GAMES:])),
        mean_moves=_mean([game.move_count for game in wins]),
        best_seconds=min(times, default=None),
        mean_seconds=_mean(times),
    )


def _review(
    digests: set[str],
    reports: Iterable[Report],
    cache: ReviewCache,
    jobs: int | None,
    progress: Callable[[int, int], None],
) -> None:
    """Each review is kept as it arrives, so that stopping loses only those that are under way."""
    progress(0, len(digests))
    with closing(ordered_map(_review_if_possible, _games_with(digests, reports), jobs, backlog=2)) as reviews:
        for done, review in enumerate(reviews, start=1):
            if review:
                cache.add(review)
            progress(done, len(digests))


def _games_with(digests: set[str], reports: Iterable[Report]) -> Iterator[Game]:
    """One game for each digest."""
    left = set(digests)
    for report in reports:
        if report.ok and (digest := digest_of_report(report)) in left and (game := report.legal_part):
            left.remove(digest)
            yield game


def _review_if_possible(game: Game) -> KeptReview | None:
    try:
        return review_of(game)
    except UsageError:
        # The game has no coach, or its coach doesn't know one of the rules.
        return None


def _mean(numbers: list[int]) -> float | None:
    return sum(numbers) / len(numbers) if numbers else None


def _ending(game: PlayedGame) -> Ending:
    if game.status in WINNING_STATUSES:
        return "assisted" if game.had_help else "won"
    return "unfinished" if game.status == "playing" else "lost"


def _has_a_stake(game: str, rules: RuleValues) -> bool:
    return make_deal(find_game(game), "any seed", None, rules).start().score < 0


def _dailies(games: list[PlayedGame]) -> Dailies:
    days: set[datetime.date] = set()
    days_by_ending: dict[Ending, set[datetime.date]] = defaultdict(set)
    for game in games:
        if game.daily_on:
            day = datetime.date.fromisoformat(game.daily_on)
            days.add(day)
            days_by_ending[_ending(game)].add(day)
    won, assisted = days_by_ending["won"], days_by_ending["assisted"]
    run_up_to: dict[int, int] = {}
    for number in sorted(day.toordinal() for day in days):
        run_up_to[number] = run_up_to.get(number - 1, 0) + 1
    today = daily.today().toordinal()
    streak = run_up_to.get(today) or run_up_to.get(today - 1, 0)
    return Dailies(len(days), len(won), streak, max(run_up_to.values(), default=0), len(assisted - won))


def _in_library(jobs: int | None) -> _Found:
    findings = result_index.findings(game_files.game_files()[::-1], jobs=jobs)
    found = [one for in_file in findings.values() for one in in_file]
    games = with_help_marked(one for one in found if isinstance(one, PlayedGame))

    def reports_on(digests: set[str]) -> Iterable[Report]:
        return verify_all(
            path
            for path, in_file in reversed(findings.items())
            if any(isinstance(one, PlayedGame) and one.game_digest in digests for one in in_file)
        )

    return _Found(list(games), [one for one in found if isinstance(one, Report)], reports_on)


def _in_paths(searched: ReplayFiles, jobs: int | None) -> _Found:
    """The paths count in the order given, and the files of a folder in the order of their names."""
    reports = list(searched.reports(jobs=jobs))
    known = KnownHelp()
    games = [PlayedGame.of_report(one)._replace(assisted=known.had_help(one)) for one in reports if one.ok]
    return _Found(games, [report for report in reports if not report.ok], lambda _: reversed(reports))
