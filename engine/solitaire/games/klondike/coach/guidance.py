"""The advised moves from where the player stands, and the other plans that are still open.

Guidance is chosen whenever a new card shows, and advice keeps to it for as long as the player does. Once
the player leaves it, the choice is made as of the last lasting move. Moves that can be reversed therefore
never change the aim, and advice never goes round in circles.
"""

from functools import lru_cache
from typing import NamedTuple

from ..notation import auto_moves
from ..rules import FOUNDATION, MOVES, TURN, Klondike
from .planning.endings import richest_moves
from .planning.planner import Planner
from .planning.plans import moves_to_fill_home
from .planning.race import Rated
from .sight import KlondikeSight, position_after, shows_new_card, up_to_first_commitment


class Guidance(NamedTuple):
    """From `origin`, safe cards go home and then a plan follows. The player has `made` the first moves.

    Without `moves`, playing on can gain nothing.
    """

    origin: Klondike
    safe_moves: list[str]
    planner: Planner
    moves: list[str]
    made: tuple[str, ...] = ()

    @property
    def moves_left(self) -> list[str]:
        return self.moves[len(self.made) :]

    @property
    def play(self) -> list[str]:
        """The moves up to the next new card or, if none is ahead, up to the first that commits the player."""
        if self.planner.plan.shown:
            return self.moves_left
        return up_to_first_commitment(position_after(self.origin, list(self.made)), self.moves_left)

    @property
    def next_step(self) -> list[str]:
        """One card's move, after any turns that lead to it."""
        moves = self.moves_left
        return moves[: next((at + 1 for at, move in enumerate(moves) if move != TURN), len(moves))]

    def open_rivals(self) -> list[tuple[list[str], Rated]]:
        """The rest of each other plan that begins as the player has played."""
        start, count = position_after(self.origin, self.safe_moves), len(self.made)
        rivals = [(self.safe_moves + rated.plan.moves_from(start), rated) for rated in self.planner.rivals]
        return [(moves[count:], rated) for moves, rated in rivals if tuple(moves[:count]) == self.made]


def guidance_at(sight: KlondikeSight, effort: float) -> Guidance:
    last_new_card = sight.milestones().last_new_card
    guidance, made = _new_guidance(sight.rewound_to(last_new_card), effort), sight.moves[last_new_card:]
    if len(made) < len(guidance.moves) and tuple(guidance.moves[: len(made)]) == made:
        return guidance._replace(made=made)
    return _new_guidance(sight, effort)


def planner_after(sight: KlondikeSight, moves: list[str], effort: float) -> Planner:
    """For the position after these moves, of which the last may show a new card. That card stays unseen."""
    before = sight.followed_by(moves[:-1]).position()
    if moves and shows_new_card(before, moves[-1]):
        return Planner(position_after(before, moves[-1:]), effort, before)
    later = sight.followed_by(moves)
    return _planner_at(later.rewound_to(later.milestones().last_lasting_move), effort)


@lru_cache(maxsize=8)
def _new_guidance(sight: KlondikeSight, effort: float) -> Guidance:
    origin = sight.position()
    safe_moves = _safe_moves(sight, origin)
    planner = planner_after(sight, safe_moves, effort)
    moves = _moves_of(planner, position_after(origin, safe_moves), effort)
    return Guidance(origin, safe_moves, planner, safe_moves + moves)


@lru_cache(maxsize=8)
def _planner_at(sight: KlondikeSight, effort: float) -> Planner:
    return Planner(sight.position(), effort)


def _safe_moves(sight: KlondikeSight, origin: Klondike) -> list[str]:
    """Cards that no pile needs go home, up to the first that shows a new card."""
    # A card that a hint brought down must not be sent straight back. At the very end none is brought down.
    recent = sight.moves[sight.milestones().last_lasting_move :]
    has_come_down = any(MOVES[move][0] >= FOUNDATION for move in recent)
    if has_come_down and any((*origin.down, origin.stock.face_down, origin.stock.turned)):
        return []
    position, moves = origin.copy(), auto_moves(origin)
    for count, move in enumerate(moves, start=1):
        if shows_new_card(position, move):
            return moves[:count]
        position.apply(move)
    return moves


def _moves_of(planner: Planner, start: Klondike, effort: float) -> list[str]:
    if planner.has_no_win:
        return richest_moves(start, effort)
    plan = planner.plan
    moves = plan.moves_from(start)
    if plan.shown or planner.winning_plan:
        return moves
    return moves + moves_to_fill_home(position_after(start, moves), planner.horizon.most_home_after(plan))
