"""Judging one replay: deal again, make every move, and compare the result with the claim.

For a replay that fails, also look for one slip, such as a wrong rule, without which all of it would hold.
"""

from bisect import bisect_left
from collections.abc import Iterator
from typing import NamedTuple

from solitaire.core.deal import Reading
from solitaire.core.errors import BoardBefore, Cause, ClaimError, IllegalMoveError, SolitaireError
from solitaire.core.game import Game, legal_part, replayed
from solitaire.core.protocol import MAX_POINTS, PointsTable, ResultValues, RuleValues, Status
from solitaire.core.text import counted, listed, shorten

from .documents import start
from .moves import read_moves, start_of_move
from .record import RESULT_EXAMPLE, Record, lowest_format, result_of
from .writer import inline

_CURLY_QUOTES = "“”„‘’‚«»"


class Judgement(NamedTuple):
    """`game` goes as far as the moves are legal. `status` is None unless all of them are."""

    game: Game
    status: Status | None
    error: SolitaireError | None


def judge(record: Record) -> Judgement:
    moves, unreadable = read_moves(record.fields, record.deal)
    game, illegal = legal_part(record.deal, moves, record.adjustments_in_order)
    if illegal:
        place = start_of_move(game.move_count + 1, record.fields, record.deal)
        record.fields.document.locate(illegal, place)
    elif record.adjustments and not unreadable:
        unreadable = _stray_adjustment(record, len(moves))
    status = None if unreadable or illegal else game.status
    error = _wrong_claim(record, game, status) if status else unreadable or illegal
    if error is None:
        return Judgement(game, status, None)
    if not unreadable:
        error.message += _doubt_about_seed(record.deal.seed)
        for cause, condition in _causes(record, moves, game):
            opening = "It would also hold" if error.cause else "The replay would hold"
            error.message += f". {opening} {condition}"
            error.cause = error.cause or cause
    elif illegal:
        error.message += f". An earlier move is illegal: {illegal.message}"
    if error.move:
        error.board_before = BoardBefore(record.fields.document.number, game.move_count)
    return Judgement(game, status, error)


def _stray_adjustment(record: Record, move_count: int) -> SolitaireError | None:
    for number, adjustment in enumerate(record.adjustments, start=1):
        if adjustment.after > move_count:
            message = f"adjustment {number} is after move {adjustment.after}, but the replay has "
            item = record.fields.items("adjustments")[number - 1]
            return record.fields.document.unreadable(message + counted(move_count, "move"), start(item))
    return None


def _wrong_claim(record: Record, game: Game, status: Status) -> SolitaireError | None:
    actual = {"status": status, "score": game.score, "moves": game.move_count}
    wrong = [key for key, claimed in record.claim.items() if claimed != actual[key]]
    if not wrong:
        return None
    differences = (f"claims {key} {record.claim[key]}, but the replay gives {actual[key]}" for key in wrong)
    error = ClaimError(f"the result {'; '.join(differences)}")
    if "score" in wrong:
        _add_score_parts(error, game)
        error.message += doubt_about_table(game, int(record.claim["score"]))
    result = record.fields.nested("result", RESULT_EXAMPLE)
    assert result, "a claim comes from the result"
    return record.fields.document.locate(error, result.start_of(wrong[0]))


def _add_score_parts(error: ClaimError, game: Game) -> None:
    error.score_parts = game.kind.score_parts(game)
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


def _causes(record: Record, moves: list[str], game: Game) -> Iterator[tuple[Cause, str]]:
    """Each slip that would explain the failure, and its remedy. `game` is as far as the moves are legal."""
    kind = record.deal.kind
    if game.move_count == len(moves) and _is_only_status_mistaken(record.claim, game):
        state = "has come to that" if game.status == "lost" else "can go on"
        reason = f"lost means {kind.lost_means}, and this game {state}"
        yield "status", f"with status: {game.status}, or with status left out: {reason}"
    # A deck that stands in a position was put in order by this program.
    settled: set[Cause] = set() if record.fields.node("deck") else {"deck-order"}
    for reading in kind.other_readings(record.deal, moves, record.claim):
        if reading.cause not in settled and _holds(reading, record, len(moves)):
            settled.add(reading.cause)
            yield reading.cause, reading.condition or _with_rules(record, reading.deal.rules)


def _is_only_status_mistaken(claim: ResultValues, game: Game) -> bool:
    actual = result_of(game)
    wrong = [key for key in claim if claim[key] != actual[key]]
    return wrong == ["status"] and {claim["status"], actual["status"]} == {"lost", "playing"}


def _holds(reading: Reading, record: Record, written_count: int) -> bool:
    claim = record.claim
    adjustments = [
        one._replace(after=one.after + bisect_left(reading.added, one.after))
        for one in record.adjustments_in_order
    ]
    try:
        game = replayed(reading.deal, reading.moves, adjustments)
    except IllegalMoveError:
        return False
    return (
        claim.get("score") in (None, game.score)
        # A program that leaves some moves out counts without them.
        and claim.get("moves") in (None, game.move_count, written_count)
        and claim.get("status") in (None, game.status)
    )


def _with_rules(record: Record, rules: RuleValues) -> str:
    """The rules that differ, and the line that gives them, in the file's own language."""
    deal, fields = record.deal, record.fields
    changed = {name: value for name, value in rules.items() if value != deal.rules[name]}
    written = fields.nested("rules", "")
    line = {
        name: value for name, value in rules.items() if name in changed or (written and written.node(name))
    }
    # A rule that is left out may follow from the others, or from the position.
    if fields.node("position") or deal.kind.settle_rules(line) != rules:
        line = rules
    key = '"rules"' if fields.is_json_like else "rules"
    differences = listed((f"{name}: {value}" for name, value in changed.items()), "and")
    advice = f"write {key}: {inline(line, as_json=fields.is_json_like)}"
    needed, _ = lowest_format(deal._replace(rules=rules), record.adjustments)
    if (fields.number("format") or needed) < needed:
        advice += f", and change the format to {needed}"
    return f"with {differences}. If it was played so, {advice}"


_MOST_SHOWN = 3


def doubt_about_table(game: Game, claimed: int) -> str:
    """A sentence with the smallest changes of one value that give the claimed score, or else nothing.

    One game often fits several, so this is no `cause`. The true one comes up in game after game.
    """
    table = game.rules.get("scoring")
    if not isinstance(table, dict):
        return ""
    changes = []
    for key, written in table.items():
        if _score_with(game, table, key, None) == claimed:
            # A rule that a program forgets is likelier than a wrong number, however near.
            changes.append((0, f"without {key}"))
        # A value of 0 is a key left out, which has just been tried.
        if value := _value_that_gives(game, table, key, claimed):
            changes.append((abs(value - written), f"with {key}: {value}"))
    likeliest = [words for _, words in sorted(changes)[:_MOST_SHOWN]]
    return f". The table would give {claimed} {listed(likeliest, 'or')}" if likeliest else ""


def _value_that_gives(game: Game, table: dict[str, int], key: str, claimed: int) -> int | None:
    written = table[key]
    values = [written + 1, written - 1, -written]
    if gain_per_point := _score_with(game, table, key, written + 1) - game.score:
        values.append(written + (claimed - game.score) // gain_per_point)
    for value in values:
        if abs(value) <= MAX_POINTS and _score_with(game, table, key, value) == claimed:
            return value
    return None


def _score_with(game: Game, table: dict[str, int], key: str, value: int | None) -> int:
    """None leaves the key out."""
    changed = {name: points for name, points in table.items() if name != key}
    if value is not None:
        changed[key] = value
    deal = game.deal._replace(rules=game.deal.rules | {"scoring": PointsTable(changed)})
    return replayed(deal, game.moves, game.adjustments).score
