"""Python takes what `new` and `survey` take."""

import datetime
import warnings
from pathlib import Path

import pytest

import solitaire
from solitaire import exchange
from tests.support.endgames import needs_speed

PYSOL_24 = solitaire.deal("klondike", source="pysol:24")


def test_a_source_is_a_number_a_file_or_text(cli):
    board = exchange.write_deal(PYSOL_24, "pysol")
    Path("board.txt").write_text(board, encoding="utf-16")
    for source in ("pysol:24", "board.txt", Path("board.txt"), board):
        game = solitaire.deal("klondike", source=source, draw=1)
        state = cli("new klondike --json --draw 1 --deal", source).json
        assert (game.deck, game.rules, game.view()) == (PYSOL_24.deck, state["rules"], state["board"])
    assert PYSOL_24.rules["stock"] == "waste"
    with pytest.raises(solitaire.StorageError, match="no such file"):
        solitaire.deal("klondike", source="missing.txt")


@pytest.mark.parametrize(
    "call",
    [
        lambda: solitaire.deal("klondike", "pysol:24"),
        lambda: solitaire.deal("superstition", "2c 3c 4c 7c 5c"),
        lambda: solitaire.survey("superstition", [1, "pysol:1..3"]),
    ],
)
def test_a_seed_that_looks_like_a_deal_gets_a_warning_at_the_callers_line(call):
    with pytest.warns(UserWarning, match="was taken as a seed") as caught:
        call()
    assert [warning.filename for warning in caught] == [__file__]


@pytest.mark.parametrize("seed", [42, "42", "as", "2026-12-25", "week 1: finals"])
def test_other_seeds_get_none(seed):
    with warnings.catch_warnings(action="error"):
        assert solitaire.deal("klondike", seed).seed == str(seed)


@needs_speed
def test_winnable_and_difficulty_pick_or_check():
    for wish in ({"winnable": True}, {"difficulty": "easy"}):
        assert solitaire.solve(solitaire.deal("klondike", **wish), goal="verdict").verdict == "winnable"
    lost = solitaire.deal("klondike", source="pysol:32007", draw=1)
    for cards in ({"source": "pysol:32007"}, {"deck": lost.deck}):
        with pytest.raises(solitaire.RequirementError, match="unwinnable"):
            solitaire.deal("klondike", winnable=True, **cards, **lost.rules)


@needs_speed
def test_the_daily_deal_is_the_commands(cli):
    assert solitaire.deal("klondike", daily=True).seed == cli("new --daily --json").json["seed"]
    for day in (datetime.date(2027, 1, 3), datetime.datetime(2027, 1, 3, 12)):
        assert solitaire.deal("klondike", daily=day).seed == "daily-2027-01-03-3"
    with pytest.raises(solitaire.UsageError, match="daily is True, False or a date"):
        solitaire.deal("klondike", daily="2027-01-03")


@pytest.mark.parametrize("cards", [{"seed": 1, "daily": True}, {"deck": PYSOL_24.deck, "source": "pysol:1"}])
def test_the_cards_come_from_one_place(cards):
    with pytest.raises(solitaire.UsageError, match="not both"):
        solitaire.deal("klondike", **cards)


def test_a_survey_takes_ranges_and_files():
    Path("deals.txt").write_text("# two more\npysol:3..4\n")
    for deals in (["pysol:1..3", "deals.txt"], ("pysol:1..2", Path("deals.txt")), "pysol:1..4"):
        found = solitaire.survey("klondike", deals=deals, max_nodes=1)
        assert [row.deal for row in found.deals] == ["pysol:1", "pysol:2", "pysol:3", "pysol:4"]
