"""A cheap first look at every move of a game, for those that may have thrown wins away."""

from collections.abc import Callable
from typing import NamedTuple

from solitaire.core.game import Game, position_of, steps

from ..notation import TURN
from ..position import Klondike
from .layouts import Layout, LayoutSolver, patience_for, sample_layouts
from .sight import KlondikeSight, is_lasting, shows_new_card

_LAYOUTS = 48
_LAYOUT_SEED = 2
_LEAST_SHARE_LOST = 0.04


class Suspect(NamedTuple):
    """`share_lost` is a rough share of the layouts that could be won before this move and not after it."""

    move: int
    share_lost: float


def find_suspects(game: Game, solver: LayoutSolver, advance: Callable[[], None]) -> list[Suspect]:
    """The worst first. Only what the player had seen at each move is used."""
    suspects = []
    # The layouts that are still winnable. They are drawn afresh after each new card.
    winnable: list[Layout] | None = None
    for (_, current), move in zip(steps(game), game.observe().moves, strict=False):
        real = position_of(current)
        assert isinstance(real, Klondike)
        if _may_lose_wins(real, move):
            position = KlondikeSight.of(current.observe()).position()
            if winnable is None:
                layouts = sample_layouts(position, _LAYOUTS, _LAYOUT_SEED)
                patience = patience_for(layouts, _LAYOUTS)
                winnable = [each for each in layouts if solver.is_won_at_once(position, each, 2 * patience)]
            position.apply(move)
            verdicts = [solver.is_winnable(position, layout, patience) for layout in winnable]
            winnable = [layout for layout, is_won in zip(winnable, verdicts, strict=True) if is_won]
            if (share_lost := verdicts.count(False) / len(layouts)) >= _LEAST_SHARE_LOST:
                suspects.append(Suspect(current.move_count + 1, share_lost))
            advance()
        if shows_new_card(real, move):
            winnable = None
    return sorted(suspects, key=lambda suspect: -suspect.share_lost)


def _may_lose_wins(position: Klondike, move: str) -> bool:
    if move != TURN:
        return is_lasting(position, move)
    stock, rules = position.stock, position.rules
    cards_left = len(stock.face_down) + len(stock.turned)
    # Playing a card takes at most one new pass, so more spare passes than cards can't run out.
    if rules.passes is not None and rules.passes - stock.pass_number <= cards_left:
        return True
    # Otherwise the stock comes round to the same place, unless a card was played from its present group.
    if rules.cycle:
        return 0 < len(stock.turned) < min(rules.draw, cards_left)
    return bool(stock.face_down) and len(stock.turned) % rules.draw != 0
