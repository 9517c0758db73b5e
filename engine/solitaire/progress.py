"""A player's progress: their record under each set of rules, their skill and their high scores."""

import datetime
import os
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field, replace
from itertools import groupby
from statistics import fmean
from typing import Literal, NamedTuple

from solitaire.coaching import MAX_REVIEWED_MOVES
from solitaire.core.advice import DIGITS, Measure
from solitaire.core.errors import StorageError, UsageError
from solitaire.core.game import Game
from solitaire.core.intervals import difference_interval
from solitaire.core.protocol import WINNING_STATUSES, RuleValues
from solitaire.core.ranking_group import RankingGroup
from solitaire.core.results import WHERE_IT_APPLIES, Result
from solitaire.core.text import counted
from solitaire.games import find_game, make_deal
from solitaire.library import daily, game_files, played_games
from solitaire.library.assistance import KnownHelp, with_help_marked
from solitaire.library.history import games_around
from solitaire.library.played_games import PlayedGame, digest_of_report
from solitaire.library.puzzle_record import PuzzleCount, read_puzzle_record
from solitaire.library.reviews import KeptMistake, KeptReview, ReviewCache, review_of
from solitaire.library.saved_game import SavedGame
from solitaire.ranking.tables import SkippedReplay
from solitaire.replay.files import StrPath
from solitaire.replay.model import Replay
from solitaire.replay.verifier import Report, verify_all
from solitaire.verifying.finding import PassedOver, ReplayFiles, natural_order
from solitaire.workers import ordered_map

Trend = Literal["better", "worse", "unclear"]
LATEST_GAMES = 10
# A game that is left early has had less time to go wrong. So the games that cost less show more skill only
# if they were at least this share as long as the others.
_LEAST_SHARE_OF_MOVES = 2 / 3


@dataclass(frozen=True)
class MistakeKind(Result):
    """`count` mistakes were of this `kind`, and `cost` is what they gave up in all."""

    kind: str
    description: str
    count: int
    cost: float


@dataclass(frozen=True)
class Period(Result):
    """Some reviewed games in a row."""

    reviewed: int
    mean_cost: float
    mean_blunders: float


@dataclass(frozen=True)
class Skill(Result):
    """Of the games that were played without help. Costs are in the `measure`, and means are for a game.

    `missing` games wait for their review, and those `too_long` can have none. `kinds` has the commonest
    first. With over ten reviews, `latest` are the last ten and `earlier` the rest. `trend` compares those,
    once each has ten.
    """

    measure: Measure
    reviewed: int
    missing: int
    too_long: int
    mean_cost: float | None
    mean_blunders: float | None
    kinds: list[MistakeKind]
    latest: Period | None
    earlier: Period | None
    trend: Trend | None


class _Reviewed(NamedTuple):
    game: PlayedGame
    review: KeptReview


def needs_review(game: PlayedGame, cache: ReviewCache) -> bool:
    is_too_long = game.move_count > MAX_REVIEWED_MOVES
    return not (game.had_help or is_too_long or cache.get(game.game_digest))


def skill_of(games: list[PlayedGame], cache: ReviewCache) -> Skill:
    """`games` are one or more games of one rule set, oldest first."""
    rule_set = games[0].rule_set
    is_for_score = find_game(rule_set.game).is_played_for_score(rule_set.rules)
    unaided = [game for game in games if not game.had_help]
    reviewed = [_Reviewed(game, review) for game in unaided if (review := cache.get(game.game_digest))]
    too_long = sum(game.move_count > MAX_REVIEWED_MOVES for game in unaided)
    earlier, latest = reviewed[:-LATEST_GAMES], reviewed[-LATEST_GAMES:]
    whole = _period(reviewed) if reviewed else None
    return Skill(
        measure="expected_score" if is_for_score else "win_chance",
        reviewed=len(reviewed),
        missing=len(unaided) - len(reviewed) - too_long,
        too_long=too_long,
        mean_cost=whole.mean_cost if whole else None,
        mean_blunders=whole.mean_blunders if whole else None,
        kinds=_kinds([mistake for one in reviewed for mistake in one.review.mistakes]),
        latest=_period(latest) if earlier else None,
        earlier=_period(earlier) if earlier else None,
        trend=_trend(earlier, latest) if len(earlier) >= LATEST_GAMES else None,
    )


def _period(games: list[_Reviewed]) -> Period:
    blunders = sum(mistake.grade == "blunder" for one in games for mistake in one.review.mistakes)
    return Period(len(games), round(fmean(_costs(games)), DIGITS), blunders / len(games))


def _kinds(mistakes: list[KeptMistake]) -> list[MistakeKind]:
    losses: dict[tuple[str, str], list[float]] = defaultdict(list)
    for mistake in mistakes:
        losses[mistake.kind, mistake.kind_in_words].append(mistake.loss)
    kinds = [MistakeKind(*names, len(each), round(sum(each), DIGITS)) for names, each in losses.items()]
    return sorted(kinds, key=lambda kind: (-kind.count, -kind.cost))


def _trend(earlier: list[_Reviewed], latest: list[_Reviewed]) -> Trend:
    least_rise, most_rise = difference_interval(_costs(latest), _costs(earlier))
    if most_rise < 0 and _are_long_enough(latest, beside=earlier):
        return "better"
    if least_rise > 0 and _are_long_enough(earlier, beside=latest):
        return "worse"
    return "unclear"


def _are_long_enough(games: list[_Reviewed], *, beside: list[_Reviewed]) -> bool:
    ours, theirs = (fmean(one.game.move_count for one in each) for each in (games, beside))
    return ours >= _LEAST_SHARE_OF_MOVES * theirs


def _costs(games: list[_Reviewed]) -> list[float]:
    return [one.review.cost for one in games]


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
    findings = played_games.findings(game_files.game_files()[::-1], jobs=jobs)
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


@dataclass(frozen=True)
class Standing(Result):
    """`earlier_best` is the score that the game had to beat, and `record` counts the game as the latest."""

    earlier_best: int | None
    record: StatsGroup


def standing(replay: Replay, *, leaving_out: StrPath | None = None, jobs: int | None = None) -> Standing:
    """How a game stands against those in the library. `leaving_out` is its own file, if it has one."""
    own = PlayedGame.of_replay(replay)
    own_file = None if leaving_out is None else os.fspath(leaving_out)
    earlier, later = games_around(own_file, jobs)
    marked = list(with_help_marked([*earlier, own, *later]))
    own_marked = marked.pop(len(earlier))
    if own_file and game_files.is_library_file(own_file):
        own = own_marked
    others = [game for game in marked if game.was_played and game.rule_set.group == own.rule_set.group]
    ranking_group = own.rule_set.ranking_group
    rivals = (
        game.score for game in others if game.move_count and game.rule_set.ranking_group == ranking_group
    )
    return Standing(max(rivals, default=None), group_of([*others, own]))


class HighScores:
    """The library's games, and those that were shown to `remarks`, which may be saved elsewhere."""

    def __init__(self) -> None:
        self._best_by_group: dict[RankingGroup, int] = {}

    def remarks(self, saved: SavedGame) -> tuple[str, str]:
        """A sentence on the high score, and one on wins and streaks."""
        game, found = saved.game, standing(saved.replay, leaving_out=saved.path)
        group = RankingGroup.of_game(game)
        earlier = (found.earlier_best, self._best_by_group.get(group))
        best = max((score for score in earlier if score is not None), default=None)
        self._best_by_group[group] = game.score if best is None else max(game.score, best)
        return _high_score(game.score, best, game.status in WINNING_STATUSES), found.record.summary()


def _high_score(score: int, best: int | None, is_win: bool) -> str:
    if best is None:
        if is_win:
            return "That is a new high score: your first under these rules."
        return "That is your first score under these rules."
    if score > best:
        return f"That is a new high score! The old one was {best}."
    return f"Your best under these rules is {best}."
