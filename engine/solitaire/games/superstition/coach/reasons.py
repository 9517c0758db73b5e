"""Why one Superstition move is worse than another."""

from solitaire.core.extras.review import Reason
from solitaire.core.protocol import Style

from ..notation import PLACEMENTS
from ..position import points_for
from .sight import SuperstitionSight

MISTAKE_KINDS = {"other": "other errors"}


def why_better(sight: SuperstitionSight, played: str, better: str) -> Reason:
    return Reason("other", _why(sight, played, better))


def _why(sight: SuperstitionSight, played: str, better: str) -> str:
    if sight.shown is None:
        return "Cards of one rank in the Hand are what makes matches likely."
    ours, theirs = PLACEMENTS.index(played), PLACEMENTS.index(better)
    points, best_points = (points_for(sight.shown, sight.components[place]) for place in (ours, theirs))
    if not points and sight.turns[ours] and (best_points or not sight.turns[theirs]):
        return "That ends the game after this round."
    if best_points > points:
        # The two moves in words already say that the better one scores more.
        return ""
    return f"It uses up {Style().card(sight.pairs[ours][0])}, on which a later Fate would do better."
