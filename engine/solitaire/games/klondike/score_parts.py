"""How a game's score comes about."""

from solitaire.core.errors import ScorePart
from solitaire.core.moves.card_names import without_names

from .notation import FOUNDATION, MOVES, TURN, TURNED
from .position import Klondike


def score_parts(start: Klondike, end: Klondike, moves: list[str]) -> list[ScorePart]:
    scoring = start.rules.scoring
    places = [MOVES[without_names(move)] for move in moves if move != TURN]
    to_pile = sum(source == TURNED and target != FOUNDATION for source, target in places)
    from_foundation = sum(source >= FOUNDATION for source, _ in places)
    turned_up = sum(map(len, start.down)) - sum(map(len, end.down))
    events = [
        ("starting score", int(start.score != 0), start.score),
        ("card to a foundation", end.total - start.total + from_foundation, scoring.to_foundation),
        ("turned card to a pile", to_pile, scoring.turned_to_pile),
        ("face-down card turned up", turned_up, scoring.card_turned_up),
        ("foundation card to a pile", from_foundation, scoring.from_foundation),
    ]
    parts = [ScorePart(event=event, count=count, points=count * each) for event, count, each in events]
    # This has no fixed price: it depends on the pass, and takes at most the points that the player has.
    rest = end.score - sum(part["points"] for part in parts)
    turn_overs = end.stock.pass_number - start.stock.pass_number
    parts.append(ScorePart(event="waste turned over", count=turn_overs, points=rest))
    return [part for part in parts if part["count"]]
