"""Superstition moves in words."""

from solitaire.core.cards import NAMES, rank_of
from solitaire.core.moves.card_names import without_names
from solitaire.core.protocol import Style
from solitaire.core.text import counted, listed

from .notation import DISCARDS, PLACEMENTS
from .position import PLACES, Superstition, points_for

_OUTCOMES = {3: "matches", 1: "beats", 0: "falls short of"}


def describe_move(position: Superstition, move: str, style: Style) -> str:
    """A legal move, from the position before it: "6♥ beats 4♣".

    It names no unseen card, and begins in lower case so that it fits inside a sentence.
    """
    move = without_names(move)
    if move in DISCARDS:
        return _describe_discard(position, DISCARDS[move], style)
    fate, component = position.hand[0], position.components[PLACEMENTS.index(move)]
    outcome = _OUTCOMES[points_for(rank_of(fate), rank_of(component))]
    words = f"{style.card(NAMES[fate])} {outcome} {style.card(NAMES[component])}"
    if len(position.fates) < len(PLACES) - 1:
        return words
    after = position.copy()
    after.apply(move)
    return f"{words}, and round {position.round} scores {counted(after.score - position.score, 'point')}"


def _describe_discard(position: Superstition, named: tuple[int, ...], style: Style) -> str:
    def pairs(places: list[int]) -> str:
        cards = ((position.components[place], position.fates[place]) for place in places)
        return listed(("+".join(style.card(NAMES[card]) for card in pair) for pair in cards), "and")

    kept = [place for place in PLACES if position.points[place] and place not in named]
    given_up = [place for place in PLACES if position.points[place] and place in named]
    if not kept:
        return "discard every pair"
    if len(kept) == len(PLACES):
        return "keep every pair"
    return f"keep {pairs(kept)}, discard {pairs(given_up)}" if given_up else f"keep {pairs(kept)}"
