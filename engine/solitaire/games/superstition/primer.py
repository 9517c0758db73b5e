"""What the prompt teaches a newcomer to Superstition."""

from solitaire.core.protocol import Primer

from .rules import Superstition

_GOAL = "put each Fate on the card beside an ace. Same rank: 3 points. Higher: 1. Lower: the ace turns."
_NOTATION = {
    "1": "the Fate goes north",
    "2": "east",
    "3": "south",
    "4": "west",
    "k": "keep the pairs",
    "x13": "discard pairs 1 and 3",
}


def _tips(position: Superstition) -> dict[str, str]:
    tips = {}
    if position.phase == "place" and position.fates:
        tips["score"] = "points count after the fourth Fate. There are three rounds."
    if position.phase == "discard":
        tips["keep"] = "pairs that you keep are shuffled into the next Hand. Lower pairs always go."
    elif any(position.turns):
        tips["turned"] = "if an ace turns a second time, the game ends with that round."
    return tips


PRIMER = Primer(_GOAL, _NOTATION, _tips)
