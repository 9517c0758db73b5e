"""The commands under a table of points, and with adjustments."""

import json
from pathlib import Path

import pytest
import yaml

import solitaire
from solitaire import pictures
from tests.support.vectors import FIXTURES

WON = FIXTURES / "format-3/klondike-table-win.yaml"
TABLE = {"turn_up": 7, "floor": 0}
CLOCKED = """\
game: klondike
seed: 42
moves: 47 d d
adjustments: [{after: 0, points: 100, for: balance}, {after: 2, points: -2, for: "<b>clock"}]
"""


@pytest.fixture(autouse=True)
def _files(_own_folder):
    Path("points.yaml").write_text(yaml.dump({"rules": {"draw": 1, "scoring": TABLE}}))
    Path("g.yaml").write_text(CLOCKED)


def test_scoring_comes_from_a_file_and_no_other_rule_does(cli):
    rules = cli("new klondike --seed 42 --scoring points.yaml --json").json["rules"]
    assert (rules["scoring"], rules["draw"]) == (TABLE, 3)
    assert cli("move 47 --json").json["score"] == 7
    assert "no such file" in cli("new klondike --scoring window", code=2).err
    cli("play klondike --seed 1", stdin="new --seed 42 --scoring points.yaml\n47\n")
    assert cli("show --json").json["score"] == 7


def test_replay_and_the_page_count_each_adjustment_at_its_move(cli):
    assert [step["score"] for step in cli("replay g.yaml --json").json["steps"]] == [100, 105, 103, 103]
    shown = cli("replay g.yaml").out
    assert "The deal (balance +100)" in shown and "Move 2 of 3: d (<b>clock -2)" in shown
    page = pictures.html(solitaire.load("g.yaml"))
    assert "[100,105,103,103]" in page.replace(" ", "") and "<b>clock" not in page


@pytest.mark.parametrize(
    ("command", "score"),
    [
        ("undo -f g.yaml", 103),
        ("undo 2 -f g.yaml", 105),
        ("new --from g.yaml --at 1", 105),
        ("new --like g.yaml", 0),
        ("restart -f g.yaml --force", 0),
    ],
)
def test_going_back_drops_the_later_adjustments(cli, command, score):
    state = cli(command, "--json").json
    assert state["score"] == solitaire.load(state["file"]).game.score == score


def test_a_correction_keeps_the_adjustments(cli):
    game = {"game": "klondike", "position": "QD 2S 4C 9S QH 6S TD", "moves": "47=9C"}
    Path("t.json").write_text(json.dumps(game | {"adjustments": [{"after": 1, "points": -2}]}))
    cli("correct 9c 8c -f t.json")
    corrected = solitaire.load("t.json").game
    assert (corrected.moves, corrected.score) == (["47=8C"], 3)


def test_a_game_with_no_par_can_be_finished_reviewed_and_ranked(cli):
    cli("new --at 129 -f end.yaml --from", WON)
    assert "won" in cli("play -f end.yaml", stdin="1f\n").out
    assert cli("analyze --json", WON).json["par"] is None
    assert "no par" in cli("scores --par", WON).err
