import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path
from textwrap import dedent, indent

import pytest
import yaml

import solitaire
from solitaire.bots import processes
from solitaire.core.intervals import paired_share_interval
from tests.support.vectors import ROOT


def program(on_each_line, name="bot.py"):
    """A bot that runs this code for each observation, and then resigns if it has not gone on."""
    Path(name).write_text(
        "import json, os, subprocess, sys, time\n"
        "def say(text): print(text, flush=True)\n"
        "for line in sys.stdin:\n"
        "    seen = json.loads(line)\n"
        f"{indent(dedent(on_each_line), '    ')}\n"
        "    say('resign')\n"
        "open('said-goodbye', 'w').close()\n"
    )
    return [sys.executable, "-S", name]


def first_legal(observation):
    return observation.legal[0]


def last_legal(observation):
    return observation.legal[-1:]


def has_ended(pid):
    for _ in range(200):
        try:
            if Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] == "Z":
                return True
        except (FileNotFoundError, ProcessLookupError):
            return True
        time.sleep(0.01)
    return False


@pytest.fixture(params=[processes.Pipes, processes.ThreadedPipes])
def _either_system(request, monkeypatch):
    monkeypatch.setattr(processes, "SystemPipes", request.param)


@pytest.mark.usefixtures("_either_system")
@pytest.mark.parametrize(
    ("misdeed", "fault", "reason"),
    [
        ("say('d 33')", "illegal", "move 3 (33)"),
        ("say('thinking...')", "unreadable", "thinking"),
        ("say('')", "unreadable", "no move"),
        ("os.write(1, b'\\xff\\n')", "unreadable", "move 2"),
        ("sys.exit(3)", "crash", "exited with code 3"),
        ("subprocess.Popen(['sleep', '60']); sys.exit(4)", "crash", "exited with code 4"),
        ("os.write(1, b'd'); sys.exit()", "crash", "exited with code 0"),
        ("while True: sys.stdout.write('d' * 9999)", "overlong", "65,536 bytes"),
        ("time.sleep(60)", "timeout", "within 0.5 s"),
    ],
)
def test_a_fault_forfeits_one_game_at_its_score_so_far(misdeed, fault, reason):
    bot = program(f"""
        if seen['move_count'] == 0:
            say('47' if seen['deal'] == 1 else 'd d')
            continue
        if seen['deal'] == 1:
            {misdeed}
        """)
    (result,) = solitaire.arena("klondike", [bot], seeds=[42, 1], move_timeout=0.5, start_timeout=30).bots
    forfeited, following = result.games
    assert (forfeited.forfeit, forfeited.score, forfeited.move_count) == (fault, 5, 1)
    assert reason in forfeited.reason
    assert (following.forfeit, following.move_count, result.forfeits) == (None, 2, 1)
    assert os.path.exists("said-goodbye")


@pytest.mark.usefixtures("_either_system")
def test_a_bot_that_never_reads_cannot_block_the_referee():
    bot = [sys.executable, "-S", "-c", "while True: print('d')"]
    (result,) = solitaire.arena("klondike", [bot], seeds=[42], move_timeout=0.3, start_timeout=30).bots
    assert result.games[0].forfeit == "timeout"


@pytest.mark.parametrize("answer", ["d", "d d d d d d d"])
def test_an_endless_game_is_cut_at_the_limit(answer):
    (result,) = solitaire.arena("klondike", lambda _: answer, seeds=[42], max_moves=10).bots
    assert (result.games[0].forfeit, result.games[0].move_count) == ("max_moves", 10)


def test_ending_on_the_last_allowed_move_is_no_forfeit():
    (free,) = solitaire.arena("superstition", first_legal, seeds=[1]).bots
    (tight,) = solitaire.arena(
        "superstition", first_legal, seeds=[1], max_moves=free.games[0].move_count
    ).bots
    assert tight == free and not tight.forfeits


@pytest.mark.parametrize(
    ("function", "fault"),
    [
        (lambda _: 1 / 0, "crash"),
        (lambda _: sys.exit(), "crash"),
        (lambda _: None, "unreadable"),
        (lambda _: [1], "unreadable"),
        (lambda _: time.sleep(0.3) or "1", "timeout"),
    ],
)
def test_a_function_forfeits_too(function, fault):
    (result,) = solitaire.arena("superstition", [function], deals=1, move_timeout=0.25).bots
    assert [game.forfeit for game in result.games] == [fault]


def test_a_bot_gets_the_observations_of_games_in_play_and_nothing_else(monkeypatch):
    seeds = ["a-secret-seed-one", "a-secret-seed-two"]
    monkeypatch.setenv("CI_SEEDS", "\n".join(seeds))
    monkeypatch.setenv("BOT_LEVEL", "3")
    bot = program("""
        with open('log', 'a') as log:
            print(json.dumps([seen, dict(os.environ), os.listdir('saved')]), file=log)
        say(seen['legal'][0])
        continue
        """)
    solitaire.arena("superstition", [bot, bot], seeds=seeds, save="saved")
    expected = []
    for number, seed in enumerate(seeds, start=1):
        game = solitaire.deal("superstition", seed)
        while game.status == "playing":
            expected.append({"deal": number, **game.observe().to_dict()})
            game.apply(game.legal_moves()[0])
    log = Path("log").read_text()
    lines, environments, listings = zip(*map(json.loads, log.splitlines()), strict=True)
    assert list(lines) == expected * 2
    assert "secret-seed" not in log and "SOLITAIRE_HOME" not in log and not any(listings)
    assert environments[0]["BOT_LEVEL"] == "3" and len(os.listdir("saved")) == 4


def test_secret_seeds_are_long_new_and_disclosed():
    first, second = (solitaire.arena("superstition", first_legal, deals=5) for _ in range(2))
    assert len({*first.seeds, *second.seeds}) == 10
    assert all(re.fullmatch("[0-9a-f]{30}", seed) for seed in first.seeds)
    assert solitaire.arena("superstition", first_legal, seeds=first.seeds) == first


@pytest.mark.skipif(not os.path.isdir("/proc/self"), reason="reads the process table")
@pytest.mark.parametrize("ending", ["pass", "sys.exit()", "say('nonsense')", "interrupt"])
def test_no_process_is_left_behind(ending):
    bot = program(f"""
        helper = subprocess.Popen(['sleep', '60'], stdout=subprocess.DEVNULL)
        with open('pids', 'a') as pids:
            print(os.getpid(), helper.pid, file=pids)
        {"time.sleep(60 * (seen['deal'] - 1))" if ending == "interrupt" else ending}
        """)

    def press_ctrl_c():
        raise KeyboardInterrupt

    if ending == "interrupt":
        with pytest.raises(solitaire.Interrupted) as stop:
            solitaire.arena("klondike", [bot], deals=9, jobs=2, save="saved", progress=press_ctrl_c)
        assert (
            stop.value.result.interrupted
            and stop.value.result.bots[0].played == len(os.listdir("saved")) == 1
        )
    else:
        solitaire.arena("klondike", [bot], deals=2)
    pids = Path("pids").read_text().split()
    assert pids and all(map(has_ended, pids))


@pytest.mark.skipif(not os.path.isdir("/proc/self"), reason="reads the process table")
@pytest.mark.parametrize(
    "start",
    [
        "subprocess.Popen(['sleep', '60'], process_group=0, env={'PATH': os.defpath}).pid",
        "subprocess.Popen(['sleep', '60'], start_new_session=True).pid",
    ],
    ids=["as timeout does", "as a daemon does"],
)
@pytest.mark.parametrize("ending", ["sys.exit()", "say('nonsense')"])
def test_nor_is_one_that_left_the_group(start, ending):
    bot = program(f"""
        with open('pids', 'a') as pids:
            print({start}, file=pids)
        {ending}
        """)
    solitaire.arena("klondike", [bot], deals=2)
    pids = Path("pids").read_text().split()
    assert len(pids) == 2 and all(map(has_ended, pids))


@pytest.mark.skipif(not os.path.isdir("/proc/self"), reason="reads the process table")
@pytest.mark.parametrize("has_ps", [True, False])
def test_a_system_without_proc_kills_by_ps_or_else_the_group(monkeypatch, has_ps):
    ps = shutil.which("ps")
    if has_ps and not ps:
        pytest.skip("needs ps")
    monkeypatch.setattr(processes, "_HAS_PROC", False)
    sleep, start = shutil.which("sleep"), "start_new_session=True" if has_ps else ""
    monkeypatch.setenv("PATH", os.getcwd())
    if has_ps:
        # It lists this test's processes alone.
        Path("ps").write_text(f'#!/bin/sh\nshift; read pids < pids; exec {ps} eww "$@" -p "$pids"\n')
        Path("ps").chmod(0o755)
    bot = program(f"""
        with open('pids', 'w') as pids:
            print(os.getpid(), subprocess.Popen([{sleep!r}, '60'], {start}).pid, file=pids)
        sys.exit()
        """)
    assert solitaire.arena("klondike", [bot], deals=1).bots[0].forfeits == 1
    assert all(map(has_ended, Path("pids").read_text().split()))


@pytest.mark.parametrize(
    ("answer", "notes"),
    [
        ("resign", None),
        ("d 33", r'Forfeited \(illegal\): move 2 \(33\): .*\. The bot answered "d 33"\.'),
        ("it's\x1b\ud800\nx: " + "y" * 9999, r'.* answered "it\'s\\x1b\\ud800\\nx: y{400,500}\.+"\.'),
        ("d", r"Forfeited \(max_moves\): the game was not over after move 3\."),
    ],
    ids=range(4),
)
def test_a_saved_game_tells_of_its_forfeit(answer, notes):
    solitaire.arena("klondike", lambda _: answer, seeds=[42], max_moves=3, save="saved")
    (file,) = Path("saved").iterdir()
    written = yaml.safe_load(file.read_text()).get("notes")
    assert solitaire.verify(file)[0].ok
    assert re.fullmatch(notes, written) if notes else written is None


@pytest.mark.skipif(sys.platform == "win32", reason="runs bash")
def test_the_manuals_loop_for_a_class_takes_any_students_folder():
    names = ["o'neil", "Doe, Jane - 2 (late)", "d’Arcy & $HOME", "Jose\u0301"]
    for name in names:
        os.mkdir(name)
        program("pass", f"{name}/bot.py")
    (loop,) = re.findall(r"```bash\n(.*?)```", (ROOT / "docs/arena.md").read_text("utf-8"), re.DOTALL)
    command = ["bash", "-c", loop.replace("--deals 200", "--deals 1 --json")]
    bots = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)["bots"]
    assert {bot["name"]: bot["forfeits"] for bot in bots} == dict.fromkeys(names, 0)


def divides_by_zero(observation):
    return 1 / 0


@pytest.mark.parametrize("jobs", [1, 2])
def test_a_functions_first_crash_is_shown(capsys, jobs):
    solitaire.arena("superstition", divides_by_zero, deals=3, jobs=jobs)
    shown = capsys.readouterr().err
    assert shown.count("Traceback") == 1 and "in divides_by_zero\n    return 1 / 0" in shown


def test_ranks_follow_the_mean_score_and_equal_ones_are_shared():
    bots = {"idle": lambda _: "resign", "one": first_legal, "two": first_legal}
    assert [bot.rank for bot in solitaire.arena("superstition", bots, seeds=range(4)).bots] == [3, 1, 1]


@pytest.mark.skipif(sys.platform == "win32", reason="runs env")
def test_a_command_may_begin_with_a_name():
    commands = ["Ann Lee=builtin", "b=env A=1 true", "env A=1 true"]
    found = solitaire.arena("superstition", commands, deals=1)
    assert [bot.name for bot in found.bots] == ["Ann Lee", "b", "env A=1 true"]


def test_programs_functions_and_jobs_give_the_same_games():
    bots = {"program": program("say(seen['legal'][0]); continue"), "function": first_legal}
    alone, shared = (solitaire.arena("superstition", bots, seeds=range(12), jobs=jobs) for jobs in (1, 2))
    assert alone == shared and alone.bots[0].games == alone.bots[1].games


def test_an_arena_runs_under_an_event_loop_as_in_a_notebook():
    async def cell():
        return solitaire.arena("superstition", [program("say(seen['legal'][0]); continue")], deals=2)

    assert asyncio.run(cell()).bots[0].forfeits == 0


def test_the_builtin_bot_is_the_coach():
    (result,) = solitaire.arena("superstition", "builtin", seeds=[1, 2]).bots
    surveyed = solitaire.survey("superstition", [1, 2], bot=True).deals
    assert [game.score for game in result.games] == [deal.score for deal in surveyed]


def test_differences_are_paired():
    found = solitaire.arena("superstition", [first_legal, last_legal, first_legal], seeds=range(30))
    assert [bot.name for bot in found.bots] == ["first_legal", "last_legal", "first_legal (2)"]
    (first, last, _), (gap, none, _) = found.bots, found.differences
    assert gap.mean_score == pytest.approx(first.mean_score - last.mean_score) != 0
    assert gap.win_rate == pytest.approx(first.win_rate - last.win_rate)
    assert gap.score_interval[0] < gap.mean_score < gap.score_interval[1]
    assert none.score_interval == [0, 0] and none.win_interval[0] < 0 < none.win_interval[1]


def test_the_interval_for_paired_wins():
    # By hand: 64 / 1602, give or take 1.96 * sqrt(237 - 64**2 / 1602) / 1602.
    assert paired_share_interval(150, 86, 1600) == pytest.approx((0.0212, 0.0587), abs=1e-4)


@pytest.mark.parametrize(
    ("bots", "options", "cause"),
    [
        ([], {}, "at least one bot"),
        ([7], {}, "a function"),
        (["builtin", "no-such-bot --fast"], {}, "no such program"),
        (["'open"], {}, "no closing quotation"),
        (["a=builtin", "a=builtin"], {}, "two bots are named 'a'"),
        ([" "], {}, "must name a program"),
        ([__file__], {}, "interpreter first"),
        ([lambda _: "d"], {"jobs": 2}, "top level"),
        ("builtin", {"deals": 0}, "deals is a whole number"),
        ("builtin", {"deals": 2, "seeds": [1, 1]}, "1 different seed"),
        ("builtin", {"seeds": "123"}, "list or a range"),
        ("builtin", {"move_timeout": float("nan")}, "time for a move"),
        ("builtin", {"drow": 1}, "unknown rule"),
    ],
)
def test_bad_arguments_are_refused_before_any_play(bots, options, cause):
    with pytest.raises(solitaire.UsageError, match=cause):
        solitaire.arena("klondike", bots, progress=pytest.fail, **options)
