"""The `position` of a replay, which takes the place of a seed or a deck."""

import re

from solitaire.core.deal import Deal
from solitaire.core.errors import PositionError, SolitaireError
from solitaire.core.protocol import GameKind, RuleValues
from solitaire.games import deal_from_position

from .syntax.fields import Fields
from .syntax.nodes import Node, Scalar

_LABELLED_LINE = re.compile(r"^[ \t]*(\w+) *:", re.MULTILINE)


def read_position(fields: Fields, kind: GameKind, chosen: RuleValues) -> Deal:
    for other in ("seed", "deck"):
        if fields.node(other, is_free_text=True):
            raise fields.fault(other, f"a position takes the place of a {other}: remove one of the two")
    value = fields.node("position")
    if not isinstance(value, Scalar):
        raise fields.fault("position", "position is text: write 'position: |', with its lines indented below")
    try:
        return deal_from_position(kind, value.text, chosen)
    except SolitaireError as error:
        label = error.label if isinstance(error, PositionError) else None
        place = _start_of_line(label, fields.document.text, value)
        raise fields.document.unreadable(error.message, place) from None


def _start_of_line(label: str | None, text: str, position: Node) -> int:
    """Where the last line with this label begins, or else the position."""
    lines = _LABELLED_LINE.finditer(text, position.start, position.end)
    return max((line.start(1) for line in lines if line[1].lower() == label), default=position.start)
