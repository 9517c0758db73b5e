import random

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solitaire
from tests.support.endgames import RULE_FAMILIES, family_name
from tests.support.vectors import REPLAYS

TYPED = """
# from a screenshot
Foundations: 2C AH
waste: 4? 7d Qc 9c
stock: rest
1: KH QS
2: ? 10H
3: XX XX 3s
4: 3 KD
5: XX*4 8H
6: (5S) 4XX 9S
7: 6*XX QH
"""


def text_of(game, show_hidden=False):
    return game.kind.write_position(game.position, game.rules, show_hidden=show_hidden)


def from_text(text, **rules):
    return solitaire.deal("klondike", position=text, **rules)


def test_a_typed_position(snapshot):
    game = from_text(TYPED)
    assert f"{game.board(show_hidden=True)}\n\n{game.start_position}" == snapshot
    assert from_text(TYPED.replace("\n", " / ").replace("# from a screenshot", "")).view() == game.view()


def test_a_covered_waste_card_is_named_when_it_comes_to_the_top():
    game = from_text(TYPED.replace("4? 7d Qc 9c", "XX*6 9c"))
    assert game.view()["turned"] == ["9C", "XX", "XX"]
    assert game.apply("w2=4d") == ["w2=4D"] and game.view()["turned"][0] == "4D"


@pytest.mark.parametrize("rules", RULE_FAMILIES, ids=family_name)
@pytest.mark.parametrize("show_hidden", [False, True])
def test_a_printed_position_reads_back_as_the_same(rules, show_hidden):
    game, chooser = solitaire.deal("klondike", 5, **rules), random.Random(5)
    for _ in range(70):
        text = text_of(game, show_hidden)
        twin = from_text(text)
        assert (text_of(twin, show_hidden), twin.rules) == (text, game.rules)
        assert (twin.view(show_hidden=show_hidden), twin.legal_moves()) == (
            game.view(show_hidden=show_hidden),
            game.legal_moves(),
        )
        assert twin.observe().seen["stock"] == game.observe().seen["stock"]
        game.apply(chooser.choice(game.legal_moves() or [""]))


def test_an_open_position_plays_on_like_its_game():
    won = solitaire.load(REPLAYS / "klondike-waste-draw-1-win.yaml").game
    twin = from_text(text_of(won.at(20), show_hidden=True))
    twin.apply(" ".join(won.moves[20:]))
    assert (twin.status, twin.has_unknown_cards) == ("won", False)


def test_an_open_fresh_deal_is_a_deck():
    game = solitaire.deal("klondike", 1)
    twin = from_text(text_of(game, show_hidden=True))
    assert (twin.deck, twin.start_position) == (game.deck, None)


def test_the_label_of_the_turned_cards_settles_the_stock():
    cycle = TYPED.replace("waste: 4? 7d Qc 9c", "turned: 7d Qc").replace("rest", "18")
    assert from_text(TYPED).rules["stock"] == "waste"
    assert from_text(cycle, scoring="vegas").rules["stock"] == "cycle"
    assert from_text(cycle).view()["turned"] == ["7D", "QC"]


def test_where_the_score_starts():
    assert from_text(TYPED).score == 0
    assert from_text(TYPED, scoring="vegas").score == -52 + 3 * 5


def test_a_wrong_position_names_the_place(snapshot):
    changes = [
        ("KH QS", "KH QH"),
        ("KH QS", "KH JS"),
        ("KH QS", "AC"),
        ("7d Qc", "7d 7d"),
        ("? 10H", "? ? 10H"),
        ("? 10H", "?"),
        ("? 10H", "10H ?"),
        ("? 10H", "? 1H"),
        ("rest", "3"),
        ("3 KD", "KD / 4: KC"),
        ("2C AH", "2C 3C"),
        ("7d Qc 9c", "9c ?"),
        ("stock:", "stok:"),
        ("stock:", "stock"),
        ("stock:", "turned: 4d / stock:"),
        ("stock:", "pass: 4 / rules: passes=3 / stock:"),
        ("stock:", "rules: draw=4 / stock:"),
        ("stock:", "rules: stock=cycle / stock:"),
        ("6*XX QH", "-"),
    ]
    open_text = text_of(solitaire.deal("klondike", 42), show_hidden=True)
    texts = [TYPED.replace(*change) for change in changes]
    texts += [open_text.replace("1: QD", "1: -"), "as ad 2c", "as ad 2c 3c 4c 5c as"]
    messages = []
    for text in texts:
        with pytest.raises(solitaire.UnreadableError) as raised:
            from_text(text)
        messages.append(raised.value.message)
    assert "\n".join(messages) == snapshot


PIECES = [
    "XX",
    "?",
    "*",
    "3",
    "99",
    "(",
    ")",
    "KH",
    "10h",
    "\n",
    ":",
    " ",
    "/",
    "-",
    "stock",
    "turned",
    "²",
    "\x00",
]


@given(data=st.data(), name=st.sampled_from(["klondike", "superstition"]))
def test_any_text_is_our_error_or_a_round_trip(data, name):
    text = (
        data.draw(st.sampled_from([TYPED, "kh th as kd 8h 9s qh"]))
        if name == "klondike"
        else "2c 3c 4c 7c 5c"
    )
    for _ in range(data.draw(st.integers(0, 3))):
        start = data.draw(st.integers(0, len(text)))
        end = start + data.draw(st.integers(0, 4))
        text = text[:start] + data.draw(st.sampled_from(PIECES) | st.text(max_size=2)) + text[end:]
    try:
        game = solitaire.deal(name, position=text)
    except (solitaire.UnreadableError, solitaire.UsageError):
        return
    again = solitaire.deal(name, position=game.start_position, **game.rules)
    assert (again.start_position, again.observe()) == (game.start_position, game.observe())
    assert game.board(show_hidden=True, unicode=True) and game.status
