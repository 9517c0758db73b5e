"""A player's progress: their record under each set of rules, their skill and their high scores."""

import datetime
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
from solitaire.core.protocol import WINNING_STATUSES, RuleValues, plain_rules
from solitaire.core.results import WHERE_IT_APPLIES, Result
from solitaire.core.text import comparable_name, counted
from solitaire.games import find_game, make_deal
from solitaire.library import daily, game_files
from solitaire.library.assistance import KnownHelp, with_known_help
from solitaire.library.cache import written_only_if
from solitaire.library.history import as_judged
from solitaire.library.played_games import PlayedGame, RuleSet, digest_of_report, library_games
from solitaire.library.puzzle_record import PuzzleCount, read_puzzle_record
from solitaire.library.reviews import KeptMistake, KeptReview, ReviewCache, review_of
from solitaire.library.saved_game import SavedGame
from solitaire.ranking import SkippedReplay
from solitaire.replay.storage import StrPath
from solitaire.replay.verifier import Report, verify_all
from solitaire.verifying.finding import PassedOver, ReplayFiles, natural_order
from solitaire.workers import ordered_map

Ending = Literal["won", "assisted", "lost", "unfinished"]
Trend = Literal["better", "worse", "unclear"]

_RECENT_GAMES = 30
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
    never None in what `stats` returns.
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
        """The record on one line: the scores of a game that is played for them, and else the wins."""
        if find_game(self.game).is_played_for_points:
            games = counted(self.played, "game")
            return f"Mean score: {self.mean_score:.1f} in {games}. Best: {self.best_score}."
        return self.wins_text()

    def wins_text(self) -> str:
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
    missing, newest first, and tells `progress` how many are done, and of how many.
    """
    name = None if game is None else find_game(game).name
    player = comparable_name(player)
    searched = None if paths is None else ReplayFiles(paths, order=natural_order)
    if searched:
        reports = list(searched.reports(jobs=jobs))
        games, failures = _played_in(reports), [report for report in reports if not report.ok]
    else:
        in_library, failures = library_games(jobs)
        games = with_known_help(in_library)
    by_rules: dict[RuleSet, list[PlayedGame]] = defaultdict(list)
    for one in games:
        if one.was_played and name in (None, one.rule_set.game) and player in (None, one.player):
            by_rules[one.rule_set].append(one)
    cache = ReviewCache()
    if review:
        counted_games = (one for group in by_rules.values() for one in group)
        wanted = {one.game_digest for one in counted_games if _needs_review(one, cache)}
        newest_first = reversed(reports) if searched else _library_reports_on(wanted, in_library)
        _review(wanted, newest_first, cache, jobs, progress or (lambda _done, _total: None))
    groups = [replace(_group_of(group), skill=_skill_of(group, cache)) for group in by_rules.values()]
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


def _group_of(games: list[PlayedGame]) -> StatsGroup:
    """`games` are one or more games of one rule set, oldest first."""
    rule_set = games[0].rule_set
    endings = [_ending(game) for game in games]
    scores = [game.score for game in games]
    # The latest game may yet be won, so it ends no streak while it is unfinished.
    decided = endings[:-1] if endings[-1] == "unfinished" else endings
    streaks = [len(list(run)) if ending == "won" else 0 for ending, run in groupby(decided)] or [0]
    wins = [game for game, ending in zip(games, endings, strict=True) if ending == "won"]
    times = [game.seconds for game in wins if game.seconds]
    has_a_stake = make_deal(find_game(rule_set.game), "any seed", None, rule_set.rules).start().score < 0
    return StatsGroup(
        game=rule_set.game,
        rules=plain_rules(rule_set.rules),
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
        balance=sum(scores) if has_a_stake else None,
        dailies=_dailies(games),
        recent=list(map(RecentGame, endings[-_RECENT_GAMES:], scores[-_RECENT_GAMES:])),
        mean_moves=fmean(game.move_count for game in wins) if wins else None,
        best_seconds=min(times, default=None),
        mean_seconds=fmean(times) if times else None,
    )


def _ending(game: PlayedGame) -> Ending:
    if game.status in WINNING_STATUSES:
        return "assisted" if game.had_help else "won"
    return "unfinished" if game.status == "playing" else "lost"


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


def _played_in(reports: list[Report]) -> Iterator[PlayedGame]:
    known = KnownHelp()
    for report in reports:
        if report.ok:
            yield PlayedGame.of_report(report)._replace(assisted=known.had_help(report))


class _Reviewed(NamedTuple):
    game: PlayedGame
    review: KeptReview


def _needs_review(game: PlayedGame, cache: ReviewCache) -> bool:
    is_too_long = game.move_count > MAX_REVIEWED_MOVES
    return not (game.had_help or is_too_long or cache.get(game.game_digest))


def _skill_of(games: list[PlayedGame], cache: ReviewCache) -> Skill:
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
        # The game has no coach, or is too long for a review.
        return None


def _library_reports_on(digests: set[str], games: list[PlayedGame]) -> Iterable[Report]:
    return verify_all(dict.fromkeys(game.file for game in reversed(games) if game.game_digest in digests))


class HighScores:
    """Compares a game that ends with the library's, and with those that ended earlier in this sitting."""

    def __init__(self) -> None:
        # Such games may have been saved elsewhere, or not at all.
        self._best_of_sitting: dict[str, int] = {}

    def remarks(self, saved: SavedGame) -> tuple[str, str]:
        """A sentence on the high score, and the summary of the record with this game as its latest."""
        file = game_files.name_in_library(saved.path) if saved.path else ""
        others = _others_in_library(file)
        own = as_judged(saved) or PlayedGame.of_replay(saved.replay, file)
        ranking = own.ranking_digest
        scores = [game.score for game in others if game.move_count and game.ranking_digest == ranking]
        if ranking in self._best_of_sitting:
            scores.append(self._best_of_sitting[ranking])
        self._best_of_sitting[ranking] = max([*scores, own.score])
        earlier = [game for game in others if game.was_played and game.rule_set == own.rule_set]
        return _high_score(own, max(scores, default=None)), _group_of([*earlier, own]).summary()


def _others_in_library(file: str) -> list[PlayedGame]:
    try:
        with written_only_if(game_files.is_library_file(file)):
            games = library_games().played
    except StorageError:
        # A game in a named file doesn't need the library, so its faults must not spoil the ending.
        return []
    return [game for game in with_known_help(games) if game.file != file]


def _high_score(game: PlayedGame, best: int | None) -> str:
    if best is None:
        if game.status in WINNING_STATUSES:
            return "That is a new high score: your first under these rules."
        return "That is your first score under these rules."
    if game.score > best:
        return f"That is a new high score! The old one was {best}."
    return f"Your best under these rules is {best}."
