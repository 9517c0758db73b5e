import pickle
import random

import pytest

import solitaire
from solitaire import hint
from solitaire.core.extras.search import Limits
from solitaire.core.game import position_of
from solitaire.core.observation import observation_of
from solitaire.games.klondike.coach import course
from solitaire.games.klondike.coach.casual_player import play_casually
from solitaire.games.klondike.coach.hints import Choice
from solitaire.games.klondike.solver.verdict import solve
from solitaire.services.analysis.coaching import play_by_hints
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
        course._aim.cache_clear()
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
            assert set(advice.moves[:-1]) <= {"d"} and advice.reason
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
        greedy_wins += play_casually(position_of(game), random.Random(seed)).status() == "won"
        play_by_hints(game, QUICK)
        hinted_wins += game.status == "won"
    assert greedy_wins > 0
    assert hinted_wins >= 2 * greedy_wins + 3


def test_a_card_brought_down_at_the_very_end_goes_back():
    game = solitaire.load(REPLAYS / "klondike-cycle-win.yaml").game
    game.undo()
    game.apply(next(move for move in game.legal_moves() if move[0] == "f"))
    assert "no pile needs it" in hint(game).reason


def test_choices_are_playable_plans_in_cards_with_the_advised_one_first():
    game = solitaire.load(FIXTURES / "coach" / "unlucky-king.yaml").game.at(31)
    advice = hint(game)
    advised, other = advice.choices[:2]
    assert (advised.moves, advised.description) == (["72"], "KC to empty pile 2 turns up a card in pile 7")
    assert other.moves == ["52"]
    for choice in advice.choices:
        assert game.copy().apply(" ".join(choice.moves)) == choice.moves
    assert pickle.loads(pickle.dumps(hint(game))).to_dict() == advice.to_dict()
    assert "K♣ to empty pile 2" in advice.text(unicode=True)


@pytest.mark.parametrize(
    ("moves", "rules", "other_share", "defence"),
    [
        ("", {}, 0.7, "the others will still be open after it"),
        ("d" * 8, {}, 0.57, "so small a gap can be chance"),
        ("d" * 8, {}, 0.7, "hints favour wins that are easy to find"),
        ("d" * 8, {"scoring": "vegas"}, 0.7, "every card home counts"),
    ],
)
def test_a_hint_says_why_a_plan_with_a_higher_share_is_not_advised(moves, rules, other_share, defence):
    game = solitaire.deal("klondike", 42, **rules)
    game.apply(moves)
    assert defence in text_with_choices(
        game, Choice(["d"], "", 0.5, 0, 100), Choice(["d"], "", other_share, 0, 100)
    )


def test_an_undecided_position_is_not_passed_off_as_lost():
    assert "100% undecided" in text_with_choices(solitaire.deal("klondike", 42), Choice(["d"], "", 0, 1, 1))


def text_with_choices(game, *choices):
    advice = hint(game, effort=QUICK)
    vars(advice)["choices"] = choices
    return " ".join(advice.text().split())


def test_the_winnable_share_agrees_with_solving_real_layouts():
    game, chooser = solitaire.deal("klondike", 1, stock="waste"), random.Random(2)
    game.apply("d" * 8)
    choice = hint(game, effort=2).choices[0]
    wins = 0
    for _ in range(100):
        twin = with_unseen_cards_shuffled(game, chooser)
        twin.apply(" ".join(choice.moves))
        position = position_of(twin)
        wins += solve(position, Limits(30_000), tidy=False).verdict == "winnable"
    assert choice.winnable_share == pytest.approx(wins / 100, abs=0.1)


def test_a_hint_warns_of_turns_that_cost_points():
    game = solitaire.deal("klondike", 1, stock="waste", draw=1)
    warnings = 0
    while (advice := hint(game, effort=QUICK)).moves:
        turned = game.copy()
        turned.apply(" ".join(move for move in advice.moves if move == "d"))
        cost = game.score - turned.score
        assert (f"costs {cost} points" in advice.reason) if cost else ("costs" not in advice.reason)
        warnings += bool(cost)
        game.apply(" ".join(advice.moves))
    assert warnings


def test_under_vegas_a_hopeless_game_is_played_for_cards_home():
    cards_home, reasons = {}, {}
    for scoring in ("standard", "vegas"):
        game = solitaire.deal("klondike", 20, passes=3, scoring=scoring)
        game.apply("d wf ddd 24 52 w6 w2 dd wf wf dddd w2 dddddddd")
        reasons[scoring] = hint(game, effort=0.05).reason
        play_by_hints(game, 0.05)
        cards_home[scoring] = sum(game.view()["foundations"].values())
    assert cards_home == {"standard": 4, "vegas": 14}
    assert "most cards home" in reasons["vegas"] and "most cards home" not in reasons["standard"]


def test_a_long_run_of_turns_can_be_counted():
    advice = solitaire.Hint(["d"] * 16 + ["w3"], "plays 10D to pile 3")
    assert advice.headline(count_runs=True, unicode=True) == "d (16 times) w3: plays 10♦ to pile 3"
    assert advice.text().startswith("d " * 16)


@pytest.mark.parametrize("name", ["klondike", "superstition"])
@pytest.mark.parametrize("rule", [{"jokers": 2}, {"draw": 4}])
def test_a_rule_that_the_coach_does_not_know_is_refused(name, rule):
    known = solitaire.deal(name, 1).observe().to_dict()
    known["rules"] |= rule
    with pytest.raises(solitaire.UsageError, match=f"doesn't know the rule {next(iter(rule))}"):
        hint(observation_of(known))
