"""What a hint consists of, and its text.

The coach has one number for a position: the chance of winning or, where points are the aim, the expected
score. Code that serves both calls it a figure.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from .results import WHERE_IT_APPLIES, Result
from .style import Style, as_sentence, moves_text, with_styled_cards, wrapped

Measure = Literal["win_chance", "expected_score"]
NOTHING_LEFT = "nothing useful is left"
# Figures are published to this many decimals.
DIGITS = 6

_LEAST_GAP_IN_CHANCE = 0.02


@dataclass(frozen=True, kw_only=True)
class Choice(Result):
    """A plan, which ends where a new card shows. It has a `win_chance` or an `expected_score`."""

    moves: list[str]
    description: str
    win_chance: float | None = field(default=None, metadata=WHERE_IT_APPLIES)
    expected_score: float | None = field(default=None, metadata=WHERE_IT_APPLIES)
    exact: bool
    # Superstition: the one move, and the chance that an ace turns twice in the round that it leads into.
    move: str | None = field(default=None, metadata=WHERE_IT_APPLIES)
    risk: float | None = field(default=None, metadata=WHERE_IT_APPLIES)


@dataclass(frozen=True)
class Hint(Result):
    """No moves means that there is nothing to advise. `choices` were weighed, the advised one first.

    With `stop`, the advice is to play no further. `moves` then lead on towards the end of the game.
    """

    moves: list[str]
    reason: str
    choices: Sequence[Choice] = field(default_factory=list)
    win_chance: float | None = field(default=None, metadata=WHERE_IT_APPLIES)
    expected_score: float | None = field(default=None, metadata=WHERE_IT_APPLIES)
    exact: bool = False
    stop: bool = False
    _cards: Sequence[str] = field(default=(), repr=False)
    _least_gap_in_score: ClassVar[float] = 0.05

    def cards(self) -> list[str]:
        """The names of the cards that `moves` pick up and lay on, so that a board can mark them."""
        return list(self._cards)

    def headline(self, *, color: bool = False, unicode: bool = False, count_runs: bool = False) -> str:
        """The advice in cards, what to type, and the figure. With `count_runs`, turns read `ddddd`."""
        reason = with_styled_cards(self.reason, Style(color, unicode))
        if self.stop or not self.moves:
            return as_sentence(reason) if self.stop or self.exact else reason
        typed = moves_text(self.moves, count_runs=count_runs)
        if self.win_chance is None and self.expected_score is None:
            return f"{typed}: {reason}"
        name = "Expected score" if self.win_chance is None else "Chance to win"
        return f"{reason[0].upper()}{reason[1:]} (type {typed}). {name}: {_figure_of(self)}."

    def text(self, *, color: bool = False, unicode: bool = False, count_runs: bool = False) -> str:
        """The hint as `solitaire hint` prints it: the headline, and then any plans that are worse."""
        plans, style = self.choices, Style(color, unicode)
        headline = self.headline(count_runs=count_runs)
        if not plans:
            return wrapped(headline, style) if self.stop else with_styled_cards(headline, style)
        rows = self._rows_among(plans)
        lines = [wrapped(headline, style)]
        if len(rows) > 1 or rows[0].moves != self.moves:
            lines += ["", f"{'expected' if self.win_chance is None else 'chance':>8}  plan"]
            lines += [wrapped(row.description, style, f"{_figure_of(row):>8}  ") for row in rows]
        return "\n".join([*lines, "", wrapped(self._footnote(rows, len(plans)), style)])

    def _rows_among(self, plans: Sequence[Choice]) -> list[Choice]:
        """A plan gets a row of its own only if it is clearly worse than the row above."""
        least_gap = self._least_gap_in_score if self.win_chance is None else _LEAST_GAP_IN_CHANCE
        rows = [plans[0]]
        for plan in plans[1:]:
            if figure_in(plan) <= figure_in(rows[-1]) - least_gap:
                rows.append(plan)
        return rows

    def _footnote(self, rows: Sequence[Choice], plan_count: int) -> str:
        if all(row.exact for row in rows):
            sentence = "These figures are exact." if len(rows) > 1 else "That figure is exact."
        elif self.win_chance is None:
            sentence = "The expected score is the coach's mean from here. ~ marks an estimate."
        else:
            sentence = "The chance is how often the coach wins from here, without peeking."
        return f"{sentence} Other plans are about as good." if len(rows) == 1 < plan_count else sentence


def hint_at_the_end(reason: str, measure: Measure, *, is_won: bool, score: int) -> Hint:
    if measure == "win_chance":
        return Hint([], reason, win_chance=float(is_won), exact=True)
    return Hint([], reason, expected_score=score, exact=True)


def figure_in(advice: Hint | Choice) -> float:
    return advice.win_chance or advice.expected_score or 0.0


def figure_text(figure: float, measure: Measure, *, exact: bool) -> str:
    if measure == "expected_score":
        return f"{figure:.2f}" if exact else f"~{figure:.2f}"
    percent = round(100 * figure)
    # Only a certainty may read as one.
    if percent in (0, 100) and not (exact and figure in (0, 1)):
        return "<1 %" if percent == 0 else ">99 %"
    return f"{percent} %"


def _figure_of(advice: Hint | Choice) -> str:
    measure: Measure = "expected_score" if advice.win_chance is None else "win_chance"
    return figure_text(figure_in(advice), measure, exact=advice.exact)
