"""Superstition on a terminal's felt: the cross of aces around the Fate, and what a click means."""

import re

from solitaire.core.cards import NUMBERS, rank_of
from solitaire.core.felt import Card, Click, Felt, Label, Look, Size
from solitaire.core.protocol import View
from solitaire.core.style import Mark
from solitaire.core.text import listed

from .board import PAIR_RESULTS, card_lists
from .rules import DIRECTIONS, FATAL_TURNS, PLACEMENTS, ROUNDS, discard_move, points_for

# For north, east, south and west: the band of rows, the ace's side of the centre, and the pair's side of it.
_ARMS = ((0, 0, 1), (1, 1, 1), (2, 0, -1), (1, -1, -1))
# So much of a Component shows beside its Fate, at least.
_INDEX_WIDTH = 4


def _on_its_side(card: Size) -> Size:
    rows = {5: 2, 6: 3, 7: 3, 9: 4, 11: 5}.get(card.width, 7)
    return Size(card.width + (2 if card.width < 11 else 4), rows)


def _pair_width(card: Size) -> int:
    return card.width + max(_INDEX_WIDTH, card.width // 2) + (card.width in (6, 7))


class SuperstitionFelt(Felt):
    @staticmethod
    def room_for(card: Size) -> Size:
        arm = _on_its_side(card).width + _pair_width(card) + 3
        return Size(2 * arm + card.width, 3 * (card.height + 2) + 1)

    def lay_out(self) -> None:
        card, rows, typed = self.size, self.rows, self.typed
        room = self.room_for(card)
        self._width, self._centre_x = room.width, (room.width - card.width) // 2
        # A band is a row of cards between two rows of labels. In a low window, the cards lose rows.
        self.size = Size(card.width, max(1, min(card.height, (rows - 1) // 3 - 2)))
        self._side_size = _on_its_side(card)
        self._band = self.size.height + 2
        self._top = max(0, (rows - 3 * self._band - 1) // 2)
        is_discarding = self.view["phase"] == "discard" and re.fullmatch(r"x[1-4 ]*", typed)
        self._given_up = {at for at, digit in enumerate(PLACEMENTS) if is_discarding and digit in typed}
        for at, place in enumerate(self.view["places"]):
            self._add_arm(at, place)
        if fate := self.view["fate"]:
            y = self._y(1)
            self.cards.append(Card(self._centre_x, y, self.size, "face", fate, self.marks.get(fate, "shown")))
            self.labels.append(Label(self._centre_x, y - 1, self.size.width, "Fate", "good"))
        self._add_heap("Deck", self.view["deck"], 1, self._y(0), -1)
        self._add_heap(
            "Hand", self.view["hand"], self._width - self.size.width - 1, self._y(2), self.size.height
        )
        self._add_next_step(self._y(3) - (0 if self._top else 1))
        lists = card_lists(self.view).items() if self.view["phase"] != "over" else ()
        self.notes = [f"{title}: {' '.join(cards)}" for title, cards in lists if cards]
        self.facts = [f"round {self.view['round']} of {ROUNDS}"]

    def _y(self, band: int) -> int:
        return self._top + band * self._band + 1

    def _add_arm(self, at: int, place: View) -> None:
        band, ace_side, pair_side = _ARMS[at]
        size, y, click = self.size, self._y(band), self._click(at, place)
        # Each ace has room to turn, so that nothing else has to move.
        ace_room, pair_width = self._side_size.width, _pair_width(size)
        ace_x = (
            self._centre_x + {-1: -ace_room - 1, 0: (size.width - ace_room) // 2, 1: size.width + 1}[ace_side]
        )
        self._add_ace(place, ace_x, y, click)
        x = ace_x + ace_room + 1 if pair_side > 0 else ace_x - pair_width - 1
        self.labels.append(Label(x, y - 1, pair_width, f"{at + 1} {DIRECTIONS[at]}", click=click))
        component, fate = place["component"], place["fate"]
        fate_x = x + pair_width - size.width
        if not fate:
            self.cards.append(Card(fate_x, y, size, "slot", click=click))
            self.cards.append(Card(x, y, size, "face", component, self.marks.get(component), click))
            return
        goes = at in self._given_up
        for name, card_x in ((component, x), (fate, fate_x)):
            look: Look = "face" if name == fate and not goes and place["points"] != 0 else "covered"
            mark: Mark | None = "picked" if goes else self.marks.get(name)
            self.cards.append(Card(card_x, y, size, look, name, mark, click))
        result, tone = PAIR_RESULTS[points_for(rank_of(NUMBERS[fate]), rank_of(NUMBERS[component]))]
        self.labels.append(Label(x, y + size.height, pair_width, "discard" if goes else result, tone, click))

    def _add_ace(self, place: View, x: int, y: int, click: Click | None) -> None:
        """Upright, on its side after one turn, and upright again but struck out after two."""
        turns, room = place["turns"], self._side_size.width
        size = Size(room, min(self._side_size.height, self.size.height)) if turns == 1 else self.size
        mark = "stuck" if turns == FATAL_TURNS else self.marks.get(place["ace"])
        corner = x + (room - size.width) // 2, y + (self.size.height - size.height + 1) // 2
        self.cards.append(Card(*corner, size, "marker", place["ace"], mark, click))
        if turns:
            self.labels.append(
                Label(x, y + self.size.height, room, "turned" if turns == 1 else "twice", "bad")
            )

    def _add_heap(self, title: str, count: int, x: int, y: int, title_row: int) -> None:
        self.labels.append(Label(x, y + title_row, self.size.width, title, "faint"))
        self.cards.append(Card(x, y, self.size, "back" if count else "slot", str(count)))

    def _add_next_step(self, y: int) -> None:
        if self.view["phase"] == "place":
            free = [
                digit
                for digit, place in zip(PLACEMENTS, self.view["places"], strict=True)
                if not place["fate"]
            ]
            self.labels.append(Label(0, y, self._width, f"Put the Fate on {listed(free)}"))
        elif self.view["phase"] == "discard":
            keepable = [PLACEMENTS[at] for at, place in enumerate(self.view["places"]) if place["points"]]
            move = discard_move(self._given_up)
            if self._given_up:
                action = f"discard {listed(move[1:], 'and')}"
            else:
                action = f"keep {listed(keepable, 'and')}" if keepable else "go on"
            text = f" {move}: {action} "
            other = f"or discard, like x{keepable[0]}" if keepable and not self._given_up else ""
            x = (self._width - len(text) - len(other) - 1) // 2
            self.labels.append(Label(x, y, len(text), text, "button", Click(move)))
            self.labels.append(Label(x + len(text) + 1, y, len(other), other))

    def _click(self, at: int, place: View) -> Click | None:
        """It places the Fate. After the round, it adds a pair to the discards or takes it off them."""
        if self.view["phase"] == "place":
            return Click(PLACEMENTS[at])
        if self.view["phase"] == "discard" and place["points"]:
            return Click(discard_move(self._given_up ^ {at}), presses_enter=False)
        return None
