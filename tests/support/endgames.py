"""Small made-up Klondike positions, and searches over them that know only the rules engine."""

import heapq
import math
import random
from itertools import count

import pytest

import solitaire
from solitaire.core.cards import DECK, SUIT_OF, rank_of
from solitaire.games.klondike.solver.kernel import IS_COMPILED

needs_speed = pytest.mark.skipif(not IS_COMPILED, reason="too slow for the interpreted search")
RULE_FAMILIES = [
    *({"stock": stock, "draw": draw} for stock in ("cycle", "waste") for draw in (1, 2, 3)),
    *({"draw": draw, "passes": passes} for draw in (1, 2, 3) for passes in (1, 2, 3)),
    {"draw": 3, "passes": 6},
]


def family_name(rules):
    return "-".join(f"{key}={value}" for key, value in rules.items())


def endgame(seed, rules, cards_left=16):
    """Most cards are home; the rest are dealt at random, and a few random moves are made."""
    chooser = random.Random(f"{seed} {rules}")
    position = solitaire.deal("klondike", "endgame", **rules).position
    heights = [13] * 4
    for _ in range(cards_left):
        heights[chooser.choice([suit for suit in range(4) if heights[suit]])] -= 1
    cards = [card for card in DECK if rank_of(card) >= heights[SUIT_OF[card]]]
    chooser.shuffle(cards)
    position.foundations, position.total, position.best_total = heights, sum(heights), sum(heights)
    in_stock = max(len(cards) - 28, chooser.randint(3, 9))
    position.stock.face_down, position.stock.never_turned = cards[:in_stock], in_stock
    piles = [[] for _ in range(7)]
    for index, card in enumerate(cards[in_stock:]):
        with_room = [pile for pile in range(7) if len(piles[pile]) <= pile]
        piles[6 - index if index < 6 + seed % 2 else chooser.choice(with_room)].append(card)
    position.down, position.up = [pile[:-1] for pile in piles], [pile[-1:] for pile in piles]
    for _ in range(chooser.randint(0, 8)):
        if moves := position.legal_moves():
            position.apply(chooser.choice(moves + ["d"] * moves.count("d")))
    return position


def identity(position):
    """Equal for positions that differ only in the order of their piles."""
    piles = sorted((tuple(down), tuple(up)) for down, up in zip(position.down, position.up, strict=True))
    stock = position.stock
    return (*piles, tuple(stock.face_down), tuple(stock.turned), position.rules.passes and stock.pass_number)


def brute_force(start, is_goal, limit):
    """Whether any moves lead to a goal, or None if more than `limit` positions are needed to tell."""
    seen, pending = {identity(start)}, [start]
    while pending:
        position = pending.pop()
        if is_goal(position):
            return True
        if len(seen) > limit:
            return None
        # Foundation moves are tried first, and moves down from them last, which finds wins sooner.
        for move in sorted(position.legal_moves(), key=lambda move: (move[-1] == "f", move[0] != "f")):
            after = position.copy()
            after.apply(move)
            if (key := identity(after)) not in seen:
                seen.add(key)
                pending.append(after)
    return False


def best_by_brute_force(start, goal, limit):
    """The fewest moves to a win or the best score; "none" if no line wins; None beyond `limit` positions.

    Positions are taken in order of the best result that they could lead to, so the first win is best.
    """
    scoring = start.rules.scoring

    def hope(position, move_count):
        if goal == "moves":
            return move_count + 52 - position.total
        stock_cards = len(position.stock.face_down) + len(position.stock.turned)
        return -(
            position.score
            + scoring.pile_to_foundation * (52 - position.total)
            + scoring.turn_up * sum(map(len, position.down))
            + scoring.waste_to_pile * stock_cards
        )

    def key(position):
        # Charges stop changing after the fourth pass.
        return identity(position), goal == "score" and min(position.stock.pass_number, 4)

    hopes, ticket = {key(start): hope(start, 0)}, count()
    pending = [(hope(start, 0), 0, next(ticket), 0, start)]
    highest = start.score
    while pending:
        promised, _, _, move_count, position = heapq.heappop(pending)
        highest = max(highest, position.score)
        if position.total == 52:
            return move_count if goal == "moves" else position.score
        if len(hopes) > limit:
            return None
        if promised > hopes[key(position)]:
            continue
        for move in position.legal_moves():
            after = position.copy()
            after.apply(move)
            promise, name = hope(after, move_count + 1), key(after)
            if promise < hopes.get(name, math.inf):
                hopes[name] = promise
                heapq.heappush(pending, (promise, -after.total, next(ticket), move_count + 1, after))
    is_vegas = not scoring.waste_to_pile
    return highest if goal == "score" and is_vegas else "none"
