"""Hints and reviews for a game of any kind, and a bot that follows the hints."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from solitaire.core.advice import NOTHING_LEFT, Hint, Measure, figure_in, hint_at_the_end
from solitaire.core.errors import UsageError
from solitaire.core.game import Game, require_game
from solitaire.core.observation import Observation
from solitaire.core.protocol import GameKind
from solitaire.core.search import Budget, check_effort
from solitaire.games import find_game

if TYPE_CHECKING:
    from solitaire.core.review import Analysis

# A review's time and memory grow with the moves. No real game comes near this many.
MAX_REVIEWED_MOVES = 20_000
# Without the compiled search, this keeps a hint within a few seconds.
_INTERPRETED_EFFORT = 0.03


def hint(game_or_observation: Game | Observation, *, effort: float | None = None) -> Hint:
    """Advice from what the player has seen alone. More `effort` is slower and stronger.

    The default effort is 1, or less where the search is not compiled, and the most is 100.
    The game stays as it is, and no replay counts the hint.
    """
    if effort is not None:
        check_effort(effort)
    if isinstance(game_or_observation, Observation):
        seen = game_or_observation
    else:
        require_game(game_or_observation)
        game = game_or_observation.without_adjustments()
        if game.status == "lost" and game.legal_moves():
            return _hint_at_dead_end(game, effort)
        seen = game.observe()
    kind = find_game(seen.game)
    return kind.hint(seen, effort or default_effort(kind))


def _hint_at_dead_end(game: Game, effort: float | None) -> Hint:
    """The board shows a dead end before the player could know of it, and a hint must agree with the board."""
    if measure_of(game) == "expected_score":
        # A card that came down may still go back home, for a gain that is certain.
        advice = hint(game.observe(), effort=effort)
        if advice.cards() and advice.exact and figure_in(advice) > game.score:
            return advice
    reason = f"the game is at a dead end: {NOTHING_LEFT}"
    return hint_at_the_end(reason, measure_of(game), is_won=False, score=game.score)


def analyze(
    game: Game,
    *,
    timeout: float | None = None,
    max_nodes: int | None = None,
    max_memory: int | None = None,
    progress: Callable[[], None] | None = None,
) -> "Analysis":
    """Review the moves made so far. The game stays as it is.

    The limits are those of `solve`, for each search with every card known. With neither `timeout` nor
    `max_nodes`, those searches share 2 seconds. Judging the moves takes a fixed amount of work. `progress`
    is called after each step.
    """
    require_game(game)
    if game.move_count > MAX_REVIEWED_MOVES:
        raise UsageError(
            f"a review takes at most {MAX_REVIEWED_MOVES:,} moves, and this game has {game.move_count:,}"
        )
    # Where the caller sets no limit, each game's review sets its own.
    budget = Budget.chosen(timeout, max_nodes, max_memory)._replace(seconds=timeout)
    return game.kind.review(game.without_adjustments(), budget, progress or (lambda: None))


def play_by_hints(game: Game, effort: float | None = None) -> None:
    while (advice := hint(game, effort=effort)).moves and not advice.stop:
        game.apply(advice.moves)


def default_effort(kind: GameKind) -> float:
    return 1 if kind.is_search_compiled() else _INTERPRETED_EFFORT


def measure_of(game: Game) -> Measure:
    return "expected_score" if game.kind.is_played_for_score(game.rules) else "win_chance"
