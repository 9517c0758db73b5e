"""A player may stop. These games begin with random and bad play, which the bot's own never show."""

import random
from itertools import islice, permutations
from statistics import fmean

import pytest

import solitaire
from solitaire import hint
from solitaire.bots.players import BUILTIN
from solitaire.coaching import play_by_hints
from solitaire.core.cards import NAMES
from tests.support.endgames import RULE_FAMILIES, family_name, identity, needs_speed
from tests.support.vectors import FIXTURES, SCALE, rows

pytestmark = needs_speed
QUICK = 0.01
VEGAS_ENDGAMES = rows("vegas-endgames.jsonl")


def recorded(name):
    return solitaire.load(FIXTURES / "coach" / f"{name}.yaml").game


def badly_played(seed, rules):
    """Odd seeds are greedy for the foundations, and so get far enough to have cards to bring down."""
    game, chooser = solitaire.deal("klondike", f"bad {seed}", **rules), random.Random(seed)
    for _ in range(chooser.randint(20, 200)):
        moves = game.legal_moves()
        homeward = [move for move in moves if move.endswith("f") and seed % 2]
        after = game.copy()
        after.apply(chooser.choice(homeward or moves or [""]))
        if after.status == "playing":
            game = after
    return game


def test_the_expected_score_of_an_endgame_is_exact():
    for vector in VEGAS_ENDGAMES:
        advice = hint(solitaire.deal("klondike", position=vector["position"]))
        assert advice.exact and advice.expected_score == pytest.approx(vector["expected_score"], abs=0.01)


@pytest.mark.parametrize("vector", VEGAS_ENDGAMES[:: max(1, 6 // SCALE)])
def test_following_hints_in_every_layout_gives_that_score_on_average(vector):
    unknown = solitaire.deal("klondike", position=vector["position"]).position.unknown
    scores = []
    for order in permutations(unknown):
        text = vector["position"]
        for card in order:
            text = text.replace("XX", f"({NAMES[card]})", 1)
        game = solitaire.deal("klondike", position=text)
        play_by_hints(game)
        scores.append(game.score)
    assert fmean(scores) == pytest.approx(vector["expected_score"], abs=0.01)


def test_where_playing_on_loses_points_the_hint_and_the_bots_stop():
    game = recorded("vegas-plays-on")
    advice = hint(game)
    assert (advice.to_dict()["stop"], advice.expected_score, advice.exact) == (True, 13, True)
    assert advice.text().startswith("Stop here, with a score of 13")
    assert BUILTIN.function(game.observe()) == "resign"
    play_by_hints(game)
    assert (game.status, game.score) == ("playing", 13)


def test_an_estimate_is_at_least_the_score():
    advice = hint(recorded("vegas-below-score"))
    assert advice.expected_score >= -32 and not advice.exact


def test_a_card_that_came_down_goes_back_even_at_a_dead_end():
    game = dead_end_with_a_card_down()
    advice = hint(game)
    assert advice.expected_score == game.score + 5
    game.apply(advice.moves)
    assert (game.score, hint(game).moves) == (advice.expected_score, [])


def test_a_review_does_not_blame_stopping_and_charges_for_points_given_away():
    game = recorded("vegas-plays-on")
    stopped = solitaire.analyze(game, max_nodes=1)
    while game.status == "playing":
        game.apply(hint(game).moves)
    played_on = solitaire.analyze(game, max_nodes=1)
    assert (stopped.chances[-1], played_on.chances[-1]) == (13, game.score) and game.score < 13
    assert sum(played_on.costs[162:]) == pytest.approx(13 - game.score, abs=1e-4)
    assert played_on.mistakes[-1].kind == "card-brought-down"


def test_a_card_that_is_left_down_at_a_dead_end_is_charged_to_its_move():
    found = solitaire.analyze(dead_end_with_a_card_down(), max_nodes=1)
    assert (found.costs[-1], found.lucks[-1]) == pytest.approx((5, 0), abs=1e-4)
    assert found.mistakes[-1].better_moves == [] and "Better: stop here." in found.remarks()[-1].text


def dead_end_with_a_card_down():
    game = solitaire.deal("klondike", position=DEAD_END, scoring="vegas")
    game.apply("fh1")
    assert game.status == "lost"
    return game


DEAD_END = """
foundations: 7C 9D QH JS
1: KS
6: (KH) (TD) (JD) (QD) (KD) 9C
7: (8C) (QS) (JC) (QC) (KC) TC
"""


@pytest.mark.parametrize("rules", RULE_FAMILIES, ids=family_name)
def test_under_vegas_a_position_is_worth_at_least_its_score_and_moves_lead_to_an_end(rules):
    for seed in range(2 * SCALE):
        game = badly_played(seed, rules | {"scoring": "vegas"})
        while game.status == "playing":
            advice = hint(game, effort=QUICK)
            assert advice.moves and advice.expected_score >= game.score, seed
            assert not advice.stop or advice.expected_score == game.score, seed
            game.apply(advice.moves)
            assert game.move_count < 1500, seed


def follow_without_waste(game, effort):
    """Follows `moves` to the end, and says whether any hint knew that no win was left."""
    layouts, score_to_keep = set(), None
    while game.status == "playing":
        advice = hint(game, effort=effort)
        if score_to_keep is None and advice.exact and advice.win_chance == 0:
            score_to_keep = game.score
        if score_to_keep is not None:
            assert identity(game.position) not in layouts
            layouts.add(identity(game.position))
        if advice.stop:
            assert score_to_keep is None or game.score >= score_to_keep
            score_to_keep = None
        game.apply(advice.moves)
        assert advice.moves and game.move_count < 1500
    assert score_to_keep is None or game.score >= score_to_keep
    return bool(layouts)


def test_with_no_win_left_hints_do_not_circle():
    assert follow_without_waste(recorded("hints-circle"), effort=1)


@pytest.mark.parametrize("rules", RULE_FAMILIES, ids=family_name)
def test_with_no_win_left_hints_give_up_no_points_and_repeat_no_layout(rules):
    hopeless = (seed for seed in range(30 * SCALE) if follow_without_waste(badly_played(seed, rules), QUICK))
    assert len(list(islice(hopeless, 2 * SCALE))) == 2 * SCALE
