"""Small made-up Klondike positions, and a search over them that knows only the rules engine."""

import random

import pytest

import solitaire
from solitaire.core.cards import DECK, SUIT_OF, rank_of
from solitaire.core.game import position_of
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
    position = position_of(solitaire.deal("klondike", "endgame", **rules))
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


def brute_force(start, is_goal, limit):
    """Whether any moves lead to a goal, or None if more than `limit` positions are needed to tell."""

    def identity(position):
        piles = sorted((tuple(down), tuple(up)) for down, up in zip(position.down, position.up, strict=True))
        stock = position.stock
        return (
            *piles,
            tuple(stock.face_down),
            tuple(stock.turned),
            position.rules.passes and stock.pass_number,
        )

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
