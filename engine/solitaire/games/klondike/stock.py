"""The stock and the cards turned from it, in both styles."""

from collections.abc import Iterator

from .rules import Rules


class Stock:
    """Both lists end with the card that comes next: the next to turn, and the one that can be played."""

    __slots__ = ("face_down", "never_turned", "pass_number", "rules", "turned")

    def __init__(self, face_down: list[int], rules: Rules) -> None:
        self.rules = rules
        self.face_down = face_down
        self.turned: list[int] = []
        self.pass_number = 1
        # So many cards at the top of `face_down` have not been shown yet.
        self.never_turned = len(face_down)

    def copy(self) -> "Stock":
        twin = Stock(self.face_down.copy(), self.rules)
        twin.turned = self.turned.copy()
        twin.pass_number = self.pass_number
        twin.never_turned = self.never_turned
        return twin

    def can_turn(self) -> bool:
        return bool(self.face_down or (self.turned and self.pass_number != self.rules.passes))

    def turn(self) -> int:
        """Turn once, if `can_turn`, and return what that costs."""
        face_down, draw = self.face_down, self.rules.draw
        if self.rules.cycle:
            face_down[:0] = self.turned
            self.turned = face_down[-draw:]
        elif face_down:
            self.turned += face_down[: -draw - 1 : -1]
        else:
            self.face_down, self.turned = self.turned[::-1], []
            self.pass_number += 1
            return self.rules.cost_of_ending(self.pass_number - 1)
        del face_down[-draw:]
        if self.never_turned:
            self.never_turned = max(0, self.never_turned - draw)
        return 0

    def visible(self) -> list[int]:
        """The turned cards on show, the playable one first."""
        return self.turned[: -self.rules.draw - 1 : -1]

    def unseen(self) -> list[int]:
        return self.face_down[len(self.face_down) - self.never_turned :]

    def reachable(self) -> Iterator[tuple[int, int]]:
        """Each card that turning alone makes playable, with the number of turns, the soonest first."""
        stock = self.copy()
        found = set()
        size = len(self.face_down) + len(self.turned)
        # By then a cycle has come round, and a waste has ended this pass and shown a whole new one.
        enough = size + 1 if self.rules.cycle else 2 * (size // self.rules.draw + 2)
        for turns in range(enough + 1):
            if stock.turned and stock.turned[-1] not in found:
                found.add(stock.turned[-1])
                yield stock.turned[-1], turns
            if not stock.can_turn():
                return
            stock.turn()
