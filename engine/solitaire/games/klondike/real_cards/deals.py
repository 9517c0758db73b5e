"""Between deals, positions in play and their text."""

from solitaire.core.errors import PositionError
from solitaire.core.game import Deal
from solitaire.core.protocol import GameKind, RuleValues, View

from .. import memory
from ..position import Klondike
from ..rules import Rules, settle
from .arrangement import Arrangement
from .engine import TabletopKlondike
from .reading import read_position
from .writing import position_text


def deal_from_text(kind: GameKind, text: str, chosen: RuleValues) -> Deal:
    """Rules that were chosen win over those in the text."""
    typed = read_position(text)
    rules = settle(typed.rules | chosen)
    if typed.arrangement.turned and typed.turned_for not in (None, rules["stock"]):
        label = "turned" if rules["stock"] == "cycle" else "waste"
        raise PositionError.about(
            "waste" if typed.turned_for == "waste" else "turned",
            f"the position is wrong: it is written for a {typed.turned_for} stock. For a {rules['stock']} "
            f"stock, type the turned cards after '{label}:'",
        )
    typed.arrangement.check(Rules.from_values(rules))
    return _deal_of(kind, typed.arrangement, rules)


def start(deal: Deal) -> TabletopKlondike:
    return TabletopKlondike(read_position(deal.position or "").arrangement, Rules.from_values(deal.rules))


def in_hindsight(deal: Deal, position: TabletopKlondike) -> Deal:
    return _deal_of(deal.kind, position.dealt.without(position.unknown), deal.rules)


def seen(position: TabletopKlondike) -> View:
    """As in a seeded game. Where the start was no fresh deal, its text stands in for the deck."""
    known = position.dealt.without(position.unseen())
    deck = known.dealing_order()
    if deck is not None:
        return memory.seen(deck, position)
    text = position_text(known, is_cycle=position.rules.cycle)
    return memory.seen((), position) | {"deck": None, "start": text}


def present_position(position: Klondike, rules: RuleValues, *, show_hidden: bool) -> str:
    unknown = position.unknown if isinstance(position, TabletopKlondike) else frozenset()
    arrangement = Arrangement.of(position).without(unknown if show_hidden else position.unseen())
    rules_line = " ".join(f"{name}={value}" for name, value in rules.items())
    return f"rules: {rules_line}\n{position_text(arrangement, is_cycle=position.rules.cycle)}"


def _deal_of(kind: GameKind, arrangement: Arrangement, rules: RuleValues) -> Deal:
    deck = [card for card in arrangement.dealing_order() or () if card is not None]
    if len(deck) == 52:
        # Format 1 can hold this game.
        return Deal(kind, None, tuple(deck), rules)
    text = position_text(arrangement, is_cycle=rules["stock"] == "cycle")
    return Deal(kind, None, None, rules, text, is_at_table=bool(arrangement.unknown_cards()))
