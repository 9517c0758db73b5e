"""Superstition moves in words."""

from solitaire.core.cards import NAMES, SUIT_CARDS, rank_of
from solitaire.core.moves.card_names import without_names
from solitaire.core.protocol import Style
from solitaire.core.text import counted, listed

from .notation import DISCARDS, PLACEMENTS
from .position import FATAL_TURNS, PLACES, Superstition, points_for

_COMPARISONS = {3: "matches", 1: "beats", 0: "falls short of"}


def describe_move(position: Superstition, move: str, style: Style) -> str:
    """A legal move, from the position before it: "6♥ beats 4♣".

    It names no unseen card, and begins in lower case so that it fits inside a sentence.
    """
    move = without_names(move)
    if move in DISCARDS:
        return _describe_discard(position, DISCARDS[move], style)
    fate, component = position.hand[0], position.components[PLACEMENTS.index(move)]
    comparison = _COMPARISONS[points_for(rank_of(fate), rank_of(component))]
    words = f"{style.card(NAMES[fate])} {comparison} {style.card(NAMES[component])}"
    if len(position.fates) < len(PLACES) - 1:
        return words
    after = position.copy()
    after.apply(move)
    words += f", and round {position.round} scores {counted(after.score - position.score, 'point')}"
    return "; ".join([words, *_describe_turning_aces(after, style)])


def _describe_turning_aces(scored: Superstition, style: Style) -> list[str]:
    clauses = []
    for turns, ending in ((1, ""), (FATAL_TURNS, " a second time")):
        places = [place for place in PLACES if not scored.points[place] and scored.turns[place] == turns]
        if places:
            aces = listed((style.card(NAMES[SUIT_CARDS[place][0]]) for place in places), "and")
            clauses.append(f"{aces} {'turns' if len(places) == 1 else 'turn'}{ending}")
    return clauses


def _describe_discard(position: Superstition, named: tuple[int, ...], style: Style) -> str:
    def pairs(places: list[int]) -> str:
        cards = ((position.components[place], position.fates[place]) for place in places)
        return listed(("+".join(style.card(NAMES[card]) for card in pair) for pair in cards), "and")

    kept = [place for place in PLACES if position.points[place] and place not in named]
    given_up = [place for place in PLACES if position.points[place] and place in named]
    lower = [place for place in PLACES if not position.points[place]]
    if len(lower) == len(PLACES):
        return "every pair is lower and must go"
    if len(kept) == len(PLACES):
        return "keep every pair"
    if len(given_up) == len(PLACES):
        return "discard every pair"
    choices = (("keep", kept), ("discard", given_up))
    chosen = ", ".join(f"{verb} {pairs(places)}" for verb, places in choices if places)
    return f"{chosen}; the lower {pairs(lower)} must go" if lower else chosen
