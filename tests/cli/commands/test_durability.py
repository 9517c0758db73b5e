"""Nothing is lost. These use real processes."""

import os
import resource
import subprocess
import time
from pathlib import Path

import pytest

import solitaire
from tests.support.vectors import REPLAYS

MOVE = ["solitaire", "move", "d", "-f", "g.yaml"]


@pytest.fixture(autouse=True)
def _game(_own_folder):
    solitaire.save(solitaire.deal("klondike", 42), "g.yaml")


def test_twenty_moves_at_once_all_land():
    movers = [subprocess.Popen(MOVE, stdout=subprocess.DEVNULL) for _ in range(20)]
    assert [mover.wait() for mover in movers] == [0] * 20
    assert solitaire.load("g.yaml").game.move_count == 20


def test_games_started_at_once_get_a_file_each():
    command = ["solitaire", "new", "klondike", "--seed", "1"]
    starters = [
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) for _ in range(6)
    ]
    assert [starter.wait() for starter in starters] == [0] * 6
    assert len(os.listdir("library/games")) == 6


def test_a_kill_at_any_moment_leaves_a_whole_game():
    Path("turns.txt").write_text("d\n" * 5000)
    count = 0
    for attempt in range(12):
        command = ["solitaire", "play", "--json", "-f", "g.yaml"]
        with (
            open("turns.txt") as turns,
            subprocess.Popen(command, stdin=turns, stdout=subprocess.PIPE) as player,
        ):
            player.stdout.readline()
            time.sleep(attempt * 0.0007)
            player.kill()
        before, count = count, solitaire.load("g.yaml").game.move_count
        assert count > before
    subprocess.run(MOVE, check=True, capture_output=True)
    assert sorted(os.listdir()) == ["g.yaml", "turns.txt"]


def test_a_full_disk_leaves_the_old_game():
    before = Path("g.yaml").read_bytes()
    failed = subprocess.run(
        MOVE,
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (50, 50)),
    )
    assert (failed.returncode, failed.stderr) == (2, "error: g.yaml: can't save it: file too large\n")
    assert (os.listdir(), Path("g.yaml").read_bytes()) == (["g.yaml"], before)


@pytest.mark.parametrize("read_only", [".", "g.yaml"])
def test_a_read_only_folder_or_file_leaves_the_old_game(cli, read_only):
    # The child can't import anything after its chroot, so the same command runs once before.
    cli("new klondike --seed 1 -f other.yaml")
    cli("move d -f other.yaml")
    os.remove("other.yaml")
    os.chmod("g.yaml", 0o666)
    os.chmod(".", 0o777)
    os.chmod(read_only, 0o555)
    if (child := os.fork()) == 0:
        try:
            # Root may write anywhere.
            if os.geteuid() == 0:
                os.chroot(".")
                os.setuid(65534)
            os._exit(0 if "can't save it" in cli("move d -f g.yaml", code=2).err else 1)
        finally:
            os._exit(1)
    assert os.waitpid(child, 0)[1] == 0
    os.chmod(".", 0o700)
    assert (os.listdir(), solitaire.load("g.yaml").game.moves) == (["g.yaml"], [])


@pytest.mark.parametrize(
    "arguments", [["replay", REPLAYS / "klondike-cycle-win.yaml"], ["verify", REPLAYS, "--json"]]
)
def test_a_closed_pipe_ends_quietly(arguments):
    reader, writer = os.pipe()
    os.close(reader)
    ended = subprocess.run(["solitaire", *arguments], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (ended.returncode, ended.stderr) == (141, b"")
