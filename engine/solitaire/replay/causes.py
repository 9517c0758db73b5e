"""Why a replay fails: finding one slip, such as a wrong rule, without which all of it would hold."""

from collections.abc import Iterator

from solitaire.core.deal import Reading
from solitaire.core.errors import Cause, IllegalMoveError, SolitaireError
from solitaire.core.game import Game, replayed
from solitaire.core.protocol import ResultValues, RuleValues
from solitaire.core.text import listed

from .record import Record, result_of
from .writer import inline


def add_cause(error: SolitaireError, record: Record, moves: list[str], game: Game) -> None:
    """`game` is as far as the `moves` are legal. If several causes would do, the message names them all."""
    for cause, condition in _causes(record, moves, game):
        opening = "It would also hold" if error.cause else "The replay would hold"
        error.message += f". {opening} {condition}"
        error.cause = error.cause or cause


def _causes(record: Record, moves: list[str], game: Game) -> Iterator[tuple[Cause, str]]:
    kind = record.deal.kind
    if game.move_count == len(moves) and _is_only_status_mistaken(record.claim, game):
        state = "has come to that" if game.status == "lost" else "can go on"
        reason = f"lost means {kind.lost_means}, and this game {state}"
        yield "status", f"with status: {game.status}, or with status left out: {reason}"
    # A deck that stands in a position was put in order by this program.
    settled: set[Cause] = set() if record.fields.node("deck") else {"deck-order"}
    for reading in kind.other_readings(record.deal, moves, record.claim):
        if reading.cause not in settled and _holds(reading, record.claim, len(moves)):
            settled.add(reading.cause)
            yield reading.cause, reading.condition or _with_rules(record, reading.deal.rules)


def _is_only_status_mistaken(claim: ResultValues, game: Game) -> bool:
    actual = result_of(game)
    wrong = [key for key in claim if claim[key] != actual[key]]
    return wrong == ["status"] and {claim["status"], actual["status"]} == {"lost", "playing"}


def _holds(reading: Reading, claim: ResultValues, written_count: int) -> bool:
    try:
        game = replayed(reading.deal, reading.moves)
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
    return (
        f"with {differences}. If it was played so, write {key}: {inline(line, as_json=fields.is_json_like)}"
    )
