"""Superstition choices and luck, in cards."""

from solitaire.core.text import listed

from ..rules import PLACEMENTS, PLACES, ROUNDS, points_for
from .sight import SuperstitionSight

NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven")
_OUTCOMES = {3: "matches, for 3 points", 1: "scores 1 point", 0: "falls short, and turns that ace"}
_ALL_OR_NOTHING = {"every pair": "keep every pair", "no pair": "discard every pair"}


def describe_choice(sight: SuperstitionSight, move: str) -> str:
    if sight.shown is None or sight.shown_name is None:
        kept = _kept_pairs(sight, move)
        return _ALL_OR_NOTHING.get(kept, f"keep only {kept}")
    place = PLACEMENTS.index(move)
    points = points_for(sight.shown, sight.components[place])
    outcome = _OUTCOMES[points]
    if not points and sight.turns[place]:
        outcome += " a second time"
    return f"{sight.shown_name} onto {sight.pairs[place][0]} {outcome}"


def describe_beside(sight: SuperstitionSight, played: str, better: str) -> str:
    """A move in few words, with the better one if they differ."""
    if played == better:
        return describe_choice(sight, played)
    if sight.shown_name is None:
        return f"keeping {_kept_pairs(sight, played)} instead of {_kept_pairs(sight, better)}"
    used, spared = (sight.pairs[PLACEMENTS.index(move)][0] for move in (played, better))
    return f"{sight.shown_name} onto {used} instead of {spared}"


def describe_second_turn(sight: SuperstitionSight, move: str) -> str:
    """Empty unless the move turns an ace a second time."""
    if sight.shown is None:
        return ""
    place = PLACEMENTS.index(move)
    if points_for(sight.shown, sight.components[place]) or not sight.turns[place]:
        return ""
    turn = f"{sight.shown_name} fell short of {sight.pairs[place][0]} and turned that ace a second time"
    if sight.round == ROUNDS:
        return f"{turn}. In the last round that takes no points away"
    return f"{turn}, so there was no round {ROUNDS}"


def describe_luck(after: SuperstitionSight) -> str:
    """The cards that a move brought to light, as the subject of a sentence."""
    free_count = len(after.free_places())
    if free_count == len(PLACES):
        cards = f"Components {' '.join(pair[0] for pair in after.pairs)}, Fate {after.shown_name}"
        # The figure before was a formula's, and part of the change only corrects that.
        return f"round {after.round}'s first cards ({cards}) and a closer estimate"
    which = "last" if free_count == 1 else "next"
    return f"the {which} Fate, {after.shown_name}, {_prospects(after)},"


def _prospects(sight: SuperstitionSight) -> str:
    free, fate = sight.free_places(), sight.shown
    assert fate is not None
    if matched := [sight.pairs[place][0] for place in free if sight.components[place] == fate]:
        return f"a match for {listed(matched)}"
    if beaten := [sight.pairs[place][0] for place in free if sight.components[place] < fate]:
        return f"which beats {listed(beaten, 'and')} but matches nothing"
    too_low = f"too low for {listed((sight.pairs[place][0] for place in free), 'and')}"
    if sight.round < ROUNDS and all(sight.turns[place] for place in free):
        return f"{too_low}, and so bound to turn an ace a second time"
    return too_low


def _kept_pairs(sight: SuperstitionSight, move: str) -> str:
    kept = ["+".join(pair) for pair in sight.pairs_kept_by(move)]
    if not kept:
        return "no pair"
    return "every pair" if len(kept) == len(sight.pairs) else listed(kept, "and")


def rank_name(rank: int, *, plural: bool = False) -> str:
    name = NUMBER_WORDS[rank + 1]
    if not plural:
        return name
    return "sixes" if name == "six" else f"{name}s"
