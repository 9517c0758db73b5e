"""What a review consists of. It splits a game into the cost of its moves and the luck of its cards."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, NamedTuple

from .advice import DIGITS, Measure, as_sentence, figure_text, moves_text, with_styled_cards, wrapped
from .results import Result
from .search import Verdict
from .style import Style
from .text import counted

Grade = Literal["inaccuracy", "mistake", "blunder"]
# The least loss for each grade, from the mildest.
GradeScale = tuple[float, float, float]
LosingMoveKind = Literal["mistake", "unlucky"]

GRADE_WORDS: dict[Grade, str] = {
    "inaccuracy": "an inaccuracy",
    "mistake": "a mistake",
    "blunder": "a blunder",
}
_MOST_SWINGS = 3


class Reason(NamedTuple):
    """Why a play is worse than another. `kind` is a key of its game's `Tutor.mistake_kinds`."""

    kind: str
    text: str


class Swing(NamedTuple):
    """A move after which luck changed the figure much. `text` says by what, and by how much."""

    move: int
    luck: float
    text: str


class Story(NamedTuple):
    """A move in words, and what brought its luck, such as "the 8D that turned up"."""

    action: str
    source_of_luck: str


class _Change(NamedTuple):
    """A move's cost and luck, rounded so that they lead from one printed figure to the next."""

    cost: float
    luck: float


@dataclass(frozen=True)
class Remark(Result):
    """What a review says about one move. Moves are counted from 1.

    A `mistake` was clearly worse than `better`, by what the player had seen. An `unlucky` move was sound,
    and lost the game all the same. On the move that lost the
    game, `hindsight` are moves that would have kept the win, found with every card known.
    """

    move: int
    kind: Literal["mistake", "unlucky"]
    text: str
    better: list[str]
    grade: Grade | None = None
    hindsight: list[str] = field(default_factory=list)
    hindsight_text: str = ""

    @property
    def better_keeps_the_win(self) -> bool:
        return bool(self.hindsight) and self.better[: len(self.hindsight)] == self.hindsight

    _better_keeps_the_win = better_keeps_the_win


@dataclass(frozen=True, kw_only=True)
class Mistake(Result):
    """`better` is the first of `better_moves`, and `loss` is what the move gave up beside those."""

    move: int
    played: str
    better: str
    better_moves: list[str]
    loss: float
    grade: Grade
    description: str
    better_description: str
    why: str
    kind: str = "other"


class _FindingsOfOneGame:
    """A game's review makes its own of these into fields, and so into JSON keys. The others stay empty."""

    deal: Verdict | None = None
    losing_move: int | None = None
    better: str | None = None
    losing_range: list[int] | None = None
    losing_move_kind: LosingMoveKind | None = None
    par_move_count: int | None = None


@dataclass(frozen=True, kw_only=True)
class Analysis(_FindingsOfOneGame, Result):
    """A review of a game. Its attributes are the keys of `solitaire analyze --json`.

    `chances` has the coach's figure for the deal and after each move. Each is the one before, plus that
    move's entry in `lucks`, less its entry in `costs`. `luck` and `cost` are their sums.
    """

    measure: Measure
    chances: list[float]
    cost: float
    luck: float = field(init=False)
    costs: list[float] = field(default_factory=list)
    lucks: list[float] = field(init=False)
    mistakes: list[Mistake]
    score: int
    par: int | None
    # For each move that has a cost or a luck, by its number.
    _stories: Mapping[int, Story] = field(default_factory=dict, repr=False, compare=False)
    _least_swing: float = field(default=math.inf, repr=False, compare=False)

    def __post_init__(self) -> None:
        steps = list(pairwise(self.chances))
        if len(self.costs) != len(steps):
            losses = {mistake.move: mistake.loss for mistake in self.mistakes}
            object.__setattr__(self, "costs", [losses.get(at + 1, 0.0) for at in range(len(steps))])
        lucks = [after - before + cost for (before, after), cost in zip(steps, self.costs, strict=True)]
        object.__setattr__(self, "lucks", [round(luck, DIGITS) + 0.0 for luck in lucks])
        object.__setattr__(self, "luck", round(self.chances[-1] - self.chances[0] + self.cost, DIGITS))

    @property
    def is_complete(self) -> bool:
        """False if a search reached its limits and left something open."""
        return True

    @property
    def retry_at(self) -> int | None:
        """How many moves to keep in order to try the most telling decision again, if there is one."""
        if self.losing_move:
            return self.losing_move - 1
        return max(self.mistakes, key=lambda mistake: mistake.loss).move - 1 if self.mistakes else None

    def remarks(self, *, unicode: bool = False) -> list[Remark]:
        """The moves that deserve a word, in the order played. No move has two remarks."""
        style = Style(unicode=unicode)
        return [
            replace(
                remark,
                text=with_styled_cards(remark.text, style),
                hindsight_text=with_styled_cards(remark.hindsight_text, style),
            )
            for remark in sorted(self._remarks(), key=lambda remark: remark.move)
        ]

    def text(self, *, color: bool = False, unicode: bool = False, words: bool = False) -> str:
        """The review as `solitaire analyze` prints it. With `words`, a board is told in sentences."""
        style = Style(color, unicode, words)
        blocks = ["\n".join(wrapped(paragraph, style) for paragraph in self._opening())]
        for remark in self.remarks():
            heading = f"Move {remark.move} was {GRADE_WORDS[remark.grade] if remark.grade else 'unlucky'}."
            lines = [heading, wrapped(remark.text, style, "  ")]
            if remark.better:
                lines.append(f"  {to_type(remark.better)}")
            blocks.append("\n".join(lines))
        if slips := self._about_slips():
            blocks.append(wrapped(slips, style))
        # A mistake's remark has told its luck already.
        told = {mistake.move for mistake in self.mistakes}
        if swings := [swing for swing in self.swings() if swing.move not in told]:
            lines = [wrapped(swing.text, style, f"  Move {swing.move}: ") for swing in swings]
            blocks.append("\n".join(["The largest swings of luck:", *lines]))
        blocks += self._looking_back(style)
        if closing := self._closing():
            blocks.append("\n".join(wrapped(paragraph, style) for paragraph in closing))
        return "\n\n".join(blocks)

    def swings(self, *, unicode: bool = False) -> list[Swing]:
        """The largest ones, in the order played."""
        large = [number for number in self._stories if abs(self.lucks[number - 1]) >= self._least_swing]
        large.sort(key=lambda number: -abs(self.lucks[number - 1]))
        swings = []
        for number in sorted(large[:_MOST_SWINGS]):
            text = with_styled_cards(self._about_luck(number), Style(unicode=unicode))
            swings.append(Swing(number, self.lucks[number - 1], text))
        return swings

    def with_hidden_cards(self) -> "Analysis":
        """The same review for a reader who may peek. Otherwise, its words place no card of a game in play."""
        return self

    def stuck_cards(self) -> tuple[int, list[str]]:
        """After how many moves a win is barred by cards that never move, and their names, if any."""
        return 0, []

    def overview(self, *, unicode: bool = False) -> list[str]:
        """What a page says of the game as a whole, in short paragraphs."""
        paragraphs = filter(None, [*self._opening(), self._about_slips(), *self._closing()])
        return [with_styled_cards(paragraph, Style(unicode=unicode)) for paragraph in paragraphs]

    def _opening(self) -> list[str]:
        """The verdict. Its numbers are worked out from the rounded ones, so that they add up as printed."""
        began = f"You began at {self._standing_after(0)}."
        if len(self.chances) == 1:
            return [began]
        cost = self._cost_of_slips() + sum(self._change(mistake.move).cost for mistake in self.mistakes)
        luck = self._rounded(self.chances[-1]) - self._rounded(self.chances[0]) + cost
        parts = f"The cards gave you {self._number(luck, '+')}, and your moves cost {self._number(cost)}."
        return [f"{began} {parts}"]

    _lessons, _swings, _summary = remarks, swings, overview

    def _with_hidden_cards(self) -> "Analysis":
        return self.with_hidden_cards()

    def _stuck_cards(self) -> tuple[int, list[str]]:
        return self.stuck_cards()

    def _closing(self) -> list[str]:
        return []

    def _looking_back(self, style: Style) -> list[str]:
        return []

    def _remarks(self) -> list[Remark]:
        return [self._about_mistake(mistake) for mistake in self.mistakes]

    def _about_mistake(self, mistake: Mistake) -> Remark:
        change = self._change(mistake.move)
        figures = f"The move cost {self._number(change.cost)}"
        if change.luck:
            figures += f". {self._about_luck(mistake.move)}"
        else:
            figures += f", so you stand at {self._standing_after(mistake.move)}."
        better = f"Better: {mistake.better_description}."
        text = " ".join(filter(None, [as_sentence(mistake.description), mistake.why, figures, better]))
        return Remark(mistake.move, "mistake", text, list(mistake.better_moves), mistake.grade)

    def _about_luck(self, number: int) -> str:
        source = self._stories[number].source_of_luck if number in self._stories else "luck"
        luck = self._number(self._change(number).luck, "+")
        return as_sentence(f"{source} gave {luck}, so you stand at {self._standing_after(number)}")

    def _about_slips(self) -> str:
        """The moves that cost too little for a grade."""
        slips, cost = self._slips(), self._cost_of_slips()
        if not cost:
            is_clean = len(self.chances) > 1 and not self.mistakes
            return "By what you had seen, no move was a clear mistake." if is_clean else ""
        largest = max(slips, key=slips.__getitem__)
        move = f"move {largest}" + (f": {self._stories[largest].action}" if largest in self._stories else "")
        if len(slips) == 1:
            return f"One small slip cost {self._number(cost)}. It was {move}."
        in_all = f"{counted(len(slips), 'small slip')} cost {self._number(cost)} in all."
        return f"{in_all} The largest, {self._number(self._rounded(slips[largest]))}, was {move}."

    def _slips(self) -> dict[int, float]:
        graded = {mistake.move for mistake in self.mistakes}
        costs = enumerate(self.costs, start=1)
        return {number: cost for number, cost in costs if cost and number not in graded}

    def _cost_of_slips(self) -> float:
        return self._rounded(sum(self._slips().values()))

    def _change(self, number: int) -> _Change:
        before, after = self._rounded(self.chances[number - 1]), self._rounded(self.chances[number])
        if not self._rounded(self.lucks[number - 1]):
            return _Change(before - after, 0)
        cost = self._rounded(self.costs[number - 1])
        return _Change(cost, round(after - before + cost, 1))

    def _standing_after(self, move_count: int) -> str:
        figure = self.chances[move_count]
        if self.measure == "win_chance":
            return figure_text(figure, self.measure, exact=True)
        return f"an expected {figure:z.1f} points"

    def _rounded(self, figure: float) -> float:
        """In the printed unit: whole points of a chance, or tenths of a score."""
        return round(100 * figure) if self.measure == "win_chance" else round(figure, 1)

    def _number(self, rounded: float, sign: str = "") -> str:
        return f"{rounded:{sign}z.{0 if self.measure == 'win_chance' else 1}f}"


def to_type(moves: Sequence[str]) -> str:
    """It is never wrapped, so that it can be pasted."""
    return f"To type: {moves_text(moves, count_runs=True)}"


def grade_of(loss: float, scale: GradeScale) -> Grade | None:
    """None for a loss that is too small to blame."""
    reached = [grade for grade, least in zip(GRADE_WORDS, scale, strict=True) if round(loss, DIGITS) >= least]
    return reached[-1] if reached else None
