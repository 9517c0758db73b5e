"""Deals that are winnable, or of a chosen difficulty: finding one, and checking one that was named."""

from typing import NamedTuple

from solitaire.core.errors import RequirementError, UndecidedError, UsageError
from solitaire.core.game import Game
from solitaire.core.protocol import GameKind
from solitaire.core.search import Budget
from solitaire.core.shuffle import random_seed
from solitaire.core.text import listed, quote
from solitaire.games import make_deal
from solitaire.solving import solve_within

# A random deal that resists this long is dropped for the next, which is quicker than finishing it.
_BUDGET_FOR_A_RANDOM_DEAL = Budget(None, 50_000)
# As a difficulty, this sets aside the player's settings.
ANY_DIFFICULTY = "any"


class Wish(NamedTuple):
    """What a deal should be. One that has a difficulty is winnable too."""

    winnable: bool = False
    difficulty: str | None = None


def read_wish(kind: GameKind, winnable: bool | None, difficulty: str | None) -> Wish:
    if winnable and kind.is_played_for_points:
        raise UsageError(f"{kind.title} is played for points, so no deal is winnable or unwinnable")
    if difficulty is None or difficulty.strip().lower() == ANY_DIFFICULTY:
        return Wish(bool(winnable))
    return Wish(bool(winnable), _read_difficulty(kind, difficulty))


def first_as_wished(game: Game, wish: Wish) -> Game:
    """This game, or else one from a random seed under its rules."""
    while not _is_as_wished(game, wish):
        game = Game(make_deal(game.kind, random_seed(), None, game.deal.rules))
    return game


def demand(game: Game, wish: Wish) -> None:
    """Raise `RequirementError` unless named cards are as wished."""
    if wish.difficulty:
        _demand_difficulty(game.at(0), wish.difficulty)
    if wish.winnable:
        _demand_winnable(game)


def _is_as_wished(game: Game, wish: Wish) -> bool:
    if wish.difficulty:
        return _has_difficulty(game, wish.difficulty)
    return (
        not wish.winnable or solve_within(game, _BUDGET_FOR_A_RANDOM_DEAL, tidy=False).verdict == "winnable"
    )


def _demand_winnable(game: Game) -> None:
    if game.has_unknown_cards:
        raise UsageError("a game with unknown cards can't be proven winnable")
    verdict = solve_within(game, Budget(), tidy=False).verdict
    if verdict == "unwinnable":
        raise RequirementError(f"{_name(game)} is unwinnable under these rules")
    if verdict == "unknown":
        raise UndecidedError(f"it is unknown whether {_name(game)} can be won: the search reached its limits")


def _read_difficulty(kind: GameKind, text: str) -> str:
    if not kind.difficulties:
        raise kind.lacks("difficulty rating")
    if text.strip().lower() not in kind.difficulties:
        raise UsageError(f"difficulty is {listed(kind.difficulties)}, not {quote(text)}")
    return text.strip().lower()


def _demand_difficulty(game: Game, wanted: str) -> None:
    if game.start_position is not None:
        raise UsageError("only a fresh deal with every card known has a difficulty")
    if _has_difficulty(game, wanted):
        return
    for other in game.kind.difficulties:
        if other != wanted and _has_difficulty(game, other):
            raise RequirementError(f"{_name(game)} is {other} under these rules, not {wanted}")
    _demand_winnable(game)
    raise RequirementError(f"{_name(game)} has no rating, since a win takes too long a search to find")


def _has_difficulty(game: Game, wanted: str) -> bool:
    return game.kind.has_difficulty(game.position, wanted)


def _name(game: Game) -> str:
    deal = "this deal" if game.seed is None else f"seed {quote(game.seed)}"
    return f"{deal} after move {game.move_count}" if game.move_count else deal
