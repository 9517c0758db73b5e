"""The guesses in a won game: sound moves that would have lost it, had the unseen cards lain otherwise."""

from collections import Counter
from collections.abc import Container

from solitaire.core.extras.review import Risk

from ..layouts import LayoutSolver, sample_layouts
from ..sight import KlondikeSight, may_lose_wins, position_after, shows_new_card
from ..wording import describe_moves

_LAYOUTS_FOR_A_GLANCE = 20
_SEED_OF_GLANCE = 2
_LAYOUTS = 100
_MOST_RISKS = 3
_LEAST_RISK = 0.10


def find_risks(sights: list[KlondikeSight], solver: LayoutSolver, leaving_out: Container[int]) -> list[Risk]:
    moves, first = sights[-1].moves, 0
    layouts_lost = Counter[int]()
    for number, move in enumerate(moves, start=1):
        if shows_new_card(sights[number - 1].position(), move):
            layouts_lost += _layouts_lost(sights[first], list(moves[first:number]), solver)
            first = number
    suspects = [number for number, _ in layouts_lost.most_common() if number not in leaving_out]
    risks = [
        _risk(sights[number - 1], moves[number - 1], solver) for number in sorted(suspects[:_MOST_RISKS])
    ]
    return [risk for risk in risks if risk.share_before - risk.played_share >= _LEAST_RISK]


def _layouts_lost(sight: KlondikeSight, moves: list[str], solver: LayoutSolver) -> Counter[int]:
    """For each of the moves up to a new card, by its number: how many layouts it made unwinnable."""
    start = sight.position()
    positions = [position_after(start, moves[:count]) for count in range(len(moves) + 1)]
    doubtful = [
        count for count, move in enumerate(moves, start=1) if may_lose_wins(positions[count - 1], move)
    ]
    lost = Counter[int]()
    for layout in sample_layouts(start, _LAYOUTS_FOR_A_GLANCE, _SEED_OF_GLANCE) if doubtful else []:
        if solver.is_winnable(positions[-1], layout) is False and solver.is_winnable(start, layout):
            losing = (count for count in doubtful if not solver.is_winnable(positions[count], layout))
            lost[len(sight.moves) + next(losing, doubtful[-1])] += 1
    return lost


def _risk(sight: KlondikeSight, move: str, solver: LayoutSolver) -> Risk:
    position = sight.position()
    before, after = (solver.shares(position, moves, _LAYOUTS).winnable for moves in ([], [move]))
    # A layout that is won after the move was won before it, even if that search gave up.
    return Risk(len(sight.moves) + 1, move, max(before, after), after, describe_moves(position, [move]))
