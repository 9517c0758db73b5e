"""The guesses in a won game: sound moves that would have lost it, had the unseen cards lain otherwise."""

from collections import Counter
from collections.abc import Container

from solitaire.core.review import Risk

from ...rules import Klondike
from ..layouts import LayoutSolver, sample_layouts
from ..sight import KlondikeSight, may_lose_wins, position_after, shows_new_card
from ..wording import describe_moves
from .history import History

_LAYOUTS_FOR_A_GLANCE = 20
_SEED_OF_GLANCE = 2
_LAYOUTS = 100
_MOST_RISKS = 3
_LEAST_RISK = 0.10


def find_risks(history: History, solver: LayoutSolver, leaving_out: Container[int]) -> list[Risk]:
    layouts_lost, doubtful = Counter[int](), list[int]()
    for number, move, before in history.walk():
        if may_lose_wins(before, move):
            doubtful.append(number)
        if doubtful and shows_new_card(before, move):
            layouts_lost += _layouts_lost(history, doubtful, solver)
            doubtful = []
    suspects = [number for number, _ in layouts_lost.most_common() if number not in leaving_out]
    risks = [
        _risk(history.sight_after(number - 1), history.moves[number - 1], solver)
        for number in sorted(suspects[:_MOST_RISKS])
    ]
    return [risk for risk in risks if risk.share_before - risk.played_share >= _LEAST_RISK]


def _layouts_lost(history: History, doubtful: list[int], solver: LayoutSolver) -> Counter[int]:
    """For each of these moves between two new cards, by its number: how many layouts it made unwinnable."""
    made = doubtful[0] - 1
    start = position = history.sight_after(made).position()
    after: dict[int, Klondike] = {}
    for number in doubtful:
        after[number] = position = position_after(position, list(history.moves[made:number]))
        made = number
    lost = Counter[int]()
    for layout in sample_layouts(start, _LAYOUTS_FOR_A_GLANCE, _SEED_OF_GLANCE):
        if solver.is_winnable(position, layout) is False and solver.is_winnable(start, layout):
            losing = (number for number in doubtful if not solver.is_winnable(after[number], layout))
            lost[next(losing, doubtful[-1])] += 1
    return lost


def _risk(sight: KlondikeSight, move: str, solver: LayoutSolver) -> Risk:
    position = sight.position()
    before, after = (solver.shares(position, moves, _LAYOUTS).winnable for moves in ([], [move]))
    # A layout that is won after the move was won before it, even if that search gave up.
    return Risk(len(sight.moves) + 1, move, max(before, after), after, describe_moves(position, [move]))
