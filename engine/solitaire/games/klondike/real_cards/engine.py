"""The rules engine for a game that starts from an arrangement.

Each unknown place holds a stand-in: one of the cards whose place is not known. When a move shows such a place
and names its card, that card and the stand-in change places, and the usual engine makes the move.
"""

from collections.abc import Iterable, Sequence
from typing import Any

from solitaire.core.cards import NAMES, label
from solitaire.core.moves.card_names import ImpossibleCardError, check_names, split_names, with_names
from solitaire.core.protocol import UNKNOWN_CARD, Status
from solitaire.core.text import counted

from .. import named_moves, shortcuts
from ..notation import MOVES, TURN, TURNED
from ..position import Klondike
from ..rules import Rules
from ..stock import Stock
from .arrangement import Arrangement, Slot


class TabletopKlondike(Klondike):
    """`unknown` are the stand-ins. `unseen_stock` are the stock and turned cards that were never shown."""

    __slots__ = ("dealt", "unknown", "unseen_stock")

    def __init__(self, arrangement: Arrangement, rules: Rules) -> None:
        self.unknown = frozenset(arrangement.unknown_cards())
        stand_ins = iter(sorted(self.unknown))

        def filled(slots: Sequence[Slot]) -> list[int]:
            return [next(stand_ins) if card is None else card for card in slots]

        self.rules = rules
        self.down = [filled(cards) for cards in arrangement.down]
        self.up = [list(cards) for cards in arrangement.up]
        self.stock = stock = Stock(filled(arrangement.stock)[::-1], rules)
        stock.turned, stock.pass_number = filled(arrangement.turned), arrangement.pass_number
        self.unseen_stock = arrangement.unseen_stock | self.unknown.intersection(
            stock.face_down + stock.turned
        )
        self._count_never_turned()
        self.foundations = list(arrangement.foundations)
        self.total = self.best_total = sum(self.foundations)
        self.score = rules.scoring.start_with(self.total)
        # The start, with every card that has been named since in its true place.
        self.dealt = Arrangement.of(self)

    def copy(self) -> "TabletopKlondike":
        twin = TabletopKlondike.__new__(TabletopKlondike)
        twin._take_cards_of(self)
        twin.unknown, twin.unseen_stock, twin.dealt = self.unknown, self.unseen_stock, self.dealt
        return twin

    def with_stand_ins(self) -> Klondike:
        """A usual position, in which the unknown cards lie in one possible way."""
        return Klondike.copy(self)

    def has_unknown_cards(self) -> bool:
        return bool(self.unknown)

    def unseen(self) -> list[int]:
        return [card for cards in self.down for card in cards] + sorted(self.unseen_stock)

    def names_needed(self, move: str) -> int:
        return len(self.unknown.intersection(self.cards_shown_by(move)))

    def cards_shown_by(self, move: str) -> list[int]:
        """The cards that come to light, in their order. Raises if the move is illegal."""
        after = Klondike.copy(self)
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

    def apply(self, move: str) -> str:
        move, named = split_names(move)
        if move not in MOVES:
            move = named_moves.canonical_move(self, move, self.unknown)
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
        self.unseen_stock = self.unseen_stock.difference(self.cards_shown_by(move))
        Klondike.apply_all(self, (move,), [])
        self._count_never_turned()
        return with_names(move, named)

    def apply_all(self, moves: Iterable[str], made: list[str]) -> None:
        for move in moves:
            made.append(self.apply(move))

    def interpret(self, word: str) -> list[str] | None:
        """A shortcut goes no further than the first move that shows an unknown card."""
        moves = shortcuts.interpret(self.with_stand_ins(), word)
        if moves is None:
            return None
        position = self.copy()
        for count, move in enumerate(moves, start=1):
            if position.names_needed(move):
                return moves[:count]
            position.apply(move)
        return moves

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

    def _new_names(self, shown: list[int], named: list[int]) -> list[int]:
        """The player named the known cards too. Those must be right, and need no place in the log."""
        for card, name in zip(shown, named, strict=True):
            if card not in self.unknown and name != card:
                raise ImpossibleCardError.about(name, f"that card is known to be {label(card)}")
        return [name for card, name in zip(shown, named, strict=True) if card in self.unknown]

    def _place_of(self, card: int) -> str:
        return next(place.words for other, place in Arrangement.of(self).places() if other == card)

    def _rename(self, names: dict[int, int]) -> None:
        for cards in (*self.down, self.stock.face_down, self.stock.turned):
            cards[:] = [names.get(card, card) for card in cards]
        self.unseen_stock = frozenset(names.get(card, card) for card in self.unseen_stock)
        self.dealt = self.dealt.renamed(names)

    def _count_never_turned(self) -> None:
        """Here it is the number of cards to turn until the stock's last unseen one has been shown."""
        stock = self.stock
        deepest = next((at for at, card in enumerate(stock.face_down) if card in self.unseen_stock), None)
        stock.never_turned = 0 if deepest is None else len(stock.face_down) - deepest


def _what_is_shown(move: str, count: int) -> str:
    source, _ = MOVES[move]
    if move == TURN:
        return f"turns {counted(count, 'unknown card')}"
    return "uncovers an unknown card" if source == TURNED else f"turns up a card in pile {source + 1}"
