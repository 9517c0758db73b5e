import pickle
import random

import pytest

import solitaire
from solitaire import hint
from solitaire.coaching import play_by_hints
from solitaire.core.advice import figure_in, figure_text
from solitaire.games import every_game
from solitaire.games.klondike.coach import hints
from solitaire.games.klondike.coach.difficulty import play_casually
from tests.support.endgames import RULE_FAMILIES, family_name, needs_speed
from tests.support.unseen import with_unseen_cards_shuffled
from tests.support.vectors import FIXTURES, REPLAYS, SCALE

pytestmark = needs_speed
QUICK = 0.01


@pytest.mark.parametrize("rules", [{}, {"stock": "waste"}, {"scoring": "vegas"}], ids=family_name)
def test_games_that_differ_only_in_unseen_cards_get_the_same_hint(rules):
    game, chooser = solitaire.deal("klondike", 7, **rules), random.Random(1)
    for _ in range(30):
        twin = with_unseen_cards_shuffled(game, chooser)
        assert twin.deck != game.deck and twin.observe() == game.observe()
        advice = hint(game.observe(), effort=QUICK)
        hints._new_guidance.cache_clear()
        hints._planner_at.cache_clear()
        assert hint(twin.observe(), effort=QUICK) == advice
        game.apply(" ".join(advice.moves))
    twin = with_unseen_cards_shuffled(game, chooser)
    assert hint(twin, effort=QUICK).to_dict() == hint(game, effort=QUICK).to_dict()


@pytest.mark.parametrize("rules", [*RULE_FAMILIES, {"scoring": "vegas"}], ids=family_name)
def test_following_hints_ends_in_a_win_or_a_true_dead_end(rules):
    """The player also goes their own way now and then, which the hints must recover from."""
    for seed in range(3 * SCALE):
        game, chooser = solitaire.deal("klondike", f"hints {seed}", **rules), random.Random(seed)
        detours = seed % 3 * 15
        while (advice := hint(game, effort=QUICK)).moves:
            assert (advice.stop or set(advice.moves[:-1]) <= {"d"}) and advice.reason
            if detours and chooser.random() < 0.3:
                detours -= 1
                game.apply(chooser.choice(game.legal_moves()))
            else:
                game.apply(" ".join(advice.moves))
            assert game.move_count < 1500, seed
        assert (game.status, advice.reason) in {
            ("won", "the game is won"),
            ("lost", "the game is at a dead end: nothing useful is left"),
            ("lost", "nothing useful is left"),
        }


def test_hints_win_far_more_often_than_greedy_play():
    hinted_wins = greedy_wins = 0
    for seed in range(30):
        game = solitaire.deal("klondike", seed, stock="waste")
        greedy_wins += play_casually(game.position, random.Random(seed)).status() == "won"
        play_by_hints(game, QUICK)
        hinted_wins += game.status == "won"
    assert greedy_wins > 0
    assert hinted_wins >= 2 * greedy_wins + 3


@needs_speed
def test_a_new_card_that_is_too_far_off_to_be_listed_still_gets_a_hint_and_a_review():
    game = solitaire.deal("klondike", 1031)
    game.apply(
        "d d d d d d d d 54 12 w1 d d d d d d d d d d d d d d d w3 d d wf 3f 7f 75 7f 75 7f d d wf d "
        "w5 65 74 fh7 37 32 72 67 63 w3 w7 57 5f 51"
    )
    advice = hint(game)
    (choice,) = advice.choices
    assert not advice.exact and 0 < advice.win_chance < 1
    assert solitaire.analyze(game, max_nodes=1).chances[-1] == pytest.approx(advice.win_chance, abs=0.1)
    unseen = len(game.position.unseen())
    game.apply(choice.moves)
    assert len(game.position.unseen()) == unseen - 1


def test_a_card_brought_down_at_the_very_end_goes_back():
    game = solitaire.load(REPLAYS / "klondike-cycle-win.yaml").game
    game.undo()
    game.apply(next(move for move in game.legal_moves() if move[0] == "f"))
    assert "no pile needs it" in hint(game).reason


def test_choices_are_playable_plans_in_cards_with_the_advised_one_first():
    game = solitaire.load(FIXTURES / "coach" / "unlucky-king.yaml").game.at(31)
    advice = hint(game)
    assert {choice.description: choice.moves for choice in advice.choices} == {
        "KC to empty pile 2 turns up a card in pile 7": ["72"],
        "KD to empty pile 2 turns up a card in pile 5": ["52"],
    }
    assert advice.choices[0].moves == advice.moves
    for choice in advice.choices:
        assert game.copy().apply(" ".join(choice.moves)) == choice.moves
    assert pickle.loads(pickle.dumps(hint(game))).to_dict() == advice.to_dict()
    assert "K♣ to empty pile 2" in advice.text(unicode=True)


def test_the_best_plan_may_play_stock_cards_first_to_change_what_turning_offers():
    advice = hint(solitaire.load(FIXTURES / "coach" / "coach-misses-plan.yaml").game)
    assert (advice.moves, advice.exact) == (["d", "d", "w6"], True)
    assert advice.win_chance == pytest.approx(20 / 24)


@pytest.mark.parametrize("rules", [{}, {"passes": 3}, {"scoring": "vegas"}], ids=family_name)
def test_the_advised_plan_is_first_and_no_other_is_clearly_better(rules):
    game, longer_ones = solitaire.deal("klondike", 3, **rules), 0
    while (advice := hint(game, effort=0.1)).moves and not advice.stop:
        advised, *others = advice.choices
        assert advised.moves[: len(advice.moves)] == advice.moves
        assert (advised.win_chance, advised.expected_score) == (advice.win_chance, advice.expected_score)
        assert (advice.win_chance is None) == ("scoring" in rules) == (advice.expected_score is not None)
        for other in others:
            lead = (figure_in(other) - figure_in(advised)) / (260 if "scoring" in rules else 1)
            assert lead <= 0.025 + 1e-6
            longer_ones += len(other.moves) > len(advised.moves)
        game.apply(advice.moves)
    assert longer_ones and advice.exact


def test_of_plans_that_are_as_good_the_short_one_is_advised():
    advice = hint(solitaire.load(FIXTURES / "coach" / "review-misses-error.yaml").game.at(28))
    assert (advice.moves, advice.cards()) == (["62"], ["JC", "QH"])
    assert advice.headline(unicode=True).startswith("J♣ onto Q♥ turns up a card in pile 6 (type 62). Chance")
    assert "winnable" not in advice.text()


def test_an_estimate_never_reads_as_a_certainty():
    figures = [(1, True), (0.999, True), (1, False), (0.001, False), (0, True)]
    texts = [figure_text(figure, "win_chance", exact=exact) for figure, exact in figures]
    assert texts == ["100 %", ">99 %", ">99 %", "<1 %", "0 %"]


def test_a_hint_warns_of_turns_that_cost_points():
    game = solitaire.deal("klondike", 1, stock="waste", draw=1)
    warnings = 0
    while (advice := hint(game, effort=QUICK)).moves and not advice.stop:
        turned = game.copy()
        turned.apply(" ".join(move for move in advice.moves if move == "d"))
        cost = game.score - turned.score
        assert (f"costs {cost} points" in advice.reason) if cost else ("costs" not in advice.reason)
        warnings += bool(cost)
        game.apply(" ".join(advice.moves))
    assert warnings


def test_under_vegas_a_hopeless_game_is_played_for_cards_home():
    cards_home = {}
    for scoring in ("standard", "vegas"):
        game = solitaire.deal("klondike", 20, passes=3, scoring=scoring)
        game.apply("d wf ddd 24 52 w6 w2 dd wf wf dddd w2 dddddddd")
        play_by_hints(game, 0.05)
        cards_home[scoring] = sum(game.view()["foundations"].values())
    assert cards_home["vegas"] > cards_home["standard"]


def test_a_long_run_of_turns_can_be_counted():
    advice = solitaire.Hint(["d"] * 16 + ["w3"], "plays 10D to pile 3")
    assert advice.headline(count_runs=True, unicode=True) == "ddddd ddddd ddddd d w3: plays 10♦ to pile 3"
    assert advice.text().startswith("d " * 16)


@pytest.mark.parametrize("name", ["klondike", "superstition"])
@pytest.mark.parametrize("rule", [{"jokers": 2}, {"draw": 4}])
def test_a_rule_that_the_coach_does_not_know_is_refused(name, rule):
    known = solitaire.deal(name, 1).observe().to_dict()
    known["rules"] |= rule
    with pytest.raises(solitaire.UsageError, match=next(iter(rule))):
        hint(solitaire.Observation.from_dict(known))


def test_the_coach_has_learnt_every_rule_on_offer():
    """Advice that ignored a new rule would be silently wrong. Teach it to the coach, and then add it here."""
    offered = {
        (game.name, option.name): {*option.words, *option.numbers}
        for game in every_game()
        for option in game.rule_options
    }
    assert offered == {
        ("klondike", "stock"): {"cycle", "waste"},
        ("klondike", "draw"): {1, 2, 3},
        ("klondike", "passes"): {"unlimited", *range(1, 100)},
        ("klondike", "scoring"): {"standard", "vegas", "windows"},
    }
