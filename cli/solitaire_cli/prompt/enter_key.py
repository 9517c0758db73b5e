"""What Enter alone does, and the footer that says so."""

from collections.abc import Iterable
from typing import NamedTuple

from solitaire import Game, Hint
from solitaire.core.style import Style


class EnterAction(NamedTuple):
    """`announcement` goes with the board."""

    moves: list[str]
    meaning: str
    announcement: str = ""


def enter_action(game: Game, hint: Hint | None, *, unicode: bool) -> EnterAction | None:
    # After the advice to stop, even a turn of the stock has to be typed: it may cost points.
    if game.status != "playing" or (hint and hint.stop):
        return None
    if hint and hint.moves:
        return EnterAction(hint.moves, "play the hint")
    if moves := game.position.finishing_moves():
        end = game.copy()
        end.apply(" ".join(moves))
        announcement = f"Every card is known. Press Enter to finish the game, with a score of {end.score}."
        return EnterAction(moves, "finish the game", announcement=announcement)
    return routine_action(game, unicode=unicode)


def routine_action(game: Game, *, unicode: bool) -> EnterAction | None:
    move = game.position.routine_move()
    if move is None:
        return None
    return EnterAction(
        [move], game.kind.describe_move(game.position, move, Style(unicode=unicode), brief=True)
    )


def footer(action: EnterAction | None, words: Iterable[str]) -> list[str]:
    """`words` begin with the least important."""
    enter = [f"Enter: {action.meaning}"] if action else []
    return [*enter, "Tab: moves", "?: notation", *words]
