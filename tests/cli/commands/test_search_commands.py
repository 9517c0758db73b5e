import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import pexpect
import pytest

import solitaire
from solitaire.core.intervals import mean_interval, wilson_interval
from tests.support.endgames import needs_speed
from tests.support.real_cards import table_twin
from tests.support.vectors import REPLAYS

# At waste draw 3: won, lost, and the hardest of the first thousand.
WINNABLE, UNWINNABLE, HARD = 1, 11, 876


def without_times(text):
    return re.sub(r'(?<=Time: ).*|(?<="seconds": )[\d.e-]+', "...", text)


def test_solve(cli, snapshot):
    for seed, options, code in [(UNWINNABLE, "", 0), (HARD, "--max-nodes 500", 3), (WINNABLE, "", 0)]:
        solitaire.save(solitaire.deal("klondike", seed, stock="waste"), "g.yaml")
        cli(f"solve -f g.yaml -o {seed}.yaml {options}", code=code)
        cli(f"solve -f g.yaml --json {options}", code=code)
    assert sorted(os.listdir()) == [f"{WINNABLE}.yaml", "g.yaml"]
    cli(f"solve -f g.yaml -o {WINNABLE}.yaml", code=2)
    cli("solve -f g.yaml -o g.yaml --force", code=2)
    solitaire.save(solitaire.deal("superstition", 1), "g.yaml")
    cli("solve -f g.yaml")
    cli("solve -f g.yaml --json")
    assert cli.transcript == snapshot


def test_solve_writes_the_whole_game_and_leaves_the_original(cli):
    Path("g.yaml").write_text(text := "game: klondike\nseed: 1\nmoves: d d\n")
    answer = cli("solve -f g.yaml -o solved.yaml --json").json
    solved = solitaire.load("solved.yaml")
    assert (solved.player, solved.game.status, solved.game.score) == ("solver", "won", answer["score"])
    assert solved.game.moves == ["d", "d", *answer["moves"]]
    assert Path("g.yaml").read_text() == text


@pytest.mark.parametrize(("option", "reason"), [("--timeout 0", "time"), ("--max-memory 1", "memory")])
def test_limits_give_unknown(cli, option, reason):
    solitaire.save(solitaire.deal("klondike", HARD, stock="waste"), "g.yaml")
    assert f"ran out of {reason}" in cli(f"solve -f g.yaml {option}", code=3).out


def test_winnable(cli, monkeypatch):
    seeds = iter([UNWINNABLE, WINNABLE] * 2)
    monkeypatch.setattr("solitaire.dealing.random_seed", lambda: str(next(seeds)))
    assert cli("new klondike --stock waste --winnable --json").json["seed"] == str(WINNABLE)
    bot = cli(f"play klondike --stock waste --winnable --seed {WINNABLE} --json", stdin="new\n")
    assert bot.json["seed"] == str(WINNABLE)
    refusal = cli(f"new klondike --stock waste --winnable --seed {UNWINNABLE} -f g.yaml --json", code=1).json
    assert "unwinnable" in refusal["error"]["message"] and not os.path.exists("g.yaml")
    cli("new superstition --winnable --seed 1", code=2)


@needs_speed
def test_survey(cli, snapshot):
    cli("survey klondike --stock waste --seeds 1..20 --max-nodes 2000 --jobs 1")
    cli("survey klondike --seeds 1..2 --json --jobs 1")
    cli("survey superstition --seeds 1..10 --jobs 1")
    for options in (
        "--seeds 5..1",
        "--seeds 1..9999999999",
        "--seeds-from missing.txt",
        "--effort 2",
        "--bot --effort 0",
    ):
        cli(f"survey klondike {options}", code=2)
    assert without_times(cli.transcript) == snapshot


@needs_speed
@pytest.mark.parametrize("game", ["klondike", "superstition"])
def test_a_survey_of_the_bot_tells_what_its_saved_games_came_to(cli, game):
    command = f"survey {game} --seeds 1..2 --bot --effort 0.01 --jobs 1"
    found = cli(command, "--save", "saved", "--json").json
    games = [(report.seed, report.status, report.score) for report in solitaire.verify("saved")]
    assert [(deal["seed"], deal["status"], deal["score"]) for deal in found["deals"]] == games
    mean = sum(score for _, _, score in games) / 2
    assert found["summary"]["mean_score"] == mean
    assert f"Mean score of 2 games: {mean:.2f} (95 % interval" in cli(command).out


def test_the_intervals_are_wilsons_and_students():
    assert mean_interval([*range(11)]) == pytest.approx((5 - 2.228, 5 + 2.228), abs=0.005)
    assert wilson_interval(81, 263) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert wilson_interval(0, 20) == pytest.approx((0, 0.1611), abs=5e-5)


@needs_speed
def test_under_a_node_limit_any_number_of_jobs_gives_the_same_rows():
    command = [
        "solitaire",
        "survey",
        "klondike",
        "--seeds",
        "1..40",
        "--max-nodes",
        "3000",
        "--json",
        "--jobs",
    ]
    one, three = (without_times(subprocess.check_output([*command, jobs], text=True)) for jobs in "13")
    assert one == three and '"unknown", "nodes": 3000' in one


@needs_speed
@pytest.mark.parametrize(("options", "player"), [("", "solver"), ("--bot --effort 0.01", "bot")])
def test_saved_replays_verify_and_replace_nothing(cli, options, player):
    os.mkdir("saved")
    Path(f"saved/{player}-klondike-1.yaml").write_text("game: klondike\nseed: mine\n")
    for _ in range(2):
        cli(f"survey klondike --seeds 1..2 --save saved --csv rows.csv --jobs 1 {options}")
    reports = cli("verify saved --json").json["replays"]
    assert sorted((report["seed"], report["player"]) for report in reports) == [
        ("1", player),
        ("2", player),
        ("mine", None),
    ]
    assert [line.split(",")[0] for line in Path("rows.csv").read_text().splitlines()] == ["seed", "1", "2"]


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_ctrl_c_prints_what_a_survey_has(jobs):
    command = [
        "solitaire",
        "survey",
        "superstition",
        "--seeds",
        "1..99999",
        "--json",
        "--save",
        "saved",
        "--jobs",
        jobs,
    ]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, process_group=0
    ) as survey:
        while len(list(Path().glob("saved/*.yaml"))) < 2:
            assert survey.poll() is None
            time.sleep(0.02)
        os.killpg(survey.pid, signal.SIGINT)
        out, err = survey.communicate(timeout=60)
    assert (survey.returncode, "Traceback" in err) == (130, False)
    assert 1 <= len(json.loads(out)["deals"]) == json.loads(out)["summary"]["deals"] < 99999


@needs_speed
def test_the_better_move_really_keeps_the_win(cli):
    path = REPLAYS / "klondike-cycle-dead-end.yaml"
    found, game = cli("analyze --json", path).json, solitaire.load(path).game
    better = game.at(found["losing_move"] - 1)
    better.apply(found["better"])
    for position, verdict in [(better, "winnable"), (game.at(found["losing_move"]), "unwinnable")]:
        solitaire.save(position, "g.yaml")
        assert cli("solve -f g.yaml --json").json["verdict"] == verdict


@needs_speed
def test_solve_for_a_goal(cli, snapshot):
    def solve(seed, options, code=0, **rules):
        solitaire.save(solitaire.deal("klondike", seed, stock="waste", **rules), "g.yaml")
        out = cli(f"solve -f g.yaml {options}", code=code).out
        answer = cli(f"solve -f g.yaml --json {options}", code=code).json
        assert ("proven" in out) == (answer["proven"] and answer["score"] is not None)
        # The lines and the counts of positions change whenever the search is tuned.
        return [re.sub(r"\d+(,\d+)*", "N", line) for line in out.splitlines() if "." in line or ":" in line]

    assert {
        "found": solve(WINNABLE, "--goal moves --effort 0.05"),
        "proven": solve(WINNABLE, "--goal moves --effort 0.05 --prove"),
        "stopped": solve(WINNABLE, "--goal score --max-nodes 3000"),
        "proof stopped": solve(WINNABLE, "--goal moves --prove --max-nodes 3000", code=3),
        "no answer": solve(HARD, "--goal moves --max-nodes 500", code=3),
        "no win": solve(UNWINNABLE, "--goal score --prove"),
        "vegas": solve(UNWINNABLE, "--goal score", scoring="vegas"),
    } == snapshot
    answer = cli("solve -f g.yaml --goal score -o best.yaml --json").json
    assert solitaire.load("best.yaml").game.score == answer["score"] == answer["bound"] == -42
    cli("solve -f g.yaml --goal quick", code=2)


def test_superstition_has_only_the_goal_score(cli):
    solitaire.save(solitaire.deal("superstition", 1), "g.yaml")
    answer = cli("solve -f g.yaml --goal score --json").json
    assert answer == cli("solve -f g.yaml --json").json
    assert (answer["goal"], answer["bound"], answer["proven"]) == ("score", answer["score"], True)
    assert "only goal is score" in cli("solve -f g.yaml --goal moves", code=2).err


@needs_speed
def test_on_a_terminal_progress_shows_and_ctrl_c_gives_the_best_so_far(cli):
    solitaire.save(solitaire.deal("klondike", 8, stock="waste", draw=1), "g.yaml")
    child = pexpect.spawn(
        "solitaire solve -f g.yaml --goal score --prove --timeout 600 -o best.yaml", timeout=60
    )
    child.expect(r"best \d+ points, bound \d+")
    child.sendintr()
    child.expect(r"best found: a score of (\d+)")
    score = int(child.match[1])
    child.expect("The search was interrupted")
    child.expect(pexpect.EOF)
    child.close()
    assert (child.exitstatus, solitaire.load("best.yaml").game.score) == (130, score)


@needs_speed
def test_survey_for_a_goal(cli):
    line = f"survey klondike --stock waste --seeds {UNWINNABLE},2 --goal score --effort 0.5 --jobs 1"
    found = cli(f"{line} --csv rows.csv --save saved --json").json
    lost, won = found["deals"]
    assert list(lost) == list(won) == Path("rows.csv").read_text().splitlines()[0].split(",")[:-4]
    assert [lost[key] for key in ("score", "move_count", "bound", "proven")] == [None, None, None, True]
    assert (won["score"], won["bound"], won["proven"]) == (745, 745, True)
    assert solitaire.load("saved/solver-klondike-2.yaml").game.move_count == won["move_count"]
    assert found["summary"].items() >= {"goal": "score", "lines": 1, "proven": 1, "mean_score": 745}.items()
    assert "Highest scores: 1 proven best, 0 best found" in cli(line).out
    cli(f"{line} --bot", code=2)


@needs_speed
def test_solve_with_unknown_cards_gives_a_share(cli):
    solitaire.save(table_twin(solitaire.deal("klondike", 1, stock="waste")), "g.yaml")
    answer = cli("solve -f g.yaml --effort 0.05 --json -o solved.yaml").json
    assert (answer["verdict"], answer["moves"], answer["proven"]) == ("unknown", [], False)
    assert sum(answer["samples"].values()) == 20 and not os.path.exists("solved.yaml")
    low, high = answer["interval"]
    assert 0.4 < low < answer["winnable_share"] <= high <= 1
    assert f"{answer['samples']['winnable']} can be won" in cli("solve -f g.yaml --effort 0.05").out
    assert cli("solve -f g.yaml --max-nodes 10 --json").json["interval"] == pytest.approx([0, 1])
    solitaire.save(table_twin(solitaire.deal("superstition", 1)), "s.yaml")
    assert "can't be known" in cli("solve -f s.yaml").out


def test_survey_says_when_its_deals_imply_a_rule(cli):
    line = "survey klondike --deals pysol:1 --max-nodes 10 --jobs 1"
    assert "implies --stock waste" in cli(line).err
    assert "implies" not in cli(f"{line} --stock cycle").err


def test_a_survey_that_fails_keeps_its_summary_out_of_piped_csv(cli, monkeypatch):
    failure = solitaire.UnfinishedError("the disk is full")
    failure.result = solitaire.survey("superstition", [1])

    def unfinished(*_, **__):
        raise failure

    monkeypatch.setattr(solitaire, "survey", unfinished)
    shown = cli("survey superstition --seeds 1..2 --csv -", code=2)
    assert len(shown.out.splitlines()) == 2 and "the disk is full" in shown.err
