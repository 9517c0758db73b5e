"""Replays and reports behave as Python values, and what is saved can be loaded."""

import copy
import json
import os
import pickle
from pathlib import Path

import pytest
import yaml

import solitaire

BARE = "game: klondike\nseed: 42\n"
ANNOTATED = """\
# weekly
game: klondike
seed: 42
date: 2026-01-02
notes: |
  two
  lines 🂡
x-prize: {gold: [50, {rank: 010}, true, 'no', '7'], 2: }
moves: |
  47 d  # good
"""
OTHER_KEYS = {
    "date": "2026-01-02",
    "notes": "two\nlines 🂡\n",
    "x-prize": {"gold": [50, {"rank": "010"}, True, "no", "7"], "2": None},
}


def loaded(text, name="a.yaml"):
    Path(name).write_text(text, "utf-8")
    return solitaire.load(name)


@pytest.mark.parametrize("text", [None, ANNOTATED], ids=["new", "loaded"])
@pytest.mark.parametrize("name", ["b.yaml", "b.json"])
@pytest.mark.parametrize(
    ("key", "value"),
    [
        *(("undos", value) for value in (-1, 1.5, True, "many", 10**18, float("nan"), [1])),
        *(("player", value) for value in ({"a": 1}, ["ann"], b"ann", "\ud800")),
        ("hints", -1),
        ("source", object()),
        ("game", "klondike"),
    ],
)
def test_save_refuses_what_load_would_refuse(text, name, key, value):
    replay = loaded(text) if text else solitaire.Replay(solitaire.deal("klondike", 42))
    setattr(replay, key, value)
    with pytest.raises(solitaire.UsageError):
        solitaire.save(replay, name)
    assert not os.path.exists(name)


def test_a_copy_is_in_the_language_of_its_name_and_keeps_the_other_keys(either_parser):
    solitaire.save(loaded(ANNOTATED), "a.json")
    as_json = json.loads(Path("a.json").read_text("utf-8"))
    assert as_json["moves"] == "47 d" and as_json | OTHER_KEYS == as_json
    solitaire.save(solitaire.load("a.json"), "b.yml")
    text = Path("b.yml").read_text("utf-8")
    assert text.startswith("format: 1\n") and yaml.safe_load(text) == as_json | {"moves": "47 d\n"}


def test_a_file_keeps_its_language_whatever_its_name():
    replay = loaded(ANNOTATED, "a.json")
    replay.game.apply("d")
    solitaire.save(replay, "a.json")
    assert Path("a.json").read_text("utf-8").startswith("# weekly\n")


@pytest.mark.parametrize("duplicate", [copy.copy, copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_duplicate_shares_no_state_and_keeps_the_comments(duplicate):
    replay = loaded(ANNOTATED)
    solitaire.save(replay, "a.yaml")
    twin = duplicate(replay)
    twin.game.apply("d")
    solitaire.save(twin, "b.yaml")
    assert replay.game.moves == ["47", "d"] and "# good\n  d\n" in Path("b.yaml").read_text("utf-8")

    Path("c.yaml").write_text(BARE + "result: {score: 1}")
    (report,) = solitaire.verify("c.yaml")
    other = duplicate(report)
    assert other.to_dict() == json.loads(json.dumps(report.to_dict())) and other.error.kind == "claim"
    other.rules["draw"] = other.claimed["score"] = other.error.line = 9
    assert (report.rules["draw"], report.claimed["score"], report.error.line) == (3, 1, 3)


@pytest.mark.parametrize("text", [ANNOTATED, '{"game": "klondike", "seed": 42, "moves": [47, "d"]}'])
def test_one_loaded_replay_is_saved_again_and_again(text):
    replay = loaded(text)
    replay.game.apply("d" * 30)
    for _ in range(20):
        replay.game.undo()
        replay.undos += 1
        solitaire.save(replay, "a.yaml")
    again = solitaire.load("a.yaml")
    assert (again.game.move_count, again.undos) == (12, 20)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (" \n", None),
        (BARE, None),
        ("game: klondike\nseed: '#1'\nplayer: 'ann #2'\nundos: 1\nnotes:\n", None),
        (BARE + "moves: d", "a game"),
        (BARE + "---\n" + BARE, "several"),
        ("# a list\n", "no valid replay"),
        ("# mine\n---\n" + BARE, "comments"),
        (BARE + "...\n# mine", "comments"),
        (BARE + "moves: |\n  # try 47", "comments"),
        (BARE + "Notes: mine", "notes"),
        (BARE + "date: today", "date"),
        (BARE + "source: the paper", "source"),
        (BARE + "rules: {x-why: harder}", "x-why"),
        ('{"game": "klondike", "seed": 1, "x-prize": 5}', "x-prize"),
    ],
)
def test_only_what_a_seed_brings_back_is_replaced_unasked(text, reason, cli):
    Path("a.yaml").write_text(text)
    outcome = cli("new klondike --seed 7 -f a.yaml", code=2 if reason else 0)
    if reason:
        assert reason in outcome.err and Path("a.yaml").read_text() == text
    else:
        assert solitaire.load("a.yaml").game.seed == "7"
