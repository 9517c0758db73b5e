"""Hints and reviews for a game of any kind, and a bot that follows the hints."""

from collections.abc import Callable

from solitaire.core.errors import UsageError
from solitaire.core.extras.advice import NOTHING_LEFT, Analysis, Hint
from solitaire.core.extras.search import Budget
from solitaire.core.game import Game, kind_of
from solitaire.core.observation import Observation
from solitaire.games import find_game

MAX_EFFORT = 100


def hint(game_or_observation: Game | Observation, *, effort: float = 1) -> Hint:
    """Advice from what the player has seen alone. More `effort` is slower and stronger.

    The game stays as it is, and no replay counts the hint. Raises `UsageError` for an effort that is not
    above 0 and at most 100, a game with no coach, or a rule that its coach doesn't know.
    """
    check_effort(effort)
    if isinstance(game_or_observation, Observation):
        return find_game(game_or_observation.game).hint(game_or_observation, effort)
    game = game_or_observation
    # The board shows a dead end before the player could know of it, and a hint must agree with the board.
    if game.status == "lost" and game.legal_moves():
        return Hint([], f"the game is at a dead end: {NOTHING_LEFT}")
    return kind_of(game).hint(game.observe(), effort)


def analyze(
    game: Game,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = None,
    progress: Callable[[], None] | None = None,
) -> Analysis:
    """Review the moves made so far. The game stays as it is.

    The limits are those of `solve`, for each search with every card known. With neither `timeout` nor
    `max_nodes`, those searches share 2 seconds. Judging the moves takes a fixed amount of work. `progress`
    is called after each step. Raises `UsageError` for a bad limit, a game with no review, or a rule that its
    coach doesn't know.
    """
    # Where the caller sets no limit, each game's review sets its own.
    budget = Budget.chosen(timeout, max_nodes, max_memory)._replace(seconds=timeout)
    return kind_of(game).review(game, budget, progress or (lambda: None))


def play_by_hints(game: Game, effort: float = 1) -> None:
    while moves := hint(game, effort=effort).moves:
        game.apply(" ".join(moves))


def check_effort(effort: float) -> None:
    if not (isinstance(effort, int | float) and 0 < effort <= MAX_EFFORT):
        raise UsageError(f"effort is a number above 0 and at most {MAX_EFFORT}, not {effort!r}")
