import pickle
import random
import re
from types import SimpleNamespace

import pytest

import solitaire
from solitaire.coaching import play_by_hints
from solitaire.games.klondike.coach import grading, hindsight
from solitaire.games.klondike.coach.grading import History
from tests.support.endgames import family_name, needs_speed
from tests.support.real_cards import at_the_table
from tests.support.unseen import with_unseen_cards_shuffled
from tests.support.vectors import FIXTURES

pytestmark = needs_speed
LAST_CHANCE = """
rules: passes=1
foundations: 9C 4D 8H 6S
waste: TC JC TH 5D KC
stock: QH
1: 9H
2: KD QC JH TS 9D 8S
5: KH QS JD
6: KS QD JS TD 9S 8D 7S 6D
7: 7D
"""


def recorded(name):
    return solitaire.load(FIXTURES / "coach" / f"{name}.yaml").game


@pytest.fixture(scope="module")
def stock_mistake():
    game = recorded("stock-mistake")
    return game, solitaire.analyze(game)


def test_a_losing_move_that_a_hint_gave_is_unlucky():
    game = recorded("unlucky-hint")
    found = solitaire.analyze(game)
    before = game.at(found.losing_move - 1)
    assert solitaire.hint(before).moves == [game.moves[before.move_count]] != [found.better]
    assert (found.losing_move_kind, found.mistakes, found.retry_at) == ("unlucky", [], before.move_count)
    [remark] = found.remarks(unicode=True)
    assert (remark.move, remark.kind, remark.better, remark.grade) == (found.losing_move, "unlucky", [], None)
    assert "A hint would have advised it too." in remark.text
    before.apply(remark.hindsight)
    assert solitaire.solve(before, goal="verdict").verdict == "winnable"


def test_a_mistake_has_a_better_plan_and_a_reason_in_cards(stock_mistake):
    game, found = stock_mistake
    mistake = found.mistakes[-1]
    assert (mistake.move, mistake.played, mistake.grade) == (32, "w3", "blunder")
    assert found.chances[31:33] == [mistake.loss, 0]
    assert "Taking 7C" in mistake.why and "QC" in mistake.why
    assert game.at(31).apply(mistake.better_moves)[0] == mistake.better
    assert [(remark.move, remark.grade) for remark in found.remarks()][-1] == (32, "blunder")
    assert pickle.loads(pickle.dumps(found)).text() == found.text()


def test_a_judgement_ignores_where_the_unseen_cards_lie(stock_mistake):
    game, found = stock_mistake
    twin = with_unseen_cards_shuffled(game, random.Random(1))
    again = solitaire.analyze(twin)
    assert (again.mistakes, again.chances[:-1], again.cost) == (
        found.mistakes,
        found.chances[:-1],
        found.cost,
    )


def test_a_hint_asked_some_turns_earlier_counts_as_having_given_the_move(monkeypatch):
    game = recorded("unlucky-king")
    assert game.moves[11:17] == ["d", "d", "d", "d", "d", "wf"]

    def hint_at_move_13(sight, effort):
        return SimpleNamespace(next_step=["d", "d", "d", "wf"] if len(sight.moves) == 13 else ["d", "w1"])

    monkeypatch.setattr(grading, "guidance_at", hint_at_move_13)
    assert grading.was_hinted(History(game), 17)
    assert not grading.was_hinted(History(game), 29)


def test_a_beginners_error_is_found_though_the_game_can_still_be_won():
    found = solitaire.analyze(recorded("review-misses-error"))
    [mistake] = found.mistakes
    assert (mistake.move, mistake.better_moves, found.losing_move) == (29, ["62"], None)
    assert mistake.grade != "inaccuracy" and "the only place for JC" in mistake.why
    assert found.chances[28] - found.chances[29] == pytest.approx(mistake.loss, abs=1e-5)


@pytest.mark.parametrize(
    "rules", [{"stock": "waste"}, {"scoring": "vegas"}, {"stock": "cycle"}], ids=family_name
)
def test_the_last_chance_is_the_first_plus_luck_less_cost(rules):
    game, chooser = solitaire.deal("klondike", 4, **rules), random.Random(0)
    while game.move_count < 30 and game.status == "playing":
        game.apply(chooser.choice(game.legal_moves()))
    found = solitaire.analyze(game, max_nodes=1)
    first = solitaire.hint(game.at(0))
    assert found.chances[0] == getattr(first, found.measure) and len(found.chances) == game.move_count + 1
    assert found.chances[-1] == pytest.approx(found.chances[0] + found.luck - found.cost, abs=1e-5)
    assert found.cost >= sum(mistake.loss for mistake in found.mistakes) - 1e-5
    for before, after, cost, luck in zip(
        found.chances, found.chances[1:], found.costs, found.lucks, strict=False
    ):
        assert after == pytest.approx(before + luck - cost, abs=1e-5) and cost >= 0
    assert len(found.costs) == len(found.lucks) == game.move_count
    assert (sum(found.costs), sum(found.lucks)) == pytest.approx((found.cost, found.luck), abs=1e-4)
    assert found.cost > 0 and " began at " in found.text(full=True)


def test_following_the_hints_costs_nothing():
    game = solitaire.deal("klondike", 4, stock="waste")
    play_by_hints(game)
    found = solitaire.analyze(game, max_nodes=1)
    assert (found.cost, found.mistakes, found.chances[-1]) == (0, [], game.status == "won")


def test_throwing_away_a_certain_win_is_a_mistake():
    game = solitaire.deal("klondike", position=LAST_CHANCE)
    game.apply("d")
    found = solitaire.analyze(game)
    [mistake] = found.mistakes
    assert (found.losing_move, found.losing_move_kind) == (1, "mistake")
    assert (mistake.played, mistake.loss) == ("d", 1)
    assert "passes over KC" in mistake.why


def test_a_long_plan_that_wins_for_certain_makes_a_guess_a_blunder():
    found = solitaire.analyze(recorded("needless-guess"), max_nodes=1)
    assert (found.mistakes[-1].move, found.mistakes[-1].loss, found.chances[101]) == (102, 0.5, 1)


def test_a_win_is_set_beside_par():
    game = recorded("risky-win")
    found = solitaire.analyze(game)
    assert (found.losing_move_kind, found.mistakes, found.retry_at) == (None, [], None)
    assert found.par_move_count < game.move_count
    assert f"Score: {game.score}, where par is {found.par}" in printed(found)
    at_table = solitaire.analyze(at_the_table(game))
    assert (at_table.deal, at_table.par) == ("winnable", found.par)


def test_a_table_game_has_the_same_mistakes_and_says_what_it_cannot_know(stock_mistake):
    game, seeded = stock_mistake
    found = solitaire.analyze(at_the_table(game))
    assert found.mistakes == seeded.mistakes
    assert (found.deal, found.losing_move, found.losing_range, found.par) == ("unknown", None, None, None)
    assert found.is_complete and "never named" in printed(found)


def test_without_the_compiled_search_a_plain_blunder_is_still_found(monkeypatch):
    monkeypatch.setattr("solitaire.games.klondike.KlondikeKind.is_search_compiled", lambda self: False)
    assert 32 in [mistake.move for mistake in solitaire.analyze(recorded("stock-mistake")).mistakes]


def test_the_searches_share_one_allowance_unless_a_limit_is_given(monkeypatch):
    monkeypatch.setattr(hindsight, "_SHARED_SECONDS", 0)
    hard = solitaire.deal("klondike", 104, stock="waste")
    assert solitaire.analyze(hard).deal == "unknown"
    assert solitaire.analyze(hard, timeout=60).deal == "winnable"


def test_the_line_that_kept_the_win_goes_on_past_safe_cards(stock_mistake):
    _, found = stock_mistake
    [remark] = [remark for remark in found.remarks() if remark.hindsight]
    assert remark.hindsight_text.endswith("kept the win: turn to 2C, 2C home, turn to QC, then QC onto KH.")


def printed(found):
    return " ".join(found.text(full=True).split())


@pytest.mark.parametrize("name", ["blunder-no-reason", "cost-without-moves"])
def test_the_printed_costs_add_up_to_the_printed_total(name):
    text = printed(solitaire.analyze(recorded(name), max_nodes=1))
    total = int(re.search(r"your moves cost (\d+)", text)[1])
    parts = [int(part) for part in re.findall(r"(?:: it|slips?) cost (\d+)", text)]
    assert total == sum(parts) > 0 and "The largest swings of luck" in text


def test_a_losing_blunder_has_its_reason_and_what_it_shut_in():
    found = solitaire.analyze(recorded("blunder-no-reason"))
    mistake = found.mistakes[-1]
    assert (mistake.move, mistake.kind) == (66, "home-too-soon")
    assert mistake.why.startswith("4C was the only place for 3D.")
    assert "It shut in 4D. 4D can never leave pile 4." in printed(found) and "= 4D=" in printed(found)


def test_an_unlucky_move_names_a_hidden_card_whose_place_made_it_so():
    game = recorded("cost-without-moves")
    found = solitaire.analyze(game)
    assert (found.losing_move, found.losing_move_kind) == (16, "unlucky")
    pair = re.search(r"could not know that (\w+) lay .* changed places with (\w+),", printed(found)).groups()
    card, partner = (name.replace("10", "T") for name in pair)
    deck = [{card: partner, partner: card}.get(name, name) for name in game.deck]
    swapped = solitaire.deal("klondike", deck=deck, **game.rules)
    swapped.apply(game.moves[:15])
    assert swapped.observe() == game.at(15).observe()
    swapped.apply(game.moves[15])
    assert solitaire.solve(swapped, goal="verdict").verdict == "winnable"


def test_the_review_of_a_game_in_play_places_no_hidden_card():
    found = solitaire.analyze(solitaire.deal("klondike", 918, stock="waste"))
    assert "QC can never leave pile 4." in printed(found)
    assert not re.search("kings|10C|KH|KD", printed(found))
    assert "Both red kings lie under it" in printed(found.with_hidden_cards())


def test_a_long_game_is_looked_at_closely_only_where_a_move_may_matter(monkeypatch):
    looks, sight_after = [], History.sight_after
    monkeypatch.setattr(History, "sight_after", lambda self, at: looks.append(at) or sight_after(self, at))
    game = solitaire.deal("klondike", 3)
    game.apply("d 51 35 d d" + " 13 d 31 d" * 2500)
    assert len(solitaire.analyze(game, max_nodes=1).chances) == 10_006 and len(looks) < 100


def test_a_game_past_the_limit_is_refused():
    game = solitaire.deal("klondike", 3)
    game.apply(["d"] * 20_001)
    with pytest.raises(solitaire.UsageError, match="at most 20,000 moves, and this game has 20,001"):
        solitaire.analyze(game)
