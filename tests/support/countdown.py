"""The smallest game there is, which shows what a new game needs: take 1 or 2 from a heap until it is gone."""

import copy

from solitaire import IllegalMoveError, UnreadableError
from solitaire.core.protocol import GameKind, Position, RuleOption


class Countdown(Position):
    def __init__(self, heap):
        self.heap, self.score = heap, 0

    def apply(self, move):
        if move not in self.legal_moves():
            raise IllegalMoveError(f"only {self.heap} left")
        self.heap -= int(move)
        self.score += int(move) ** 2
        return move

    def legal_moves(self):
        return [move for move in "12" if int(move) <= self.heap]

    def status(self):
        return "playing" if self.heap else "won"

    def view(self, show_hidden=False):
        return {"heap": self.heap}

    def copy(self):
        return copy.copy(self)


class CountdownKind(GameKind):
    name = "countdown"
    title = "Countdown"
    rule_options = (RuleOption("heap", default=5, numbers=range(1, 21), help="The size of the heap."),)

    def start(self, deal):
        return Countdown(deal.rules["heap"])

    def read_move(self, word):
        if word not in ("1", "2"):
            raise UnreadableError("not a move: take 1 or 2")
        return [word]

    def draw_board(self, view, rules, style, *, marks=None, height=None):
        return ["o" * view["heap"]]


KIND = CountdownKind()
