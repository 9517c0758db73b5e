"""A replay as one self-contained web page, with its review if that is wanted."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from markupsafe import Markup

from solitaire.coaching import analyze
from solitaire.core.cards import NUMBERS, UNKNOWN_CARD, label
from solitaire.core.errors import SolitaireError, UnreadableError, UsageError
from solitaire.core.game import Game
from solitaire.core.protocol import table_in_words
from solitaire.core.review import Analysis, Lesson, Remark, your_move
from solitaire.core.scene import Slot
from solitaire.core.style import Style, with_styled_cards
from solitaire.core.text import counted, listed
from solitaire.replay.model import Replay, WouldReplaceError, failure_of, origin_of
from solitaire.replay.record import HAND_WRITTEN_KEYS, read_fields
from solitaire.replay.storage import read_text

from . import artwork
from .drawing import draw_label, draw_slot, is_picture
from .frames import Frames, ShownMove, move_rows
from .graph import chance_graph, place_marks, score_graph
from .rendering import is_page, render

MAX_PAGE_MOVES = 5_000
_ROOM_FOR_SEED = 40
_MOST_PHRASES = 2


def html(
    replay: Replay | Game, *, review: Analysis | bool = False, progress: Callable[[], None] | None = None
) -> str:
    """A web page that plays the game back and loads nothing. Its source holds the hidden cards too.

    `review` adds the chances and the mistakes: give True, or an `Analysis` of this game that you have.
    `progress` is passed on to `analyze`.
    """
    replay = replay if isinstance(replay, Replay) else Replay(replay)
    if replay.game.move_count > MAX_PAGE_MOVES:
        raise UsageError(
            f"a page holds at most {MAX_PAGE_MOVES:,} moves, and this game has {replay.game.move_count:,}"
        )
    if isinstance(review, Analysis):
        _check_review_fits(review, replay.game)
        return replay_page(replay, review)
    return replay_page(replay, analyze(replay.game, progress=progress) if review else None)


def replay_page(replay: Replay, analysis: Analysis | None = None, *, way_back: str | None = None) -> str:
    """`way_back` is the address of the page that lists this one."""
    game = replay.game
    # At a real table, cards are named late. Knowing them from the start lets each glide from where it lay.
    shown = game.in_hindsight()
    frames = Frames(shown.at(0))
    played = frames.add_moves(shown.at(0), shown.moves, recorded=shown)
    graph = chance_graph(analysis) if analysis else score_graph(frames.scores.copy())
    review = ShownReview(analysis, shown, frames) if analysis else None
    marks = review.marks if review else []
    names = [name or UNKNOWN_CARD for _, name in frames.cards]
    return render(
        "replay.html",
        replay=replay,
        failure=failure_of(replay),
        game=game,
        title=game.kind.title,
        origin=game.deal.describe_origin(_ROOM_FOR_SEED),
        rules=game.kind.describe_rules(game.rules),
        points_table=table_in_words(game.rules),
        ending=_describe_ending(game),
        **_hand_written(replay),
        has_unknown_cards=shown.has_unknown_cards,
        way_back=way_back,
        rows=move_rows(played, alone={number for number, _ in marks}),
        graph=graph,
        review=review,
        marks=place_marks(graph, marks),
        frames=frames,
        artwork=Markup(artwork.definitions(names)),
        faces=[(name, artwork.card_reference(name)) for name in names],
        back=artwork.card_reference(None),
        markings=[
            Markup(draw_slot(it) if isinstance(it, Slot) else draw_label(it)) for it in frames.markings
        ],
    )


def holds_a_game(text: str) -> bool:
    """Whether this text, however it was edited, still has the frames that `replay_page` put in it."""
    return "cardSize" in text


def check_replaceable(path: str) -> None:
    """A picture or a page may replace an empty file, or one that can be drawn again."""
    try:
        text = read_text(path)
        is_replaceable = not text or is_picture(text) or is_page(text)
    except UnreadableError:
        is_replaceable = False
    if not is_replaceable:
        raise WouldReplaceError("this file is not a picture or a page that solitaire wrote", file=path)


def _describe_ending(game: Game) -> str:
    if game.status == "playing":
        return "The replay stops here, with the game unfinished."
    if game.status == "won":
        return f"Won in {counted(game.move_count, 'move')}, with a score of {game.score}."
    return game.kind.describe_ending(game)


def _hand_written(replay: Replay) -> dict[str, str | None]:
    """The date and the notes of the replay's file, where they are plain text."""
    found: dict[str, str | None] = dict.fromkeys(HAND_WRITTEN_KEYS)
    if origin := origin_of(replay):
        fields = read_fields(origin.document)
        for key in HAND_WRITTEN_KEYS:
            with suppress(SolitaireError):
                found[key] = "\n".join(part.value.strip() for part in fields.scalars(key))
    return found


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


class ShownReview:
    """A review as a page shows it. Making it plays out the moves that it proposes, and adds them to `frames`.

    Its dictionaries are by move number.
    """

    def __init__(self, analysis: Analysis, game: Game, frames: Frames) -> None:
        self.analysis = analysis
        self.lessons = analysis.lessons(unicode=True)
        self.advice = {mistake.move: mistake.advice for mistake in analysis.mistakes}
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


def _check_review_fits(analysis: Analysis, game: Game) -> None:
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
