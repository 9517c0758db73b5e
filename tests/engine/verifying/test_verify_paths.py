import os
import shutil
from pathlib import Path

import pytest

import solitaire
from tests.support.vectors import FIXTURES, REPLAYS


def test_a_folder_gives_what_the_command_does(cli):
    shutil.copytree(REPLAYS, "games")
    shutil.copy(FIXTURES / "broken/claim-wrong.yaml", "games/A.YAML")
    listed = cli("verify games --require won --json", code=1).json["replays"]
    reports = solitaire.verify(Path("games"), require="won")
    assert [report.to_dict() | {"updated": False} for report in reports] == listed


def test_nothing_to_check_is_no_pass():
    os.mkdir("empty")
    assert [report.error.kind for report in solitaire.verify("empty")] == ["usage"]
    Path("blank.yaml").touch()
    found = solitaire.verify(["missing", "empty", "blank.yaml", REPLAYS / "klondike-cycle-win.yaml"])
    assert [report.file for report in found if not report] == ["missing", "empty", "blank.yaml"]
    assert found[-1] and not all(found) and not all(solitaire.verify([]))


@pytest.mark.parametrize("word", ["won", "finished"])
def test_a_game_that_is_written_down_as_won_is_no_win(word):
    Path("won.yaml").write_text('game: klondike\nposition: "foundations: KC KD KH KS; 1: -"')
    assert solitaire.verify("won.yaml")[0].ok
    assert "won before any move" in solitaire.verify("won.yaml", require=[word])[0].error.message


def test_the_reports_name_what_was_passed_over():
    os.mkdir("games")
    shutil.copy(REPLAYS / "klondike-cycle-win.yaml", "games")
    assert not solitaire.verify("games").passed_over
    Path("games/week.yaml.txt").touch()
    assert solitaire.verify("games").passed_over.files == (os.path.join("games", "week.yaml.txt"),)
