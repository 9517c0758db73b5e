"""The next Superstition move, and the reason for it."""

from solitaire.core.advice import NOTHING_LEFT, Hint
from solitaire.core.text import listed

from ...klondike.coach.sight import SuperstitionSight
from ..notation import DISCARDS, PLACEMENTS
from ..position import points_for
from .odds import choices

_OUTCOMES = {3: "matches for 3 points", 1: "is higher for 1 point", 0: "is lower and turns that ace"}


def advise(sight: SuperstitionSight, effort: float) -> Hint:
    if sight.phase == "over":
        return Hint([], f"the game is over: {NOTHING_LEFT}")
    ranked = choices(sight, effort)
    best = ranked[0]
    if sight.shown is not None:
        action = _OUTCOMES[points_for(sight.shown, sight.components[PLACEMENTS.index(best.move)])]
    elif named := [place + 1 for place in DISCARDS[best.move]]:
        action = f"discards pair{'s' * (len(named) > 1)} {listed(named, 'and')}"
    else:
        action = "keeps every pair that may be kept"
    merit = "the only choice" if len(ranked) == 1 else "the best expected final score"
    figure = f"{best.expected_score:.2f}" if best.is_exact else f"an estimated {best.expected_score:.1f}"
    return Hint([best.move], f"{action}; {merit}, {figure}", tuple(ranked))
