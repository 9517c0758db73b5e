"""What the prompt teaches a newcomer to Klondike."""

from solitaire.core.cards import label
from solitaire.core.protocol import Primer

from .notation import TypedKlondike, auto_moves
from .rules import FOUNDATION, MOVES, TURN, TURNED

_GOAL = "build the four foundations up by suit, from ace to king."
_NOTATION = {
    "d": "turn the stock",
    "7h": "7H, where it fits",
    "7h8s": "7H onto 8S",
    "7h5": "7H to pile 5",
    "7hf": "7H home",
    "35": "pile 3 to pile 5",
    "3f": "pile 3's card home",
    "w3": "turned card to 3",
    "wf": "turned card home",
    "fh5": "a heart down to 5",
    "auto": "all safe cards home",
}
_ABOUT_THE_CYCLE = (
    "No waste pile: turned cards are played in order, and the next turn puts the rest under the stock. "
    "For the Windows game, type new --stock waste"
)


def _tips(position: TypedKlondike) -> dict[str, str]:
    tips = {}
    for move in position.legal_moves():
        if move == TURN:
            continue
        source, target = MOVES[move]
        cards = position.cards_at(source)
        count = position.movable(cards, source, target)
        card = label(cards[-count])
        if target == FOUNDATION:
            tips["home"] = f"a card's name is enough. To send {card} home, type {card.lower()}."
        elif source == TURNED:
            tips["turned"] = f"w is the turned card. To put {card} on pile {target + 1}, type {move}."
        elif source < TURNED and count > 1:
            tips["run"] = f"a card takes along those on it. To move {card} and its run, type {move}."
    if not all(position.up):
        tips["empty"] = "only a king can fill an empty pile."
    if not position.has_unknown_cards() and len(auto_moves(position)) > 1:
        tips["auto"] = "type auto to send home every card that is safe there."
    if position.stock.face_down and not position.stock.never_turned:
        tips["seen"] = "you have seen the whole stock. To list it in order, type seen."
    return tips


def _notice(position: TypedKlondike) -> str:
    return _ABOUT_THE_CYCLE if position.rules.cycle and position.stock.never_turned else ""


PRIMER = Primer(_GOAL, _NOTATION, _tips, _notice)
