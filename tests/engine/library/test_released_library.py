"""A library that version 1.3.0 wrote opens whole. `said/` has what that version printed of it."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tests.support.vectors import FIXTURES

RELEASE = FIXTURES / "library" / "release-1.3.0"


@pytest.fixture(autouse=True)
def _library(_own_folder, cli, monkeypatch):
    shutil.copytree(RELEASE / "library", "library")
    # The day after it was written, when its missed puzzle is due.
    monkeypatch.setattr("solitaire.library.game_files.today", lambda: "2027-01-01")


def said(command):
    return json.loads((RELEASE / "said" / f"{command}.json").read_text())


def assert_holds_all_of(old, new):
    """Later versions may add keys."""
    if isinstance(old, dict):
        for key, value in old.items():
            assert_holds_all_of(value, new[key])
    elif isinstance(old, list):
        for pair in zip(old, new, strict=True):
            assert_holds_all_of(*pair)
    else:
        assert new == old


@pytest.mark.parametrize("command", ["games", "config"])
def test_its_games_and_settings(cli, command):
    outcome = cli(f"{command} --json")
    assert_holds_all_of(said(command), outcome.json)
    assert outcome.err == ""


def test_its_record_is_the_same_and_its_caches_are_replaced_in_place(cli):
    old, new = said("stats"), cli("stats --review --game superstition --jobs 1 --json").json
    # Only the count is compared, since a later coach may judge the moves differently.
    assert new["groups"][0]["skill"]["reviewed"] == old["groups"][0]["skill"]["reviewed"]
    for group in old["groups"]:
        del group["skill"]
    assert_holds_all_of(old, cli("stats --json").json)
    assert sorted(os.listdir("library")) == sorted(os.listdir(RELEASE / "library"))
    assert Path("library/reviews").read_bytes().startswith(b"SQLite")


def test_its_current_game_goes_on(cli):
    state = cli("move k --json").json
    assert (state["seed"], state["move_count"], state["score"]) == ("4", 5, 5)


def test_its_missed_puzzle_comes_back(cli):
    assert "xn5xqx-2" in cli("puzzle superstition --json").json["replay"]
