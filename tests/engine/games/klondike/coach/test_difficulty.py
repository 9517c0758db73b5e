import random

import pytest

import solitaire
from solitaire.games.klondike.coach.difficulty import has_difficulty, play_casually, rate
from solitaire.games.klondike.rules import Klondike
from tests.support.endgames import RULE_FAMILIES, family_name, needs_speed

SEEDS_RATED = {1: "hard", 2: "medium", 11: None, 23: "easy"}


def dealt(seed, **rules):
    return solitaire.deal("klondike", seed, **rules).position


@needs_speed
def test_ratings_never_change_and_only_winnable_deals_have_one():
    ratings = {seed: rate(dealt(seed, stock="waste")) for seed in SEEDS_RATED}
    assert ratings == SEEDS_RATED
    for seed, rating in ratings.items():
        verdict = solitaire.solve(solitaire.deal("klondike", seed, stock="waste")).verdict
        assert (verdict == "winnable") == (rating is not None)
        for wanted in ("easy", "medium", "hard"):
            assert has_difficulty(dealt(seed, stock="waste"), wanted) == (wanted == rating)


@pytest.mark.parametrize("rules", RULE_FAMILIES, ids=family_name)
def test_the_casual_player_ends_every_game_and_leaves_the_deal_alone(rules):
    for seed in range(10):
        start = dealt(seed, **rules)
        end = play_casually(start, random.Random(seed))
        assert start.view(show_hidden=True) == dealt(seed, **rules).view(show_hidden=True)
        assert end.total == 52 or not any(move[0] != "w" and move[-1] == "f" for move in end.legal_moves())


def test_cards_that_the_casual_player_never_saw_change_nothing():
    for seed in range(20):
        game = solitaire.deal("klondike", seed, passes=2)
        end = play_casually(game.position, random.Random(0))
        swaps = dict(zip(end.unseen(), reversed(end.unseen()), strict=True))
        twin = Klondike([swaps.get(card, card) for card in game.deal.deck], end.rules)
        assert play_casually(twin, random.Random(0)).view() == end.view()
