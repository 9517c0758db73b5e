"""What Enter alone does, and the footer that says so."""

from typing import NamedTuple

from solitaire import Game, Hint
from solitaire.core import guide

_USUAL_TIP = "Tab: list moves"
_FOOTER_WIDTH = 78


class EnterAction(NamedTuple):
    """`tip` stands beside it in the footer, and `announcement` under the board."""

    moves: list[str]
    meaning: str
    tip: str = _USUAL_TIP
    announcement: str = ""


def enter_action(game: Game, hint: Hint | None, *, unicode: bool) -> EnterAction | None:
    # After the advice to stop, even a turn of the stock has to be typed: it may cost points.
    if game.status != "playing" or (hint and hint.stop):
        return None
    if hint and hint.moves:
        return EnterAction(hint.moves, "play the hint", "why: what it weighed")
    if moves := game.position.finishing_moves():
        end = game.copy()
        end.apply(" ".join(moves))
        announcement = f"Every card is known. Press Enter to finish the game, with a score of {end.score}."
        return EnterAction(moves, "finish the game", announcement=announcement)
    return routine_action(game, unicode=unicode)


def routine_action(game: Game, *, unicode: bool) -> EnterAction | None:
    move = game.position.routine_move()
    return EnterAction([move], guide.typed_moves(game, unicode=unicode)[move]) if move else None


def footer(action: EnterAction | None, words: str) -> str:
    if action is None:
        return f"{_USUAL_TIP}  |  {words}"
    enter = f"Enter: {action.meaning}"
    options = (f"{enter}  |  {action.tip}  |  {words}", f"{enter}  |  {words}")
    return next((text for text in options if len(text) <= _FOOTER_WIDTH), enter)
