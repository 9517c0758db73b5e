import os
import shutil
import sqlite3
import sys
import time
from contextlib import closing
from pathlib import Path

import pytest

import solitaire
from solitaire.library import SavedGame, cache, played_games
from solitaire.progress import HighScores
from tests.support.vectors import REPLAYS

INDEX = Path("library/index")
WIN = Path("library/games/klondike-cycle-win.yaml")


def let_the_clock_tick():
    time.sleep(0.03)


@pytest.fixture(autouse=True)
def _library(_own_folder):
    shutil.copytree(REPLAYS, "library/games")
    let_the_clock_tick()


@pytest.fixture
def verified(monkeypatch):
    """Looks at the library as a new process would, and returns the names of the files that it verified."""
    real, names = played_games.verify_all, []

    def spy(files, jobs):
        names.extend(map(os.path.basename, files))
        return real(files, jobs=jobs)

    def look():
        names.clear()
        played_games._index_of.cache_clear()
        from_index = solitaire.stats().to_dict()
        verified = names.copy()
        assert from_index == solitaire.stats("library/games").to_dict()
        return verified

    monkeypatch.setattr(played_games, "verify_all", spy)
    return look


def test_only_changed_files_are_verified_again(verified):
    assert len(verified()) == len(os.listdir(REPLAYS))
    assert verified() == []
    shutil.copy(WIN, "library/games/added.yaml")
    os.remove("library/games/superstition-complete.yaml")
    let_the_clock_tick()
    assert verified() == ["added.yaml"]
    assert verified() == []


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps no time of the last change")
def test_an_edit_that_keeps_the_size_and_the_time_is_noticed(verified):
    verified()
    before = WIN.stat()
    WIN.write_text(WIN.read_text().replace("score: 675", "score: 999"))
    os.utime(WIN, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert verified() == [WIN.name]
    assert [one.error.kind for one in solitaire.stats().skipped] == ["claim"]


def test_a_file_written_in_the_same_tick_is_not_trusted(verified, monkeypatch):
    monkeypatch.setattr(played_games.time, "time_ns", lambda: WIN.stat().st_ctime_ns)
    verified()
    assert WIN.name in verified()


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data.replace(b",675,", b",999,"),
        lambda data: data[:4096] + bytes(len(data) - 4096),
        lambda data: data.replace(b"CREATE TABLE", b"CREATE T\xffBLE"),
        lambda data: bytes(range(256)),
    ],
)
def test_a_damaged_index_is_built_anew(verified, damage):
    verified()
    whole = INDEX.read_bytes()
    INDEX.write_bytes(damage(whole))
    assert verified() != []
    assert verified() == []


def test_another_release_builds_the_index_anew(verified, monkeypatch):
    verified()
    monkeypatch.setattr(solitaire, "__version__", "99")
    assert len(verified()) == len(os.listdir(REPLAYS))
    assert verified() == []


def test_a_locked_index_is_passed_over_and_kept(verified, monkeypatch):
    monkeypatch.setattr(cache, "_SECONDS_TO_WAIT_FOR_A_LOCK", 0)
    verified()
    with closing(sqlite3.connect(INDEX)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        assert len(verified()) == len(os.listdir(REPLAYS))
    assert verified() == []


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name")
def test_a_name_that_is_no_utf_8_is_remembered(verified):
    shutil.copy(WIN, os.fsdecode(b"library/games/caf\xe9.yaml"))
    let_the_clock_tick()
    verified()
    assert verified() == []


def test_an_index_that_cannot_be_written_loses_nothing(verified):
    INDEX.mkdir()
    assert len(verified()) == len(verified()) == len(os.listdir(REPLAYS))


def test_a_game_stands_against_the_others_and_only_a_library_game_writes_the_index():
    # On the same cards, it would make the win a repeat.
    os.remove("library/games/klondike-best-score.yaml")
    shutil.copy(WIN, "elsewhere.yaml")
    assert HighScores().remarks(SavedGame.open("elsewhere.yaml")) == (
        "Your best under these rules is 675.",
        "Won 2 of 3 games (67%). Streak: 2, best 2.",
    )
    assert not INDEX.exists()
    for path in (WIN.resolve(), WIN):
        assert HighScores().remarks(SavedGame.open(path)) == (
            "That is a new high score! The old one was 180.",
            "Won 1 of 2 games (50%). Streak: 1, best 1.",
        )
    assert INDEX.exists()
