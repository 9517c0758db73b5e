"""A replay as one self-contained web page."""

from collections.abc import Callable
from contextlib import suppress

from markupsafe import Markup

from solitaire.coaching import analyze
from solitaire.core.advice import with_styled_cards
from solitaire.core.cards import NUMBERS, UNKNOWN_CARD, label
from solitaire.core.errors import SolitaireError, UsageError
from solitaire.core.game import Game, in_hindsight
from solitaire.core.review import Analysis
from solitaire.core.scene import Slot
from solitaire.core.style import Style
from solitaire.core.text import counted, listed
from solitaire.replay.documents import Document
from solitaire.replay.model import Replay
from solitaire.replay.record import HAND_WRITTEN_KEYS, read_fields

from . import artwork
from .comments import another_games_review, comment_on
from .drawing import draw_label, draw_slot
from .frames import Frames
from .graph import chance_graph, score_graph
from .marks import kind_of_swing, marks_on
from .move_list import move_rows
from .rendering import render

MAX_PAGE_MOVES = 5_000
_ROOM_FOR_SEED = 40


def html(
    replay: Replay | Game, *, review: Analysis | bool = False, progress: Callable[[], None] | None = None
) -> str:
    """A web page that plays the game back and loads nothing. Its source holds the hidden cards too.

    `review` adds the chances and the mistakes: give True, or an `Analysis` of this game that you have.
    `progress` is passed on to `analyze`. Raises `UsageError` for a game of more than 5,000 moves, or the
    analysis of another game.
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
    # A card that was named late is the same card all along, so it can glide out from where it lay.
    shown = in_hindsight(game)
    frames = Frames(shown.at(0))
    played = frames.add_moves(shown.at(0), shown.moves)
    graph = chance_graph(analysis) if analysis else score_graph(frames.scores.copy())
    remarks = analysis._lessons(unicode=True) if analysis else []
    comments = {remark.move: comment_on(shown, remark, frames) for remark in remarks}
    losing_move = analysis.losing_move if analysis else None
    swings = {swing.move: swing for swing in analysis._swings(unicode=True)} if analysis else {}
    stuck_from, stuck = analysis._stuck_cards() if analysis else (0, [])
    names = [name or UNKNOWN_CARD for _, name in frames.cards]
    return render(
        "replay.html",
        replay=replay,
        failure=replay._failure,
        game=game,
        title=game.kind.title,
        origin=game.deal.describe_origin(_ROOM_FOR_SEED),
        rules=game.kind.describe_rules(game.rules),
        ending=_describe_ending(replay),
        **_hand_written(replay),
        has_unknown_cards=shown.has_unknown_cards,
        way_back=way_back,
        rows=move_rows(played, alone={*comments, *swings, losing_move or 0}),
        graph=graph,
        losing_move=losing_move,
        analysis=analysis,
        summary=analysis._summary(unicode=True) if analysis else [],
        comments=comments,
        swings=swings,
        kind_of_swing=kind_of_swing,
        slips=_slips(analysis) if analysis else {},
        marks=marks_on(graph, comments, swings.values(), losing_move),
        stuck_from=stuck_from,
        stuck=stuck,
        stuck_in_words=_in_words(stuck),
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


def _slips(analysis: Analysis) -> dict[int, str]:
    """What each small slip cost, by its move's number, if that is enough to be printed."""
    costs = {number: analysis._rounded(cost) for number, cost in analysis._slips().items()}
    return {number: analysis._number(cost) for number, cost in costs.items() if cost}


def _in_words(cards: list[str]) -> str:
    labels = [label(NUMBERS[name]) for name in cards]
    return with_styled_cards(listed(labels, "and"), Style(unicode=True)) if cards else ""


def _check_review_fits(analysis: Analysis, game: Game) -> None:
    if analysis.score != game.score:
        raise another_games_review(f"its score is {analysis.score}, not {game.score}")
    if len(analysis.chances) != game.move_count + 1:
        raise another_games_review(
            f"it has {counted(len(analysis.chances) - 1, 'move')}, not {game.move_count}"
        )


def _describe_ending(replay: Replay) -> str:
    game = replay.game
    if replay._failure and replay._failure.kind != "claim":
        return "The legal moves end here, and the replay fails."
    if game.status == "playing":
        return "The replay stops here, with the game unfinished."
    if game.status == "won":
        return f"Won in {counted(game.move_count, 'move')}, with a score of {game.score}."
    return game.kind.describe_ending(game)


def _hand_written(replay: Replay) -> dict[str, str | None]:
    """The date and the notes of the replay's file, where they are plain text."""
    found: dict[str, str | None] = dict.fromkeys(HAND_WRITTEN_KEYS)
    if replay._origin:
        fields = read_fields(Document(replay._origin.text))
        for key in HAND_WRITTEN_KEYS:
            with suppress(SolitaireError):
                found[key] = "\n".join(part.value.strip() for part in fields.scalars(key))
    return found
