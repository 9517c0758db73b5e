"""The best score that a seed still allows, with every card known. It takes a moment, so it has no limits."""

from collections.abc import Iterator
from itertools import permutations

from solitaire.core.cards import rank_of
from solitaire.core.errors import UsageError
from solitaire.core.search import Limits, Solution

from .rules import CARDS, DISCARDS, FATAL_TURNS, HAND_SIZE, PLACES, ROUNDS, Superstition, points_for

# Each order of placing the four Fates, as the Fate that each Component gets.
_ORDERS = tuple(permutations(PLACES))


def solve(position: Superstition, limits: Limits, *, tidy: bool = True) -> Solution:
    if limits.aim.goal == "moves":
        raise UsageError("Superstition is played for points, so its only goal is score")
    if position.has_unknown_cards():
        return Solution(None, [], None, 0, goal="score")
    best = BestPlay(position)
    moves, end = best.moves(), position.copy()
    end.apply_all(moves, [])
    return Solution(None, moves, end.score, best.nodes, goal="score", bound=end.score, proven=True)


class BestPlay:
    """Tries every placing and every discard.

    A round's shuffle depends only on which cards are in the Hand, so each round is worked out once for each
    such set. Sets are bit masks: `hand` of cards, and `turned` of the places whose ace has turned once.
    `dealt` is the number of cards that have left the Deck.
    """

    def __init__(self, position: Superstition) -> None:
        self._start = position
        self._deck = position.shuffled(CARDS, 1)
        self._shuffles = {number: position.shuffled(CARDS, number) for number in range(2, ROUNDS + 1)}
        self._rounds: dict[tuple[int, int, int, int], int] = {}
        self.nodes = 0

    def score(self) -> int:
        return self._best_score(self._start)

    def moves(self) -> list[str]:
        position = self._start.copy()
        moves: list[str] = []
        while position.phase != "over":
            # Among equal scores, a game that is not lost to an ace comes first.
            _, _, best = max(
                (self._best_score(after), FATAL_TURNS not in after.turns, line)
                for line, after in _continuations(position)
            )
            moves += map(position.apply, best)
        return moves

    def _best_score(self, position: Superstition) -> int:
        if position.phase == "over":
            return position.score
        if position.phase == "discard" or position.fates or position.round == 1:
            return max(self._best_score(after) for _, after in _continuations(position))
        hand = sum(1 << card for card in position.components + position.hand)
        turned = sum(1 << place for place in PLACES if position.turns[place])
        return position.score + self._round(position.round, hand, len(CARDS) - len(position.deck), turned)

    def _round(self, number: int, hand: int, dealt: int, turned: int) -> int:
        """The most points from this round on, once the Hand is filled."""
        key = (number, hand, dealt, turned if number < ROUNDS else 0)
        if key not in self._rounds:
            self.nodes += 1
            cards = [card for card in self._shuffles[number] if hand >> card & 1]
            points = [[points_for(rank_of(fate), rank_of(card)) for fate in cards[4:8]] for card in cards[:4]]
            north, east, south, west = points
            totals = [north[a] + east[b] + south[c] + west[d] for a, b, c, d in _ORDERS]
            if number < ROUNDS:
                for index, order in enumerate(_ORDERS):
                    lower = sum(1 << place for place in PLACES if not points[place][order[place]])
                    if not lower & turned:
                        pairs = [1 << cards[place] | 1 << cards[4 + order[place]] for place in PLACES]
                        totals[index] += self._after_discards(
                            number, hand, dealt, turned | lower, pairs, lower
                        )
            self._rounds[key] = max(totals)
        return self._rounds[key]

    def _after_discards(
        self, number: int, hand: int, dealt: int, turned: int, pairs: list[int], lower: int
    ) -> int:
        """The most points from the later rounds. The pairs in the `lower` places must go, and others may."""
        hands = [hand]
        for place, pair in enumerate(pairs):
            without_pair = [cards & ~pair for cards in hands]
            hands = without_pair if lower & (1 << place) else without_pair + hands
        best = 0
        for kept in hands:
            drawn = self._deck[dealt : dealt + HAND_SIZE - kept.bit_count()]
            filled = kept + sum(1 << card for card in drawn)
            best = max(best, self._round(number + 1, filled, dealt + len(drawn), turned))
        return best


def _continuations(position: Superstition) -> Iterator[tuple[tuple[str, ...], Superstition]]:
    """Each way to finish the present phase."""
    legal = position.legal_moves()
    lines = [(move,) for move in legal] if legal[0] in DISCARDS else list(permutations(legal))
    for line in lines:
        after = position.copy()
        after.apply_all(line, [])
        yield line, after
