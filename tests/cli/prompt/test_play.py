import json
import os
import subprocess
from pathlib import Path

import pexpect
import pytest

import solitaire
from tests.support.vectors import REPLAYS


def start(*arguments, **environment):
    """The scrolling prompt. The screen that is redrawn has tests of its own."""
    plain = [] if "TERM" in environment else ["--plain"]
    env = os.environ | {"TERM": "xterm"} | environment
    child = pexpect.spawn(
        "solitaire", ["play", *arguments, *plain], env=env, encoding="utf-8", timeout=60, dimensions=(24, 80)
    )
    child.delaybeforesend = None
    answer(child)
    return child


def answer(child, line=None):
    """What is printed up to the next prompt."""
    if line is not None:
        child.sendline(line)
    child.expect(r"\n(\x1b\[\?\d+h)*> ")
    return child.before


def exit_code(child):
    child.expect(pexpect.EOF)
    assert "Traceback" not in child.before
    child.close()
    return child.exitstatus


def test_a_script(cli, snapshot):
    script = "47 d  # two moves\n\nlegal\nundo\nauto\nhelp\n35\nd\n"
    cli("play klondike --seed 42 -f g.yaml", stdin=script, code=1)
    assert solitaire.load("g.yaml").game.moves == ["47"]
    assert cli.transcript == snapshot


def test_a_script_saved_by_powershell(cli):
    cli("play klondike --seed 42 -f g.yaml", stdin="47\r\nd\r\nquit\r\nd\r\n".encode("utf-16"))
    assert solitaire.load("g.yaml").game.moves == ["47", "d"]


def test_without_a_game_it_starts_one_and_then_resumes_it(cli):
    cli("play", stdin="d\n")
    cli("play", stdin="d\n")
    assert cli("show --json").json["move_count"] == 2


def test_a_bot_gets_one_line_for_each_line(cli):
    lines = [
        "47",
        "35",
        "",
        "help",
        "\udcff",
        "new my seed",
        "d",
        "restart",
        "new superstition 2",
        "1",
        "quit",
        "2",
    ]
    data = "\n".join(lines).encode(errors="surrogateescape")
    out = cli("play klondike --seed 42 --draw 1 --json --no-save", stdin=data).out
    replies = [json.loads(line) for line in out.splitlines()]
    outcomes = [reply["error"]["kind"] if "error" in reply else reply["move_count"] for reply in replies]
    assert outcomes == [1, "illegal", 1, 1, "unreadable", 0, 1, 0, 0, 1, 1]
    assert (replies[5]["seed"], replies[5]["rules"]["draw"], replies[8]["game"]) == (
        "my seed",
        1,
        "superstition",
    )
    assert os.listdir() == []


def test_a_named_game_is_not_replaced_unasked(cli):
    out = cli("play klondike --seed 42 -f g.yaml --json", stdin="47\nnew 7\nrestart\nnew --force 7\n").out
    assert ["error" in json.loads(line) for line in out.splitlines()] == [False, True, True, False]
    assert solitaire.load("g.yaml").game.seed == "7"


def test_each_json_line_is_flushed():
    command = ["solitaire", "play", "klondike", "--seed", "42", "--json"]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True, bufsize=1
    ) as bot:
        for count in (1, 2):
            bot.stdin.write("d\n")
            assert json.loads(bot.stdout.readline())["move_count"] == count
    assert bot.returncode == 0


@pytest.mark.parametrize("game", ["klondike", "superstition"])
def test_the_first_screen_teaches_and_fits(game, snapshot):
    child = start(game, "--seed", "42", TERM="dumb")
    screen = child.before.replace("\r", "")
    assert len(screen.splitlines()) < 24 and max(map(len, screen.splitlines())) < 80
    assert screen == snapshot
    child.sendeof()
    assert exit_code(child) == 0


def test_history_colour_refusals_and_ctrl_c():
    child = start("klondike", "--seed", "42", "-f", "g.yaml", "--force")
    assert "\x1b[31mQD" in child.before
    assert "moves 1" in answer(child, "d")
    assert "moves 2" in answer(child, "\x1b[A")
    assert "9S can't go on 6S" in answer(child, "46")
    child.sendline("new")
    child.expect("Go on")
    answer(child, "n")
    assert "moves 3" in answer(child, "")
    child.sendline("replay")
    child.expect("Move 0 of 3> ")
    child.sendline("2")
    child.expect("Move 2 of 3> ")
    assert "moves 3" in answer(child, "q")
    child.sendintr()
    assert exit_code(child) == 0
    assert solitaire.load("g.yaml").game.moves == ["d", "d", "d"]


def test_endings_high_scores_and_the_next_game():
    child = start("superstition", "--seed", "10")
    ending = answer(child, " ".join(solitaire.load(REPLAYS / "superstition-lost-to-an-ace.yaml").game.moves))
    assert all(words in ending for words in ("turned twice", "10 of a possible", "analyze", "Another game?"))
    assert "Well played" in answer(child, "analyze")
    answer(child, "new 2")
    ending = answer(child, " ".join(solitaire.load(REPLAYS / "superstition-complete.yaml").game.moves))
    assert "new high score! The old one was 10" in ending
    answer(child, "new klondike 1")
    assert "You won" in answer(
        child, " ".join(solitaire.load(REPLAYS / "klondike-cycle-win.yaml").game.moves)
    )
    child.sendline("quit")
    assert exit_code(child) == 0
    assert len(os.listdir("library/games")) == 3


def test_an_open_prompt_notices_that_its_file_changed():
    child = start("klondike", "--seed", "42", "-f", "g.yaml")
    subprocess.run(["solitaire", "move", "47", "-f", "g.yaml"], check=True, capture_output=True)
    assert "another program changed the game" in answer(child, "d")
    answer(child, "d")
    assert solitaire.load("g.yaml").game.moves == ["47", "d"]
    Path("g.yaml").write_text("half an edit")
    assert "no replay" in answer(child, "d")
    assert Path("g.yaml").read_text() == "half an edit"
    child.sendeof()
    assert exit_code(child) == 0


def test_the_scrolling_prompt_asks_for_new_cards():
    solitaire.save(solitaire.Replay(solitaire.deal("klondike", position="qd 2s 4c 9s qh 6s 10d")), "g.yaml")
    child = start("-f", "g.yaml")
    child.sendline("47")
    child.expect("turns up a card in pile 4.*Card: ")
    assert "KS" in answer(child, "ks")
    child.sendeof()
    assert exit_code(child) == 0
    assert solitaire.load("g.yaml").game.moves == ["47=KS"]
