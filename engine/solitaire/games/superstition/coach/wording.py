"""Superstition choices in cards."""

from solitaire.core.protocol import Style
from solitaire.core.text import listed

from ..notation import PLACEMENTS
from ..position import points_for
from .sight import SuperstitionSight

_OUTCOMES = {3: "matches, for 3 points", 1: "scores 1 point", 0: "falls short, and turns that ace"}


def describe_choice(sight: SuperstitionSight, move: str) -> str:
    card = Style().card
    if sight.shown is None or sight.shown_name is None:
        kept = ["+".join(map(card, pair)) for pair in sight.pairs_kept_by(move)]
        if not kept:
            return "discard every pair"
        return "keep every pair" if len(kept) == len(sight.pairs) else f"keep only {listed(kept, 'and')}"
    place = PLACEMENTS.index(move)
    points = points_for(sight.shown, sight.components[place])
    outcome = _OUTCOMES[points]
    if not points and sight.turns[place]:
        outcome += " a second time"
    return f"{card(sight.shown_name)} onto {card(sight.pairs[place][0])} {outcome}"
