"""Superstition, the solo mode of the game by Albi13 (https://albi13.itch.io/superstition)."""

from solitaire.core.protocol import GameKind, RuleValues

from . import board, help_text, notation
from .position import Superstition


def _start(seed: str | None, _deck: tuple[int, ...] | None, _rules: RuleValues) -> Superstition:
    assert seed is not None
    return Superstition(seed)


def _par(position: Superstition) -> int:
    from .par import BestPlay

    return BestPlay(position).score()


SUPERSTITION = GameKind(
    name="superstition",
    title="Superstition",
    aliases=(),
    rule_names=(),
    settle_rules=lambda _given: {},
    describe_rules=lambda _rules: "",
    deck_from_seed=None,
    start=_start,
    read_move=notation.read_move,
    plain_moves=frozenset((*notation.PLACEMENTS, *notation.DISCARDS)),
    no_undo_reason="Superstition has no undo: a Fate can't be moved once it is placed",
    draw_board=board.draw,
    describe_ending=board.describe_ending,
    par=_par,
    quick_help=help_text.QUICK_HELP,
    rules_page=help_text.RULES_PAGE,
)
