"""With every card known: whether a deal could be won, and the move after which it no longer could."""

import random
import time
from collections.abc import Callable
from typing import NamedTuple

from solitaire.core.cards import label
from solitaire.core.game import Game
from solitaire.core.search import Budget, Limits, Solution, Verdict
from solitaire.core.text import counted

from ..rules import Klondike
from ..solver.stuck import StuckCard, stuck_card
from .estimates import Layout, LayoutSolver

# Solves one position, within whatever limits the caller sets.
Solver = Callable[[Game], Solution]
# Unless the caller sets a limit, the searches with every card known share this much processor time.
_SHARED_SECONDS = 2.0
# A search that fails leaves time for the later positions, which are easier.
_SHARE_FOR_ONE_SEARCH = 0.75
_NODES_FOR_STUCK_CARD = 3_000_000
_MAX_UNDECIDED = 4
# At effort 1, each hidden card changes places with so many others.
_SWAPS = 10
# A card that the proof blames counts as if so many more of its swaps had won.
_LEAD_OF_BLAMED_CARDS = 2


class Hindsight(NamedTuple):
    """Every position before a winnable one is winnable, so two move numbers say all that is known."""

    move_count: int
    last_winnable: int | None
    first_unwinnable: int | None
    # A winning line from `last_winnable`.
    line: list[str]
    # True if some cards were never named, so that nothing was searched.
    is_blind: bool = False

    @property
    def deal(self) -> Verdict:
        if self.last_winnable is not None:
            return "winnable"
        return "unwinnable" if self.first_unwinnable == 0 else "unknown"

    @property
    def undecided(self) -> range:
        """The numbers of moves after which searches left the verdict open."""
        if self.is_blind:
            return range(0)
        start = 0 if self.last_winnable is None else self.last_winnable + 1
        return range(start, self.move_count + 1 if self.first_unwinnable is None else self.first_unwinnable)

    @property
    def losing_range(self) -> list[int] | None:
        """The first and the last move that may have lost the game, where searches left that open."""
        if not self.undecided or not self.move_count:
            return None
        return [max(1, self.undecided.start), min(self.move_count, self.undecided.stop)]

    @property
    def losing_move(self) -> int | None:
        if self.undecided or self.deal != "winnable":
            return None
        return self.first_unwinnable


class Stuck(NamedTuple):
    """`found` holds after so many moves."""

    move_count: int
    found: StuckCard


def look_back_within(game: Game, budget: Budget, advance: Callable[[], None]) -> Hindsight:
    if game.has_unknown_cards:
        # No search can speak for cards that nobody named.
        return Hindsight(game.move_count, None, None, [], is_blind=True)
    kind, shared_deadline = game.kind, time.thread_time() + _SHARED_SECONDS

    def next_limits() -> Limits:
        if budget.seconds is not None or budget.nodes is not None:
            return budget.start()
        now = time.thread_time()
        deadline = now + _SHARE_FOR_ONE_SEARCH * (shared_deadline - now)
        return budget.start()._replace(is_time_up=lambda: time.thread_time() >= deadline)

    def solve(earlier: Game) -> Solution:
        solution = kind.solve(earlier.position, next_limits(), tidy=True)
        advance()
        return solution

    return look_back(game, solve)


def find_stuck(known: Game, hindsight: Hindsight, budget: Budget) -> Stuck | None:
    """Where the win was lost if that can be proven, and else at the end, where proofs come sooner."""
    if hindsight.first_unwinnable is None:
        return None
    limits = budget._replace(nodes=budget.nodes or _NODES_FOR_STUCK_CARD)
    first = known.move_count if hindsight.undecided else hindsight.first_unwinnable
    for move_count in dict.fromkeys([first, known.move_count]):
        if found := stuck_card(true_position(known, move_count), limits.start()):
            return Stuck(move_count, found)
    return None


def look_back(game: Game, solve: Solver) -> Hindsight:
    """Bisect the game for the first position that can't be won."""
    end, status = game.move_count, game.status
    known = Hindsight(
        move_count=end,
        last_winnable=end if status == "won" else None,
        first_unwinnable=end if status == "lost" else None,
        line=[],
    )
    given_up: set[int] = set()
    while len(given_up) < _MAX_UNDECIDED and (left := [at for at in known.undecided if at not in given_up]):
        at = _next_to_try(left, given_up, end)
        solution = solve(game.at(at))
        if solution.verdict == "winnable":
            known = known._replace(last_winnable=at, line=solution.moves)
        elif solution.verdict == "unwinnable":
            known = known._replace(first_unwinnable=at)
        else:
            given_up.add(at)
    return known


def _next_to_try(left: list[int], given_up: set[int], end: int) -> int:
    """The two ends, then the middle. Later positions are easier, so after a failure it looks there."""
    if left[-1] == end:
        return end
    if left[0] == 0:
        return 0
    later = [at for at in left if at > max(given_up, default=0)] or left
    return later[len(later) // 2]


def true_position(known: Game, move_count: int) -> Klondike:
    """After so many moves of a game that is `in_hindsight`."""
    position = known.at(move_count).position
    assert isinstance(position, Klondike)
    return position


def find_culprit(before: Klondike, move: str, stuck: StuckCard | None, effort: float) -> str:
    """Sentences on the hidden card whose place made a sound move lose. Empty if no swap is shown to win."""
    hidden, after = sorted(before.unseen()), before.after([move])
    blamed = [card for card in hidden if stuck and card in (stuck.card, *stuck.barring)]
    solver, chooser = LayoutSolver(before), random.Random(0)

    def winning_partners(card: int) -> list[int]:
        others = [other for other in hidden if other != card]
        tried = chooser.sample(others, min(len(others), max(1, round(_SWAPS * effort))))
        return [other for other in tried if solver.is_winnable(after, _swapped(card, other), most_runs=1)]

    suspects = hidden if effort >= 1 else blamed
    partners = {card: found for card in suspects if (found := winning_partners(card))}
    if not partners:
        return ""
    card = max(partners, key=lambda card: len(partners[card]) + _LEAD_OF_BLAMED_CARDS * (card in blamed))
    swap = f"Had it changed places with {label(partners[card][0])}, the move would have kept the win."
    return f"You could not know that {label(card)} lay {_place_of(before, card)}. {swap}"


def _swapped(card: int, other: int) -> Layout:
    return bytes.maketrans(bytes([card, other]), bytes([other, card]))


def _place_of(position: Klondike, card: int) -> str:
    for number, down in enumerate(position.down, start=1):
        if card in down:
            above = [*down, position.up[number - 1][0]][down.index(card) + 1]
            return f"under {label(above)} in pile {number}"
    stock = position.stock
    if card in stock.face_down:
        return f"{counted(len(stock.face_down) - stock.face_down.index(card), 'card')} down in the stock"
    return "in the waste"
