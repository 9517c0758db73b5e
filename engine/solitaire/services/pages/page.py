"""A replay as one self-contained web page."""

from collections.abc import Callable
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from solitaire.core.errors import NamesNeededError, SolitaireError, UsageError
from solitaire.core.extras.advice import Analysis, Remark
from solitaire.core.game import Game, deal_of, describe_origin, in_hindsight, kind_of, position_of
from solitaire.core.moves.card_names import without_names
from solitaire.core.protocol import UNKNOWN_CARD, Style
from solitaire.core.text import counted
from solitaire.render import artwork
from solitaire.render.scene import Slot
from solitaire.render.svg import draw_label, draw_slot
from solitaire.replay.model import Replay
from solitaire.replay.record import HAND_WRITTEN_KEYS, read_fields
from solitaire.replay.syntax.documents import Document
from solitaire.services.analysis.coaching import analyze

from .frames import Film
from .graph import ScoreGraph
from .rendering import render

MAX_PAGE_MOVES = 5_000
_ROOM_FOR_SEED = 40
_MOST_BETTER_PHRASES = 2


class Step(NamedTuple):
    """A move, the frame that shows it made, and the score before and after it.

    It has no frame if it would show a card that nobody knows.
    """

    move: str
    words: str
    frame: int | None
    score_before: int
    score: int


class Comment(NamedTuple):
    """A review's remark, with its better moves played out."""

    remark: Remark
    better: list[Step]

    @property
    def better_in_words(self) -> str:
        phrases = []
        for words, run in groupby(step.words for step in self.better):
            times = len(list(run))
            phrases.append(words if times == 1 else f"{words} {times} times")
        more = ", and so on" if len(phrases) > _MOST_BETTER_PHRASES else ""
        return ", then ".join(phrases[:_MOST_BETTER_PHRASES]) + more


def html(
    replay: Replay | Game, *, review: Analysis | bool = False, progress: Callable[[], None] | None = None
) -> str:
    """A web page that plays the game back and loads nothing. Its source holds the hidden cards too.

    `review` marks the mistakes: give True, or the `Analysis` of this game that you already have.
    `progress` is passed on to `analyze`. Raises `UsageError` for a game of more than 5,000 moves, or the
    analysis of another game.
    """
    replay = replay if isinstance(replay, Replay) else Replay(replay)
    if replay.game.move_count > MAX_PAGE_MOVES:
        raise UsageError(
            f"a page holds at most {MAX_PAGE_MOVES:,} moves, and this game has {replay.game.move_count:,}"
        )
    if review is True:
        review = analyze(replay.game, progress=progress)
    elif review and getattr(review, "score", replay.game.score) != replay.game.score:
        raise UsageError(
            f"the review is of another game: its score is {review.score}, not {replay.game.score}"
        )
    return replay_page(replay, review or None)


def replay_page(replay: Replay, analysis: Analysis | None = None, *, way_back: str | None = None) -> str:
    """`way_back` is the address of the page that lists this one."""
    game, film = replay.game, Film()
    # A card that was named late is the same card all along, so it can glide out from where it lay.
    filmed = in_hindsight(game)
    start = filmed.at(0)
    film.add(start)
    played = _film_moves(start.copy(), filmed.moves, film)
    remarks = analysis.remarks(unicode=True) if analysis else []
    comments = {remark.move: _comment(filmed, remark, film) for remark in remarks}
    names = [name or UNKNOWN_CARD for _, name in film.cards]
    return render(
        "replay.html",
        replay=replay,
        game=game,
        title=kind_of(game).title,
        origin=describe_origin(deal_of(game), _ROOM_FOR_SEED),
        rules=kind_of(game).describe_rules(game.rules),
        ending=_describe_ending(game),
        **_hand_written(replay),
        has_unknown_cards=filmed.has_unknown_cards,
        way_back=way_back,
        played=played,
        graph=ScoreGraph([start.score, *(step.score for step in played)]),
        analysis=analysis,
        summary=analysis._summary() if analysis else [],
        comments=comments,
        film=film.to_dict(),
        artwork=Markup(artwork.definitions(names)),
        faces=[artwork.card_reference(name) for name in names],
        back=artwork.card_reference(None),
        markings=[Markup(draw_slot(it) if isinstance(it, Slot) else draw_label(it)) for it in film.markings],
    )


def _film_moves(game: Game, moves: list[str], film: Film) -> list[Step]:
    """Make the moves on `game`, as far as the known cards allow, and add a frame after each."""
    filmed = []
    for move in moves:
        before = game.copy()
        try:
            game.apply(move)
            frame = film.add(game)
        except NamesNeededError:
            frame = None
        words = kind_of(game).describe_move(position_of(before), move, Style(unicode=True))
        filmed.append(Step(without_names(move), words, frame, before.score, game.score))
        if frame is None:
            break
    return filmed


def _comment(game: Game, remark: Remark, film: Film) -> Comment:
    if remark.move <= game.move_count:
        with suppress(SolitaireError):
            return Comment(remark, _film_moves(game.at(remark.move - 1), remark.better, film))
    raise UsageError(
        f"the review is of another game: what it says of move {remark.move} doesn't fit this one"
    )


def _describe_ending(game: Game) -> str:
    if game.status == "playing":
        return "The replay stops here, with the game unfinished."
    if game.status == "won":
        return f"Won in {counted(game.move_count, 'move')}, with a score of {game.score}."
    return kind_of(game).describe_ending(game)


def _hand_written(replay: Replay) -> dict[str, str | None]:
    """The date and the notes of the replay's file, where they are plain text."""
    found: dict[str, str | None] = dict.fromkeys(HAND_WRITTEN_KEYS)
    if replay._origin:
        fields = read_fields(Document(replay._origin.text))
        for key in HAND_WRITTEN_KEYS:
            with suppress(SolitaireError):
                found[key] = "\n".join(part.text.strip() for part in fields.scalars(key))
    return found
