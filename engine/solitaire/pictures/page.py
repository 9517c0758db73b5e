"""A replay as one self-contained web page."""

from collections.abc import Callable
from contextlib import suppress

from markupsafe import Markup

from solitaire.coaching import analyze
from solitaire.core.cards import UNKNOWN_CARD
from solitaire.core.errors import SolitaireError, UnreadableError, UsageError
from solitaire.core.game import Game
from solitaire.core.review import Analysis
from solitaire.core.rule_options import table_in_words
from solitaire.core.scene import Slot
from solitaire.core.text import counted
from solitaire.replay.encoding import read_text
from solitaire.replay.model import Replay, WouldReplaceError, failure_of, origin_of
from solitaire.replay.record import HAND_WRITTEN_KEYS, read_fields

from . import artwork
from .drawing import draw_label, draw_slot, is_picture
from .frames import Frames, move_rows
from .graph import chance_graph, place_marks, score_graph
from .rendering import is_page, render
from .review import ShownReview, check_review_fits

MAX_PAGE_MOVES = 5_000
_ROOM_FOR_SEED = 40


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
        check_review_fits(review, replay.game)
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
