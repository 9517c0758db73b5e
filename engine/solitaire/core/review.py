"""What a review consists of, and its text. It splits a game into the cost of moves and the luck of cards."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Literal, NamedTuple

from .advice import DIGITS, Measure, figure_text
from .game import Game
from .results import NOT_IN_JSON, Result
from .search import Verdict
from .style import Marks, Style, as_sentence, cards_named_in, moves_text, with_styled_cards, wrapped
from .text import counted, listed
from .words import board_in_words

Grade = Literal["inaccuracy", "mistake", "blunder"]
# The least loss for each grade, from the mildest.
GradeScale = tuple[float, float, float]
LosingMoveKind = Literal["mistake", "unlucky"]

GRADE_WORDS: dict[Grade, str] = {
    "inaccuracy": "an inaccuracy",
    "mistake": "a mistake",
    "blunder": "a blunder",
}
# This leaves a screen of 24 lines room for the commands that follow a review, and for the shell's prompt.
_HEIGHT = 20
_MOST_SWINGS = 3
_MOST_REPEATS_LISTED = 8
# A lesson spells out the better moves only if they take no more characters than this.
_MOST_TO_TYPE = 24
_WITH_A_VERDICT = {"omit_without": "deal"}


class Reason(NamedTuple):
    """Why a play is worse than another, and what to do next time. `kind` is one of its game's kinds.

    `warning` is for a player who has yet to move: it tells the harm, and does not name the better play.
    """

    kind: str
    text: str
    advice: str
    warning: str


class Swing(NamedTuple):
    """A move after which luck changed the figure much. `text` says by what, and by how much."""

    move: int
    luck: float
    text: str


class Story(NamedTuple):
    """A move in words, and what brought its luck, such as "the 8D that turned up"."""

    action: str
    source_of_luck: str


@dataclass(frozen=True, kw_only=True)
class Mistake(Result):
    """A graded move. `better` is the first of `better_moves`, and `loss` is what it gave up beside those."""

    move: int
    played: str
    better: str
    better_moves: list[str]
    loss: float
    grade: Grade
    description: str
    better_description: str
    why: str
    advice: str
    kind: str
    # The reason in short, for a player who has yet to move. It does not name the better play.
    warning: str = field(default="", repr=False, metadata=NOT_IN_JSON)
    # Lines that show where the seen cards lie, if the words name one that the board does not show.
    off_board: Sequence[str] = field(default=(), repr=False, metadata=NOT_IN_JSON)


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """The mistakes of one kind, told through the costliest of them. Its board is `game.at(move - 1)`."""

    move: int
    grade: Grade
    kind: str
    better: list[str]
    # All the graded moves of this kind, and what they cost together.
    moves: list[int]
    cost: float
    heading: str
    text: str
    advice: str
    # A sentence on the other `moves`, or nothing.
    repeats: str
    # The cards that `text` names. If the board lacks any, the lines of `off_board` show them.
    cards: list[str]
    off_board: list[str]
    # The command that poses puzzles of this kind, or nothing.
    practice: str

    def paragraphs(self) -> list[str]:
        return [words for words in (self.heading, self.text, self.advice, self.repeats) if words]


@dataclass(frozen=True)
class Remark(Result):
    """What a review says about one move. Moves are counted from 1.

    A `mistake` was clearly worse than `better`, by what the player had seen. An `unlucky` move was sound,
    and lost the game all the same. On the move that lost the game, `hindsight` are moves that would have
    kept the win, found with every card known.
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


@dataclass(frozen=True, kw_only=True)
class Analysis(Result):
    """A review of a game. Its attributes are the keys of `solitaire analyze --json`.

    `chances` has the coach's figure for the deal and after each move. Each is the one before, plus that
    move's entry in `lucks`, less its entry in `costs`. `luck` and `cost` are their sums.
    """

    measure: Measure
    chances: list[float]
    cost: float = field(init=False)
    luck: float = field(init=False)
    costs: list[float]
    lucks: list[float] = field(init=False)
    mistakes: list[Mistake]
    score: int
    par: int | None
    # What a game that is played to be won finds with every card known.
    deal: Verdict | None = field(default=None, metadata=_WITH_A_VERDICT)
    losing_move: int | None = field(default=None, metadata=_WITH_A_VERDICT)
    better: str | None = field(default=None, metadata=_WITH_A_VERDICT)
    losing_range: list[int] | None = field(default=None, metadata=_WITH_A_VERDICT)
    losing_move_kind: LosingMoveKind | None = field(default=None, metadata=_WITH_A_VERDICT)
    par_move_count: int | None = field(default=None, metadata=_WITH_A_VERDICT)
    _game: Game = field(repr=False, compare=False)
    # For each move that has a cost or a luck, by its number.
    _stories: Mapping[int, Story] = field(repr=False, compare=False)
    _least_swing: float = field(repr=False, compare=False)

    def __post_init__(self) -> None:
        steps = zip(pairwise(self.chances), self.costs, strict=True)
        # Adding 0.0 turns -0.0 into 0.0.
        lucks = [round(after - before + cost, DIGITS) + 0.0 for (before, after), cost in steps]
        object.__setattr__(self, "lucks", lucks)
        object.__setattr__(self, "cost", round(sum(self.costs, 0.0), DIGITS))
        object.__setattr__(self, "luck", round(self.chances[-1] - self.chances[0] + self.cost, DIGITS))

    @property
    def is_complete(self) -> bool:
        """False if a search reached its limits and left something open."""
        return True

    @property
    def retry_at(self) -> int | None:
        """How many moves to keep to make the costliest graded move again, or else the move that lost."""
        move = self._costliest_first()[0].move if self.mistakes else self.losing_move
        return move - 1 if move else None

    def with_hidden_cards(self) -> "Analysis":
        """The same review for a reader who may peek. Otherwise, its words place no card of a game in play."""
        return self

    def stuck_cards(self) -> tuple[int, list[str]]:
        """After how many moves a win is barred by cards that never move, and their names, if any."""
        return 0, []

    # The parts of a review, for a screen or a page to lay out

    def lessons(self, *, unicode: bool = False) -> list[Lesson]:
        """One for each kind of mistake. The first has the costliest move of all."""
        by_kind: dict[str, Mistake] = {}
        for mistake in self._costliest_first():
            by_kind.setdefault(mistake.kind, mistake)
        return [self._lesson(mistake, Style(unicode=unicode)) for mistake in by_kind.values()]

    def summary(self, *, unicode: bool = False) -> list[str]:
        """The short lines that follow the first lesson, or stand in its place. The last has the score."""
        lines = [self._praise(), self._bad_luck()]
        if not self.is_complete:
            lines.append("The search for where the game was lost ran out of time, nodes or memory.")
        par = "" if self.par is None else f" (par {self.par}, in hindsight)"
        return _styled([*lines, f"{self._score()}{par}."], unicode)

    def overview(self, *, unicode: bool = False) -> list[str]:
        """The game as a whole, by what the player had seen: its skill and its luck."""
        return _styled([self._skill_and_luck(), self._about_slips()], unicode)

    def looking_back(self, *, unicode: bool = False) -> list[str]:
        """How the game came out, and what the deal allowed with every card known."""
        return _styled(self._looking_back(), unicode)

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

    def swings(self, *, unicode: bool = False) -> list[Swing]:
        """The largest changes through luck, in the order played."""
        large = [number for number in self._stories if abs(self.lucks[number - 1]) >= self._least_swing]
        large.sort(key=lambda number: -abs(self.lucks[number - 1]))
        style = Style(unicode=unicode)
        return [
            Swing(number, self.lucks[number - 1], with_styled_cards(self._about_luck(number), style))
            for number in sorted(large[:_MOST_SWINGS])
        ]

    def slips(self) -> dict[int, float]:
        """The costs that are too small for a grade, but large enough to print, by move number."""
        graded = {mistake.move for mistake in self.mistakes}
        costs = enumerate(self.costs, start=1)
        return {number: cost for number, cost in costs if self._rounded(cost) and number not in graded}

    def amount(self, *changes: float) -> str:
        """The sum of some costs with its unit. Each is rounded first, so that printed figures add up."""
        return _amount(abs(sum(map(self._rounded, changes))), self.measure)

    # The text

    def text(
        self,
        *,
        color: bool = False,
        unicode: bool = False,
        words: bool = False,
        full: bool = False,
        height: int = _HEIGHT,
        way_to_all: str = "Add --all",
    ) -> str:
        """The review as `solitaire analyze` prints it: one lesson in `height` lines, or else in `full`.

        With `words`, a board is told in sentences.
        """
        style = Style(color, unicode, words)
        if full:
            return "\n\n".join(filter(None, self._every_block(style)))
        lessons, summary = self.lessons(), self.summary()
        others = len(self.mistakes) - sum(len(lesson.moves) for lesson in lessons[:1])
        rest = counted(others, "more mistake") if others else "the whole review"
        summary[-1] += f" {way_to_all} for {rest}."
        if not lessons:
            return _lines(summary, style)
        above, below = _lines(lessons[0].paragraphs(), style), _lines(summary, style)
        room = height - len(above.splitlines()) - len(below.splitlines())
        # Where the board needs the room, the blank lines go, and then all of the summary but the score.
        board = self._board(lessons[0], style, room - 2)
        if len(board) <= room - 2:
            return "\n".join([above, "", *board, "", below])
        board = self._board(lessons[0], style, room)
        return "\n".join(
            [above, *board, below if words or len(board) <= room else _lines(summary[-1:], style)]
        )

    def _every_block(self, style: Style) -> list[str]:
        blocks = [] if self.mistakes else [self._praise()]
        for first in self.lessons():
            repeats = [one for one in self.mistakes if one.move in first.moves and one.move != first.move]
            blocks += [_lines(first.paragraphs(), style), self._board_and_moves(first, style)]
            for again in (self._lesson(mistake, Style()) for mistake in repeats):
                blocks += [_lines([again.heading, again.text], style), self._board_and_moves(again, style)]
        blocks.append(_lines(self.overview(), style))
        if swings := [wrapped(swing.text, style, f"  Move {swing.move}: ") for swing in self.swings()]:
            blocks.append("\n".join(["The largest swings of luck:", *swings]))
        return [*blocks, _lines(self._looking_back(), style), *self._hindsight_blocks(style)]

    def _board_and_moves(self, lesson: Lesson, style: Style) -> str:
        board = self._board(lesson, style, _HEIGHT)
        return "\n".join([*board, to_type(lesson.better)] if _is_long(lesson.better) else board)

    # What a game may add or replace

    def _board(self, lesson: Lesson, style: Style, height: int) -> list[str]:
        game = self._game.at(lesson.move - 1)
        if style.words:
            return [*board_in_words(game).splitlines(), *lesson.off_board]
        marks: Marks = dict.fromkeys(lesson.cards, "hinted")
        lines = game.kind.draw_board(game.view(), game.rules, style, marks=marks, height=height)
        return [line.rstrip() for line in lines]

    def _bad_luck(self) -> str:
        """One line, on the worst card that showed. A change with no new card only corrected an estimate."""
        showing = [number for number, story in self._stories.items() if cards_named_in(story.source_of_luck)]
        luck, number = min(((self.lucks[number - 1], number) for number in showing), default=(0, 0))
        if -luck < self._least_swing:
            return ""
        return f"Bad luck at move {number} cost you {cost_in_words(-luck, self.measure)}."

    def _looking_back(self) -> list[str]:
        return []

    def _hindsight_blocks(self, style: Style) -> list[str]:
        return []

    def _remarks(self) -> list[Remark]:
        remarks = []
        for mistake in self.mistakes:
            cost = f"The move cost {cost_in_words(mistake.loss, self.measure)}."
            text = (
                f"{your_move(mistake.description)} {mistake.why} {cost} Better: {mistake.better_description}."
            )
            remarks.append(Remark(mistake.move, "mistake", text, list(mistake.better_moves), mistake.grade))
        return remarks

    # The wording

    def _costliest_first(self) -> list[Mistake]:
        return sorted(self.mistakes, key=lambda mistake: -mistake.loss)

    def _lesson(self, mistake: Mistake, style: Style) -> Lesson:
        alike = [other for other in self.mistakes if other.kind == mistake.kind]
        typed = moves_text(mistake.better_moves, count_runs=True)
        how = f" (type {typed})" if typed and not _is_long(mistake.better_moves) else ""
        text = f"{your_move(mistake.description)} {mistake.why} Better: {mistake.better_description}{how}."
        cost = cost_in_words(mistake.loss, self.measure)
        practice = f"solitaire puzzle {self._game.name} --kind {mistake.kind}"
        return Lesson(
            move=mistake.move,
            grade=mistake.grade,
            kind=mistake.kind,
            better=list(mistake.better_moves),
            moves=[other.move for other in alike],
            cost=round(sum(other.loss for other in alike), DIGITS),
            heading=f"Move {mistake.move} was {GRADE_WORDS[mistake.grade]}: it cost {cost}.",
            text=with_styled_cards(text, style),
            advice=mistake.advice,
            repeats=self._about_repeats(alike),
            cards=cards_named_in(text),
            off_board=_styled(mistake.off_board, style.unicode),
            practice="" if mistake.kind == "other" else practice,
        )

    def _about_repeats(self, alike: list[Mistake]) -> str:
        if len(alike) == 1:
            return ""
        moves = [str(mistake.move) for mistake in alike]
        if len(moves) > _MOST_REPEATS_LISTED + 1:
            moves[_MOST_REPEATS_LISTED:] = [f"{len(moves) - _MOST_REPEATS_LISTED} more"]
        total = self.amount(*(mistake.loss for mistake in alike))
        return f"Moves {listed(moves, 'and')} were alike: {total} in all."

    def _praise(self) -> str:
        if not self.costs:
            return "No move has been made yet."
        if self.mistakes:
            return ""
        return f"Well played{self._so_far()}: by what you had seen, no move was a clear mistake."

    def _so_far(self) -> str:
        return " so far" if self._game.status == "playing" else ""

    def _score(self) -> str:
        return f"Score{self._so_far()}: {self.score}"

    def _skill_and_luck(self) -> str:
        began = f"Your {self._figure_name()} began at {self._figure(self.chances[0])}"
        if not self.costs:
            return f"{began}."
        cost = sum(map(self._rounded, self.costs))
        luck = self._rounded(self.chances[-1]) - self._rounded(self.chances[0]) + cost
        end = f"{'is now' if self._game.status == 'playing' else 'ended at'} {self._figure(self.chances[-1])}"
        cards = f"The cards {'took' if self._rounded(luck) < 0 else 'gave you'} {self.amount(luck)}"
        return f"{began} and {end}. {cards}, and your moves cost {self.amount(cost)}."

    def _about_slips(self) -> str:
        if not (slips := self.slips()):
            return ""
        largest = max(slips, key=slips.__getitem__)
        move = f"move {largest}: {self._stories[largest].action}"
        if len(slips) == 1:
            return f"One small slip cost {self.amount(slips[largest])}. It was {move}."
        return f"{len(slips)} small slips cost {self.amount(*slips.values())}. The largest was {move}."

    def _about_luck(self, number: int) -> str:
        after, luck = self.chances[number], self.lucks[number - 1]
        change = f"{'raised' if luck > 0 else 'cut'} your {self._figure_name()}"
        figures = f"from {self._figure(round(after - luck, DIGITS))} to {self._figure(after)}"
        return as_sentence(f"{self._stories[number].source_of_luck} {change} {figures}")

    def _figure_name(self) -> str:
        return "chance to win" if self.measure == "win_chance" else "expected score"

    def _figure(self, figure: float) -> str:
        if self.measure == "win_chance":
            return figure_text(figure, self.measure, exact=True)
        return f"{figure:z.1f} points"

    def _rounded(self, figure: float) -> float:
        """To what is printed: whole percentage points, or tenths of a point."""
        return round(figure, 2 if self.measure == "win_chance" else 1)


def your_move(description: str) -> str:
    """A description is worded like a hint, so it must not stand alone and read as advice."""
    begins_with_verb = description[0].islower()
    return f"You chose to {description}." if begins_with_verb else f"Your move: {description}."


def cost_in_words(loss: float, measure: Measure) -> str:
    return _amount(loss, measure) + (" of your chance to win" if measure == "win_chance" else "")


def _amount(size: float, measure: Measure) -> str:
    if measure == "win_chance":
        return counted(round(100 * round(size, 2)), "percentage point")
    return f"{size:.1f} points of expected score"


def to_type(moves: Sequence[str]) -> str:
    """It is never wrapped, so that it can be pasted."""
    return f"To type: {moves_text(moves, count_runs=True)}"


def grade_of(loss: float, scale: GradeScale) -> Grade | None:
    """None for a loss that is too small to blame."""
    reached = [grade for grade, least in zip(GRADE_WORDS, scale, strict=True) if round(loss, DIGITS) >= least]
    return reached[-1] if reached else None


def _is_long(moves: Sequence[str]) -> bool:
    return len(moves_text(moves, count_runs=True)) > _MOST_TO_TYPE


def _styled(paragraphs: Sequence[str], unicode: bool) -> list[str]:
    return [with_styled_cards(paragraph, Style(unicode=unicode)) for paragraph in paragraphs if paragraph]


def _lines(paragraphs: Sequence[str], style: Style) -> str:
    return "\n".join(wrapped(paragraph, style) for paragraph in paragraphs if paragraph)
