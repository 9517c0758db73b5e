import pytest

import solitaire
from solitaire import Par
from solitaire_cli.prompt.ending import par_text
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
