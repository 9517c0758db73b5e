import random

import pytest

import solitaire
from solitaire import IllegalMoveError, UnreadableError
from solitaire.core import guide
from solitaire.core.cards import NAMES
from tests.support.vectors import REPLAYS


def positions():
    whole = solitaire.load(REPLAYS / "klondike-waste-draw-3-win.yaml").game
    return [whole.at(at) for at in random.Random(1).sample(range(whole.move_count), 8)]


def place_of(game, card):
    view = game.view()
    for number, pile in enumerate(view["piles"], start=1):
        if card in pile["up"]:
            return str(number), pile["up"][: pile["up"].index(card)][-1:]
    return ("f" if view["foundations"][card[1]] > "A23456789TJQK".index(card[0]) else None), []


def refusal(game, line):
    with pytest.raises(IllegalMoveError) as refused:
        game.copy().apply(line)
    return refused.value.message.partition("): ")[2]


@pytest.mark.parametrize("word", ["9s10d", "9S-10D", "9std", "9♠10♦", "9s7", "9s-7"])
def test_each_form_is_logged_as_the_canonical_move(word):
    assert solitaire.deal("klondike", 42).apply(word) == ["47"]


def test_exactly_the_legal_moves_can_be_made_and_each_moves_the_named_card():
    for game in positions():
        made = set()
        for card in NAMES:
            for place in "1234567f":
                after = game.copy()
                try:
                    made.update(after.apply(f"{card}-{place}"))
                except IllegalMoveError:
                    continue
                pile, under = place_of(after, card)
                assert pile == place != place_of(game, card)[0]
                if place != "f":
                    assert under == game.view()["piles"][int(place) - 1]["up"][-1:]
                if under:
                    assert game.copy().apply(card + under[0]) == after.moves[-1:]
        assert made == set(game.legal_moves()) - {"d"}


def test_every_offered_spelling_makes_a_legal_move():
    for game in positions():
        made = {move for word in guide.typed_moves(game) for move in game.copy().apply(word)}
        assert made == set(game.legal_moves())


def test_a_card_goes_home_on_the_one_below_and_comes_down_again():
    whole = solitaire.load(REPLAYS / "klondike-waste-draw-3-win.yaml").game
    last = whole.at(whole.move_count - 1)
    suit = next(suit for suit, height in last.view()["foundations"].items() if height == 12)
    assert last.copy().apply(f"k{suit}q{suit}") == last.copy().apply(f"k{suit}f") == whole.moves[-1:]
    other = "C" if suit in "DH" else "H"
    assert "which is on its foundation" in refusal(last, f"k{suit}k{other}")
    empty = next(number for number, pile in enumerate(last.view()["piles"], start=1) if not pile["up"])
    assert last.apply(f"k{other}{empty}") == [f"f{other.lower()}{empty}"]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("9sqh", "9S can't go on QH: piles build down, one rank at a time"),
        ("9s4", "9S is in pile 4 already"),
        ("9s9s", "a card can't go on itself"),
        ("9sf", "9S can't go to its foundation, which needs an ace next"),
        ("10d-4", "10D can't go on 9S: piles build down, one rank at a time"),
    ],
)
def test_refusals_teach(line, reason):
    assert refusal(solitaire.deal("klondike", 42), line) == reason


def test_covered_and_waiting_cards():
    game = solitaire.deal("klondike", 42)
    game.apply("47 d")
    assert refusal(game, "10df") == "10D can't go to its foundation: 9S covers it"
    assert refusal(game, "6s10d") == "6S can't go on 10D: 9S covers it"
    assert refusal(game, "8s5") == "8S must wait: 4D is played first"


@pytest.mark.parametrize("word", ["9s8", "9s0", "9s10", "9s-", "9s--7", "9s10d7", "9sw"])
def test_near_misses_are_unreadable(word):
    with pytest.raises(UnreadableError):
        solitaire.deal("klondike", 42).apply(word)


@pytest.mark.parametrize("form", ["{}f", "{}3", "{}qd", "9s{}", "{}{}", "47 {}4", "47 qd{} 33", "d {}-f 33"])
def test_a_refusal_is_the_same_for_every_unseen_card(form):
    game = solitaire.deal("klondike", 42)
    unseen = [NAMES[card] for card in game.position.unseen()]
    lines = [form.replace("{}", card) for card in unseen]
    if " " in form:
        # Some of these lines are sound up to an illegal end.
        lines = [f"{line} 33" for line in lines]
    assert len({refusal(game, line) for line in lines}) == 1
