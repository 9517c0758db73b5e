"""Exact chances, against another program's answers and against the rules engine."""

import json
import random
from dataclasses import replace
from itertools import permutations
from statistics import fmean

import pytest

import solitaire
from solitaire.coaching import play_by_hints
from solitaire.core.advice import figure_in
from solitaire.core.cards import NAMES, with_names
from solitaire.games.klondike.real_cards.arrangement import Arrangement
from solitaire.games.klondike.real_cards.text import position_text
from tests.support.endgames import family_name, needs_speed
from tests.support.vectors import FIXTURES, SCALE

pytestmark = needs_speed
ENDGAMES = list(map(json.loads, (FIXTURES / "vectors" / "endgames.jsonl").read_text().splitlines()))


def unseen_game(vector):
    return solitaire.deal("klondike", position=vector["position"], stock="waste")


def every_layout(vector):
    unknown = [NAMES[card] for card in sorted(unseen_game(vector).position.unknown)]
    for order in permutations(unknown):
        text = vector["position"]
        for name in order:
            text = text.replace("XX", f"({name})", 1)
        yield solitaire.deal("klondike", position=text, stock="waste")


def test_with_four_unseen_cards_the_chance_is_exact():
    for vector in ENDGAMES:
        advice = solitaire.hint(unseen_game(vector))
        assert advice.exact and advice.win_chance == pytest.approx(vector["win_chance"], abs=1e-5)
        assert all(choice.exact and choice.win_chance <= advice.win_chance for choice in advice.choices)
        equals = [choice for choice in advice.choices if choice.win_chance == advice.win_chance]
        assert len(equals[0].moves) == min(len(choice.moves) for choice in equals)


@pytest.mark.parametrize("vector", ENDGAMES[:: max(1, 34 // SCALE)])
def test_following_hints_wins_every_layout_that_the_best_play_wins(vector):
    wins = 0
    for game in every_layout(vector):
        play_by_hints(game)
        wins += game.status == "won"
    assert wins == round(24 * vector["win_chance"])


def test_a_review_charges_each_move_exactly_what_it_gave_up():
    losses = []
    for vector in ENDGAMES[:: max(1, 5 // SCALE)]:
        start = next(every_layout(vector))
        for move, chance in vector["after"].items():
            game = start.copy()
            game.apply(move)
            review, loss = solitaire.analyze(game, max_nodes=1), vector["win_chance"] - chance
            assert review.cost == pytest.approx(loss, abs=1e-5)
            assert [mistake.move for mistake in review.mistakes] == ([1] if loss > 0.05 else [])
            losses.append(loss)
    assert max(losses) > 0.1 and min(losses) == 0


OTHER_RULES = [
    {"stock": "cycle"},
    {"stock": "waste", "draw": 2},
    {"draw": 1, "passes": 1},
    {"passes": 2},
    {"scoring": "vegas"},
]


def with_an_unseen_stock_card(vector, rules):
    """The vector's piles under other rules. The waste is back in the stock, and one card is unknown."""
    arrangement = Arrangement.of(unseen_game(vector).position)
    stock = [*arrangement.turned, *arrangement.stock]
    unknown = [*unseen_game(vector).position.unknown, stock[len(stock) // 2]]
    arrangement = replace(arrangement, stock=stock, turned=()).without(unknown)
    return solitaire.deal("klondike", position=position_text(arrangement, is_cycle=False), **rules)


def outcomes_of(game, move):
    """The game after the move, for each way that the cards which it shows could be named."""
    position = game.position
    for cards in permutations(sorted(position.unknown), position.names_needed(move)):
        after = game.copy()
        after.apply(with_names(move, cards))
        yield after


def exact_figure(game):
    advice = solitaire.hint(game)
    assert advice.exact
    return figure_in(advice)


@pytest.mark.parametrize("rules", OTHER_RULES, ids=family_name)
def test_no_legal_move_beats_the_exact_figure_and_the_hint_keeps_it(rules):
    """So the coach's steps are those of the rules engine, also while the stock has a card to show."""
    figures = set()
    for vector in ENDGAMES[1 :: max(1, 17 // SCALE)]:
        game, chooser = with_an_unseen_stock_card(vector, rules), random.Random(0)
        while game.move_count < 12 and (advice := solitaire.hint(game)).moves and not advice.stop:
            figure, moves = exact_figure(game), advice.moves
            figures.add(figure)
            hinted, other = (
                fmean(map(exact_figure, outcomes_of(game, move)))
                for move in (moves[0], chooser.choice(game.legal_moves()))
            )
            assert hinted == pytest.approx(figure, abs=1e-4)
            assert other <= figure + 1e-4
            game = chooser.choice(list(outcomes_of(game, moves[0])))
    assert len(figures) > 2
