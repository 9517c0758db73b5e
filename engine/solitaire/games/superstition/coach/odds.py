"""The odds of each Superstition choice: every way that this round can go, then the outlook for the rest."""

from functools import lru_cache
from typing import NamedTuple

from ..rules import DISCARDS, PLACEMENTS, PLACES, ROUNDS, points_for
from .outlook import RANKS, bag, counts, expected_points, risk_of_losing
from .sight import SuperstitionSight

# Points still to come, and the chance that an ace turns twice in this round.
Odds = tuple[float, float]
# A free Component's rank, and whether its ace has turned.
Place = tuple[int, bool]


class MoveOdds(NamedTuple):
    """`risk` is the chance that an ace turns twice in the round that this choice leads into."""

    move: str
    expected_score: float
    risk: float
    exact: bool


class Hand(NamedTuple):
    known: int
    unknown: int
    pool: int


class RoundSoFar(NamedTuple):
    """`pairs` are the bags that may be kept. They and `turned` are blank once nothing follows this round."""

    number: int
    free: tuple[Place, ...]
    pairs: tuple[int, ...]
    turned: int
    is_fatal: bool


class RestOfRound(NamedTuple):
    """How many of a round's later Fates are expected to match, and to fall short, as the coach plays."""

    matches: float
    shortfalls: float


def odds_of_moves(sight: SuperstitionSight, effort: float = 1) -> list[MoveOdds]:
    """Best first. Below effort 1, later Fates are placed by a rule of thumb instead of being weighed."""
    hand = _hand_in(sight)
    found = _discards(sight, hand) if sight.phase == "discard" else _placements(sight, hand, effort >= 1)
    return sorted(found, key=lambda choice: (-round(choice.expected_score, 9), round(choice.risk, 9)))


def rest_of_round(sight: SuperstitionSight, place: int, fate: int) -> RestOfRound:
    """Once `fate` lies on `place`."""
    state, _ = _round_so_far(sight)
    return _rest_of_round(_placed(state, _places(sight)[place], fate), _hand_in(sight))


def _hand_in(sight: SuperstitionSight) -> Hand:
    return Hand(bag(sight.known), sight.unknown, bag(sight.pool))


def _places(sight: SuperstitionSight) -> list[Place]:
    return [(rank, turns > 0) for rank, turns in zip(sight.components, sight.turns, strict=True)]


def _round_so_far(sight: SuperstitionSight) -> tuple[RoundSoFar, int]:
    """With the score, in which the Fates placed so far are counted."""
    places = _places(sight)
    state, score = RoundSoFar(sight.round, tuple(sorted(places)), (), sum(sight.turns), False), sight.score
    for place, fate in zip(places, sight.fates, strict=True):
        if fate is not None:
            state, score = _placed(state, place, fate), score + points_for(fate, place[0])
    return state, score


def _placements(sight: SuperstitionSight, hand: Hand, is_thorough: bool) -> list[MoveOdds]:
    state, score = _round_so_far(sight)
    found = []
    for move, place, fate in zip(PLACEMENTS, _places(sight), sight.fates, strict=True):
        if fate is None and sight.shown is not None:
            after = _placed(state, place, sight.shown)
            is_exact = sight.round == ROUNDS or after.is_fatal
            points, risk = _odds(after, hand, is_thorough or is_exact)
            found.append(MoveOdds(move, score + points_for(sight.shown, place[0]) + points, risk, is_exact))
    return found


def _discards(sight: SuperstitionSight, hand: Hand) -> list[MoveOdds]:
    pairs = {
        place: bag((component, fate))
        for place, component, fate in zip(PLACES, sight.components, sight.fates, strict=True)
        if fate is not None and fate >= component
    }
    found = []
    for move, named in DISCARDS.items():
        if pairs.keys() >= set(named):
            known = hand.known + sum(pair for place, pair in pairs.items() if place not in named)
            start = (sight.round + 1, sum(sight.turns), known, hand.pool)
            found.append(MoveOdds(move, sight.score + expected_points(*start), risk_of_losing(*start), False))
    return found


@lru_cache(maxsize=1 << 13)
def _placed(state: RoundSoFar, place: Place, fate: int) -> RoundSoFar:
    number, free, pairs, turned, is_fatal = state
    at = free.index(place)
    rank, has_turned = place
    if fate >= rank:
        pairs = tuple(sorted((*pairs, bag((rank, fate)))))
    else:
        turned, is_fatal = turned + 1, is_fatal or has_turned
    if is_fatal or number == ROUNDS:
        pairs, turned = (), 0
    return RoundSoFar(number, free[:at] + free[at + 1 :], pairs, turned, is_fatal)


@lru_cache(maxsize=1 << 15)
def _odds(state: RoundSoFar, hand: Hand, is_thorough: bool) -> Odds:
    """Before the next Fate is shown."""
    if not state.free:
        if state.is_fatal or state.number == ROUNDS:
            return 0.0, float(state.is_fatal)
        kept = {hand.known}
        for pair in state.pairs:
            kept |= {cards + pair for cards in kept}
        return max(expected_points(state.number + 1, state.turned, known, hand.pool) for known in kept), 0.0
    points = risk = 0.0
    for chance, fate, rest in _draws(hand):
        best, best_risk = -1.0, 0.0
        for place in set(state.free) if is_thorough else [_by_rule_of_thumb(state.free, fate)]:
            gain, danger = _odds(_placed(state, place, fate), rest, is_thorough)
            gain += points_for(fate, place[0])
            if gain > best + 1e-9 or (gain > best - 1e-9 and danger < best_risk):
                best, best_risk = gain, danger
        points += chance * best
        risk += chance * best_risk
    return points, risk


@lru_cache(maxsize=1 << 11)
def _rest_of_round(state: RoundSoFar, hand: Hand) -> RestOfRound:
    matches = shortfalls = 0.0
    for chance, fate, rest in _draws(hand) if state.free else []:
        worth = {
            place: points_for(fate, place[0]) + _odds(_placed(state, place, fate), rest, True)[0]
            for place in state.free
        }
        place = max(worth, key=worth.__getitem__)
        later = _rest_of_round(_placed(state, place, fate), rest)
        matches += chance * (later.matches + (fate == place[0]))
        shortfalls += chance * (later.shortfalls + (fate < place[0]))
    return RestOfRound(matches, shortfalls)


def _by_rule_of_thumb(free: tuple[Place, ...], fate: int) -> Place:
    """Match, else beat narrowly, else give up on the highest."""
    return max((place for place in free if place[0] <= fate), default=max(free))


@lru_cache(maxsize=1 << 14)
def _draws(hand: Hand) -> list[tuple[float, int, Hand]]:
    """Each rank that the next card can have, with its chance and the Hand after it."""
    known, unknown, pool = hand
    size, unseen = sum(counts(known)) + unknown, sum(counts(pool))
    draws = []
    for rank, sure, possible in zip(RANKS, counts(known), counts(pool), strict=True):
        card = bag([rank])
        if sure:
            draws.append((sure / size, rank, Hand(known - card, unknown, pool)))
        if possible and unknown:
            draws.append((unknown / size * possible / unseen, rank, Hand(known, unknown - 1, pool - card)))
    return draws
