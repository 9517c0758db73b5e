"""How well a player chose their moves, by the reviews of their games. The luck of the cards is left out."""

from collections import defaultdict
from dataclasses import dataclass
from statistics import fmean
from typing import Literal, NamedTuple

from solitaire.core.advice import DIGITS, Measure
from solitaire.core.intervals import difference_interval
from solitaire.core.results import Result
from solitaire.core.review import MAX_REVIEWED_MOVES
from solitaire.games import find_game
from solitaire.library.played_games import PlayedGame
from solitaire.library.reviews import KeptMistake, KeptReview, ReviewCache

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
