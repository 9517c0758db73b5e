import pytest

import solitaire
from solitaire.core.style import Style
from solitaire.games.superstition.board import describe_move
from tests.support.vectors import ROOT


@pytest.mark.parametrize(
    ("made", "move", "expected"),
    [
        (0, "1", "5C beats 3S"),
        (0, "4", "5C falls short of 7D"),
        (1, "4", "7H matches 7D"),
        (3, "2", "6H beats 2D, and round 1 scores 8 points"),
        (4, "k", "keep every pair"),
        (4, "x23", "keep 3S+5C and 7D+7H, discard 2D+6H and 3H+3C"),
        (4, "x1234", "discard every pair"),
        (9, "k", "keep 7D+7H, 5S+5H and 3S+3C; the lower 4S+2H must go"),
    ],
)
def test_moves_are_told_in_cards(made, move, expected):
    game = solitaire.load(ROOT / "replays/superstition-complete.yaml").game
    assert describe_move(game.at(made).position, move, Style()) == expected


@pytest.mark.parametrize(
    ("made", "move", "expected"),
    [
        (3, "4", "4H falls short of 6D, and round 1 scores 3 points; AD, AH and AS turn"),
        (4, "k", "keep 4D+4C; the lower 7D+3H, 7C+3S and 6D+4H must go"),
        (4, "x1", "discard 4D+4C; the lower 7D+3H, 7C+3S and 6D+4H must go"),
        (8, "3", "2S falls short of 3D, and round 2 scores 7 points; AH turns a second time"),
    ],
)
def test_aces_that_turn_and_pairs_that_must_go_are_told(made, move, expected):
    game = solitaire.load(ROOT / "replays/superstition-lost-to-an-ace.yaml").game
    assert describe_move(game.at(made).position, move, Style()) == expected
