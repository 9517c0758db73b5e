import random
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import permutations

import pytest

import solitaire
from solitaire import hint
from solitaire.core.cards import rank_of


def games_in_round_3():
    for seed in range(200):
        game, chooser = solitaire.deal("superstition", seed), random.Random(seed)
        while game.status == "playing" and game.move_count < 10 + seed % 3:
            game.apply(chooser.choice(game.legal_moves()))
        if game.status == "playing":
            yield game


def possible_futures(position):
    """Every order of the Fates to come, weighted by the number of face-down Hands that give it."""
    kept = position.kept_in_hand()
    others = [card for card in position.unseen() if card not in kept]
    slots = kept + [None] * (len(position.face_down_hand()) - len(kept))
    futures = Counter()
    for order in permutations(slots, 3 - len(position.fates)):
        fillings = list(permutations(others, order.count(None)))
        for filling in map(list, fillings):
            # The player can tell a kept card from another of its rank.
            cards = tuple((rank_of(filling.pop() if card is None else card), card is None) for card in order)
            futures[cards] += Fraction(1, len(fillings))
    return futures


def enumerated(position, move, futures):
    """The expected score and the risk of a move, playing on through the rules engine."""
    position = position.copy()
    position.apply(move)
    if position.phase == "over":
        return position.score, position.status() == "lost"
    by_next = defaultdict(Counter)
    for (fate, *rest), weight in futures.items():
        by_next[fate][tuple(rest)] += weight
    score = risk = 0
    for (rank, _), later in by_next.items():
        position.hand[0] = 4 * rank
        odds = (enumerated(position, next_move, later) for next_move in position.legal_moves())
        best = max(odds, key=lambda pair: (pair[0], -pair[1]))
        score += best[0] * later.total() / futures.total()
        risk += best[1] * later.total() / futures.total()
    return score, risk


def test_round_3_is_exact():
    games = list(games_in_round_3())[:12]
    assert any(game.position.kept_in_hand() for game in games)
    for game in games:
        position = game.position
        for choice in hint(game).choices:
            score, risk = enumerated(position, choice.move, possible_futures(position))
            assert choice.exact
            assert (choice.expected_score, choice.risk) == pytest.approx(
                (float(score), float(risk)), abs=1e-6
            )


def test_every_legal_move_is_weighed_and_estimates_are_marked():
    game = solitaire.deal("superstition", 2)
    while game.status == "playing":
        advice = hint(game)
        assert sorted(choice.move for choice in advice.choices) == sorted(game.legal_moves())
        assert advice.choices[0].expected_score == pytest.approx(
            max(one.expected_score for one in advice.choices)
        )
        assert advice.choices[0].exact == (game.view()["round"] == 3) == ("~" not in advice.headline())
        game.apply(advice.moves[0])
    assert (game.move_count, hint(game).moves) == (14, [])


def test_games_that_differ_only_in_unseen_cards_get_the_same_hint():
    for moves in ("", "1 4 3 2", "1 4 3 2 k 3"):
        game, twin = solitaire.deal("superstition", 2), solitaire.deal("superstition", 2)
        game.apply(moves)
        twin.apply(moves)
        position = twin.position
        position.seed = "another"
        start = position.phase == "place"
        hand = [position.deck.pop() if card not in position.kept else card for card in position.hand[start:]]
        position.deck += [card for card in position.hand[start:] if card not in hand]
        position.hand[start:] = hand[::-1]
        assert position.hand != game.position.hand
        assert twin.observe() == game.observe()
        assert hint(twin) == hint(game)
