import json

import pytest

import solitaire
from solitaire.core.cards import names
from solitaire.games.klondike.exchange.deals import WRITERS, read_deal
from solitaire.games.klondike.exchange.lines import apply_line
from tests.support.vectors import result_of, rows

DEALS = rows("deals.jsonl")
FIRST = DEALS[0]
each_deal = pytest.mark.parametrize("row", DEALS, ids=lambda row: str(row["pysol_number"]))


@each_deal
def test_every_form_loads_as_the_deck_and_is_written_back(row):
    deck = row["deck"].split()
    # That row is pysol-cards' deal, which is not PySolFC's for this one number.
    if row["pysol_number"] != 32000:
        assert names(read_deal(f"pysol:{row['pysol_number']}").deck) == deck
    for form, write in WRITERS.items():
        text = row["deck" if form == "cards" else form]
        assert names(read_deal(text).deck) == deck
        # Solvitaire refuses lonelybot's "foundation" key, and lonelybot does without it.
        assert write(deck) == text.strip().replace(', "foundation": [[], [], [], []]', "")


@each_deal
def test_every_line_wins(row):
    for line in row["lines"]:
        game = solitaire.deal("klondike", deck=row["deck"], stock="waste", draw=row["draw"])
        apply_line(game, line["moves"], line["notation"])
        assert result_of(game) == line["result"]


def test_card_names_as_a_person_types_them():
    typed = FIRST["deck"].replace("T", "10").replace("H ", "♥,\r\n").replace("S ", "♠\ufe0f, ").lower()
    assert names(read_deal(typed).deck) == FIRST["deck"].split()


def solvitaire_with(**changes):
    return json.dumps(json.loads(FIRST["solvitaire"]) | changes)


WRONG_DEALS = [
    FIRST["deck"].replace("AS", "5C"),
    FIRST["deck"].replace(" AS", ""),
    FIRST["deck"].replace("AS", "1S"),
    FIRST["deck"].replace("7H", "XX"),
    FIRST["pysol"].replace("<7H> ", ""),
    FIRST["pysol"].replace("<7H>", "7H"),
    FIRST["pysol"].replace(" 9H", " <9H>"),
    FIRST["pysol"].replace("\n5C", ""),
    FIRST["pysol"].split("\n", 1)[1],
    "Foundations: H-A C-0 D-0 S-0\n" + FIRST["pysol"],
    FIRST["digits"][:-1],
    "145" + FIRST["digits"][3:],
    FIRST["solvitaire"][:-1],
    solvitaire_with(foundation=[["AS"], [], [], []]),
    solvitaire_with(stock=[1, None]),
    '{"stock": []}',
    '{"a":' * 5000,
    "pysol:0",
    "pysol:twelve",
    " ",
    "Game: 37547",
    "<html><p>5C</p></html>",
    "Cards: " + FIRST["deck"],
    FIRST["pysol"].replace("Talon: ", "").replace("<", "").replace(">", ""),
    FIRST["pysol"].replace("<2D> <9S>", "2D ##"),
    FIRST["deck"][:17],
    solvitaire_with(foundation=[["AS", "3S"], [], [], []]),
    FIRST["solvitaire"].replace('"stock"', '"stock": [], "stock"'),
    "pysol:1..5",
    "pysol:1\npysol:2",
    *(
        f"{FIRST[form]}\n{rows('deals.jsonl')[-1][form]}"
        for form in ("deck", "pysol", "digits", "solvitaire")
    ),
]


def test_a_wrong_deal_names_its_cause(snapshot):
    messages = []
    for text in WRONG_DEALS:
        with pytest.raises(solitaire.SolitaireError) as raised:
            read_deal(text)
        messages.append(raised.value.message)
    assert "\n".join(messages) == snapshot


def test_the_count_of_a_run_is_checked():
    game = solitaire.deal("klondike", deck=FIRST["deck"], stock="waste")
    apply_line(game, "3C F3 DR1 WD", "klondike-solver")
    with pytest.raises(solitaire.IllegalMoveError, match="moves 1 card, not 2"):
        apply_line(game, "65-2", "klondike-solver")


@pytest.mark.parametrize(
    ("notation", "line"),
    [
        ("klondike-solver", "47 4S 33"),
        ("klondike-solver", "47 F4 41 zz"),
        ("klondike-solver", "DR2 WC NEW"),
        ("minimal-klondike", "@@ABFF"),
        ("minimal-klondike", "IL ID @ zz"),
    ],
)
def test_a_refusal_is_the_same_wherever_the_unseen_cards_lie(notation, line):
    deck = solitaire.deal("klondike", "42").deck
    unseen = [place for place in range(52) if place not in (0, 7, 13, 18, 22, 25, 27)]
    messages = set()
    for shift in range(len(unseen)):
        other = deck.copy()
        for place, taken in zip(unseen, unseen[shift:] + unseen[:shift], strict=True):
            other[place] = deck[taken]
        with pytest.raises(solitaire.SolitaireError) as raised:
            apply_line(solitaire.deal("klondike", deck=other, stock="waste"), line, notation)
        messages.add(str(raised.value))
    assert len(messages) == 1


def test_an_unknown_notation_is_bad_usage():
    with pytest.raises(solitaire.UsageError, match="unknown notation 'lonely'"):
        apply_line(solitaire.deal("klondike", "42", stock="waste"), "DR1", "lonely")


def test_a_wrong_line_is_refused_whole(snapshot):
    messages = []
    lines = {
        "klondike-solver": ["3D", "3C NEW", "DR9", "3C F3 DR1 WD 65-2", "CD", "F8"],
        "minimal-klondike": ["HC", "HB @AB", "HM", "@A"],
    }
    for notation, texts in lines.items():
        for text in texts:
            game = solitaire.deal("klondike", deck=FIRST["deck"], stock="waste")
            with pytest.raises(solitaire.SolitaireError) as raised:
                apply_line(game, text, notation)
            assert game.moves == []
            messages.append(f"{raised.value.kind}: {raised.value}")
    assert "\n".join(messages) == snapshot
