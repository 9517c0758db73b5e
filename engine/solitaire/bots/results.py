"""What an arena found, with 95 % intervals."""

import statistics
from dataclasses import dataclass
from itertools import combinations

from solitaire.core.errors import RequirementError
from solitaire.core.intervals import mean_interval, paired_share_interval, wilson_interval
from solitaire.core.protocol import WINNING_STATUSES, RuleValues, Status
from solitaire.core.results import Result
from solitaire.core.text import counted, quote
from solitaire.ranking import shared_ranks

from .referee import Fault, Playthrough, Referee


@dataclass(frozen=True, slots=True)
class ArenaGame(Result):
    """`deal` counts from 1. A forfeited game has the kind of fault as `forfeit`, and its `reason`."""

    deal: int
    status: Status
    score: int
    move_count: int
    forfeit: Fault | None
    reason: str | None


@dataclass(frozen=True, repr=False)
class BotResult(Result):
    """`rank` is by mean score. Intervals are `[low, high]`. `score_interval` is None after a single game."""

    name: str
    played: int
    won: int
    win_rate: float
    win_interval: list[float]
    mean_score: float
    score_interval: list[float] | None
    forfeits: int
    games: list[ArenaGame]
    rank: int

    def __repr__(self) -> str:
        figures = f"played={self.played} won={self.won} mean_score={self.mean_score:.2f}"
        return f"<BotResult {self.name!r} {figures} forfeits={self.forfeits}>"


@dataclass(frozen=True)
class Difference(Result):
    """The `first` bot's figures less the `second`'s, deal by deal, over the `deals` that both played."""

    first: str
    second: str
    deals: int
    win_rate: float
    win_interval: list[float]
    mean_score: float
    score_interval: list[float] | None


@dataclass(frozen=True, repr=False)
class Arena(Result):
    """`bots` are in the order given. If the arena was `interrupted`, those that had not played are absent."""

    game: str
    rules: RuleValues
    bots: list[BotResult]
    differences: list[Difference]
    seeds: list[str]
    interrupted: bool

    def __repr__(self) -> str:
        return f"<Arena of {counted(len(self.seeds), 'deal')}: {self.bots}>"

    def unmet(
        self,
        *,
        min_win_rate: float | None = None,
        min_mean_score: float | None = None,
        max_forfeits: int | None = None,
    ) -> RequirementError | None:
        """An error that names each bot that misses a figure, or None. A win rate runs from 0 to 1."""
        reasons = []
        for bot in self.bots:
            name = quote(bot.name)
            if min_win_rate is not None and bot.win_rate < min_win_rate:
                reasons.append(f"{name} has a win rate of {bot.win_rate:g}, below {min_win_rate:g}")
            if min_mean_score is not None and bot.mean_score < min_mean_score:
                reasons.append(f"{name} has a mean score of {bot.mean_score:g}, below {min_mean_score:g}")
            if max_forfeits is not None and bot.forfeits > max_forfeits:
                reasons.append(f"{name} forfeited {counted(bot.forfeits, 'game')}, more than {max_forfeits}")
        return RequirementError("; ".join(reasons)) if reasons else None


def summed_up(referee: Referee, seeds: list[str], playthroughs: dict[str, list[Playthrough]]) -> Arena:
    means = {
        name: statistics.fmean(game.score for game in games) for name, games in playthroughs.items() if games
    }
    falling = sorted(means.values(), reverse=True)
    ranks = dict(zip(falling, shared_ranks(falling), strict=True))
    bots = [_bot_result(name, playthroughs[name], ranks[mean]) for name, mean in means.items()]
    differences = [_difference(first, second) for first, second in combinations(bots, 2)]
    is_whole = all(len(games) == len(seeds) for games in playthroughs.values())
    return Arena(referee.kind.name, referee.rules, bots, differences, seeds, interrupted=not is_whole)


def against_the_leader(arena: Arena) -> list[tuple[BotResult, Difference | None]]:
    """The bots, best first, each with its figures less the first one's."""
    ranked = sorted(arena.bots, key=lambda bot: (bot.rank, -bot.win_rate, bot.forfeits))
    return [(bot, None if bot is ranked[0] else _difference(bot, ranked[0])) for bot in ranked]


def _bot_result(name: str, playthroughs: list[Playthrough], rank: int) -> BotResult:
    games = [
        ArenaGame(number, game.status, game.score, len(game.moves), game.fault, game.reason)
        for number, game in enumerate(playthroughs, start=1)
    ]
    won, scores = sum(map(_is_won, games)), [game.score for game in games]
    return BotResult(
        name=name,
        played=len(games),
        won=won,
        win_rate=won / len(games),
        win_interval=wilson_interval(won, len(games)),
        mean_score=statistics.fmean(scores),
        score_interval=mean_interval(scores),
        forfeits=sum(game.forfeit is not None for game in games),
        games=games,
        rank=rank,
    )


def _difference(first: BotResult, second: BotResult) -> Difference:
    pairs = list(zip(first.games, second.games, strict=False))
    win_gaps = [_is_won(one) - _is_won(other) for one, other in pairs]
    score_gaps = [one.score - other.score for one, other in pairs]
    return Difference(
        first=first.name,
        second=second.name,
        deals=len(pairs),
        win_rate=statistics.fmean(win_gaps),
        win_interval=paired_share_interval(win_gaps.count(1), win_gaps.count(-1), len(pairs)),
        mean_score=statistics.fmean(score_gaps),
        score_interval=mean_interval(score_gaps),
    )


def _is_won(game: ArenaGame) -> bool:
    return game.status in WINNING_STATUSES
