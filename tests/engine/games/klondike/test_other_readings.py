"""A replay under the wrong rules is advised the strictest ones that hold."""

import json
from pathlib import Path

import pytest

import solitaire


def advice_for(written, moves, result):
    replay = {"game": "klondike", "seed": 42, "rules": written, "moves": moves, "result": result}
    Path("g.json").write_text(json.dumps(replay))
    (report,) = solitaire.verify("g.json")
    return json.loads(report.error.message.partition('write "rules": ')[2])


def turns_into(pass_number, draw=3):
    return "d" * ((24 // draw + 1) * (pass_number - 1) + 1)


@pytest.mark.parametrize("written", [{"scoring": "vegas"}, {"passes": 1}, {"stock": "waste", "passes": 3}])
@pytest.mark.parametrize("used", [4, 7, 99])
def test_too_many_passes_are_advised_the_lowest_limit(written, used):
    assert advice_for(written, turns_into(used), {})["passes"] == used


def test_the_limit_is_dropped_only_when_none_is_high_enough():
    assert advice_for({"passes": 3}, turns_into(100), {})["passes"] == "unlimited"


@pytest.mark.parametrize(("used", "limit"), [(2, 3), (5, 5)])
def test_advice_to_score_as_vegas_keeps_a_limit(used, limit):
    advice = advice_for({"stock": "waste"}, turns_into(used), {"score": -52})
    assert solitaire.deal("klondike", 42, **advice).rules["passes"] == limit


def test_a_game_that_claims_to_go_on_gets_just_one_more_pass():
    game = solitaire.deal("klondike", 42, passes=2)
    game.apply("47")
    while moves := [move for move in game.legal_moves() if move[0] not in "wf"]:
        on_piles = [move for move in moves if move != "d"]
        game.apply((on_piles if on_piles and game.move_count < 8 else moves)[0])
        if game.status == "lost":
            break
    assert game.status == "lost"
    assert advice_for({"passes": 1}, game.moves, {"status": "playing"}) == {"passes": 3}
