"""Where every card lies, as plain data, and whether a game could have come to that."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from solitaire.core.cards import DECK, SUIT_CARDS, SUIT_NAMES, fits_on, label
from solitaire.core.errors import PositionError
from solitaire.core.text import counted, listed

from ..rules import DEALT_TO, TABLEAU_CARDS, Klondike, Rules

STOCK_CARDS = len(DECK) - TABLEAU_CARDS
# A card, or None for one that is unknown.
Slot = int | None


@dataclass(frozen=True)
class Arrangement:
    """Piles are bottom first, `stock` is next first, and `turned` ends with the playable card.

    `unseen_stock` are the cards of the stock that are named here although the player has not seen them.
    """

    down: Sequence[Sequence[Slot]]
    up: Sequence[Sequence[int]]
    foundations: Sequence[int]
    stock: Sequence[Slot]
    turned: Sequence[Slot] = ()
    pass_number: int = 1
    unseen_stock: frozenset[int] = frozenset()

    @classmethod
    def of(cls, position: Klondike) -> "Arrangement":
        """This names every card. Use `without` to take out the stand-ins for unknown ones."""
        stock = position.stock
        return cls(
            [cards.copy() for cards in position.down],
            [cards.copy() for cards in position.up],
            position.foundations.copy(),
            stock.face_down[::-1],
            stock.turned.copy(),
            stock.pass_number,
            frozenset(position.unseen()).intersection(stock.face_down),
        )

    @classmethod
    def fresh(cls, face_up: Sequence[int]) -> "Arrangement":
        """A new deal, of which only the seven face-up cards are known."""
        down = [[None] * pile for pile in range(7)]
        return cls(down, [[card] for card in face_up], [0] * 4, [None] * STOCK_CARDS)

    def without(self, cards: Iterable[int]) -> "Arrangement":
        """The same, with these face-down, stock or turned cards unknown."""
        return self.renamed(dict.fromkeys(cards))

    def renamed(self, names: Mapping[int, Slot]) -> "Arrangement":
        """The same, with some face-down, stock or turned cards replaced by others."""

        def changed(slots: Iterable[Slot]) -> list[Slot]:
            return [None if card is None else names.get(card, card) for card in slots]

        return replace(
            self,
            down=[changed(pile) for pile in self.down],
            stock=changed(self.stock),
            turned=changed(self.turned),
            unseen_stock=frozenset(card for card in changed(self.unseen_stock) if card is not None),
        )

    def places(self, turned_label: str = "turned") -> Iterator[tuple[Slot, str, str]]:
        """Every card, with the label of its line in a typed position, and its place in words."""
        rows: list[tuple[Sequence[Slot], str, str]] = []
        for suit, height in enumerate(self.foundations):
            rows.append((SUIT_CARDS[suit][:height], "foundations", f"on the {SUIT_NAMES[suit]} foundation"))
        for pile, (down, up) in enumerate(zip(self.down, self.up, strict=True), start=1):
            rows.append(((*down, *up), str(pile), f"in pile {pile}"))
        rows += [(self.turned, turned_label, "among the turned cards"), (self.stock, "stock", "in the stock")]
        return ((card, name, words) for cards, name, words in rows for card in cards)

    def unknown_cards(self) -> list[int]:
        return sorted(set(DECK).difference(card for card, _, _ in self.places()))

    def dealing_order(self) -> list[Slot] | None:
        """The deck that deals this, if it is a deal on which nothing has happened yet."""
        is_dealt = all((len(self.down[pile]), len(self.up[pile])) == (pile, 1) for pile in range(7))
        is_stock_unseen = all(card is None or card in self.unseen_stock for card in self.stock)
        if not (is_dealt and is_stock_unseen and len(self.stock) == STOCK_CARDS and self.pass_number == 1):
            return None
        deck: list[Slot] = [None] * TABLEAU_CARDS
        for places, down, up in zip(DEALT_TO, self.down, self.up, strict=True):
            for place, card in zip(places, (*down, *up), strict=True):
                deck[place] = card
        return [*deck, *self.stock]

    def check(self, rules: Rules) -> None:
        """Raise `PositionError`, naming the place, if no game under these rules can stand like this."""
        turned_label = "turned" if rules.cycle else "waste"
        self._check_no_card_is_doubled(turned_label)
        self._check_piles()
        if miscount := self._wrong_count():
            raise _wrong(None, miscount)
        self._check_stock(rules, turned_label)

    def why_unreachable(self, rules: Rules, *, is_pass_given: bool) -> str | None:
        """Why no turning leaves the stock like this. Play can go on from here all the same."""
        in_stock, turned, draw = len(self.stock), len(self.turned), rules.draw
        taken_from_stock = math.ceil(turned / draw) * draw
        if in_stock and in_stock + taken_from_stock > STOCK_CARDS:
            return (
                f"at draw {draw}, {counted(turned, 'turned card')} can't go with {in_stock} in the stock. "
                "Check the counts, and the draw"
            )
        # Without a limit, the pass decides no move, so one that was left out may be any.
        is_first_pass = self.pass_number == 1 and (is_pass_given or rules.passes is not None)
        if is_first_pass and in_stock % draw:
            advice = "the draw" if rules.passes == 1 else "the draw, or say which pass it is, like 'pass: 2'"
            return (
                f"on the first pass at draw {draw}, the stock can't hold {counted(in_stock, 'card')}. "
                f"Check the counts and {advice}"
            )
        return None

    def _check_no_card_is_doubled(self, turned_label: str) -> None:
        first_places: dict[int, str] = {}
        for card, name, place in self.places(turned_label):
            if card is None:
                continue
            if card in first_places:
                both = (
                    f"twice {place}" if first_places[card] == place else f"{first_places[card]} and {place}"
                )
                raise _wrong(name, f"{label(card)} is {both}")
            first_places[card] = place

    def _check_piles(self) -> None:
        for pile, (down, up) in enumerate(zip(self.down, self.up, strict=True), start=1):
            name = str(pile)
            if len(down) >= pile:
                cards = counted(len(down), "face-down card")
                raise _wrong(name, f"pile {pile} has {cards}, and is dealt {pile - 1}")
            if down and not up:
                raise _wrong(name, f"pile {pile} ends in a face-down card, which would have turned up")
            for under, card in pairwise(up):
                if not fits_on(card, under):
                    raise _wrong(name, f"{label(card)} can't lie on {label(under)} in pile {pile}")

    def _wrong_count(self) -> str | None:
        slots = [card for card, _, _ in self.places()]
        if len(slots) == len(DECK):
            return None
        if None not in slots:
            missing = [label(card) for card in self.unknown_cards()]
            shown = missing if len(missing) <= 8 else [*missing[:7], f"{len(missing) - 7} more"]
            return f"{listed(shown, 'and')} {'is' if len(missing) == 1 else 'are'} missing"
        in_piles = sum(map(len, (*self.down, *self.up)))
        return (
            f"it has {len(slots)} cards, not 52: {sum(self.foundations)} on the foundations, {in_piles} in "
            f"the piles, {len(self.turned)} turned and {len(self.stock)} in the stock"
        )

    def _check_stock(self, rules: Rules, turned_label: str) -> None:
        count = len(self.stock) + len(self.turned)
        if count > STOCK_CARDS:
            raise _wrong(
                "stock", f"the stock and the turned cards are {count} together, and {STOCK_CARDS} are dealt"
            )
        if self.turned and self.turned[-1] is None:
            raise _wrong(turned_label, "the turned card that can be played is face up, so it needs its name")
        if rules.cycle and len(self.turned) > rules.draw:
            raise _wrong(
                "turned", f"{len(self.turned)} cards are turned, and a cycle stock shows at most {rules.draw}"
            )
        if rules.cycle and self.pass_number > 1:
            raise _wrong("pass", "a cycle stock has no passes")
        if rules.passes is not None and self.pass_number > rules.passes:
            raise _wrong("pass", f"this is pass {self.pass_number}, and the rules allow {rules.passes}")


def _wrong(name: str | None, fault: str) -> PositionError:
    return PositionError.about(name, f"the position is wrong: {fault}")
