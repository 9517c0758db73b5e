"""The deal of the day, which everyone can work out from the date."""

import datetime
import re
from functools import cache, partial
from itertools import count

from solitaire.core.deal import Deal
from solitaire.core.errors import UndecidedError
from solitaire.core.game import Game
from solitaire.core.protocol import GameKind, RuleValue, RuleValues
from solitaire.core.search import Budget
from solitaire.games import make_deal
from solitaire.solving import solve_within

from . import game_files

_DAILY_SEED = re.compile(r"daily-([0-9]{4}-[0-9]{2}-[0-9]{2})(?:-([2-9]|[1-9][0-9]+))?")
# A limit on time or nodes would let a faster machine, or a better solver, pick another deal.
UNTIL_DECIDED = Budget(seconds=None, nodes=None)
# A record may hold years of dailies, so there each deal gets only a short search.
_A_SHORT_SEARCH = Budget(seconds=None, nodes=1_000_000)


def today() -> datetime.date:
    """The local date."""
    return datetime.date.fromisoformat(game_files.today())


def daily_game(kind: GameKind, rules: RuleValues, day: datetime.date) -> Game:
    for number in count(1):
        game = _candidate(kind, rules, day, number)
        if kind.is_played_for_points:
            break
        verdict = solve_within(game, UNTIL_DECIDED, tidy=False).verdict
        if verdict == "winnable":
            break
        if verdict == "unknown":
            raise UndecidedError(
                f"the search ran out of memory on seed '{game.seed}', so the day's deal under these rules "
                "is unknown: choose other rules for today"
            )
    return game


def day_of(deal: Deal, budget: Budget = _A_SHORT_SEARCH) -> datetime.date | None:
    """The date whose daily deal this is. Anyone can type such a seed, so it is checked as `daily_game` would.

    A search that ends undecided counts in the deal's favour, so a true daily deal is never denied.
    """
    named = _DAILY_SEED.fullmatch(deal.seed or "")
    if not named:
        return None
    try:
        day, number = datetime.date.fromisoformat(named[1]), int(named[2] or 1)
    except ValueError:
        return None
    if deal.kind.is_played_for_points:
        return day if number == 1 else None
    verdict = partial(_verdict, deal.kind, tuple(deal.rules.items()), day, budget)
    if any(verdict(earlier) == "winnable" for earlier in range(1, number)):
        return None
    return None if verdict(number) == "unwinnable" else day


@cache
def _verdict(
    kind: GameKind, rules: tuple[tuple[str, RuleValue], ...], day: datetime.date, budget: Budget, number: int
) -> str | None:
    return solve_within(_candidate(kind, dict(rules), day, number), budget, tidy=False).verdict


def _candidate(kind: GameKind, rules: RuleValues, day: datetime.date, number: int) -> Game:
    seed = f"daily-{day}" if number == 1 else f"daily-{day}-{number}"
    return Game(make_deal(kind, seed, None, rules))
