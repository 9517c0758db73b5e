import json
import os
import re
import subprocess
import sys
from hashlib import sha256
from pathlib import Path

import pytest

import solitaire
from solitaire_cli.main import COMMANDS
from tests.support.vectors import FIXTURES, REPLAYS

NEW = "new klondike --seed 42 -f g.yaml"
STATE_KEYS = {"file", "game", "seed", "rules", "status", "score", "move_count", "legal", "board"}


def test_a_klondike_game(cli, snapshot):
    for line in (NEW, "move 47 d -f g.yaml", "legal -f g.yaml", "undo -f g.yaml", "show --open -f g.yaml"):
        cli(line)
    cli("move - auto -f g.yaml --unicode", stdin="d  # turn\n")
    cli("show -f g.yaml --json")
    cli("restart -f g.yaml --force")
    cli("new solitaire --seed 1 --scoring vegas -f g.yaml")
    assert cli.transcript == snapshot


def test_a_superstition_game(cli, snapshot):
    cli("new superstition --seed 2 -f g.yaml")
    cli("move k -f g.yaml", code=1)
    cli("move 1 1 -f g.yaml", code=1)
    cli("move 1432 -f g.yaml", code=1)
    cli("move 1 4 3 2 -f g.yaml --json")
    cli("legal -f g.yaml")
    cli("move 1 -f g.yaml", code=1)
    cli("undo -f g.yaml", code=1)
    cli("show --open -f g.yaml")
    assert cli.transcript == snapshot


@pytest.mark.parametrize(
    "name", ["klondike-draw-2-three-passes-win", "superstition-complete", "superstition-lost-to-an-ace"]
)
def test_a_whole_game(cli, snapshot, name):
    """Every board shows the cards of its state. The last is pinned, and a digest pins the rest."""
    path = REPLAYS / f"{name}.yaml"
    text, steps = cli("replay", path).out, cli("replay --json", path).json["steps"]
    boards = re.split(r"\n\nMove \d+ of \d+: \S+\n", text)
    for board, step in zip(boards, steps, strict=True):
        shown = re.findall(r"\b[2-9ATJQK][CDHS]\b", board.replace("10", "T"))
        assert set(shown) >= set(re.findall(r'"([2-9TJQK][CDHS])"', json.dumps(step["board"])))
        assert f"score {step['score']}  moves {step['move_count']}  {step['status']}" in board
    assert f"{boards[-1]}{sha256(text.encode()).hexdigest()}" == snapshot


def test_refusals_teach_and_leave_the_file_alone(cli, snapshot):
    cli(NEW)
    cli("move 47 d -f g.yaml")
    before, cli.transcript = Path("g.yaml").read_bytes(), ""
    for moves in ("35", "36", "77", "wf", "1f", "fh1", "f1", "6d", "ks", "as", "38", "d d w1", "hello"):
        cli(f"move {moves} -f g.yaml", code=1)
    cli("move 35 -f g.yaml --json", code=1)
    cli("undo 3 -f g.yaml", code=1)
    assert Path("g.yaml").read_bytes() == before
    assert cli.transcript == snapshot


def test_bad_usage(cli, snapshot):
    for line in (
        "show",
        "show -f missing.yaml --json",
        "new klondyke",
        "new klondike --draw 4",
        "new klondike --stock cycle --passes 3",
        "new superstition --draw 1",
        "new klondike --seed ''",
        "new klondike -f nowhere/g.yaml",
        "new klondike -f .",
        "new",
        "mvoe d --json",
        "undo 0",
        "replay --delay nan",
        "games --resume 1",
    ):
        cli(line, code=2)
    assert not os.path.exists("library")
    assert cli.transcript == snapshot


def test_rules_fit_one_screen(cli, snapshot):
    for game in ("klondike", "superstition"):
        lines = cli(f"rules {game}").out.splitlines()
        assert len(lines) < 24 and max(map(len, lines)) < 80
    assert cli.transcript == snapshot


@pytest.mark.parametrize(
    "line", ["new klondike --force", "move d", "show", "legal", "undo", "restart --force"]
)
def test_json_is_a_state(cli, line, monkeypatch):
    cli(NEW)
    cli("move d -f g.yaml")
    monkeypatch.setenv("SOLITAIRE_FILE", "g.yaml")
    state = cli(f"{line} --json").json
    assert set(state) == STATE_KEYS and state["file"] == "g.yaml"
    assert not os.path.exists("library")


@pytest.mark.parametrize(
    "content", ["game: klondike\nseed: 1\nmoves: d\n", "my notes", "game: klondike\nseed: 1\n---\nx: 1\n"]
)
@pytest.mark.parametrize("line", [NEW, "play klondike -f g.yaml"])
def test_a_file_that_holds_something_needs_force(cli, line, content):
    Path("g.yaml").write_text(content)
    assert "--force" in cli(line, code=2).err
    assert Path("g.yaml").read_text() == content
    cli(f"{line} --force")
    assert solitaire.load("g.yaml").game.moves == []


@pytest.mark.parametrize("content", ["", "game: superstition\nseed: 1\n"])
def test_an_empty_file_or_an_unplayed_seed_is_replaced(cli, content):
    Path("g.yaml").write_text(content)
    assert cli(f"{NEW} --json").json["seed"] == "42"


def test_restart_counts_as_an_undo_and_keeps_hints(cli):
    Path("g.yaml").write_text("game: klondike\nseed: 42\nmoves: d\nundos: 2\nhints: 5 # sorry\n")
    cli("restart -f g.yaml", code=2)
    cli("restart -f g.yaml --force")
    replay = solitaire.load("g.yaml")
    assert (replay.game.moves, replay.undos, replay.hints) == ([], 3, 5)
    assert "# sorry" in Path("g.yaml").read_text()


def test_nothing_builds_on_a_replay_that_does_not_verify(cli, snapshot):
    for name in ("claim-wrong", "move-illegal"):
        Path("g.yaml").write_bytes(data := (FIXTURES / "broken" / f"{name}.yaml").read_bytes())
        cli("move d -f g.yaml", code=1)
        assert Path("g.yaml").read_bytes() == data
    Path("g.yaml").write_text("game: klondike\nseed: 1\n---\ngame: klondike\nseed: 2\n")
    cli("move d -f g.yaml", code=2)
    assert cli.transcript == snapshot


def test_the_library_keeps_every_game(cli, snapshot):
    cli("games")
    for line in (
        "new klondike --seed 42",
        "move 47",
        "restart",
        "new superstition --seed ../../x --player Me",
    ):
        cli(line)
    cli.transcript = cli.transcript[: cli.transcript.index("$ solitaire new")]
    cli("games")
    assert cli("games --resume 3 --json").json["move_count"] == cli("show --json").json["move_count"] == 1
    cli.transcript = cli.transcript[: cli.transcript.index("$ solitaire games --resume")]
    cli("games --json")
    cli("scores")
    assert cli.transcript == snapshot


def test_replay_options(cli, monkeypatch):
    path = FIXTURES / "format-1/klondike-unfinished.json"
    assert [step["move"] for step in cli("replay --json", path).json["steps"]] == [None, "47", "d", "d"]
    assert cli("replay --at 1 --json", path).json["score"] == 5
    assert "no move 4" in cli("replay --at 4", path, code=2).err
    assert cli("replay --step", path, stdin="\nq\n").out.count("Klondike") == 2
    pauses = []
    monkeypatch.setattr("time.sleep", pauses.append)
    cli("replay --delay 0.5", path)
    assert pauses == [0.5] * 3
    Path("two.yaml").write_text("game: klondike\nseed: a\n---\ngame: klondike\nseed: b\n")
    assert cli("replay two.yaml --document 2 --at 0 --json").json["seed"] == "b"


def test_colour_is_for_red_suits_and_only_on_request_when_piped(cli):
    assert cli(NEW).out.isascii() and "\x1b" not in cli("show -f g.yaml").out
    coloured = cli("show -f g.yaml --color always").out
    assert "\x1b[31mQD" in coloured and "[ 2S]" in coloured


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example(cli, name):
    assert re.search(f"Examples?:\n    solitaire {name}", cli(f"{name} --help").out)


def test_shell_completion():
    asked = {"_SOLITAIRE_COMPLETE": "complete_bash", "COMP_WORDS": "solitaire new su", "COMP_CWORD": "2"}
    assert subprocess.check_output(["solitaire"], env=os.environ | asked, text=True).split() == [
        "superstition"
    ]


@pytest.mark.parametrize("line", [NEW, "show -f g.yaml", "verify g.yaml", "play -f g.yaml", "--help"])
def test_commands_that_dont_search_dont_import_it(cli, line):
    cli(NEW)
    code = f"import sys; from solitaire_cli.main import run; run({line.split()}); print(*sys.modules)"
    modules = subprocess.check_output(
        [sys.executable, "-c", code], text=True, stdin=subprocess.DEVNULL
    ).split()
    assert "solitaire.core.errors" in modules
    assert [name for name in modules if ".solver" in name or ".coach." in name] == []


@pytest.mark.parametrize("line", ["47 d (4 times)", "47,d  (4\ntimes)", "47 dddd"])
def test_a_run_of_turns_is_taken_wherever_moves_are_typed(cli, line):
    cli("new klondike --seed 42")
    assert cli("move --json", line).json["move_count"] == 5
    assert cli("play klondike --seed 42 --json", stdin=" ".join(line.split())).json["move_count"] == 5
