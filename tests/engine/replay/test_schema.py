"""The published schema agrees with the reader and the writer."""

import json
from pathlib import Path
from typing import get_args

import pytest
import yaml
from jsonschema import Draft202012Validator

import solitaire
from solitaire.core.protocol import Status
from solitaire.games import every_game
from solitaire.games.klondike.scoring import TABLE_KEYS
from solitaire.replay.record import DETAIL_KEYS, KEYS
from solitaire.replay.writer import render
from tests.support.vectors import FIXTURES, REPLAYS, ROOT, played, rows

SCHEMA = json.loads((ROOT / "docs/replay.schema.json").read_text("utf-8"))
VALIDATOR = Draft202012Validator(SCHEMA)
RIGHT = json.loads((FIXTURES / "from-an-app/right.json").read_text())


def test_the_schema_names_every_key_and_value():
    Draft202012Validator.check_schema(SCHEMA)
    replay, rules, result = (SCHEMA["$defs"][name]["properties"] for name in ("replay", "rules", "result"))
    assert set(replay) == {*KEYS, *DETAIL_KEYS.values()}
    assert set(replay["game"]["enum"]) == {
        name for kind in every_game() for name in (kind.name, *kind.aliases)
    }
    assert set(result["status"]["enum"]) == {*get_args(Status), None}
    options = [option for kind in every_game() for option in kind.rule_options]
    assert tuple(SCHEMA["$defs"]["table"]["properties"]) == TABLE_KEYS
    assert list(rules) == [option.name for option in options]
    for option in options:
        fits = Draft202012Validator(rules[option.name]).is_valid
        assert list(filter(fits, [*range(101), *option.words, "other"])) == [*option.numbers, *option.words]


def test_the_manuals_example_fits_and_holds():
    example = (ROOT / "docs/writing-replays.md").read_text("utf-8").split("```json\n")[1].split("```")[0]
    VALIDATOR.validate(json.loads(example))
    Path("g.json").write_text(example)
    assert solitaire.load("g.json").game.move_count == 9


def test_all_that_we_write_fits():
    replays = [solitaire.load(path) for path in [*REPLAYS.iterdir(), *FIXTURES.glob("format-*/*")]]
    replays += [solitaire.Replay(played(row)) for row in rows("games.jsonl")[::10]]
    for odd in ("no", "010", "2026-12-25", "1e3"):
        game = solitaire.deal("klondike", odd)
        replays.append(solitaire.Replay(game, player=odd, source=odd, undos=1, hints=2, seconds=3))
    for replay in replays:
        VALIDATOR.validate(yaml.safe_load(render(replay)))
        VALIDATOR.validate(json.loads(render(replay, "json")))
    VALIDATOR.validate(rows("score-tables.jsonl"))
    VALIDATOR.validate([RIGHT, json.loads((FIXTURES / "from-an-app/cards-named.json").read_text())])


@pytest.mark.parametrize(
    "slip",
    [
        {"reslut": {}},
        {"rules": {"stok": "waste"}},
        {"result": {"points": 420}},
        {"result": {"status": "abandoned"}},
        {"rules": {"draw": 4}},
        {"rules": {"scoring": {"turnup": 5}}},
        {"rules": {"scoring": {"win": 0.5}}},
        {"rules": {"scoring": {"free_turn_overs": -1}}},
        {"adjustments": [{"after": 1}]},
        {"adjustments": [{"after": 1, "points": 10**9 + 1}]},
        {"deck": RIGHT["deck"][:-1]},
        {"deck": ["1S", *RIGHT["deck"][1:]]},
        {"game": "superstition", "seed": "1"},
        {"format": 1, "deck": None, "position": "8S 7H 5S 3H KD 2C 6C"},
        {"format": 1, "rules": {"scoring": "windows"}},
        {"format": 2, "rules": {"scoring": {"turn_up": 5}}},
        {"format": 2, "adjustments": [{"after": 1, "points": -2}]},
    ],
    ids=str,
)
def test_the_schema_and_the_reader_refuse_a_slip(slip):
    assert not VALIDATOR.is_valid(RIGHT | slip) and not VALIDATOR.is_valid([RIGHT, RIGHT | slip])
    Path("g.json").write_text(json.dumps(RIGHT | slip))
    assert solitaire.verify("g.json")[0].error.kind == "unreadable"


@pytest.mark.parametrize("name", ["g.json", "g.yaml"])
def test_a_schema_key_is_taken_and_kept(name):
    Path("g.json").write_text(json.dumps({"$schema": "replay.schema.json", "game": "klondike", "seed": "42"}))
    replay = solitaire.load("g.json")
    replay.game.apply("d")
    solitaire.save(replay, name)
    saved = yaml.safe_load(Path(name).read_text())
    VALIDATOR.validate(saved)
    assert saved["$schema"] == "replay.schema.json" and solitaire.load(name).game.moves == ["d"]


@pytest.mark.parametrize(
    ("ending", "is_whole"), [(".0", True), (".00e0", True), ("0E-1", True), (".5", False)]
)
def test_the_schema_and_the_reader_agree_on_what_is_an_integer(ending, is_whole):
    text = """{"format": 1#, "game": "klondike", "seed": "42", "undos": 2#, "hints": 1#,
        "rules": {"stock": "waste", "draw": 3#, "passes": 2#}, "result": {"score": 5#, "moves": 1#},
        "moves": [47.0]}"""
    parts = text.split("#")
    for at in range(1, len(parts)):
        changed = "".join(parts[:at]) + ending + "".join(parts[at:])
        Path("g.json").write_text(changed)
        assert VALIDATOR.is_valid(json.loads(changed)) == solitaire.verify("g.json")[0].ok == is_whole


def test_a_seed_that_looks_like_a_number_stays_as_written():
    Path("g.json").write_text('{"game": "klondike", "seed": 42.0}')
    assert solitaire.load("g.json").game.seed == "42.0"
