import doctest
import json
import os
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

import solitaire
from tests.support.endgames import needs_speed
from tests.support.vectors import ROOT

EXAMPLE = "--bot 'python bot.py'"


@pytest.fixture(autouse=True)
def _bots(_own_folder):
    shutil.copy(ROOT / "docs/examples/bot.py", ".")
    Path("chatty.py").write_text("for _ in open(0): print('hello', flush=True)")
    Path("seeds.txt").write_text("".join(f"{number}\n" for number in range(11, 23)))


def test_the_report(cli, snapshot):
    cli(f"arena klondike --draw 1 {EXAMPLE} --bot 'python chatty.py' --seeds-from seeds.txt --deals 6")
    cli(f"arena klondike {EXAMPLE} --seeds-from seeds.txt --deals 1 --json")
    cli(f"arena klondike --bot 'idle=python chatty.py' {EXAMPLE} --seeds-from seeds.txt --deals 3 --csv -")
    cli("arena klondike --bot 'python bot.py' --csv bot.py", code=2)
    cli("arena klondike --bot bot.py", code=2)
    cli("arena klondike --bot builtin --min-win-rate 40", code=2)
    assert cli.transcript == snapshot


def test_the_example_bot_wins_games_and_its_replays_verify(cli):
    found = cli(f"arena klondike --draw 1 {EXAMPLE} --seeds-from seeds.txt --save games --json").json
    (bot,) = found["bots"]
    assert (bot["name"], bot["played"], bot["forfeits"]) == ("python bot.py", 12, 0) and bot["won"]
    replays = cli("verify games --require claim --json").json["replays"]
    saved = [(replay["seed"], replay["score"], replay["player"]) for replay in replays]
    assert saved == [
        (seed, game["score"], bot["name"]) for seed, game in zip(found["seeds"], bot["games"], strict=True)
    ]


def test_a_gate_is_met_at_its_figure_and_failed_above_it(cli):
    command = f"arena klondike --draw 1 {EXAMPLE} --seeds-from seeds.txt --deals 4 --json"
    (bot,) = cli(command).json["bots"]
    cli(f"{command} --min-win-rate {bot['win_rate']} --min-mean-score {bot['mean_score']}")
    for flag, key in [("--min-win-rate", "win_rate"), ("--min-mean-score", "mean_score")]:
        failed = cli(f"{command} {flag} {bot[key] + 0.01}", code=1).json
        assert failed["error"]["kind"] == "requirement" and failed["bots"] == [bot]


def test_too_many_forfeits_fail_and_the_table_is_still_written(cli):
    command = "arena klondike --bot 'python chatty.py' --deals 2 --csv class.csv --max-forfeits"
    assert "forfeited 2 games, more than 1" in cli(f"{command} 1", code=1).err
    assert Path("class.csv").read_text().splitlines()[1].startswith("1,python chatty.py,2,0,2,")
    cli(f"{command} 2")


@needs_speed
def test_the_example_that_searches_wins_where_the_simple_one_loses(cli):
    shutil.copy(ROOT / "docs/examples/search_bot.py", ".")
    command = f"arena klondike --bot 'python search_bot.py' {EXAMPLE} --seeds-from seeds.txt --deals 2"
    searching, simple = cli(f"{command} --max-forfeits 0 --start-timeout 60 --json").json["bots"]
    assert searching["won"] > simple["won"]


def test_the_manuals_line_is_what_a_bot_gets():
    shown = json.loads((ROOT / "docs/arena.md").read_text("utf-8").split("```json\n")[1].split("```")[0])
    game = solitaire.deal("klondike", 42)
    game.apply(shown["moves"])
    line = {"deal": 1, **game.observe().to_dict()}
    for long_list in ("stock", "deck"):
        line["seen"][long_list][2:] = ["..."]
    assert shown == line


def test_the_python_example():
    outcome = doctest.testfile(str(ROOT / "docs/arena.md"), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


def test_no_shell_reads_the_command(cli):
    cli("arena klondike --bot 'python bot.py > written' --deals 1")
    assert not os.path.exists("written")


@pytest.mark.skipif(sys.platform == "win32", reason="sends a signal")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGQUIT"])
def test_a_cancelled_job_ends_its_bot(name):
    Path("slow.py").write_text(
        "import os, time\nopen('new', 'w').write(str(os.getpid()))\nos.rename('new', 'pid')\ntime.sleep(60)"
    )
    command = ["solitaire", "arena", "klondike", "--bot", "python slow.py", "--move-timeout", "60", "--json"]
    # A secret deal may be lost before any move, and then no bot is asked.
    Path("seeds.txt").write_text("1\n")
    command += ["--seeds-from", "seeds.txt"]
    number = getattr(signal, name)

    # A shell starts background jobs with SIGQUIT ignored.
    def heed_the_signal():
        signal.signal(number, signal.SIG_DFL)

    with subprocess.Popen(command, stdout=subprocess.PIPE, preexec_fn=heed_the_signal) as arena:
        while not os.path.exists("pid") and arena.poll() is None:
            time.sleep(0.01)
        arena.send_signal(number)
        found = json.loads(arena.communicate(timeout=20)[0])
    assert (arena.returncode, found["interrupted"], found["bots"]) == (130, True, [])
    with pytest.raises(ProcessLookupError):
        os.kill(int(Path("pid").read_text()), 0)
