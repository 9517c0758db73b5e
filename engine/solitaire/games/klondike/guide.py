"""Klondike for a person who types."""

from collections.abc import Sequence
from itertools import groupby

from solitaire.core.cards import NAMES, SUIT_OF, find_card, fits_on, label, rank_of
from solitaire.core.extras.guide import Guide, Marks
from solitaire.core.protocol import RuleValues, Style, View

from . import board, help_text, notation
from .rules import FOUNDATION, MOVES, TURN, Klondike


class KlondikeGuide(Guide):
    def draw(
        self, view: View, rules: RuleValues, style: Style, marks: Marks, height: int | None
    ) -> list[str]:
        return board.draw(view, rules, style, marks=marks, height=height)

    def changes(self, earlier: View, view: View) -> Marks:
        return board.changes(earlier, view)

    def tip(self, rules: RuleValues) -> str:
        return help_text.WINDOWS_TIP if rules["stock"] == "cycle" else ""

    def ways_to_type(self, position: Klondike, move: str) -> list[str]:
        if move == TURN:
            return [move]
        source, target = MOVES[move]
        cards = position.cards_at(source)
        card = cards[-position.movable(cards, source, target)]
        is_onto_a_card = target != FOUNDATION and position.up[target]
        place = label(position.up[target][-1]) if is_onto_a_card else move[-1]
        return [f"{label(card)}{place}".lower(), move]

    def are_one_move(self, position: Klondike, first: str, second: str) -> bool:
        card, under = find_card(first), find_card(second)
        if card is None or under is None:
            return False
        if fits_on(card, under):
            # A card that lies on the other already can only be leaving it.
            return any(under in up and card not in up for up in position.up)
        is_next_in_suit = SUIT_OF[card] == SUIT_OF[under] and rank_of(card) == rank_of(under) + 1
        return is_next_in_suit and position.fits_foundation(card)

    def routine_move(self, position: Klondike) -> str | None:
        return TURN if position.stock.can_turn() else None

    def finishing_moves(self, position: Klondike) -> list[str]:
        return notation.finishing_moves(position)

    def seen_lines(self, position: Klondike, style: Style) -> list[str]:
        stock, unseen = position.stock, set(position.unseen())
        if not (stock.face_down or stock.turned):
            return ["No card is left in the stock."]
        if unseen.issuperset(stock.face_down + stock.turned):
            return ["No card of the stock has been seen yet."]
        turns = {card: f"({count or 'now'})" for card, count in stock.reachable()}

        def listing(cards: Sequence[int]) -> str:
            words = []
            for is_unseen, run in groupby(cards, key=unseen.__contains__):
                if is_unseen:
                    words.append(f"[{len(list(run))} unseen]")
                else:
                    words += [style.card(NAMES[card]) + turns.get(card, "") for card in run]
            return " ".join(words)

        rows = {"Turned": stock.turned[::-1]} if position.rules.cycle else {"Waste, top last": stock.turned}
        rows["Stock, next first"] = stock.face_down[::-1]
        lines = [f"{title}: {listing(cards)}" for title, cards in rows.items() if cards]
        return [*lines, "Turning alone offers the cards with a number, after that many turns."]
