"""Klondike on a terminal's felt: the foundations and the stock above the piles, and what a click means."""

import re
from itertools import groupby

from solitaire.core.cards import CARD_PATTERN, NAMES, RANKS, SUIT_SYMBOLS, SUITS, find_card, read_card
from solitaire.core.felt import Card, Click, Felt, Label, Look, Size
from solitaire.core.style import Mark
from solitaire.core.text import listed

from .rules import TURN, scoring_name

_PILES = 7
_FIRST_TURNED_COLUMN, _PLAYABLE_COLUMN, _STOCK_COLUMN = 4, 5, 6
# A row for the face-down cards, and one for each card from the king to the ace.
_TALLEST_PILE = 14


def _gap(card: Size) -> int:
    return 2 if card.width > 11 else 1


def _typed_name(name: str) -> str:
    return name.replace("T", "10").lower()


class KlondikeFelt(Felt):
    @staticmethod
    def room_for(card: Size) -> Size:
        """With this much, the top row and the tallest pile are both whole."""
        gap = _gap(card)
        return Size(_PILES * (card.width + gap) + gap, 2 * card.height + _TALLEST_PILE + 2 * gap - 3)

    def lay_out(self) -> None:
        typed = self.typed
        first_card = re.match(CARD_PATTERN, typed, re.IGNORECASE) if " " not in typed else None
        self._picked = _typed_name(NAMES[read_card(first_card[0])]) if first_card else ""
        # The last row names the rules.
        self.rows -= 1
        backs = [self._face_down(pile) for pile in range(_PILES)]
        tallest = max(
            len(down) + len(pile["up"]) for down, pile in zip(backs, self.view["piles"], strict=True)
        )
        # In a low window, the top row gives up its letters, and then all but one of its rows.
        spare = self.rows - tallest - 1
        usual_y = 2 if self.rows > self.room_for(self.size).height else 1
        top_y = usual_y if spare >= self.size.height + 2 * usual_y - 1 else 0
        top_size = Size(self.size.width, max(1, min(self.size.height, spare)))
        piles_y = top_y + top_size.height + max(top_y, 1)
        self._add_foundations(top_y, top_size)
        self._add_stock(top_y, top_size)
        if sum(self.view["foundations"].values()) == len(NAMES):
            self._add_victory(piles_y)
        else:
            for pile in range(_PILES):
                self._add_pile(pile, backs[pile], piles_y)
        self._add_rules()
        self.facts, self.notes = self._facts(), self._hidden_stock()
        places = [move.removeprefix(self._picked) for move in self.moves if move.startswith(self._picked)]
        if places and find_card(typed) is not None:
            self.cue = f"can go to {listed(places)}"

    def _x(self, column: int) -> int:
        gap = _gap(self.size)
        return gap + column * (self.size.width + gap)

    def _add_label(self, column: int, y: int, text: str, click: Click | None = None) -> None:
        self.labels.append(Label(self._x(column), y, self.size.width, text, click=click))

    def _add_rules(self) -> None:
        text = "{stock} stock · draw {draw} · {name} scoring".format(
            **self.rules, name=scoring_name(self.rules)
        )
        y = max(self.rows, self.bottom())
        self.labels.append(Label(0, y, self.room_for(self.size).width, text, "faint"))

    def _add_foundations(self, y: int, size: Size) -> None:
        for column, suit in enumerate(SUITS):
            height = self.view["foundations"][suit]
            name = RANKS[height - 1] + suit if height else ""
            is_target = self._takes_picked("f") and self._picked.endswith(suit.lower())
            mark = "target" if is_target else self._mark(name)
            look: Look = "face" if name else "slot"
            text = name or SUIT_SYMBOLS[column]
            self.cards.append(Card(self._x(column), y, size, look, text, mark, self._click("f", name)))
        self.labels.append(Label(self._x(0), y - 1, self._x(4) - 2 * self._x(0), "f  foundations"))

    def _add_stock(self, y: int, size: Size) -> None:
        playable, *waiting = self.view["turned"] or [""]
        left, right = self._x(_FIRST_TURNED_COLUMN), self._x(_PLAYABLE_COLUMN)
        for depth, name in reversed(list(enumerate(waiting, start=1))):
            self.cards.append(
                Card(left + (2 - depth) * (right - left) // 2, y, size, "covered", name, self._mark(name))
            )
        if playable:
            click = self._click("", playable)
            self.cards.append(Card(right, y, size, "face", playable, self._mark(playable), click))
            self._add_label(_PLAYABLE_COLUMN, y - 1, "w")
        look: Look = "back" if self.view["stock"] else "slot"
        text = str(self.view["stock"] or ("↻" if TURN in self.moves else ""))
        self.cards.append(
            Card(self._x(_STOCK_COLUMN), y, size, look, text, self.marks.get(TURN), Click(TURN))
        )
        self._add_label(_STOCK_COLUMN, y - 1, TURN, Click(TURN))

    def _face_down(self, pile: int) -> list[str | int]:
        """From the bottom: the name of each card that is shown, and the number of backs in between."""
        if "hidden" in self.view:
            return list(self.view["hidden"]["piles"][pile])
        count = self.view["piles"][pile]["down"]
        if "revealed" not in self.view:
            return [count] if count else []
        parts: list[str | int] = []
        for is_shown, run in groupby(self.view["revealed"]["piles"][pile], self.marks.__contains__):
            names = list(run)
            parts += names if is_shown else [len(names)]
        return parts

    def _add_pile(self, pile: int, face_down: list[str | int], top: int) -> None:
        x, y, number, up = self._x(pile), top, str(pile + 1), self.view["piles"][pile]["up"]
        place = _typed_name(up[-1]) if up else number
        target: Mark | None = "target" if self._takes_picked(place) else None
        on_pile, strip = self._click(place), Size(self.size.width, 1)
        self._add_label(pile, top - 1, number, on_pile)
        spare = self.rows - top - len(face_down) - len(up[:-1]) - self.size.height
        for part in face_down:
            if isinstance(part, str):
                self.cards.append(Card(x, y, strip, "peeked", part, self._mark(part), on_pile))
                y += 1
                continue
            # Each back has a row if there is room. Otherwise the first has their number.
            rows = max(1, min(part, spare + 1))
            spare -= rows - 1
            for text in ["" if rows == part else str(part), *[""] * (rows - 1)]:
                self.cards.append(Card(x, y, strip, "back", text, click=on_pile))
                y += 1
        for name in up[:-1]:
            self.cards.append(Card(x, y, strip, "covered", name, self._mark(name), self._click(place, name)))
            y += 1
        size = Size(self.size.width, max(1, min(self.size.height, self.rows - y)))
        if up:
            mark = target or self._mark(up[-1])
            self.cards.append(Card(x, y, size, "face", up[-1], mark, self._click(place, up[-1])))
        else:
            self.cards.append(Card(x, y, size, "slot", "K", target, on_pile))

    def _add_victory(self, top: int) -> None:
        """An arch of cards where the piles were."""
        drop = max(0, min(self.size.height + 2, self.rows - top - self.size.height - 2))
        for column, name in enumerate(["AS", "JH", "QC", "KD", "QS", "JC", "AH"]):
            y = top + round(drop * (column / 3 - 1) ** 2)
            self.cards.append(Card(self._x(column), y, self.size, "face", name))
        y = top + drop + self.size.height - 1
        self.labels.append(Label(0, y, self.room_for(self.size).width, "Y O U   W O N", "good"))

    def _mark(self, name: str) -> Mark | None:
        return "picked" if name and _typed_name(name) == self._picked else self.marks.get(name)

    def _takes_picked(self, place: str) -> bool:
        return bool(self._picked) and self._picked + place in self.moves

    def _click(self, place: str, name: str = "") -> Click | None:
        """What a click on a place means. `name` is the card under the pointer, if it could be picked up."""
        card = _typed_name(name)
        pick_up = Click(card, presses_enter=False) if card else None
        if not self._picked:
            return pick_up
        if card == self._picked:
            return Click(f"{card}f")
        can_move = bool(card) and any(move.startswith(card) for move in self.moves)
        has_changed_mind = not place or (can_move and place != "f" and not self._takes_picked(place))
        # An illegal move is typed too, so that its refusal says why.
        return pick_up if has_changed_mind else Click(self._picked + place)

    def _facts(self) -> list[str]:
        if self.rules["stock"] != "waste":
            return []
        limit = "" if self.rules["passes"] == "unlimited" else f" of {self.rules['passes']}"
        return [f"pass {self.view['pass']}{limit}", f"waste {self.view['waste']}"]

    def _hidden_stock(self) -> list[str]:
        hidden = self.view.get("hidden", {})
        return [
            f"{title}: {' '.join(name.replace('T', '10') for name in hidden[heap])}"
            for heap, title in (("stock", "Stock, next first"), ("waste", "Covered waste, top first"))
            if hidden.get(heap)
        ]
