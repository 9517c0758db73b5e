import errno
import json
import os
import re
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import yaml

import solitaire
from solitaire.library import SavedGame
from tests.support.vectors import FIXTURES


def edited(data, moves="d", undo=0, name="game.yaml"):
    Path(name).write_bytes(data)
    replay = solitaire.load(name)
    if undo:
        replay.game.undo(undo)
        replay.undos += undo
    replay.game.apply(moves)
    solitaire.save(replay, name)
    return Path(name).read_bytes()


def test_the_written_form(snapshot):
    game = solitaire.deal("klondike", 42)
    game.apply("47" + " d" * 24)
    solitaire.save(solitaire.Replay(game, player="no", undos=1), "game.yaml")
    assert Path("game.yaml").read_text() == snapshot
    loaded = yaml.safe_load(Path("game.yaml").read_text())
    assert (loaded["seed"], loaded["player"]) == ("42", "no")


@pytest.mark.parametrize(("moves", "undo"), [("d", 0), ("", 3)])
def test_a_save_changes_only_the_keys_that_changed(moves, undo, snapshot, either_parser):
    assert (
        edited((FIXTURES / "format-1/klondike-every-key.yaml").read_bytes(), moves, undo).decode() == snapshot
    )


def test_comments_in_a_list_of_moves_survive(either_parser):
    saved = edited(b"game: klondike\nseed: 42\nmoves: # one\n  - 47 # two\n  # three\n  - d # four\n# five\n")
    assert [word for word in (b"one", b"two", b"three", b"four", b"five") if b"# " + word not in saved] == []


@pytest.mark.parametrize("codec", ["utf-8-sig", "utf-16", "cp1252"])
def test_line_endings_survive_and_the_text_becomes_utf_8(codec):
    text = "game: klondike\r\nseed: 42\r\nplayer: Zoë\r\n"
    added = "moves: |\r\n  d\r\nresult: {status: playing, score: 0, moves: 1}\r\n"
    assert edited(text.encode(codec)) == (text + added).encode(
        "utf-8-sig" if codec == "utf-8-sig" else "utf-8"
    )


def test_json_stays_json():
    saved = edited(
        b'{"game": "klondike", "seed": 42, "moves": [47], "x-a": {}, "result": {}}', name="game.json"
    )
    result = {"status": "playing", "score": 5, "moves": 2}
    assert json.loads(saved) == {
        "game": "klondike",
        "seed": 42,
        "moves": ["47", "d"],
        "x-a": {},
        "result": result,
    }


def test_mode_and_symlink_survive():
    game = solitaire.deal("klondike", 42)
    solitaire.save(game, "real.yaml")
    os.chmod("real.yaml", 0o640)
    os.symlink("real.yaml", "link.yaml")
    game.apply("d")
    solitaire.save(game, "link.yaml")
    assert Path("link.yaml").is_symlink() and os.stat("real.yaml").st_mode & 0o777 == 0o640
    assert solitaire.load("real.yaml").game.moves == ["d"]
    assert sorted(os.listdir()) == ["link.yaml", "real.yaml"]


def test_data_is_synced_before_it_replaces_the_old_file(monkeypatch):
    calls = []
    for name in ("fsync", "replace"):
        real = getattr(os, name)
        monkeypatch.setattr(os, name, lambda *given, name=name, real=real: (calls.append(name), real(*given)))
    solitaire.save(solitaire.deal("klondike", 42), "game.yaml")
    assert calls == ["fsync", "replace", "fsync"]


def test_a_file_of_several_replays_is_never_replaced():
    text = "game: klondike\nseed: 1\n---\ngame: klondike\nseed: 2\n"
    Path("many.yaml").write_text(text)
    with pytest.raises(solitaire.UsageError, match="several"):
        solitaire.save(solitaire.load("many.yaml", document=2), "many.yaml")
    assert Path("many.yaml").read_text() == text


ONE = '{"game": "klondike", "seed": "42", "moves": "47 d"}'


@pytest.mark.parametrize(
    "text",
    [
        f"[{ONE}\n{ONE},\n{ONE}]",
        f"[{ONE}, {ONE[:20]}",
        f"{ONE[:-1]}\n{ONE}\n",
        f'{{"games": [{ONE}, {ONE}]}}',
        "game: klondike\nseed: 1\ngame: klondike\nseed: 2\n",
        "# my notes\n",
        "milk, eggs",
    ],
)
def test_a_file_that_may_hold_more_than_one_replay_is_never_replaced(text, cli):
    Path("g.json").write_text(text)
    with pytest.raises(solitaire.UsageError, match="not replaced"):
        solitaire.save(solitaire.deal("klondike", 1), "g.json")
    cli("new klondike -f g.json", code=2)
    assert Path("g.json").read_text() == text


@pytest.mark.parametrize("text", ["", "\n", ONE, f"[{ONE}]", ONE.replace("47", "33")])
def test_an_empty_file_or_one_replay_is_replaced(text):
    Path("g.json").write_text(text)
    solitaire.save(solitaire.deal("klondike", 1), "g.json")
    assert solitaire.load("g.json").game.seed == "1"


@pytest.mark.parametrize(
    "ending",
    [
        "notes: |+\n  Good start.\n\n\n",
        "notes: |\n  no last line break",
        "notes: >\n  spaces  \n   \n",
        "x-a:\n  - b: |+\n      c\n\n",
        "date: &d 2026-03-04 10:00:00\nx-finished: *d\n",
        "result: &r {moves: 1}\nx-first-claim: *r\n",
        "x-a: [+1, 010, no, 1:30, ~, 1_000]\n",
    ],
)
def test_the_values_of_other_keys_survive(ending):
    text = f"game: klondike\nseed: '1'\nmoves: '72'\n{ending}"
    result = {"status": "playing", "score": 5, "moves": 2}
    changed = {"moves": "72 d\n", "result": result}
    assert yaml.safe_load(edited(text.encode())) == yaml.safe_load(text) | changed


def test_comments_survive_wherever_they_stand():
    text = "# a\n--- # b\ngame: klondike\nseed: 42 # c\nresult: {score: 0, # d\n  moves: 0}\n...\n# e"
    saved = edited(text.encode()).decode()
    assert re.findall("# .*", saved) == re.findall("# .*", text)
    assert solitaire.load("game.yaml").game.moves == ["d"]


@pytest.mark.parametrize("name", ["g.jsonl", "g.NDJSON"])
def test_a_json_lines_file_holds_json_lines(name, cli):
    cli("new klondike --seed 42 -f", name)
    cli("move 47 -f", name)
    (line,) = Path(name).read_text().splitlines(keepends=True)
    assert line.endswith("\n") and json.loads(line)["moves"] == "47"
    solitaire.save(solitaire.load(FIXTURES / "format-1/klondike-every-key.yaml"), name)
    (line,) = Path(name).read_text().splitlines()
    assert json.loads(line)["notes"] == "Two lines\nof notes.\n"


@pytest.mark.parametrize("name", ["g.yaml", "g.json"])
@pytest.mark.parametrize("player", ["no", "it's: #1", "a\xa0b", "a\nb\u2028😀\x7f", "*a &a b"])
def test_any_name_is_read_back(player, name):
    solitaire.save(solitaire.Replay(solitaire.deal("klondike", "a\xa0b"), player=player), name)
    replay = solitaire.load(name)
    assert (replay.player, replay.game.seed) == (player, "a\xa0b")


def test_writers_take_turns_where_a_folder_cant_be_locked(monkeypatch):
    fcntl = pytest.importorskip("fcntl")
    flock = fcntl.flock

    def flock_of_a_network_drive(descriptor, operation):
        if stat.S_ISDIR(os.fstat(descriptor).st_mode):
            raise OSError(errno.EBADF, "Bad file descriptor")
        flock(descriptor, operation)

    def turn(_):
        with SavedGame.open("game.yaml").editing() as replay:
            time.sleep(0.01)
            replay.game.apply("d")

    monkeypatch.setattr(fcntl, "flock", flock_of_a_network_drive)
    monkeypatch.setattr("tempfile.tempdir", os.getcwd())
    solitaire.save(solitaire.deal("klondike", 42), "game.yaml")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(turn, range(8)))
    assert solitaire.load("game.yaml").game.move_count == 8


def test_a_note_that_a_program_cut_within_an_emoji_survives():
    text = json.dumps({"game": "klondike", "seed": "42", "notes": "well \ud83d"})
    assert json.loads(edited(text.encode(), name="game.json"))["notes"] == "well \ud83d"
