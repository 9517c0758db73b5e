"""Walking through a line of moves on the board, such as the better one of a review or a puzzle."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from solitaire import Game, NamesNeededError
from solitaire.core import guide
from solitaire.core.card_names import without_names
from solitaire.core.text import quote

from ..display import Display
from .console import Console, Frame, joined_lines

_STEPS = {"": 1, "w": 1, "b": -1}
_KEYS = {"right": "", " ": "", "w": "", "left": "b", "b": "b", "escape": "q", "q": "q"}
_NOT_MADE = "That move is not made on the board, so that no new card shows."


class _Step(NamedTuple):
    """One move, or a run of turns. `after` is `before` if the move is only told."""

    before: Game
    after: Game
    words: str


def walk(
    console: Console,
    display: Display,
    start: Game,
    moves: Sequence[str],
    *,
    name: str,
    title: str = "",
    stops_at: Callable[[list[str], str], bool] = lambda _made, _move: False,
) -> bool:
    """Show the moves step by step, under their `name`. False if the person left before the end.

    `stops_at` gets the moves made and the next one. A move for which it is true is told but not made, and
    so is one that would show a card that nobody has named.
    """
    steps = _steps(start, moves, stops_at, unicode=display.unicode)
    at, refusal = 0, ""
    while at < len(steps):
        before, after, words = steps[at]
        onward = "next step" if at + 1 < len(steps) else "end the walk"
        typed_help = f"Enter: {onward}, b: back, q: leave> "
        frame = Frame(
            after,
            before,
            show_hidden=display.show_hidden,
            title=title,
            is_board_new=not refusal,
            message=joined_lines(f"{name}, step {at + 1} of {len(steps)}", words),
            refusal=refusal,
            question="> " if console.takes_single_keys else typed_help,
            footer=[f"Enter: {onward}", "Arrows: step", "b: back", "q: leave the walk"],
            keys=_KEYS,
        )
        answer = console.ask(frame).strip().lower()
        if answer in ("q", "quit"):
            return False
        refusal = "" if answer in _STEPS else f"{quote(answer)} is none of w, b and q"
        at = max(at + _STEPS.get(answer, 0), 0)
    return True


def _steps(
    start: Game, moves: Sequence[str], stops_at: Callable[[list[str], str], bool], *, unicode: bool
) -> list[_Step]:
    steps: list[_Step] = []
    game = start
    for move in map(without_names, moves):
        after = None if stops_at(game.moves[start.move_count :], move) else _after(game, move)
        if after is None:
            words = f"{move}: {guide.typed_moves(game, unicode=unicode)[move]}"
            return [*steps, _Step(game, game, joined_lines(words, _NOT_MADE))]
        is_another_turn = steps and move == game.moves[-1] == game.position.routine_move()
        before = steps.pop().before if is_another_turn else game
        steps.append(_Step(before, after, guide.describe(after, since=before.move_count, unicode=unicode)))
        game = after
    return steps


def _after(game: Game, move: str) -> Game | None:
    """None if the move shows a card that nobody has named."""
    after = game.copy()
    try:
        after.apply(move)
    except NamesNeededError:
        return None
    return after
