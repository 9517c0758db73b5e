"""Why other pairs were better kept: what stays in the Hand, and the matches that it makes."""

from collections import Counter

from solitaire.core.review import Reason
from solitaire.core.text import listed

from ...rules import HAND_SIZE
from ..sight import SuperstitionSight
from ..wording import NUMBER_WORDS, rank_name
from .chances import matches_on_offer

# Numbers of matches that are closer than this tell a player nothing.
_LEAST_DIFFERENCE = 0.05
# A rank is called scarce if the unseen cards hold this many fewer of it than of another.
_LEAST_SHORTAGE = 2


def why_discard_is_worse(sight: SuperstitionSight, played_move: str, better_move: str) -> Reason:
    played, better = (Counter(sight.ranks_held_after(move)) for move in (played_move, better_move))
    matches, better_matches, shared_matches = (
        matches_on_offer(list(held.elements()), sight.pool) for held in (played, better, played & better)
    )
    offer = f"This way round {sight.round + 1} offers {matches:.2f} matches on average"
    if matches - better_matches > _LEAST_DIFFERENCE and sight.round == 2:
        doubt = "The coach's estimate favours the other Hand, but a count of the matches does not."
        return Reason("other", f"{doubt} {offer}, and the other way {better_matches:.2f}.")
    lost_by_discarding, lost_by_keeping = better_matches - shared_matches, shared_matches - matches
    if not played - better or (better - played and lost_by_discarding >= lost_by_keeping):
        kind, text = "discarded-partners", _about_discarded(sight, played, better)
    else:
        kind, text = "kept-strays", _about_kept(sight, played, better)
    if better_matches - matches >= _LEAST_DIFFERENCE:
        return Reason(kind, f"{text} {offer}, instead of {better_matches:.2f}.")
    if sight.round == 1:
        return Reason(kind, f"{text} The gain is the coach's estimate, for rounds 2 and 3 together.")
    return Reason(kind, f"{text} The gain is the coach's estimate.")


def _about_discarded(sight: SuperstitionSight, played: Counter[int], better: Counter[int]) -> str:
    rank = max(better - played, key=lambda rank: (better[rank] + sight.pool.count(rank), better[rank]))
    given_up = _cards(better[rank] - played[rank], rank)
    text = f"Matches come from cards of one rank, and this throws away {given_up}"
    partners = [
        f"{NUMBER_WORDS[count]} more {where}"
        for count, where in ((played[rank], "in the Hand"), (sight.pool.count(rank), "not seen yet"))
        if count
    ]
    return f"{text}, with {listed(partners, 'and')}." if partners else f"{text}."


def _about_kept(sight: SuperstitionSight, played: Counter[int], better: Counter[int]) -> str:
    extra, unseen = sorted(played - better), Counter(sight.pool)
    whole_hand = better + unseen
    if whole_hand.total() <= HAND_SIZE and len(whole_hand) < len(played + unseen):
        cards = listed((_cards(whole_hand[rank], rank) for rank in sorted(whole_hand)), "and")
        return f"Matches come from cards of one rank, and the other way the Hand is sure to be {cards}."
    scarcest, most = min(extra, key=(played + unseen).__getitem__), max(unseen.values())
    if played[scarcest] == 1:
        names = listed((rank_name(rank) for rank in extra if played[rank] == 1), "and")
        idea = f"Matches come from cards of one rank, and this keeps a lone {names} in place of new cards."
    else:
        idea = f"Kept cards shut out new ones, and this keeps {_cards(played[scarcest], scarcest)}."
    if most - unseen[scarcest] < _LEAST_SHORTAGE:
        return idea
    commonest = listed((_cards(most, rank) for rank in sorted(unseen) if unseen[rank] == most), "and")
    few = f"only {_cards(unseen[scarcest], scarcest)}" if unseen[scarcest] else f"no {rank_name(scarcest)}"
    return f"{idea} The {len(sight.pool)} cards not seen yet include {commonest}, but {few}."


def _cards(count: int, rank: int) -> str:
    return f"{NUMBER_WORDS[count]} {rank_name(rank, plural=count > 1)}"
