"""What was seen, and the odds of each choice: this round in full, then an outlook for the rest."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from solitaire.core.advice import DIGITS
from solitaire.core.cards import NUMBERS, names, rank_of
from solitaire.core.observation import Observation

from ..rules import CARDS, DISCARDS, HAND_SIZE, PLACEMENTS, PLACES, ROUNDS, points_for


class SuperstitionSight(NamedTuple):
    """An observation as the coach computes with it. Most cards are ranks, since suits decide nothing."""

    round: int
    phase: str
    score: int
    components: tuple[int, ...]
    fates: tuple[int | None, ...]
    turns: tuple[int, ...]
    shown: int | None
    # The face-down Hand holds the `known` cards and `unknown` more. Those and the Deck make up `pool`.
    known: tuple[int, ...]
    unknown: int
    pool: tuple[int, ...]
    # For wording: the names of the Fate on show, of the Components, and of the Fates that lie on them.
    shown_name: str | None
    component_names: list[str]
    fate_names: list[str | None]

    @classmethod
    def of(cls, observation: Observation) -> "SuperstitionSight":
        board = observation.board
        components = [place["component"] for place in board["places"]]
        fates = [place["fate"] for place in board["places"]]
        kept = board["kept_in_hand"]
        located = {*components, *fates, board["fate"], *kept, *observation.seen["discarded"]}
        return cls(
            round=board["round"],
            phase=board["phase"],
            score=observation.score,
            components=tuple(map(_rank, components)),
            fates=tuple(None if fate is None else _rank(fate) for fate in fates),
            turns=tuple(place["turns"] for place in board["places"]),
            shown=None if board["fate"] is None else _rank(board["fate"]),
            known=_sorted_ranks(kept),
            unknown=board["hand"] - len(kept),
            pool=_sorted_ranks(name for name in names(CARDS) if name not in located),
            shown_name=board["fate"],
            component_names=components,
            fate_names=fates,
        )

    def free_places(self) -> list[int]:
        return [place for place, fate in enumerate(self.fates) if fate is None]

    def ranks_held_after(self, discard: str) -> list[int]:
        """Those that the next Hand is sure to have."""
        return [*self.known, *(_rank(card) for pair in self.pairs_kept_by(discard) for card in pair)]

    def pairs_kept_by(self, discard: str) -> list[tuple[str, str]]:
        """Each Component's name with its Fate's. A pair whose Fate fell short is never kept."""
        return [
            (component, fate)
            for place, (component, fate) in enumerate(zip(self.component_names, self.fate_names, strict=True))
            if fate and _rank(fate) >= _rank(component) and place not in DISCARDS[discard]
        ]


def _rank(name: str) -> int:
    return rank_of(NUMBERS[name])


def _sorted_ranks(cards: Iterable[str]) -> tuple[int, ...]:
    return tuple(sorted(map(_rank, cards)))


# Points still to come, and the chance that an ace turns twice in this round.
Odds = tuple[float, float]
# A free Component's rank, and whether its ace has turned.
Place = tuple[int, bool]


RANKS = range(1, 7)


def bag(ranks: Iterable[int]) -> int:
    """Some cards as one number, with three bits for the count of each rank. Bags can be added."""
    return sum(1 << 3 * rank for rank in ranks)


@lru_cache(maxsize=1 << 14)
def counts(ranks: int) -> tuple[int, ...]:
    return tuple(ranks >> 3 * rank & 7 for rank in RANKS)


class MoveOdds(NamedTuple):
    """`risk` is the chance that an ace turns twice in the round that this choice leads into."""

    move: str
    expected_score: float
    risk: float
    exact: bool


class Hand(NamedTuple):
    """The bag of `known` cards, and a number of `unknown` ones, which come from the bag `pool`."""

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


def odds_of(sight: SuperstitionSight, move: str) -> MoveOdds:
    return next(odds for odds in odds_of_moves(sight) if odds.move == move)


def loss_of(sight: SuperstitionSight, move: str) -> float:
    """How much less this move is expected to score than the best one."""
    return round(
        max(0.0, odds_of_moves(sight)[0].expected_score - odds_of(sight, move).expected_score), DIGITS
    )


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
        for place in set(state.free) if is_thorough else [by_rule_of_thumb(state.free, fate)]:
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


def by_rule_of_thumb(free: tuple[Place, ...], fate: int) -> Place:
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


# An estimate of what the coming rounds are worth, from the Hand that goes into them


@lru_cache(maxsize=1 << 14)
def features(known: int, pool: int) -> tuple[float, ...]:
    """Matches score most, so these measure how alike the cards are, once the Hand is filled from `pool`."""
    held, unseen = sum(counts(known)), sum(counts(pool))
    drawn = min(HAND_SIZE - held, unseen)
    # The chance that a given one, or two, of the pool's cards are drawn.
    one = drawn / unseen if drawn else 0.0
    two = one * (drawn - 1) / (unseen - 1) if drawn > 1 else 0.0
    pairs = cubes = refills = pool_pairs = middle = 0.0
    for rank, sure, possible in zip(RANKS, counts(known), counts(pool), strict=True):
        expected = sure + possible * one
        pairs += sure * (sure - 1) + 2 * sure * possible * one + possible * (possible - 1) * two
        cubes += expected**3
        refills += expected * possible * (1 - one)
        pool_pairs += possible * (possible - 1)
        middle += expected * (rank - 3.5)
    size = held + drawn
    alike = pairs / (size * (size - 1))
    left = max(1, unseen - drawn)
    pool_alike = pool_pairs / max(1, unseen * (unseen - 1))
    return (
        1.0,
        alike,
        alike**2,
        cubes / size**3,
        held / size,
        refills / size / left,
        pool_alike,
        middle / size,
        size < HAND_SIZE,
    )


@lru_cache(maxsize=1 << 14)
def expected_points(next_round: int, turned: int, known: int, pool: int) -> float:
    """`turned` is how many aces have turned once. In the last round that costs no points."""
    weights = POINTS[next_round, turned if next_round < ROUNDS else 0]
    return sum(map(float.__mul__, weights, features(known, pool)))


def risk_of_losing(next_round: int, turned: int, known: int, pool: int) -> float:
    if not turned:
        return 0.0
    return min(1.0, max(0.0, sum(map(float.__mul__, RISK[next_round, turned], features(known, pool)))))


# The weights of `features`, by round and turned aces. benchmarks/fit_outlook.py rewrites these tables.
POINTS = {
    (2, 0): (8.02, 22.006, -54.413, 26.442, -0.114, 6.378, -0.134, 0.015, 0.0),
    (2, 1): (7.195, 23.139, -50.165, 29.618, -0.186, 5.672, -3.586, 0.082, 0.0),
    (2, 2): (5.759, 23.067, -51.899, 27.959, -0.017, 6.503, -0.938, 0.179, 0.0),
    (2, 3): (5.037, 22.22, -54.418, 26.565, -0.193, 6.996, -2.627, 0.093, 0.0),
    (2, 4): (3.796, 23.372, -50.237, 28.03, -0.17, 5.034, -1.392, -0.004, 0.0),
    (3, 0): (3.659, 23.475, -17.473, -12.685, 0.106, -1.242, 0.301, -0.028, 0.611),
}

RISK = {
    (2, 1): (0.24, -1.388, 6.97, -3.721, 0.047, -0.175, 1.058, -0.031, 0.0),
    (2, 2): (0.472, -1.339, 7.297, -3.437, 0.025, -0.338, 0.544, -0.049, 0.0),
    (2, 3): (0.619, -1.31, 7.383, -3.368, 0.053, -0.391, 0.8, -0.037, 0.0),
    (2, 4): (0.842, -1.487, 6.768, -3.583, 0.05, -0.155, 0.64, -0.017, 0.0),
    (3, 1): (0.38, -1.566, 3.41, -0.131, 0.006, 0.005, -0.136, -0.02, 0.008),
    (3, 2): (0.582, -1.908, 3.426, 0.025, -0.001, 0.131, -0.055, -0.036, -0.069),
    (3, 3): (0.76, -1.659, 3.447, -0.605, 0.001, 0.087, -0.138, -0.023, -0.045),
    (3, 4): (0.84, -1.591, 3.294, 0.41, 0.012, 0.007, -0.138, -0.005, -0.028),
}
