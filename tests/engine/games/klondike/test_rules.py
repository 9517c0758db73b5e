import pytest

import solitaire
from solitaire.core.cards import NUMBERS, names
from solitaire.core.game import steps
from solitaire.games.klondike.rules import Rules, Stock
from tests.support.vectors import played, rows


def stock_of(letters, **rules):
    return Stock(list(reversed(letters)), Rules.from_values(solitaire.deal("klondike", **rules).rules))


def shown_by_turn(stock):
    stock.turn()
    return "".join(stock.visible())


def test_the_cycle_stock_puts_turned_cards_underneath():
    stock = stock_of("abcdefg")
    assert shown_by_turn(stock) == "abc"
    assert stock.turned.pop() == "a"
    assert [shown_by_turn(stock), shown_by_turn(stock)] == ["def", "gbc"]
    short = stock_of("ab")
    assert [shown_by_turn(short), shown_by_turn(short)] == ["ab", "ab"]


def test_turning_the_waste_over_keeps_the_order_and_ends_with_the_passes():
    stock = stock_of("abcde", passes="2")
    assert [shown_by_turn(stock) for _ in range(5)] == ["cba", "edc", "", "cba", "edc"]
    assert not stock.can_turn()


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ({}, ("cycle", 3, "unlimited", "standard")),
        ({"passes": 2}, ("waste", 3, 2, "standard")),
        ({"passes": "unlimited"}, ("cycle", 3, "unlimited", "standard")),
        ({"scoring": "vegas", "draw": 1}, ("waste", 1, 1, "vegas")),
        ({"scoring": "vegas", "stock": "cycle"}, ("cycle", 3, "unlimited", "vegas")),
    ],
)
def test_defaults_follow_from_the_options_given(given, expected):
    assert tuple(solitaire.deal("klondike", 1, **given).rules.values()) == expected


@pytest.mark.parametrize(
    "rules", [{"draw": 4}, {"passes": 100}, {"stock": "cycle", "passes": 1}, {"draws": 1}]
)
def test_bad_rules_are_refused(rules):
    with pytest.raises(solitaire.UsageError, match=r"draw|pass"):
        solitaire.deal("klondike", 1, **rules)


def test_a_won_game_refuses_every_move():
    game = played(rows("peer-wins.jsonl")[0])
    for move in ("d", "fh1", "auto", "kh"):
        with pytest.raises(solitaire.IllegalMoveError, match="won"):
            game.apply(move)


def test_lenient_forms_are_logged_canonically():
    assert solitaire.deal("klondike", 42).apply("4-7,DD;d") == ["47", "d", "d", "d"]
    assert solitaire.deal("klondike", 42).apply("9♠") == ["47"]


def laid_out(up, foundations, turned="", **rules):
    game = solitaire.deal("klondike", 1, **rules)
    position = game.position
    position.up = [[NUMBERS[name] for name in pile.split()] for pile in [*up, *[""] * (7 - len(up))]]
    position.down = [[] for _ in range(7)]
    position.stock.face_down, position.stock.turned = [], [NUMBERS[name] for name in turned.split()]
    position.foundations, position.total = foundations, sum(foundations)
    return game


def test_a_card_name_goes_home_before_it_goes_to_the_leftmost_pile():
    assert laid_out(["6S", "6C", "5H"], [0, 0, 4, 0]).apply("5h") == ["3f"]
    assert laid_out(["6S", "6C", "5H 4C"], [0, 0, 4, 0]).apply("5h") == ["31"]


@pytest.mark.parametrize(
    ("move", "reason"),
    [
        ("12", "9H can't go on 10D: colours must alternate"),
        ("13", "9H can't go to pile 3: only a king fills an empty pile"),
        ("31", "pile 3 is empty"),
        ("14", "no card from 9H to 8S can go on 2C: piles build down, one rank at a time"),
        ("d", "no card is left to turn"),
    ],
)
def test_a_refusal_names_the_cards_and_the_rule(move, reason):
    with pytest.raises(solitaire.IllegalMoveError) as raised:
        laid_out(["9H 8S", "TD", "", "2C"], [0] * 4).apply(move)
    assert str(raised.value) == f"move 1 ({move}): {reason}"


def test_a_move_from_a_foundation_must_be_unambiguous():
    assert laid_out(["6S"], [0, 4, 5, 0]).apply("f1") == ["fh1"]
    with pytest.raises(solitaire.IllegalMoveError, match="say fd1 or fh1"):
        laid_out(["6S"], [0, 5, 5, 0]).apply("f1")


def test_auto_leaves_cards_that_a_pile_may_need_and_a_draw_3_waste():
    game = laid_out(["5H", "AC"], [0, 0, 4, 0], turned="AS", stock="waste")
    assert game.apply("auto") == ["2f"]
    assert names(game.position.stock.turned) == ["AS"]
    assert laid_out([], [0] * 4, turned="AS", stock="waste", draw=1).apply("auto") == ["wf"]


def test_auto_finishes_a_game_with_only_face_up_piles_left():
    for row in rows("peer-wins.jsonl")[:40]:
        for _, game in steps(played(row)):
            view = game.view()
            if not view["stock"] + view["waste"] + sum(pile["down"] for pile in view["piles"]):
                break
        if game.status != "won":
            game.apply("auto")
        assert game.status == "won"


def test_the_tallest_board_leaves_room_for_the_prompt(snapshot):
    game = laid_out(["", "", "", "", "", "", "KS QH JS TH 9S 8H 7S 6H 5S 4H 3S 2H AS"], [0] * 4, passes=3)
    game.position.down[6] = [NUMBERS[rank + "C"] for rank in "A23456"]
    lines = game.board().splitlines()
    assert len(lines) <= 22 and max(map(len, lines)) < 80
    assert game.board() == snapshot
