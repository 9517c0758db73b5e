"""Deals that are winnable, or of a chosen difficulty: finding one, and checking one that was named."""

from collections.abc import Callable

from solitaire.core.errors import RequirementError, UndecidedError, UsageError
from solitaire.core.extras.search import Budget
from solitaire.core.game import Game, deal_of, kind_of, position_of
from solitaire.core.protocol import GameKind
from solitaire.core.shuffle import random_seed
from solitaire.core.text import listed, quote
from solitaire.games import make_deal
from solitaire.services.analysis.solving import solve_within

# A random deal that resists this long is dropped for the next, which is quicker than finishing it.
_BUDGET_FOR_A_RANDOM_DEAL = Budget(None, 50_000)


def first_winnable(game: Game) -> Game:
    def is_winnable(game: Game) -> bool:
        return solve_within(game, _BUDGET_FOR_A_RANDOM_DEAL, tidy=False).verdict == "winnable"

    return _first_that(is_winnable, game)


def demand_winnable(game: Game) -> None:
    if game.has_unknown_cards:
        raise UsageError("a game with unknown cards can't be proven winnable")
    verdict = solve_within(game, Budget(), tidy=False).verdict
    if verdict == "unwinnable":
        raise RequirementError(f"{_name(game)} is unwinnable under these rules")
    if verdict == "unknown":
        raise UndecidedError(f"it is unknown whether {_name(game)} can be won: the search reached its limits")


def read_difficulty(kind: GameKind, text: str) -> str:
    if not kind.difficulties:
        raise kind.lacks("difficulty rating")
    if text.strip().lower() not in kind.difficulties:
        raise UsageError(f"difficulty is {listed(kind.difficulties)}, not {quote(text)}")
    return text.strip().lower()


def first_of_difficulty(game: Game, wanted: str) -> Game:
    return _first_that(lambda game: _has_difficulty(game, wanted), game)


def demand_difficulty(game: Game, wanted: str) -> None:
    if game.start_position is not None:
        raise UsageError("only a fresh deal with every card known has a difficulty")
    if _has_difficulty(game, wanted):
        return
    for other in kind_of(game).difficulties:
        if other != wanted and _has_difficulty(game, other):
            raise RequirementError(f"{_name(game)} is {other} under these rules, not {wanted}")
    demand_winnable(game)
    raise RequirementError(f"{_name(game)} has no rating, since a win takes too long a search to find")


def _has_difficulty(game: Game, wanted: str) -> bool:
    return kind_of(game).has_difficulty(position_of(game), wanted)


def _first_that(is_wanted: Callable[[Game], bool], game: Game) -> Game:
    """This game, or else one from a random seed under its rules."""
    while not is_wanted(game):
        game = Game(make_deal(kind_of(game), random_seed(), None, deal_of(game).rules))
    return game


def _name(game: Game) -> str:
    deal = "this deal" if game.seed is None else f"seed {quote(game.seed)}"
    return f"{deal} after move {game.move_count}" if game.move_count else deal
