"""The `position` of a replay, which takes the place of a seed or a deck."""

import re

from solitaire.core.deal import Deal
from solitaire.core.errors import SolitaireError
from solitaire.core.protocol import GameKind, RuleValues

from .syntax.fields import Fields
from .syntax.nodes import Node, Scalar


def read_position(fields: Fields, kind: GameKind, chosen: RuleValues) -> Deal:
    for other in ("seed", "deck"):
        if fields.node(other, is_free_text=True):
            raise fields.fault(other, f"a position takes the place of a {other}: remove one of the two")
    value = fields.node("position")
    if not isinstance(value, Scalar):
        raise fields.fault("position", "position is text: write 'position: |', with its lines indented below")
    try:
        return kind.read_position(value.text, chosen)
    except SolitaireError as error:
        place = _place_named(error.message, fields.document.text, value)
        raise fields.document.unreadable(error.message, place) from None


def _place_named(message: str, text: str, value: Node) -> int:
    """Where the line begins whose label the message names last, such as the 3 of "pile 3"."""
    labels = re.compile(r"^[ \t]*(\w+) *:", re.MULTILINE).finditer(text, value.start, value.end)
    starts = {label[1].lower(): label.start(1) for label in labels}
    # What follows these words is an example or a tally, and no place.
    fault = re.split(r"looks? like|cards, not 52", message)[0]
    named = [number or word for number, word in re.findall(r"pile ([0-9])|([a-z]+)", fault)]
    return next((starts[name] for name in reversed(named) if name in starts), value.start)
