"""Klondike."""

from solitaire.core.cards import DECK
from solitaire.core.protocol import GameKind, RuleValues
from solitaire.core.shuffle import shuffled

from . import board, help_text, notation, rules
from .position import Klondike


def _start(_seed: str | None, deck: tuple[int, ...] | None, values: RuleValues) -> Klondike:
    assert deck is not None
    return Klondike(deck, rules.Rules.from_values(values))


KLONDIKE = GameKind(
    name="klondike",
    title="Klondike",
    aliases=("solitaire",),
    rule_names=("stock", "draw", "passes", "scoring"),
    settle_rules=rules.settle,
    describe_rules=rules.describe,
    deck_from_seed=lambda seed: tuple(shuffled(DECK, seed, 1)),
    start=_start,
    read_move=notation.read_move,
    plain_moves=frozenset(notation.MOVES),
    no_undo_reason=None,
    draw_board=board.draw,
    describe_ending=board.describe_ending,
    par=None,
    quick_help=help_text.QUICK_HELP,
    rules_page=help_text.RULES_PAGE,
)
