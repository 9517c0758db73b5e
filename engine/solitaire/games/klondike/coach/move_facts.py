"""What a move does to a position: whether it lasts, shows a card, or may lose a win."""

from solitaire.core.cards import KING, rank_of

from ..notation import is_safe_on_foundation
from ..real_cards.table import TabletopKlondike
from ..rules import FOUNDATION, MOVES, TURN, TURNED, Klondike


def is_lasting(position: Klondike, move: str) -> bool:
    """Whether no move can reverse this one: it changes the stock, or takes a card from where it was dealt."""
    source, _ = MOVES[move]
    if move == TURN or source == TURNED:
        return True
    if not _moves_whole_run(position, move):
        return False
    # A king at the bottom of a pile can always go back to the place that it left.
    return bool(position.down[source]) or rank_of(position.up[source][0]) != KING


def may_lose_wins(position: Klondike, move: str) -> bool:
    """False for a move that can be reversed or is known to be safe, and for a turn that passes nothing by."""
    stock, rules = position.stock, position.rules
    if move != TURN:
        # At draw 2 or 3, taking a turned card changes which cards come up later.
        leaves_stock_alone = MOVES[move][0] != TURNED or rules.draw == 1
        return is_lasting(position, move) and not (leaves_stock_alone and is_safe_card_home(position, move))
    cards_left = len(stock.face_down) + len(stock.turned)
    # Playing a card takes at most one new pass, so more spare passes than cards can't run out.
    if rules.passes is not None and rules.passes - stock.pass_number <= cards_left:
        return True
    return not turn_keeps_the_order(position)


def turn_keeps_the_order(position: Klondike) -> bool:
    """Whether turning on comes round to the same place. It doesn't if a card was played from this group."""
    stock, draw = position.stock, position.rules.draw
    if position.rules.cycle:
        return not 0 < len(stock.turned) < min(draw, len(stock.face_down) + len(stock.turned))
    return not stock.face_down or len(stock.turned) % draw == 0


def shows_new_card(position: Klondike, move: str) -> bool:
    source, _ = MOVES[move]
    if move != TURN and source != TURNED:
        return turns_up_card(position, move)
    if type(position) is TabletopKlondike:
        # Here unseen cards can lie anywhere in the stock and the waste.
        return not position.unseen_stock.isdisjoint(position.cards_shown_by(move))
    return move == TURN and position.stock.never_turned > 0


def is_commitment(position: Klondike, move: str) -> bool:
    """Whether it is a real decision: turns, safe cards home and reversible moves are none."""
    return move != TURN and is_lasting(position, move) and not is_safe_card_home(position, move)


def is_safe_card_home(position: Klondike, move: str) -> bool:
    return MOVES[move][1] == FOUNDATION and is_safe_on_foundation(position, position.moved_card(move))


def comes_down(move: str) -> bool:
    """Whether it takes a card off a foundation."""
    return move != TURN and MOVES[move][0] >= FOUNDATION


def turns_up_card(position: Klondike, move: str) -> bool:
    source, _ = MOVES[move]
    return move != TURN and _moves_whole_run(position, move) and bool(position.down[source])


def _moves_whole_run(position: Klondike, move: str) -> bool:
    source, _ = MOVES[move]
    return source < TURNED and position.moved_card(move) == position.up[source][0]
