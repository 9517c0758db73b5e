"""Judging one replay: deal again, make every move, and compare the result with the claim."""

from typing import NamedTuple

from solitaire.core.errors import BoardBefore, ClaimError, SolitaireError
from solitaire.core.game import Game, legal_part, position_of
from solitaire.core.protocol import Status
from solitaire.core.text import shorten

from .causes import add_cause
from .moves import read_moves, start_of_move
from .record import RESULT_EXAMPLE, Record

_CURLY_QUOTES = "“”„‘’‚«»"


class Judgement(NamedTuple):
    """`game` goes as far as the moves are legal. `status` is None unless all of them are."""

    game: Game
    status: Status | None
    error: SolitaireError | None


def judge(record: Record) -> Judgement:
    moves, unreadable = read_moves(record.fields, record.deal)
    game, illegal = legal_part(record.deal, moves)
    if illegal:
        start = start_of_move(game.move_count + 1, record.fields, record.deal)
        record.fields.document.locate(illegal, start)
    status = None if unreadable or illegal else game.status
    error = _wrong_claim(record, game, status) if status else unreadable or illegal
    if error is None:
        return Judgement(game, status, None)
    if not unreadable:
        error.message += _doubt_about_seed(record.deal.seed)
        add_cause(error, record, moves, game)
    elif illegal:
        error.message += f". An earlier move is illegal: {illegal.message}"
    if error.move:
        error._board_before = BoardBefore(record.fields.document.number, game.move_count)
    return Judgement(game, status, error)


def _wrong_claim(record: Record, game: Game, status: Status) -> SolitaireError | None:
    actual = {"status": status, "score": game.score, "moves": game.move_count}
    wrong = [key for key, claimed in record.claim.items() if claimed != actual[key]]
    if not wrong:
        return None
    differences = (f"claims {key} {record.claim[key]}, but the replay gives {actual[key]}" for key in wrong)
    error = ClaimError(f"the result {'; '.join(differences)}")
    if "score" in wrong:
        _add_score_parts(error, record, game)
    result = record.fields.nested("result", RESULT_EXAMPLE)
    assert result, "a claim comes from the result"
    return record.fields.document.locate(error, result.start_of(wrong[0]))


def _add_score_parts(error: ClaimError, record: Record, game: Game) -> None:
    error.score_parts = record.deal.kind.score_parts(record.deal, position_of(game), game.moves)
    parts = []
    for part in error.score_parts:
        times = "once" if part["count"] == 1 else f"{part['count']:,} times"
        parts.append(f"{part['event']} {times} ({part['points']:+,})")
    if parts:
        error.message += f". The score of {game.score} comes from: {', '.join(parts)}"


def _doubt_about_seed(seed: str | None) -> str:
    """A word processor's quotes are no quotes to YAML, so they make it another deal."""
    if seed and seed[0] in _CURLY_QUOTES and seed[-1] in _CURLY_QUOTES:
        return f". The curly quotes are part of the seed {shorten(seed)}: if they are not meant, remove them"
    return ""
