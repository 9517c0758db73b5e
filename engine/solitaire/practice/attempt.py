"""A player's try at a puzzle, and its judgement. No card is shown that the puzzle's player had not seen."""

from dataclasses import dataclass
from typing import NamedTuple

from solitaire.coaching import default_effort, measure_of
from solitaire.core.advice import Measure, figure_text
from solitaire.core.card_names import without_names
from solitaire.core.cards import WORD
from solitaire.core.errors import IllegalMoveError
from solitaire.core.puzzle_setter import Appraisal
from solitaire.core.review import cost_in_words
from solitaire.core.style import Style, as_sentence, moves_text, wrapped

from .puzzles import Puzzle, review_objects_to


class Attempt:
    """Once it `is_over`, `moves` may end with one that `game` lacks, since that would show a new card."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.game = puzzle, puzzle.game.copy()
        self.moves: list[str] = []
        self.is_over = False

    def play(self, line: str) -> None:
        """Make all of the line's moves or none. Words after the move that ends the play are not read."""
        game, moves = self.game.copy(), self.moves.copy()
        for word in WORD.findall(line):
            # A sample has made-up cards in the unseen places. Real ones would have to be named.
            for move in game.observe().sample(0).apply(without_names(word)):
                if self.puzzle.ends_play(moves, move):
                    self.game, self.moves, self.is_over = game, [*moves, move], True
                    return
                moves += game.apply(move)
        self.game, self.moves, self.is_over = game, moves, game.status == "won"

    def undo(self) -> None:
        if not self.moves:
            raise IllegalMoveError("there is nothing to take back: this is the puzzle's position")
        self.moves.pop()
        self.game = self.game.at(self.game.move_count - 1)

    def finish(self) -> None:
        """End the play here, unless its moves have only put the choice off. With no moves, give up."""
        start, tempting = self.puzzle.game, self.puzzle.tempting.moves
        if self.moves in ([], self.puzzle.best, tempting):
            self.is_over = True
        elif self.moves != tempting[: len(self.moves)]:
            self.is_over = start.kind.puzzle_setter.makes_a_choice(start.observe(), self.moves)

    def give_up(self) -> None:
        self.game, self.moves, self.is_over = self.puzzle.game.copy(), [], True


class Row(NamedTuple):
    """One play in a judgement."""

    name: str
    figure: str
    words: str


@dataclass(frozen=True)
class Judgement:
    """The worse play comes first in `rows`, since the reason beside it is the idea of the puzzle."""

    is_right: bool
    verdict: str
    rows: list[Row]

    def text(self, *, color: bool = False, unicode: bool = False) -> str:
        style = Style(color, unicode)
        names, figures = (max(len(row[column]) for row in self.rows) for column in (0, 1))
        rows = (
            wrapped(row.words, style, f"{row.name:<{names}}  {row.figure:>{figures}}  ") for row in self.rows
        )
        return "\n".join([self.verdict, *rows])


def judge(puzzle: Puzzle, moves: list[str]) -> Judgement:
    """A play is right if it is about as good as the best, or if a review would let all its moves pass."""
    game = puzzle.game
    setter, seen, measure = game.kind.puzzle_setter, game.observe(), measure_of(game)
    plays = [puzzle.best, puzzle.tempting.moves, moves or puzzle.best]
    best, tempting, played = setter.appraise(seen, plays, default_effort(game.kind))

    def is_worse(appraisal: Appraisal) -> bool:
        return best.figure - appraisal.figure > setter.margins(seen).as_good

    def row(name: str, play: list[str], appraisal: Appraisal) -> Row:
        words = setter.describe(seen, play)
        if appraisal is best:
            words = f"{words} (type {moves_text(play, count_runs=True)})"
        why = setter.why_better(seen, play, puzzle.best).text if is_worse(appraisal) else ""
        figure = figure_text(appraisal.figure, measure, exact=appraisal.exact)
        return Row(name, figure, f"{as_sentence(words)} {why}".strip())

    answer, trap = row("Best", puzzle.best, best), row("Tempting", puzzle.tempting.moves, tempting)
    if not moves:
        return Judgement(False, "You gave up. This is the answer.", [trap, answer])
    if moves == puzzle.best:
        return Judgement(True, "Right: that is the best play.", [trap, answer])
    yours = row("Yours", moves, played)
    if not is_worse(played):
        return Judgement(True, "Right: that is about as good as the best play.", [trap, yours, answer])
    if not review_objects_to(seen, moves):
        return Judgement(
            True, "Right: a review would let that pass, though it is not the best.", [yours, answer]
        )
    loss = _loss_text(best.figure, played.figure, measure)
    return Judgement(False, f"That gives up {loss}.", [yours, answer])


def _loss_text(best: float, played: float, measure: Measure) -> str:
    """It is the difference of the two figures as they are printed."""
    if measure == "win_chance":
        return cost_in_words((round(100 * best) - round(100 * played)) / 100, measure)
    return f"{round(best, 2) - round(played, 2):.2f} points of your expected score"
