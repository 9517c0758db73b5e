"""A Klondike hint: the next step, its reason, and the plans that were weighed."""

import math
import textwrap
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, cast

from solitaire.core.extras.advice import TEXT_WIDTH, Hint, moves_text, with_styled_cards
from solitaire.core.protocol import Style
from solitaire.core.results import Result

from ..notation import TURN
from .course import advised_moves, is_looking_free, next_advice, weighed_plans
from .layouts import LayoutSolver, layout_count, patience_for, sample_layouts
from .sight import KlondikeSight, is_played_for_cards_home, position_after
from .wording import describe_moves, explain_step

_MAX_CHOICES = 5
_LAYOUTS_AT_EFFORT_1 = 100
_FEWEST_LAYOUTS = 20
_MOST_LAYOUTS = 2000
# Planning uses seed 0. The same layouts would flatter the plan that they chose.
_LAYOUT_SEED = 1
_MUCH_UNDECIDED = 0.1


@dataclass(frozen=True)
class Choice(Result):
    """A plan, which ends where a new card shows.

    `winnable_share` is the share of the layouts of the unseen cards in which a search that knows every card
    finds a win after `moves`. It is not the chance that the player wins. In `undecided_share` of them the
    search gave up. `layouts` is how many were tried.
    """

    moves: list[str]
    description: str
    winnable_share: float
    undecided_share: float
    layouts: int


def _measured_choices(hint: "KlondikeHint") -> list[Choice]:
    sight, effort = hint._sight, hint._effort
    position = sight.position()
    plans = [advised_moves(sight, effort), *weighed_plans(sight, effort)]
    # Two plans can come to the same moves, or differ only in which of two like piles they use.
    described: dict[str, list[str]] = {}
    for moves in plans:
        if len(described) < _MAX_CHOICES:
            described.setdefault(describe_moves(position, moves), moves)

    count = min(max(int(_LAYOUTS_AT_EFFORT_1 * effort), _FEWEST_LAYOUTS), _MOST_LAYOUTS)
    layouts = sample_layouts(position, count, _LAYOUT_SEED)
    solver, patience = LayoutSolver(position), patience_for(layouts, count)
    choices = []
    for description, moves in described.items():
        after = position_after(position, moves)
        verdicts = [solver.is_winnable(after, layout, patience) for layout in layouts]
        winnable, undecided = (round(verdicts.count(verdict) / len(layouts), 3) for verdict in (True, None))
        choices.append(Choice(moves, description, winnable, undecided, len(layouts)))
    advised, *others = choices
    return [advised, *sorted(others, key=lambda choice: -choice.winnable_share)]


@dataclass(frozen=True)
class KlondikeHint(Hint):
    # Measuring the choices costs several times as much as choosing the move, and bots never read them.
    # So this field is worked out when it is first read. It follows from the next two, which are compared.
    choices: list[Choice] = field(
        default=cast(Any, cached_property(_measured_choices)), init=False, repr=False, compare=False
    )
    _sight: KlondikeSight = field(kw_only=True, repr=False)
    _effort: float = field(kw_only=True, repr=False)

    def text(self, *, color: bool = False, unicode: bool = False, count_runs: bool = False) -> str:
        headline = self.headline(color=color, unicode=unicode, count_runs=count_runs)
        lines = ["winnable  plan"]
        for choice in self.choices:
            plan = f"{moves_text(choice.moves, count_runs=True)}: {choice.description}"
            share = f"{choice.winnable_share:>8.0%}  "
            lines += textwrap.wrap(plan, TEXT_WIDTH, initial_indent=share, subsequent_indent=" " * len(share))
        lines += ["", *textwrap.wrap(self._footnote(), TEXT_WIDTH)]
        return "\n".join([headline, "", with_styled_cards("\n".join(lines), Style(color, unicode))])

    def _footnote(self) -> str:
        advised = self.choices[0]
        if advised.layouts == 1:
            sentences = ["winnable: whether the game can still be won. Every card is known."]
        else:
            sentences = [
                f"winnable: the share of {advised.layouts} ways that the unseen cards could lie in which "
                "the game can still be won. It is not your chance of winning."
            ]
        if (undecided := max(choice.undecided_share for choice in self.choices)) >= _MUCH_UNDECIDED:
            sentences.append(f"Searches left up to {undecided:.0%} undecided, which counts as lost.")
        if (gap := max(choice.winnable_share for choice in self.choices) - advised.winnable_share) > 0:
            sentences.append(f"The first plan is advised all the same: {self._defence(gap)}.")
        return " ".join(sentences)

    def _defence(self, gap: float) -> str:
        """Why the advised plan may show a lower share than another."""
        position = self._sight.position()
        if self.moves == [TURN] and is_looking_free(position):
            return "the others will still be open after it"
        layouts = self.choices[0].layouts
        # This is about two standard errors of a share.
        if gap < 1 / math.sqrt(layouts) and layouts < layout_count(position):
            return "so small a gap can be chance"
        if is_played_for_cards_home(position):
            return "under Vegas scoring, every card home counts"
        return "hints favour wins that are easy to find"


def advise(sight: KlondikeSight, effort: float) -> Hint:
    step, purpose = next_advice(sight, effort)
    if not step:
        return Hint([], purpose)
    reason = explain_step(sight.position(), step, purpose)
    return KlondikeHint(list(step), reason, _sight=sight, _effort=effort)
