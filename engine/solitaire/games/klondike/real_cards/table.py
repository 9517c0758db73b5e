"""A game that starts from a position, in which some cards may be unknown.

Each unknown place holds a stand-in: one of the cards whose place is not known. When a move shows such a place
and names its card, that card and the stand-in change places. The usual rules then make the move.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, Self

from solitaire.core.cards import (
    DECK,
    NAMES,
    NUMBERS,
    UNKNOWN_CARD,
    ImpossibleCardError,
    check_names,
    label,
    split_names,
    with_names,
)
from solitaire.core.deal import Deal, shuffled
from solitaire.core.errors import PositionError
from solitaire.core.game import Game, replayed
from solitaire.core.protocol import GameKind, RuleValues, Status, View
from solitaire.core.text import counted
from solitaire.games import find_game, settle_rules

from ..notation import TypedKlondike, move_naming_card
from ..rules import MOVES, TURN, TURNED, Klondike, Rules, Stock, settle
from ..scoring import Event
from .arrangement import Arrangement, Slot
from .text import position_text, read_position

if TYPE_CHECKING:
    from solitaire.core.observation import Observation


class TabletopKlondike(TypedKlondike):
    """`unknown` are the stand-ins. `unseen_stock` are the stock and turned cards that were never shown."""

    __slots__ = ("dealt", "unknown", "unseen_stock")

    def __init__(self, arrangement: Arrangement, rules: Rules) -> None:
        self.unknown = frozenset(arrangement.unknown_cards())
        stand_ins = sorted(self.unknown, reverse=True)
        self.rules = rules
        self.down = [_filled(cards, stand_ins) for cards in arrangement.down]
        self.up = [list(cards) for cards in arrangement.up]
        self.stock = stock = Stock(_filled(arrangement.stock, stand_ins)[::-1], rules)
        stock.turned, stock.pass_number = _filled(arrangement.turned, stand_ins), arrangement.pass_number
        self.unseen_stock = arrangement.unseen_stock | self.unknown.intersection(
            stock.face_down + stock.turned
        )
        self._count_never_turned()
        self.foundations = list(arrangement.foundations)
        self.total = self.best_total = sum(self.foundations)
        self.score = rules.scoring.starting_score(self.total)
        # The start, with every card that has been named since in its true place.
        self.dealt = Arrangement.of(self)

    def copy(self) -> Self:
        other = super().copy()
        other.unknown, other.unseen_stock, other.dealt = self.unknown, self.unseen_stock, self.dealt
        return other

    def with_stand_ins(self) -> Klondike:
        """A usual position, in which the unknown cards lie in one possible way."""
        return TypedKlondike.copy_of(self)

    def has_unknown_cards(self) -> bool:
        return bool(self.unknown)

    def unseen(self) -> list[int]:
        return [card for cards in self.down for card in cards] + sorted(self.unseen_stock)

    def names_needed(self, move: str) -> int:
        return len(self.unknown.intersection(self.cards_shown_by(move)))

    def cards_shown_by(self, move: str) -> list[int]:
        """The cards that come to light, in their order. Raises if the move is illegal."""
        after = self.with_stand_ins()
        after.apply(move)
        source, _ = MOVES[move]
        if move == TURN:
            before = self.stock
            cards = before.turned + before.face_down if self.rules.cycle else before.face_down
            return cards[::-1][: self.rules.draw]
        if source == TURNED:
            return after.stock.turned[-1:]
        is_turned_up = source < TURNED and len(after.down[source]) < len(self.down[source])
        return after.up[source][:1] if is_turned_up else []

    def move_cards(self, moves: Iterable[str], made: list[str], events: list[Event]) -> None:
        for word in moves:
            move, named = split_names(word)
            if move not in MOVES:
                move = move_naming_card(self, move, self.unknown)
            named = self._put_in_place(named, move)
            self.unseen_stock = self.unseen_stock.difference(self.cards_shown_by(move))
            super().move_cards([move], [], events)
            self._count_never_turned()
            made.append(with_names(move, named))

    def interpret(self, word: str) -> list[str] | None:
        """A shortcut goes no further than the first move that shows an unknown card."""
        moves = self.with_stand_ins().interpret(word)
        return None if moves is None else self.up_to_first(moves, TabletopKlondike.names_needed)

    def status(self) -> Status:
        if self.unknown and any(card in self.unknown for card, _ in self.stock.reachable()):
            return "playing"
        return super().status()

    def view(self, show_hidden: bool = False) -> dict[str, Any]:
        # A sampled game also knows turned cards that its player has not seen.
        withheld = {NAMES[card] for card in (self.unknown if show_hidden else self.unseen_stock)}

        def blanked(cards: list[str]) -> list[str]:
            return [UNKNOWN_CARD if name in withheld else name for name in cards]

        view = super().view(show_hidden)
        view["turned"] = blanked(view["turned"])
        if hidden := view.get("hidden"):
            hidden["piles"] = [blanked(cards) for cards in hidden["piles"]]
            hidden["stock"], hidden["waste"] = blanked(hidden["stock"]), blanked(hidden["waste"])
        return view

    def _put_in_place(self, named: list[int], move: str) -> list[int]:
        """Swap the named cards with the stand-ins that the move shows, and return those that were new."""
        shown = self.cards_shown_by(move)
        stand_ins = [card for card in shown if card in self.unknown]
        if len(named) == len(shown) > len(stand_ins):
            named = self._new_names(shown, named)
        check_names(move, named, len(stand_ins), _what_is_shown(move, len(stand_ins)), sorted(self.unknown))
        for card in named:
            if card not in self.unknown:
                raise ImpossibleCardError.about(card, f"it is {self._place_of(card)}")
        for card in named:
            # An earlier swap may have changed the next stand-in, so it is looked up each time.
            stand_in = next(one for one in self.cards_shown_by(move) if one in self.unknown)
            self._rename({stand_in: card, card: stand_in})
            self.unknown -= {card}
        return named

    def _new_names(self, shown: list[int], named: list[int]) -> list[int]:
        """The player named the known cards too. Those must be right, and need no place in the log."""
        for card, name in zip(shown, named, strict=True):
            if card not in self.unknown and name != card:
                raise ImpossibleCardError.about(name, f"that card is known to be {label(card)}")
        return [name for card, name in zip(shown, named, strict=True) if card in self.unknown]

    def _place_of(self, card: int) -> str:
        return next(words for other, _, words in Arrangement.of(self).places() if other == card)

    def _rename(self, names: dict[int, int]) -> None:
        self.replace_hidden(names)
        self.unseen_stock = frozenset(names.get(card, card) for card in self.unseen_stock)
        self.dealt = self.dealt.renamed(names)

    def _count_never_turned(self) -> None:
        """Seen and unseen cards may alternate here, so count up to the stock's last unseen one."""
        stock = self.stock
        deepest = next((at for at, card in enumerate(stock.face_down) if card in self.unseen_stock), None)
        stock.never_turned = 0 if deepest is None else len(stock.face_down) - deepest


def _what_is_shown(move: str, count: int) -> str:
    source, _ = MOVES[move]
    if move == TURN:
        return f"turns {counted(count, 'unknown card')}"
    return "uncovers an unknown card" if source == TURNED else f"turns up a card in pile {source + 1}"


# Between deals, positions and their text


def deal_from_text(kind: GameKind, text: str, chosen: RuleValues) -> Deal:
    """Rules that were chosen win over those in the text."""
    typed = read_position(text)
    rules = settle(typed.rules | chosen)
    if typed.arrangement.turned and typed.turned_for != rules["stock"]:
        label = "turned" if rules["stock"] == "cycle" else "waste"
        raise PositionError.about(
            "waste" if typed.turned_for == "waste" else "turned",
            f"the position is wrong: it is written for a {typed.turned_for} stock. For a {rules['stock']} "
            f"stock, type the turned cards after '{label}:'",
        )
    typed.arrangement.check(Rules.from_values(rules))
    return _deal_of(kind, typed.arrangement, rules)


def start(deal: Deal) -> TabletopKlondike:
    position = TabletopKlondike(read_position(deal.position or "").arrangement, Rules.from_values(deal.rules))
    position.unseen_stock |= deal.unseen
    return position


def in_hindsight(deal: Deal, position: TabletopKlondike) -> Deal:
    """The deal, with every card that has been named since."""
    return _deal_of(deal.kind, position.dealt.without(position.unknown), deal.rules)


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


# What a player remembers beside what is on show, and deals that agree with it


def seen(deal: Deal, position: Klondike) -> View:
    """The stock (next first), the turned cards (playable first) and the deck, with None for unseen cards.

    A game that did not start from a fresh deal has no deck. It has `start`, the text of its first position.
    """
    known: list[str | None] = list(NAMES)
    for card in position.unseen():
        known[card] = None
    view: dict[str, object] = {
        "stock": [known[card] for card in reversed(position.stock.face_down)],
        "waste": [known[card] for card in reversed(position.stock.turned)],
    }
    deck: Sequence[int | None] | None = deal.deck
    if isinstance(position, TabletopKlondike):
        start = position.dealt.without(position.unseen())
        deck = start.dealing_order()
        if deck is None:
            return view | {"deck": None, "start": position_text(start, is_cycle=position.rules.cycle)}
    return view | {"deck": [None if card is None else known[card] for card in deck or ()]}


def sample(observation: "Observation", seed: str) -> Game:
    """A game with the seen cards in their places, and the others at random."""
    kind, remembered = find_game(observation.game), observation.seen
    rules = settle_rules(kind, observation.rules)
    if remembered["deck"] is None:
        whole = _sampled_start(read_position(remembered["start"]).arrangement, seed)
        text = position_text(whole, is_cycle=rules["stock"] == "cycle")
        deal = Deal(kind, None, None, rules, text, unseen=whole.unseen_stock.intersection(whole.turned))
    else:
        known = [None if name is None else NUMBERS[name] for name in remembered["deck"]]
        unseen = shuffled(set(DECK).difference(known), seed, 1)
        deal = Deal(kind, None, tuple(_filled(known, unseen)), rules)
    return replayed(deal, observation.moves)


def _sampled_start(known: Arrangement, seed: str) -> Arrangement:
    unseen = shuffled(known.unknown_cards(), seed, 1)
    added = frozenset(unseen)
    stock, turned = _filled(known.stock, unseen), _filled(known.turned, unseen)
    return replace(
        known,
        down=[_filled(pile, unseen) for pile in known.down],
        stock=stock,
        turned=turned,
        unseen_stock=known.unseen_stock | added.intersection(stock + turned),
    )


def _filled(places: Iterable[Slot], spare: list[int]) -> list[int]:
    """Each empty place takes a card out of `spare`."""
    return [spare.pop() if card is None else card for card in places]
