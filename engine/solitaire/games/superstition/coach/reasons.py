"""Why one Superstition move is worse than another, by the figures that differ between the two."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import comb
from typing import NamedTuple

from solitaire.core.advice import DIGITS, figure_text
from solitaire.core.review import Reason
from solitaire.core.text import counted, listed

from ..rules import HAND_SIZE, PLACEMENTS, PLACES, ROUNDS, points_for
from .odds import RANKS, RestOfRound, SuperstitionSight, odds_of, rest_of_round

MISTAKE_KINDS = {
    "ended-game": "turning an ace a second time",
    "risked-ace": "risking an ace that has already turned",
    "missed-match": "passing up a match",
    "missed-point": "falling short with a Fate that could score",
    "spent-match": "using up a Component that a later Fate could match",
    "spent-low-card": "using up a Component that is easy to beat",
    "discarded-partners": "discarding cards that were likely to match",
    "kept-strays": "keeping cards that were unlikely to match",
    "other": "other errors",
}


_ADVICE = {
    "ended-game": "keep a Fate that falls short away from an ace that has turned",
    "risked-ace": "make a turned ace safe first, with any Fate that does not fall short",
    "missed-match": "take a match as soon as it comes",
    "missed-point": "put the Fate on a Component that it beats, while one is free",
    "spent-match": "leave free the Components that a later Fate is likeliest to match",
    "spent-low-card": "use up a high Component first: a low one is easy to beat later",
    "discarded-partners": "keep the pairs whose ranks are common in the Hand or still unseen",
    "kept-strays": "discard the pairs whose ranks have few partners left",
    "other": "count which ranks are still to come before you choose",
}

# A reason names the better move's cards, and these must not.
_WARNINGS = {
    "ended-game": "The ace beside {component} has already turned, so this ends the game before round 3.",
    "risked-ace": "It leaves a turned ace in danger: a Fate that falls short there ends the game.",
    "missed-match": "{fate} can score more than it does on {component}.",
    "missed-point": "{fate} falls short of {component}, though it could score.",
    "spent-match": "It uses up {component}, which is worth leaving free for a match.",
    "spent-low-card": "It uses up {component}, and leaves a Component that is harder to beat.",
    "discarded-partners": "It throws away cards that are likely to match.",
    "kept-strays": "It keeps cards that are unlikely to match, in place of new ones.",
    "other": "The coach expects less from what follows.",
}

# These rough worths, in points, only rank the causes. No text shows them.
_LAST_ROUND = 6
_ACE_TURNED_IN_ROUND_1 = 1
_MATCH_OVER_A_BEAT = 2
# Numbers of matches that are closer than this tell a player nothing.
_LEAST_DIFFERENCE = 0.05
# A rank is called scarce if the unseen cards hold this many fewer of it than of another.
_LEAST_SHORTAGE = 2
_CARDS_IN_A_ROUND = 2 * len(PLACES)
_NUMBER_WORDS = ("no", "one", "two", "three", "four", "five", "six", "seven")


def why_better(sight: SuperstitionSight, played: str, better: str) -> Reason:
    why_worse = _why_discard_is_worse if sight.phase == "discard" else _why_placement_is_worse
    return why_worse(sight, played, better)


# Why a Fate was better put on another Component.
#
# The gap between the two moves is split by cause, in points. A cause is named only if the board bears it out.


def _reason(kind: str, text: str, **cards: str | None) -> Reason:
    return Reason(kind, text, f"Next time, {_ADVICE[kind]}.", _WARNINGS[kind].format(**cards))


class _Placement(NamedTuple):
    """One of the two moves. `card`, `rank` and `has_turned` tell of its Component and the ace beside it."""

    card: str
    rank: int
    has_turned: bool
    points: int
    risk: float
    rest: RestOfRound

    @property
    def turns_ace_again(self) -> bool:
        return self.has_turned and not self.points


class _Cause(NamedTuple):
    weight: float
    kind: str
    text: str


def _why_placement_is_worse(sight: SuperstitionSight, played_move: str, better_move: str) -> Reason:
    played, better = _placement(sight, played_move), _placement(sight, better_move)
    cause = _main_cause(sight, played, better)
    sentences = [cause.text]
    if played.points > better.points:
        sentences.append(f"Scoring {counted(played.points, 'point')} now does not make up for that.")
    if better.turns_ace_again:
        sentences.append(_why_the_ace_may_turn(sight, played))
    return _reason(cause.kind, " ".join(sentences), fate=sight.shown_name, component=played.card)


def _placement(sight: SuperstitionSight, move: str) -> _Placement:
    assert sight.shown is not None
    place = PLACEMENTS.index(move)
    rank = sight.components[place]
    return _Placement(
        card=sight.component_names[place],
        rank=rank,
        has_turned=sight.turns[place] > 0,
        points=points_for(sight.shown, rank),
        risk=round(odds_of(sight, move).risk, DIGITS),
        rest=rest_of_round(sight, place, sight.shown),
    )


def _main_cause(sight: SuperstitionSight, played: _Placement, better: _Placement) -> _Cause:
    found = [_aces(sight, played, better), _points_now(sight, played, better)]
    # A match needs no argument from the Fates to come.
    if better.rank != sight.shown or played.rank == sight.shown:
        found += [_later_match(sight, played, better), _later_beat(sight, played, better)]
    unexplained = _Cause(0, "other", "No one cause stands out, but the coach expects less from what follows.")
    return max(filter(None, found), default=unexplained)


def _aces(sight: SuperstitionSight, played: _Placement, better: _Placement) -> _Cause | None:
    if sight.round == ROUNDS or better.risk == 1:
        return None
    weight = _LAST_ROUND * (played.risk - better.risk)
    if played.turns_ace_again:
        ends = f"The ace beside {played.card} has already turned, so this ends the game before round 3."
        risk = (
            f"With {sight.shown_name} on {better.card}, the coach's risk of that is {_percent(better.risk)}."
        )
        return _Cause(weight, "ended-game", f"{ends} {risk}")
    is_in_more_danger = better.has_turned and (not played.has_turned or better.rank > played.rank)
    # Between Components of one rank, the ace is all that differs, even if the coach then keeps the risk down.
    if not is_in_more_danger or (weight <= 0 and played.rank != better.rank):
        return None
    if played.has_turned:
        text = f"Both aces have already turned, but {better.card} is harder to beat than {played.card}"
    else:
        text = f"The ace beside {better.card} has already turned"
    text += f", and {sight.shown_name} would have made it safe."
    text += f" Now a lower Fate on {better.card} ends the game."
    if played.risk > better.risk and _percent(played.risk) != _percent(better.risk):
        text += f" {_risk_in_words(played)} instead of {_percent(better.risk)}."
    return _Cause(weight, "risked-ace", text)


def _points_now(sight: SuperstitionSight, played: _Placement, better: _Placement) -> _Cause | None:
    if better.points <= played.points:
        return None
    turns_first_ace = sight.round == 1 and not played.points
    weight = better.points - played.points + _ACE_TURNED_IN_ROUND_1 * turns_first_ace
    if better.rank == sight.shown:
        cards, chance = _later_matches(sight, better)
        text = f"{sight.shown_name} matches {better.card}, for 3 points instead of {played.points}."
        if not chance:
            text += f" Too few {_rank_name(better.rank, plural=True)} are left to match {cards} later."
        elif chance < 1 / 2:
            text += f" The chance that {_later_fates(sight)} will match {cards} is {_percent(chance)}."
        return _Cause(weight, "missed-match", text)
    text = f"There was no need to fall short: {sight.shown_name} beats {better.card}, for a sure point."
    if turns_first_ace:
        text += " An ace that turns now ends the game if it turns again in round 2."
    return _Cause(weight, "missed-point", text)


def _later_match(sight: SuperstitionSight, played: _Placement, better: _Placement) -> _Cause | None:
    weight = _MATCH_OVER_A_BEAT * (better.rest.matches - played.rest.matches)
    (cards, chance), (other, other_chance) = _later_matches(sight, played), _later_matches(sight, better)
    if weight <= 0 or chance < other_chance or _percent(chance) == _percent(other_chance):
        return None
    idea = f"{played.card} was worth leaving free for a match"
    if kept := sight.known.count(played.rank):
        name = _rank_name(played.rank, plural=kept > 1)
        idea += f", with {_NUMBER_WORDS[kept]} kept {name} still in the Hand"
    elif _free_of_rank(sight, better.rank) > _free_of_rank(sight, played.rank):
        idea += f", and {better.card} could be spared, since another {_rank_name(better.rank)} is free"
    chances = (
        f"The chance that {_later_fates(sight)} will match {cards} is {_percent(chance)}, "
        f"against {_percent(other_chance)} for matching {other}."
    )
    return _Cause(weight, "spent-match", f"{idea}. {chances}")


def _later_beat(sight: SuperstitionSight, played: _Placement, better: _Placement) -> _Cause | None:
    worth = 1 + _ACE_TURNED_IN_ROUND_1 * (sight.round == 1)
    weight = worth * (played.rest.shortfalls - better.rest.shortfalls)
    easy, hard = (_percent(_chance_below(sight, each.rank)) for each in (played, better))
    if weight <= 0 or played.rank > better.rank or easy == hard:
        return None
    idea = f"That uses up {played.card} and leaves {better.card}, which is harder to beat."
    chances = f"The chance that the next Fate is too low is {hard} for {better.card}"
    return _Cause(weight, "spent-low-card", f"{idea} {chances}, and {easy} for {played.card}.")


def _why_the_ace_may_turn(sight: SuperstitionSight, played: _Placement) -> str:
    if sight.round == ROUNDS:
        return "In the last round, an ace that turns again costs no points."
    if played.risk == 1:
        return "The game ends after this round either way."
    return f"{_risk_in_words(played)} even this way."


def _risk_in_words(placement: _Placement) -> str:
    """It is the coach's, since it depends on where the later Fates go."""
    return f"The coach's risk of ending before round 3 is {_percent(placement.risk)}"


def _later_matches(sight: SuperstitionSight, placement: _Placement) -> tuple[str, float]:
    """The free Components of its rank, and the chance that later Fates match them all.

    Leaving one more of them free gains a match only then.
    """
    cards = [
        sight.component_names[at] for at in sight.free_places() if sight.components[at] == placement.rank
    ]
    chance = _chance_of_rank(sight, placement.rank, len(cards), len(sight.free_places()) - 1)
    return {1: "", 2: "both "}.get(len(cards), "all of ") + listed(cards, "and"), chance


def _free_of_rank(sight: SuperstitionSight, rank: int) -> int:
    return sum(sight.components[place] == rank for place in sight.free_places())


def _later_fates(sight: SuperstitionSight) -> str:
    count = len(sight.free_places()) - 1
    return "the last Fate" if count == 1 else f"the {_NUMBER_WORDS[count]} Fates to come"


def _percent(chance: float) -> str:
    return figure_text(round(chance, DIGITS), "win_chance", exact=True)


# Why other pairs were better kept: what stays in the Hand, and the matches that it makes


def _why_discard_is_worse(sight: SuperstitionSight, played_move: str, better_move: str) -> Reason:
    played, better = (Counter(sight.ranks_held_after(move)) for move in (played_move, better_move))
    matches, better_matches, shared_matches = (
        _matches_on_offer(list(held.elements()), sight.pool) for held in (played, better, played & better)
    )
    offer = f"Your choice offers {matches:.2f} matches in round {sight.round + 1} on average"
    if matches - better_matches > _LEAST_DIFFERENCE and sight.round == 2:
        doubt = "The coach's estimate favours the other Hand, but a count of the matches does not."
        return _reason("other", f"{doubt} {offer}, and the other {better_matches:.2f}.")
    lost_by_discarding, lost_by_keeping = better_matches - shared_matches, shared_matches - matches
    if not played - better or (better - played and lost_by_discarding >= lost_by_keeping):
        kind, text = "discarded-partners", _about_discarded(sight, played, better)
    else:
        kind, text = "kept-strays", _about_kept(sight, played, better)
    # The count is given only if it accounts for at least half of what the move costs in each round to come.
    cost = odds_of(sight, better_move).expected_score - odds_of(sight, played_move).expected_score
    cost_in_matches = cost / _MATCH_OVER_A_BEAT / (ROUNDS - sight.round)
    if better_matches - matches >= max(_LEAST_DIFFERENCE, cost_in_matches / 2):
        return _reason(kind, f"{text} {offer}, instead of {better_matches:.2f}.")
    if better.total() + len(sight.pool) == _CARDS_IN_A_ROUND < played.total() + len(sight.pool):
        text += " The better Hand is dealt to its last card, so you would know which Fates are to come."
    rounds = ", for rounds 2 and 3 together" if sight.round == 1 else ""
    return _reason(kind, f"{text} The cost is the coach's estimate{rounds}.")


def _about_discarded(sight: SuperstitionSight, played: Counter[int], better: Counter[int]) -> str:
    rank = max(better - played, key=lambda rank: (better[rank] + sight.pool.count(rank), better[rank]))
    given_up = _cards(better[rank] - played[rank], rank)
    text = f"Matches need cards of one rank, and this throws away {given_up}"
    partners = [
        f"{_NUMBER_WORDS[count]} more {where}"
        for count, where in ((played[rank], "in the Hand"), (sight.pool.count(rank), "not seen yet"))
        if count
    ]
    return f"{text}, with {listed(partners, 'and')}." if partners else f"{text}."


def _about_kept(sight: SuperstitionSight, played: Counter[int], better: Counter[int]) -> str:
    extra, unseen = sorted(played - better), Counter(sight.pool)
    whole_hand = better + unseen
    if whole_hand.total() <= HAND_SIZE and len(whole_hand) < len(played + unseen):
        rank = next(rank for rank in extra if rank not in whole_hand)
        kept = _cards(played[rank], rank)
        return f"No other {_rank_name(rank)} is left to match the {kept} that you keep."
    scarcest, most = min(extra, key=(played + unseen).__getitem__), max(unseen.values())
    if played[scarcest] == 1:
        names = listed((_rank_name(rank) for rank in extra if played[rank] == 1), "and")
        idea = f"Matches need cards of one rank, and this keeps a lone {names} in place of new cards."
    else:
        idea = f"Kept cards shut out new ones, and this keeps {_cards(played[scarcest], scarcest)}."
    if most - unseen[scarcest] < _LEAST_SHORTAGE:
        return idea
    commonest = listed((_cards(most, rank) for rank in sorted(unseen) if unseen[rank] == most), "and")
    few = f"only {_cards(unseen[scarcest], scarcest)}" if unseen[scarcest] else f"no {_rank_name(scarcest)}"
    return f"{idea} The {len(sight.pool)} cards not seen yet include {commonest}, but {few}."


def _cards(count: int, rank: int) -> str:
    return f"{_NUMBER_WORDS[count]} {_rank_name(rank, plural=count > 1)}"


# Chances that follow from counting cards. They are exact, however the game is played.


def _chance_of_rank(sight: SuperstitionSight, rank: int, at_least: int, fates: int) -> float:
    """That so many of the next `fates` Fates have this rank."""
    size = len(sight.known) + sight.unknown
    return sum(
        held_chance * chance
        for new, held_chance in _drawn(sight.pool.count(rank), len(sight.pool), sight.unknown)
        for count, chance in _drawn(sight.known.count(rank) + new, size, fates)
        if count >= at_least
    )


def _chance_below(sight: SuperstitionSight, rank: int) -> float:
    """That the next Fate is lower than this rank."""
    return sum(_chance_of_rank(sight, lower, 1, 1) for lower in RANKS if lower < rank)


def _matches_on_offer(held: Sequence[int], pool: Sequence[int]) -> float:
    """How many matches a round allows on average, once a Hand of the ranks `held` is filled from `pool`."""
    size = min(HAND_SIZE, len(held) + len(pool))
    matches = 0.0
    for rank in RANKS:
        for new, held_chance in _drawn(pool.count(rank), len(pool), size - len(held)):
            in_hand = held.count(rank) + new
            for components, laid_chance in _drawn(in_hand, size, len(PLACES)):
                for fates, chance in _drawn(in_hand - components, size - len(PLACES), len(PLACES)):
                    matches += held_chance * laid_chance * chance * min(components, fates)
    return matches


def _drawn(wanted: int, cards: int, draws: int) -> Iterator[tuple[int, float]]:
    """Each number of the `wanted` cards that `draws` from `cards` can bring, with its chance."""
    for count in range(min(wanted, draws) + 1):
        if ways := comb(wanted, count) * comb(cards - wanted, draws - count):
            yield count, ways / comb(cards, draws)


def _rank_name(rank: int, *, plural: bool = False) -> str:
    name = _NUMBER_WORDS[rank + 1]
    if not plural:
        return name
    return "sixes" if name == "six" else f"{name}s"
