"""What differs on Windows, tried with real processes. `make test` leaves this file out.

On Windows: pytest --noconftest tests/windows/checks.py. On Linux: tests/windows/wine.sh.
"""

import json
import os
import subprocess
import sys
import threading
from pathlib import Path

import pytest

import solitaire

COMMAND = [sys.executable, "-m", "solitaire_cli"]
NAME = "山田\u3000太郎"


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    assert sys.platform == "win32"
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SOLITAIRE_HOME", "library")
    for name in ("SOLITAIRE_FILE", "PYTHONUTF8", "PYTHONIOENCODING", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)


def start(*arguments):
    pipe = subprocess.PIPE
    return subprocess.Popen([*COMMAND, *arguments], stdin=pipe, stdout=pipe, stderr=pipe)


def finish(process, stdin=b"", code=0):
    out, err = process.communicate(stdin, timeout=90)
    assert process.returncode == code and b"Traceback" not in err, err.decode(errors="replace")
    return out.decode()


def run(line, *more, stdin=b"", code=0):
    return finish(start(*line.split(), *more), stdin, code)


def saved(name="g.yaml", **details):
    solitaire.save(solitaire.Replay(solitaire.deal("klondike", 42), **details), name)


def test_a_game_in_the_library():
    run("new klondike --seed 42")
    run("move 47 d d")
    run("undo")
    state = json.loads(run("show --json"))
    assert (state["score"], state["move_count"]) == (5, 2)
    assert b"\r" not in Path(state["file"]).read_bytes()
    assert sorted(os.listdir("library")) == ["current", "games"]


def test_eight_moves_at_once_all_land_and_leave_no_litter():
    saved()
    for mover in [start("move", "d", "-f", "g.yaml") for _ in range(8)]:
        finish(mover)
    assert (solitaire.load("g.yaml").game.move_count, os.listdir()) == (8, ["g.yaml"])


def test_games_started_at_once_get_a_file_each():
    for starter in [start("new", "klondike", "--seed", "1") for _ in range(4)]:
        finish(starter)
    assert len(os.listdir("library/games")) == 4


def test_a_save_waits_for_a_program_that_has_the_file_open():
    saved()
    with open("g.yaml", "rb") as reader:
        threading.Timer(0.5, reader.close).start()
        saved(player="ann")
        assert reader.closed
    assert solitaire.load("g.yaml").player == "ann"


def test_a_file_that_stays_open_is_left_as_it_was():
    saved()
    with open("g.yaml", "rb"), pytest.raises(solitaire.StorageError, match="can't save it"):
        saved(player="ann")
    assert (solitaire.load("g.yaml").player, os.listdir()) == (None, ["g.yaml"])


def test_wildcards_are_expanded():
    for name in ("a.yaml", "b[1].yaml", "c.json"):
        saved(name)
    replays = json.loads(run("verify *.yaml --json"))["replays"]
    assert [replay["file"] for replay in replays] == ["a.yaml", "b[1].yaml"]
    assert len(json.loads(run("verify ?.* --json"))["replays"]) == 2
    run("verify *.yml", code=2)


def test_a_seed_is_never_expanded():
    saved()
    for seed in ("*", "~", "%PATH%"):
        assert json.loads(run("new klondike --json --seed", seed))["seed"] == seed


@pytest.mark.parametrize("jobs", ["2", "100"])
def test_a_survey_in_several_processes(jobs):
    survey = "survey superstition --seeds 1..4 --json --jobs"
    scores = [[deal["score"] for deal in json.loads(run(survey, count))["deals"]] for count in ("1", jobs)]
    assert scores[0] == scores[1] and len(scores[0]) == 4


def test_a_klondike_survey_in_two_processes():
    deals = json.loads(run("survey klondike --seeds 1..4 --max-nodes 2000 --json --jobs 2"))["deals"]
    assert [deal["seed"] for deal in deals] == ["1", "2", "3", "4"]


def test_redirected_output_is_utf8():
    saved(f"{NAME}.yaml")
    assert NAME in run("verify .")
    saved()
    board = run("show --unicode -f g.yaml")
    assert "♠" in board and "\x1b" not in board


def test_reports_have_no_doubled_line_ends():
    saved()
    assert "\r\r" not in run("survey superstition --seeds 1 --csv -") + run("verify g.yaml --junit -")
    run("verify g.yaml --junit NUL")
    assert os.listdir() == ["g.yaml"]


def test_moves_piped_from_powershell():
    saved()
    run("play -f g.yaml", stdin="47\r\nd\r\n".encode("utf-16"))
    assert solitaire.load("g.yaml").game.moves == ["47", "d"]


def test_a_game_number_is_no_drive_or_stream():
    state = json.loads(run("new klondike --deal pysol:24 --json -f g.yaml"))
    assert state["board"]["piles"][0]["up"] == ["5C"]


def test_a_closed_pipe_ends_quietly():
    saved()
    shower = start("show", "-f", "g.yaml")
    shower.stdout.close()
    assert (shower.stderr.read(), shower.wait()) == (b"", 141)


def test_a_console_shows_colours_and_not_their_codes():
    saved()
    reader = Path(__file__).with_name("console_screen.py")
    arguments = [sys.executable, reader, "screen.json", *COMMAND, "show", "--unicode", "-f", "g.yaml"]
    pipe = subprocess.PIPE
    finish(subprocess.Popen(arguments, creationflags=subprocess.CREATE_NO_WINDOW, stdout=pipe, stderr=pipe))
    screen = json.loads(Path("screen.json").read_text())
    assert "Q♦" in screen["red"] and "♠" not in screen["red"]
    assert "♠" in screen["text"] and "[31m" not in screen["text"]


def test_play_at_a_keyboard_with_its_output_sent_to_nul():
    saved()
    typist = Path(__file__).with_name("console_keys.py")
    arguments = [sys.executable, typist, "47\rquit\r", *COMMAND, "play", "-f", "g.yaml"]
    streams = {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    process = subprocess.Popen(arguments, creationflags=subprocess.CREATE_NO_WINDOW, **streams)
    errors = process.communicate(timeout=90)[1]
    assert process.returncode == 0, errors.decode()
    assert solitaire.load("g.yaml").game.moves == ["47"]


@pytest.mark.parametrize("line", ["play -f g.yaml", "replay g.yaml --step", "puzzle superstition --seed 1"])
def test_nul_is_no_keyboard_and_no_screen(line):
    saved()
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
    done = subprocess.run([*COMMAND, *line.split()], timeout=90, **streams)
    assert done.returncode == 0, done.stderr.decode()


def test_a_bot_that_exits_while_its_child_holds_the_pipe_is_a_crash():
    Path("leaves.py").write_text(
        "import subprocess, sys\n"
        "subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(60)'], stdout=sys.stdout)\n"
        "sys.exit(4)"
    )
    bots = [[sys.executable, "leaves.py"], [sys.executable, "-uc", "input(); print('resign')"]]
    result = solitaire.arena("superstition", bots, seeds=[1], move_timeout=50)
    assert [bot.games[0].forfeit for bot in result.bots] == ["crash", None]
    assert "code 4" in result.bots[0].games[0].reason
