"""What a review consists of. It splits a game into the cost of its moves and the luck of its cards."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from ..protocol import Style
from ..results import WHERE_IT_APPLIES, Result
from .advice import DIGITS, Measure, as_sentence, figure_text, moves_text, with_styled_cards, wrapped
from .search import Verdict

Grade = Literal["inaccuracy", "mistake", "blunder"]
# The least loss for each grade, from the mildest.
GradeScale = tuple[float, float, float]
LosingMoveKind = Literal["mistake", "unlucky"]

GRADE_WORDS: dict[Grade, str] = {
    "inaccuracy": "an inaccuracy",
    "mistake": "a mistake",
    "blunder": "a blunder",
}
_HEADINGS = {"unlucky": "was unlucky", "risk": "took a risk"} | {
    str(grade): f"was {words}" for grade, words in GRADE_WORDS.items()
}


@dataclass(frozen=True)
class Remark(Result):
    """What a review says about one move. Moves are counted from 1.

    A `mistake` was clearly worse than `better`, by what the player had seen. An `unlucky` move was sound,
    and lost the game all the same. A `risk` could have lost the game, and did not. On the move that lost the
    game, `hindsight` are moves that would have kept the win, found with every card known.
    """

    move: int
    kind: Literal["mistake", "unlucky", "risk"]
    text: str
    better: list[str]
    grade: Grade | None = None
    hindsight: list[str] = field(default_factory=list)
    hindsight_text: str = ""

    @property
    def _better_keeps_the_win(self) -> bool:
        return bool(self.hindsight) and self.better[: len(self.hindsight)] == self.hindsight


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
    # Klondike: the shares of layouts that a search with every card known wins.
    played_share: float | None = field(default=None, metadata=WHERE_IT_APPLIES)
    better_share: float | None = field(default=None, metadata=WHERE_IT_APPLIES)


@dataclass(frozen=True)
class Risk(Result):
    """A Klondike move that was no mistake, with the share of winnable layouts before it and after it."""

    move: int
    played: str
    share_before: float
    played_share: float
    description: str


@dataclass(frozen=True)
class Decision(Result):
    """A Superstition move that had rivals. `loss` is how much more than `expected_score` the best offered."""

    move: int
    round: int
    played: str
    best: str
    expected_score: float
    loss: float
    exact: bool


class _FindingsOfOneGame:
    """A game's review makes its own of these into fields, and so into JSON keys. The others stay empty."""

    deal: Verdict | None = None
    losing_move: int | None = None
    better: str | None = None
    losing_range: list[int] | None = None
    losing_move_kind: LosingMoveKind | None = None
    risks: Sequence[Risk] = ()
    par_move_count: int | None = None
    decisions: Sequence[Decision] = ()


@dataclass(frozen=True, kw_only=True)
class Analysis(_FindingsOfOneGame, Result):
    """A review of a game. Its attributes are the keys of `solitaire analyze --json`.

    `chances` has the coach's figure for the deal and after each move. The last is the first, plus `luck`,
    less `cost`.
    """

    measure: Measure
    chances: list[float]
    cost: float
    luck: float = field(init=False)
    mistakes: list[Mistake]
    score: int
    par: int | None

    def __post_init__(self) -> None:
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

    def text(self, *, color: bool = False, unicode: bool = False) -> str:
        """The review as `solitaire analyze` prints it."""
        style = Style(color, unicode)
        blocks = ["\n".join(wrapped(paragraph, style) for paragraph in self._opening())]
        for remark in self.remarks():
            heading = f"Move {remark.move} {_HEADINGS[remark.grade or remark.kind]}."
            lines = [heading, wrapped(remark.text, style, "  ")]
            if remark.better:
                lines.append(wrapped(f"To type: {moves_text(remark.better, count_runs=True)}", style, "  "))
            blocks.append("\n".join(lines))
        blocks += self._looking_back(style)
        if closing := self._closing():
            blocks.append("\n".join(wrapped(paragraph, style) for paragraph in closing))
        return "\n\n".join(blocks)

    def _summary(self) -> list[str]:
        """What a page says of the game as a whole, in short paragraphs."""
        return [*self._opening(), *self._closing()]

    def _opening(self) -> list[str]:
        """The verdict. Luck is worked out from the other rounded numbers, so that they add up as printed."""
        is_chance = self.measure == "win_chance"
        scale, digits = (100, 0) if is_chance else (1, 1)
        first, last, cost = (
            round(scale * each, digits) for each in (self.chances[0], self.chances[-1], self.cost)
        )
        began = (
            f"You began at {first:.0f} %." if is_chance else f"You began at an expected {first:.1f} points."
        )
        if len(self.chances) == 1:
            return [began]
        luck = round(last - first + cost, digits) + 0.0
        return [f"{began} The cards gave you {luck:+.{digits}f}, and your moves cost {cost:.{digits}f}."]

    def _closing(self) -> list[str]:
        return []

    def _looking_back(self, style: Style) -> list[str]:
        return []

    def _remarks(self) -> list[Remark]:
        return [self._about_mistake(mistake) for mistake in self.mistakes]

    def _about_mistake(self, mistake: Mistake) -> Remark:
        before = self.chances[mistake.move - 1]
        if self.measure == "win_chance":
            figures = (before, max(0.0, before - mistake.loss))
            high, low = (figure_text(figure, self.measure, exact=True) for figure in figures)
            fall = f"Your chance fell from {high} to {low}."
        else:
            fall = f"Your expected score fell by {mistake.loss:.1f}."
        sentences = [
            as_sentence(mistake.description),
            mistake.why,
            fall,
            f"Better: {mistake.better_description}.",
        ]
        text = " ".join(filter(None, sentences))
        return Remark(mistake.move, "mistake", text, list(mistake.better_moves), mistake.grade)


def grade_of(loss: float, scale: GradeScale) -> Grade | None:
    """None for a loss that is too small to blame."""
    reached = [grade for grade, least in zip(GRADE_WORDS, scale, strict=True) if round(loss, DIGITS) >= least]
    return reached[-1] if reached else None
