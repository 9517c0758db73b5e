"""A game at the table is the seeded game with the same history."""

import pickle
import random

import pytest

import solitaire
from tests.support.endgames import RULE_FAMILIES, family_name, needs_speed
from tests.support.real_cards import at_the_table, play_on_both, table_twin
from tests.support.vectors import REPLAYS, SCALE


def can_turn_to_an_unseen_card(game):
    return None in game.observe().seen.get("stock", ())


@pytest.mark.parametrize(
    "rules", [*RULE_FAMILIES, {"scoring": "vegas"}, None], ids=lambda r: family_name(r or {})
)
def test_random_play_agrees_at_every_step(rules):
    for seed in range(3 * SCALE if rules is not None else 30 * SCALE):
        seeded = (
            solitaire.deal("superstition", seed)
            if rules is None
            else solitaire.deal("klondike", seed, **rules)
        )
        twin, chooser = table_twin(seeded), random.Random(seed)
        while (legal := seeded.legal_moves()) and seeded.move_count < 120:
            play_on_both(seeded, twin, chooser.choice(legal))
            assert twin.observe() == seeded.observe()
            assert twin.status == ("playing" if can_turn_to_an_unseen_card(twin) else seeded.status)
        again = pickle.loads(pickle.dumps(twin))
        assert (again.moves, again.observe()) == (twin.moves, twin.observe())


@needs_speed
@pytest.mark.parametrize(
    ("name", "rules"), [("klondike", {}), ("klondike", {"draw": 1, "passes": 2}), ("superstition", {})]
)
def test_hints_agree_at_every_step(name, rules):
    seeded = solitaire.deal(name, 2, **rules)
    twin = table_twin(seeded)
    while (advice := solitaire.hint(seeded, effort=0.01)).moves:
        at_table = solitaire.hint(twin, effort=0.01)
        assert (at_table.moves, at_table.reason) == (advice.moves, advice.reason)
        # Measuring the choices is slow, so only the first ones are compared.
        assert seeded.move_count > 12 or at_table.choices == advice.choices
        for move in advice.moves:
            play_on_both(seeded, twin, move)
    assert (twin.score, twin.move_count > 10) == (seeded.score, True)


def test_in_hindsight_a_won_table_game_is_its_deck():
    won = solitaire.load(REPLAYS / "klondike-cycle-win.yaml").game
    twin = at_the_table(won)
    assert (twin.status, twin.deck, twin.at(9).has_unknown_cards) == ("won", None, True)
    assert (twin.in_hindsight().deck, twin.in_hindsight().moves) == (won.deck, won.moves)
    assert twin.at(30).in_hindsight().has_unknown_cards
    assert twin.in_hindsight().board().startswith("Klondike  at the table  ")


def refusals(game, *lines):
    messages = []
    for line in lines:
        before = game.observe()
        with pytest.raises(solitaire.SolitaireError) as raised:
            game.apply(line)
        assert game.observe() == before
        messages.append(f"{line}\n  {raised.value.kind}: {raised.value}")
    return "\n".join(messages)


def test_klondike_refusals_give_the_reason(snapshot):
    seeded = solitaire.deal("klondike", 42, stock="waste")
    twin = table_twin(seeded)
    assert snapshot == "\n".join(
        [
            twin.board(),
            refusals(seeded, "47=9c", "d=4d6d8s"),
            refusals(twin, "47", "9s", "d", "d=4d", "dd=4d6d8s", "47=9c9d", "47=qd", "47=9s", "d=4d4d8s"),
            refusals(twin, "47=9c d=9c2c3c", "47=zz", "47=", "=9c", "12=9c", "auto=9c", "47=9c 12"),
        ]
    )


def test_superstition_refusals_give_the_reason(snapshot):
    game = solitaire.deal("superstition", position="2c 3c 4c 7c 5c")
    first = refusals(game, "1", "1=2c", "1=5c", "1=8c", "1=5d5h", "1=5d 2=5h 3=5s 4=6c")
    game.apply("1=5d 2=5h 3=2d 4")
    second = refusals(game, "k", "k=2c3c", "k=7c2c3c4c5c", "x1=2c3c4c5d5h", "k=2c2c3c4c5c", "k=6c6d6h6s7d")
    game.apply("k=6c6d6h6s2c")
    assert f"{first}\n{second}\n{refusals(game, '1=7d')}" == snapshot


def test_names_are_logged_in_canonical_form_and_undo_mends_them():
    game = table_twin(solitaire.deal("klondike", 42))
    assert game.apply("9S=10♣ dd=4d6d8sac2c3c") == ["47=TC", "d=4D6D8S", "d=AC2C3C"]
    game.undo(3)
    assert game.apply("4-7=4d") == ["47=4D"]
    game = solitaire.deal("superstition", position="2c 3c 4c 7c 5c")
    game.apply("1=5d")
    game.undo()
    assert game.apply("1=5h") == ["1=5H"]


def test_a_known_card_needs_no_name_but_may_have_its_own():
    seeded = solitaire.deal("klondike", 42, stock="waste")
    seeded.apply("d" * 9)
    twin, first = at_the_table(seeded), seeded.deck[28:31]
    assert twin.copy().apply("d") == twin.copy().apply("d=" + "".join(first)) == ["d"]
    with pytest.raises(solitaire.IllegalMoveError, match="known to be"):
        twin.apply("d=" + "".join(reversed(first)))


def test_a_front_end_can_ask_for_the_missing_names():
    game, line, questions = table_twin(solitaire.deal("klondike", 42)), "47 dd", []
    for answer in ("9c", "4d 6d", "8s", "ac, 2c, 3c"):
        with pytest.raises(solitaire.NamesNeededError) as raised:
            game.apply(line)
        questions.append(raised.value.count)
        line = raised.value.line_with(answer)
    assert (questions, game.apply(line)) == ([1, 3, 1, 3], ["47=9C", "d=4D6D8S", "d=AC2C3C"])


def test_auto_stops_at_the_first_unknown_card():
    game = solitaire.deal("klondike", position="ac ad 5h 7h 9h jh kh")
    assert game.apply("auto=2c") == ["1f", "2f=2C"]
    assert game.apply("auto") == ["2f"]
