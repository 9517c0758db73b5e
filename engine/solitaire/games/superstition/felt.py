"""Superstition on a terminal's felt: the cross of aces around the Fate, and what a click means."""

import re

from solitaire.core.cards import NUMBERS, rank_of
from solitaire.core.felt import Card, Click, Felt, FeltLayout, Label, Look, Situation, Size, Tone
from solitaire.core.protocol import View
from solitaire.core.style import Mark
from solitaire.core.text import listed

from .board import card_lists
from .rules import DIRECTIONS, FATAL_TURNS, PLACEMENTS, ROUNDS, discard_move, points_for

_RESULTS: dict[int, tuple[str, Tone]] = {
    3: ("match +3", "good"),
    1: ("higher +1", "good"),
    0: ("lower", "bad"),
}
# For north, east, south and west: the band of rows, the ace's side of the centre, and the pair's side of it.
_ARMS = ((0, 0, 1), (1, 1, 1), (2, 0, -1), (1, -1, -1))
# So much of a Component shows beside its Fate, at least.
_INDEX_WIDTH = 4


def room_for(card: Size) -> Size:
    arm = _on_its_side(card).width + _pair_width(card) + 3
    return Size(2 * arm + card.width, 3 * (card.height + 2) + 1)


def lay_out(situation: Situation, card: Size, rows: int) -> Felt:
    return _Layout(situation, card, rows).felt()


def _on_its_side(card: Size) -> Size:
    rows = {5: 2, 6: 3, 7: 3, 9: 4, 11: 5}.get(card.width, 7)
    return Size(card.width + (2 if card.width < 11 else 4), rows)


def _pair_width(card: Size) -> int:
    return card.width + max(_INDEX_WIDTH, card.width // 2) + (card.width in (6, 7))


class _Layout:
    def __init__(self, situation: Situation, card: Size, rows: int) -> None:
        self._view, _, self._marks, typed, _ = situation
        room = room_for(card)
        self._width, self._centre_x = room.width, (room.width - card.width) // 2
        # A band is a row of cards between two rows of labels. In a low window, the cards lose rows.
        self._size = Size(card.width, max(1, min(card.height, (rows - 1) // 3 - 2)))
        self._side_size = _on_its_side(card)
        self._band = self._size.height + 2
        self._top = max(0, (rows - 3 * self._band - 1) // 2)
        is_discarding = self._view["phase"] == "discard" and re.fullmatch(r"x[1-4 ]*", typed)
        self._given_up = {at for at, digit in enumerate(PLACEMENTS) if is_discarding and digit in typed}
        self._cards: list[Card] = []
        self._labels: list[Label] = []

    def felt(self) -> Felt:
        for at, place in enumerate(self._view["places"]):
            self._add_arm(at, place)
        if fate := self._view["fate"]:
            y = self._y(1)
            self._cards.append(
                Card(self._centre_x, y, self._size, "face", fate, self._marks.get(fate, "shown"))
            )
            self._labels.append(Label(self._centre_x, y - 1, self._size.width, "Fate", "good"))
        self._add_heap("Deck", self._view["deck"], 1, self._y(0), -1)
        self._add_heap(
            "Hand", self._view["hand"], self._width - self._size.width - 1, self._y(2), self._size.height
        )
        self._add_next_step(self._y(3) - (0 if self._top else 1))
        lists = card_lists(self._view).items() if self._view["phase"] != "over" else ()
        notes = [f"{title}: {' '.join(cards)}" for title, cards in lists if cards]
        return Felt(self._cards, self._labels, [f"round {self._view['round']} of {ROUNDS}"], notes)

    def _y(self, band: int) -> int:
        return self._top + band * self._band + 1

    def _add_arm(self, at: int, place: View) -> None:
        band, ace_side, pair_side = _ARMS[at]
        size, y, click = self._size, self._y(band), self._click(at, place)
        # Each ace has room to turn, so that nothing else has to move.
        ace_room, pair_width = self._side_size.width, _pair_width(size)
        ace_x = (
            self._centre_x + {-1: -ace_room - 1, 0: (size.width - ace_room) // 2, 1: size.width + 1}[ace_side]
        )
        self._add_ace(place, ace_x, y, click)
        x = ace_x + ace_room + 1 if pair_side > 0 else ace_x - pair_width - 1
        self._labels.append(Label(x, y - 1, pair_width, f"{at + 1} {DIRECTIONS[at]}", click=click))
        component, fate = place["component"], place["fate"]
        fate_x = x + pair_width - size.width
        if not fate:
            self._cards.append(Card(fate_x, y, size, "slot", click=click))
            self._cards.append(Card(x, y, size, "face", component, self._marks.get(component), click))
            return
        goes = at in self._given_up
        for name, card_x in ((component, x), (fate, fate_x)):
            look: Look = "face" if name == fate and not goes and place["points"] != 0 else "covered"
            mark: Mark | None = "picked" if goes else self._marks.get(name)
            self._cards.append(Card(card_x, y, size, look, name, mark, click))
        result, tone = _RESULTS[points_for(rank_of(NUMBERS[fate]), rank_of(NUMBERS[component]))]
        self._labels.append(Label(x, y + size.height, pair_width, "discard" if goes else result, tone, click))

    def _add_ace(self, place: View, x: int, y: int, click: Click | None) -> None:
        """Upright, on its side after one turn, and upright again but struck out after two."""
        turns, room = place["turns"], self._side_size.width
        size = Size(room, min(self._side_size.height, self._size.height)) if turns == 1 else self._size
        mark = "stuck" if turns == FATAL_TURNS else self._marks.get(place["ace"])
        corner = x + (room - size.width) // 2, y + (self._size.height - size.height + 1) // 2
        self._cards.append(Card(*corner, size, "marker", place["ace"], mark, click))
        if turns:
            self._labels.append(
                Label(x, y + self._size.height, room, "turned" if turns == 1 else "twice", "bad")
            )

    def _add_heap(self, title: str, count: int, x: int, y: int, title_row: int) -> None:
        self._labels.append(Label(x, y + title_row, self._size.width, title, "faint"))
        self._cards.append(Card(x, y, self._size, "back" if count else "slot", str(count)))

    def _add_next_step(self, y: int) -> None:
        if self._view["phase"] == "place":
            free = [
                digit
                for digit, place in zip(PLACEMENTS, self._view["places"], strict=True)
                if not place["fate"]
            ]
            self._labels.append(Label(0, y, self._width, f"Put the Fate on {listed(free)}"))
        elif self._view["phase"] == "discard":
            keepable = [PLACEMENTS[at] for at, place in enumerate(self._view["places"]) if place["points"]]
            move = discard_move(self._given_up)
            if self._given_up:
                action = f"discard {listed(move[1:], 'and')}"
            else:
                action = f"keep {listed(keepable, 'and')}" if keepable else "go on"
            text = f" {move}: {action} "
            other = f"or discard, like x{keepable[0]}" if keepable and not self._given_up else ""
            x = (self._width - len(text) - len(other) - 1) // 2
            self._labels.append(Label(x, y, len(text), text, "button", Click(move)))
            self._labels.append(Label(x + len(text) + 1, y, len(other), other))

    def _click(self, at: int, place: View) -> Click | None:
        """It places the Fate. After the round, it adds a pair to the discards or takes it off them."""
        if self._view["phase"] == "place":
            return Click(PLACEMENTS[at])
        if self._view["phase"] == "discard" and place["points"]:
            return Click(discard_move(self._given_up ^ {at}), presses_enter=False)
        return None


LAYOUT = FeltLayout(room_for, lay_out)
