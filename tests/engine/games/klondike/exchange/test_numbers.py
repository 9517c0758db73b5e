import pytest

import solitaire
from solitaire.core.cards import names
from solitaire.games.klondike.exchange.deals import WRITERS, looks_like_deal, read_deal
from solitaire.games.klondike.exchange.game_numbers import expand_range
from tests.support.vectors import rows


def test_green_felt_deals():
    for row in rows("green-felt.tsv"):
        assert names(read_deal(f"greenfelt:{row['number']}").deck) == row["deck"].split()


def test_pysol_changes_generator_at_32000():
    game = solitaire.deal("klondike", deck=names(read_deal("pysol:32000").deck))
    assert " ".join(pile["up"][0] for pile in game.view()["piles"]) == "QS 5H 7D 6H QD KD 9H"


@pytest.mark.parametrize(
    ("text", "source"),
    [
        ("PySol: #00024", "pysol:24"),
        ("pysolfc:32,007", "pysol:32007"),
        ("pysol:#1234-5678-9012-3456-7890", "pysol:12345678901234567890"),
        ("pysol:1 234 567", "pysol:1234567"),
        ("Green Felt: 2147483646", "greenfelt:2147483646"),
    ],
)
def test_numbers_as_people_post_them(text, source):
    assert read_deal(text) == read_deal(source) and read_deal(text).source == source


@pytest.mark.parametrize(
    "text",
    ["greenfelt:0", "greenfelt:2147483647", "pysol:-5", "pysol:1.5", "pysol:1-1000", "pysol:100,200,3"],
)
def test_what_is_no_single_number_is_refused(text):
    with pytest.raises(solitaire.UsageError, match="game number"):
        read_deal(text)


def test_ranges():
    assert list(expand_range("greenfelt:9..11")) == ["greenfelt:9", "greenfelt:10", "greenfelt:11"]
    assert next(expand_range(f"pysol:7..{10**19}")) == "pysol:7"
    for wrong in ("pysol:5..4", "pysol:0..4", "pysol:1..", "1..4"):
        with pytest.raises(solitaire.UsageError):
            expand_range(wrong)


def test_seeds_that_were_probably_meant_as_deals():
    deck = solitaire.deal("klondike", 1).deck
    assert all(map(looks_like_deal, ["pysol:32007", "greenfelt:5", " ".join(deck), WRITERS["digits"](deck)]))
    assert not any(map(looks_like_deal, ["42", "pysol", "AS", "1" * 156, "week:12"]))
