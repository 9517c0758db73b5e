"""A Klondike hint: the next step, its reason, and the plans that were weighed."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, cast

from solitaire.core.cards import NAMES
from solitaire.core.extras.advice import NOTHING_LEFT, Choice, Hint, hint_at_the_end
from solitaire.core.results import WHERE_IT_APPLIES

from ..notation import FOUNDATION, MOVES, TURN
from .figures import figure_of, measure_of
from .guidance import guidance_at
from .layouts import LayoutSolver
from .planning.race import Rated
from .sight import KlondikeSight, has_unseen_stock, moved_card, position_after
from .wording import describe_moves, explain_step

_MAX_CHOICES = 5
_LAYOUTS_AT_EFFORT_1 = 100
_FEWEST_LAYOUTS = 3
_MOST_LAYOUTS = 2000


def _plain_choices(hint: "KlondikeHint") -> list[Choice]:
    guidance, position = guidance_at(hint._sight, hint._effort), hint._sight.position()
    planner = guidance.planner
    rated = Rated(planner.plan, planner.worth, planner.is_exact)
    # Two plans can come to the same moves, or differ only in which of two like piles they use.
    choices: dict[str, Choice] = {}
    for moves, (_, worth, is_exact) in [(guidance.play, rated), *guidance.open_rivals()]:
        if moves and (description := describe_moves(position, moves)) not in choices:
            choice = Choice(moves=moves, description=description, exact=is_exact)
            if measure_of(position) == "win_chance":
                choices[description] = replace(choice, win_chance=figure_of(worth, position))
            else:
                choices[description] = replace(choice, expected_score=figure_of(worth, position))
    return list(choices.values())[:_MAX_CHOICES]


def _choices_with_shares(hint: "KlondikeHint") -> list[Choice]:
    position = hint._sight.position()
    count = min(max(int(_LAYOUTS_AT_EFFORT_1 * hint._effort), _FEWEST_LAYOUTS), _MOST_LAYOUTS)
    solver, choices = LayoutSolver(position), []
    for choice in hint._plain_choices:
        winnable, undecided, layouts = solver.shares(position, choice.moves, count)
        choices.append(replace(choice, winnable_share=winnable, undecided_share=undecided, layouts=layouts))
    return choices


def _when_first_read(work_out: Any) -> Any:
    """A field that costs nothing unless it is read. It follows from the sight, so it is not compared."""
    metadata = WHERE_IT_APPLIES
    return field(default=cached_property(work_out), init=False, repr=False, compare=False, metadata=metadata)


@dataclass(frozen=True)
class KlondikeHint(Hint):
    """Bots read only `moves`, and people only the text, so neither pays for the winnable shares."""

    choices: list[Choice] = _when_first_read(_choices_with_shares)  # noqa: RUF009
    win_chance: float | None = _when_first_read(lambda hint: hint._plain_choices[0].win_chance)
    expected_score: float | None = _when_first_read(lambda hint: hint._plain_choices[0].expected_score)
    exact: bool = _when_first_read(lambda hint: hint._plain_choices[0].exact)
    _sight: KlondikeSight = field(kw_only=True, repr=False)
    _effort: float = field(kw_only=True, repr=False)

    _plain_choices = cast(Any, cached_property(_plain_choices))

    def cards(self) -> list[str]:
        *turns, move = self.moves
        if move == TURN:
            return []
        position, target = position_after(self._sight.position(), turns), MOVES[move][1]
        under = [] if target == FOUNDATION else position.up[target][-1:]
        return [NAMES[card] for card in (moved_card(position, move), *under)]

    def _choices_to_print(self) -> list[Choice]:
        return list(self._plain_choices)


def advise(sight: KlondikeSight, effort: float) -> Hint:
    position = sight.position()
    # While stand-ins are in the stock, the test for a dead end would speak of them and not of the real cards.
    status = "playing" if has_unseen_stock(position) else position.status()
    if status == "playing" and (guidance := guidance_at(sight, effort)).moves_left:
        return KlondikeHint(
            guidance.next_step, explain_step(position, guidance), _sight=sight, _effort=effort
        )
    reason = "the game is won" if status == "won" else NOTHING_LEFT
    return hint_at_the_end(reason, measure_of(position), is_won=status == "won", score=position.score)
