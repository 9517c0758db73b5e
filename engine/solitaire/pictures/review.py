"""A review as a page shows it, with the moves that it proposes played out as frames."""

from typing import NamedTuple

from solitaire.core.cards import NUMBERS, label
from solitaire.core.errors import SolitaireError, UsageError
from solitaire.core.game import Game
from solitaire.core.review import Analysis, Lesson, Remark, your_move
from solitaire.core.style import Style, with_styled_cards
from solitaire.core.text import counted, listed

from .frames import Frames, ShownMove, move_rows

_MOST_PHRASES = 2


class Alternative(NamedTuple):
    """Moves to make in place of the one that was played.

    The figure from before that move still holds after the first `steady_moves` of them.
    """

    moves: list[ShownMove]
    steady_moves: int = 0

    @property
    def frames(self) -> list[int]:
        return [move.frame for move in self.moves if move.frame is not None]

    @property
    def words(self) -> str:
        phrases = [row.words for row in move_rows(self.moves)]
        more = ", and so on" if len(phrases) > _MOST_PHRASES else ""
        return ", then ".join(phrases[:_MOST_PHRASES]) + more


class Comment(NamedTuple):
    """`better` goes by what the player had seen, and `hindsight` by every card. Either may have no moves."""

    remark: Remark
    text: str
    better: Alternative
    hindsight: Alternative

    @property
    def mark(self) -> str:
        """A mistake's grade, or else the kind of remark."""
        return self.remark.grade or self.remark.kind

    @property
    def better_keeps_the_win(self) -> bool:
        return self.remark.better_keeps_the_win


class ShownReview:
    """Its dictionaries are by move number. Making it adds the frames of the alternatives to `frames`."""

    def __init__(self, analysis: Analysis, game: Game, frames: Frames) -> None:
        self.analysis = analysis
        self.lessons = analysis.lessons(unicode=True)
        remarks = analysis.remarks(unicode=True)
        self.comments = {remark.move: _comment_on(game, remark, frames) for remark in remarks}
        self.swings = {swing.move: swing for swing in analysis.swings(unicode=True)}
        self.slips = {number: analysis.amount(cost) for number, cost in analysis.slips().items()}
        self.stuck_from, self.stuck = analysis.stuck_cards()

    @property
    def marks(self) -> list[tuple[int, str]]:
        """The number and the kind of mark of each move that has one. A move may have several."""
        marks = [(number, comment.mark) for number, comment in self.comments.items()]
        marks += [(number, self.kind_of_luck(number)) for number in self.swings]
        if self.analysis.losing_move:
            marks.append((self.analysis.losing_move, "losing"))
        return marks

    def lesson_of(self, number: int) -> Lesson | None:
        return next((lesson for lesson in self.lessons if number in lesson.moves), None)

    def kind_of_luck(self, number: int) -> str:
        return "good-luck" if self.swings[number].luck > 0 else "bad-luck"

    @property
    def stuck_in_words(self) -> str:
        labels = [label(NUMBERS[name]) for name in self.stuck]
        return with_styled_cards(listed(labels, "and"), Style(unicode=True))


def check_review_fits(analysis: Analysis, game: Game) -> None:
    if analysis.score != game.card_score:
        raise _another_games_review(f"its score is {analysis.score}, not {game.card_score}")
    move_count = len(analysis.chances) - 1
    if move_count != game.move_count:
        raise _another_games_review(f"it has {counted(move_count, 'move')}, not {game.move_count}")


def _comment_on(game: Game, remark: Remark, frames: Frames) -> Comment:
    try:
        start = game.at(remark.move).at(remark.move - 1)
        better = frames.add_moves(start.copy(), remark.better)
        hindsight = frames.add_moves(start.copy(), remark.hindsight)
    except SolitaireError:
        raise _another_games_review(f"what it says of move {remark.move} doesn't fit this one") from None
    # The page names the move just above the remark.
    played = game.kind.describe_move(start.position, game.moves[remark.move - 1], Style(unicode=True))
    text = remark.text.removeprefix(f"{your_move(played)} ")
    return Comment(
        remark, text, Alternative(better, _before_a_new_card(start, better)), Alternative(hindsight)
    )


def _before_a_new_card(start: Game, line: list[ShownMove]) -> int:
    """How many of the moves are made before luck has a say."""
    setter, seen, moves = start.kind.puzzle_setter, start.observe(), [shown.move for shown in line]
    ends = (made for made in range(len(moves)) if setter.ends_play(seen, moves[: made + 1]))
    return next(ends, len(moves))


def _another_games_review(evidence: str) -> UsageError:
    return UsageError(f"the review is of another game: {evidence}")
