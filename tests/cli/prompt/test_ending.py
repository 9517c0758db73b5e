import re

import pytest

import solitaire
from solitaire import Par
from solitaire.core import guide
from solitaire.core.style import Style
from solitaire_cli.prompt.commentary import how_it_ended, par_text, stuck_cards
from tests.support.vectors import REPLAYS

WON = solitaire.load(REPLAYS / "klondike-cycle-win.yaml").game
LOST = solitaire.load(REPLAYS / "klondike-cycle-dead-end.yaml").game
YOU = f"You: {WON.score} in {WON.move_count}."


@pytest.mark.parametrize(
    ("game", "par", "text"),
    [
        (
            WON,
            Par("winnable", 999, False, 80, True),
            f"Par: score 999 (best found), or 80 moves (proven best). {YOU}",
        ),
        (
            WON,
            Par("winnable", 1, False, 80),
            "Par: score 1 (best found), or 80 moves (best found). You beat it!",
        ),
        (WON, Par("unknown", None, False), f"Par is not known. {YOU}"),
        (LOST, Par("unwinnable", None, False), "No play can win this deal."),
        (LOST, Par("unwinnable", -7, True), "No play can win this deal. Par: score -7 (proven best)."),
        (LOST, Par("unknown", None, False), "It is unknown whether this deal can be won."),
    ],
)
def test_par_claims_no_more_than_the_search_showed(game, par, text):
    assert par_text(par, game) == text


@pytest.mark.parametrize("command", ["show", "play"])
def test_a_dead_end_says_why_and_marks_the_cards(cli, command):
    solitaire.save(LOST, "g.yaml")
    out = cli(f"{command} -f g.yaml --unicode").out
    assert "7♥ can never leave pile 7. It needs a black eight: 8♠ lies under it" in out
    assert re.findall(r"[=(] ?(\w+[♣♦♥♠])[=)]", out) == ["3♥", "8♣", "J♦", "8♠", "7♥"]


def test_a_game_in_play_gives_no_hidden_card_away(cli):
    doomed = solitaire.deal("klondike", 918, stock="waste")
    solitaire.save(doomed, "g.yaml")
    assert solitaire.solve(doomed).stuck
    assert (how_it_ended(doomed, unicode=False), stuck_cards(doomed)) == ("", [])
    assert cli("show -f g.yaml").out == doomed.board() + "\n"


def test_face_down_cards_are_shown_only_where_there_is_room():
    marks = dict.fromkeys(stuck_cards(LOST), "stuck")
    assert "( 3H)" in guide.marked_board(LOST, marks, Style(), height=14)
    low = guide.marked_board(LOST, marks, Style(), height=10)
    assert "( 3H)" not in low and "= 7H=" in low and len(low.splitlines()) == 10
