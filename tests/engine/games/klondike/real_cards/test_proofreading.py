"""A position that is given for the first time is read more closely than a saved one."""

import random

import pytest

import solitaire
from solitaire.exchange import write_position
from solitaire.games.klondike.exchange.deals import notes_on, read_deal
from tests.support.endgames import RULE_FAMILIES, family_name

TYPED = """foundations: 2C AH
waste: XX*4 7D QC 9C
stock: rest
1: KH QS
2: XX 10H
3: XX*2 3S
4: XX*3 KD
5: XX*4 8H
6: XX*5 9S
7: XX*6 QH
"""
ONE_TURNED = "waste: AS; stock: rest; 1: QD; 2: XX 2S; 3: XX*2 4C; 4: 3 9S; 5: 4 QH; 6: 5 6S; 7: 6 TD"


def given(text, **rules):
    imported = read_deal(text)
    game = solitaire.deal("klondike", position=imported.position, **rules)
    return game, notes_on(imported, game.deal)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("XX*6 QH", "3 XX QH", "in pile 7, '3 XX' can be counted in two ways"),
        ("XX*6 QH", "?? 3 QH", "in pile 7, '[?]+ 3' can be counted"),
        ("XX*6 QH", "2 3 QH", "in pile 7, '2 3' can be counted"),
        ("XX*4 7D", "4 XX 7D", "in 'waste', '4 XX' can be counted"),
        ("XX*2 3S", "# # 3S", "in pile 3, # begins a comment"),
        ("XX*2 3S", "#2 3S", "in pile 3, # begins a comment"),
        ("XX*2 3S", "# # 3S  # as I see it", "in pile 3, # begins a comment"),
        ("XX*2 3S", "#*2 3S", "in pile 3, # begins a comment"),
        ("2C AH", "2C # AH", "in 'foundations', # begins a comment"),
        ("KH QS", "KH # QS", "in pile 1, # begins a comment"),
        ("7D QC 9C", "7D #QC 9C", "in 'waste', # begins a comment"),
        ("QS\n", "QS # a run / ", "it would drop '2: XX 10H'"),
        ("XX*2 3S", "- - 3S", "in pile 3, '-' means no card at all"),
        ("XX*2 3S", "(5S 6S 3S", "in pile 3, a bracket has no partner"),
        ("stock:", "rules: draw=1 draw=3\nstock:", "'draw' is given twice"),
    ],
)
def test_a_near_miss_is_refused_at_first(old, new, cause):
    with pytest.raises(solitaire.UnreadableError, match=cause):
        read_deal(TYPED.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "note"),
    [
        ("7D QC", "7D 2 QC", "in 'waste', '2' has no suit, so it was read as 2 unknown cards."),
        ("XX*2 3S", "?? 3S", "in pile 3, '??' was read as one unknown card."),
        ("1: KH QS\n", "", "pile 1 is not given, and so read as empty."),
        ("7D QC", "(7D) QC", "in 'waste', brackets hide nothing"),
    ],
)
def test_a_doubtful_reading_is_told(old, new, note):
    (told,) = given(TYPED.replace(old, new))[1]
    assert told.startswith(note)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("", ""),
        ("XX*2 3S", "## ## 3S"),
        ("XX*2 3S", "2 3S  # as I see it"),
        ("XX*2 3S", "2 3S  # 3S is next"),
        ("XX*2", "XX * 2"),
        ("\n", " / "),
    ],
)
def test_a_clear_position_gets_no_note(old, new):
    game, notes = given(TYPED.replace(old, new))
    assert (game.start_position, notes) == (solitaire.deal("klondike", position=TYPED).start_position, [])


@pytest.mark.parametrize("stock", ["(KS QS JS TS)", "<KS, QS> (JSTS)", "( KS QS JS )(10s)"])
def test_brackets_hide_every_card_between_them(stock):
    game, _ = given(f"foundations: KC KD KH 9S\nstock: {stock}\n1: -")
    assert "stock: (KS) (QS) (JS) (TS)" in game.start_position
    assert game.observe().seen["stock"] == [None] * 4


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (TYPED.replace("XX*6 QH", "3 XX QH"), "7: XX*4 QH"),
        (TYPED.replace("XX*2 3S", "# # 3S"), "3: -"),
        ("foundations: KC KD KH 9S; stock: (KS QS JS TS); 1: -", "stock: (KS) QS JS (TS)"),
    ],
)
def test_a_saved_position_is_read_as_it_always_was(tmp_path, text, line):
    (tmp_path / "old.yaml").write_text("game: klondike\nposition: |\n  " + text.replace("\n", "\n  "))
    assert line in solitaire.load(tmp_path / "old.yaml").game.start_position.split("\n")


@pytest.mark.parametrize(
    ("text", "rules", "reason"),
    [
        (ONE_TURNED, {"passes": 1}, "1 turned card can't go with 23 in the stock"),
        (ONE_TURNED, {"draw": 2}, "1 turned card can't go with 23 in the stock"),
        (ONE_TURNED.replace("waste", "turned"), {}, "1 turned card can't go with 23 in the stock"),
        (TYPED, {"scoring": "vegas"}, "on the first pass at draw 3, the stock can't hold 13 cards"),
        (TYPED + "pass: 1", {}, "on the first pass at draw 3, the stock can't hold 13 cards"),
        (TYPED + "pass: 2", {"scoring": "vegas"}, None),
        (ONE_TURNED, {"draw": 1}, None),
    ],
)
def test_a_position_that_no_game_reaches_gets_a_note(text, rules, reason):
    notes = given(text, **rules)[1]
    assert [reason in note and "no game" in note for note in notes] == ([True] if reason else [])


@pytest.mark.parametrize("rules", [*RULE_FAMILIES, {"draw": 2, "passes": 3}], ids=family_name)
def test_no_position_of_a_game_gets_a_note(rules):
    game, chooser = solitaire.deal("klondike", 7, **rules), random.Random(7)
    while game.move_count < 60 and (legal := game.legal_moves()):
        game.apply(chooser.choice([move for move in legal if move[0] in "dw"] or legal))
        assert given(write_position(game))[1] == []


def test_a_position_with_a_slip_is_still_no_replay(tmp_path):
    (tmp_path / "phone.txt").write_text(TYPED.replace("XX*6 QH", "3 XX QH"))
    with pytest.raises(solitaire.UnreadableError, match="give it to --deal"):
        solitaire.load(tmp_path / "phone.txt")
    (tmp_path / "game.yaml").write_text("gmae: klondike\nposition: |\n  " + TYPED.replace("\n", "\n  "))
    with pytest.raises(solitaire.UnreadableError, match="unknown key 'gmae'"):
        solitaire.load(tmp_path / "game.yaml")
