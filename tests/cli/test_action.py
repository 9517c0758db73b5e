"""The action, with the example contest's own workflows, on repositories like those that GitHub checks out."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import solitaire
from solitaire_cli.action import run
from tests.support.vectors import FIXTURES, REPLAYS, ROOT

EXAMPLE = ROOT / "docs/examples/contest"
ACTION = yaml.safe_load((ROOT / "action.yml").read_text())
WIN = solitaire.load(REPLAYS / "klondike-cycle-win.yaml").game

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="needs git")


def git(*arguments):
    identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"]
    return subprocess.run(["git", *identity, *arguments], check=True, capture_output=True, text=True).stdout


def commit():
    git("add", "--all")
    git("commit", "--allow-empty", "--message", "change")


def enter(path, player="dan", game=WIN, **details):
    os.makedirs(os.path.dirname(path), exist_ok=True)
    solitaire.save(solitaire.Replay(game, player=player, **details), path)


def after(game, moves):
    game.apply(moves)
    return game


def append(path, text="# changed\n"):
    with open(path, "a") as stream:
        stream.write(text)


def inputs_of(workflow):
    jobs = yaml.safe_load((EXAMPLE / ".github/workflows" / workflow).read_text())["jobs"].values()
    (inputs,) = [
        step["with"] for job in jobs for step in job["steps"] if "/solitaire@" in step.get("uses", "")
    ]
    return inputs


def environment(inputs, author=""):
    """The variables of the action's last step, filled in as GitHub would."""
    assert set(inputs) <= set(ACTION["inputs"])
    values = {
        f"inputs.{name}": inputs.get(name, one.get("default", "")) for name, one in ACTION["inputs"].items()
    }
    values |= {"github.event.pull_request.user.login": author, "steps.install.outputs.python": sys.executable}
    variables = ACTION["runs"]["steps"][-1]["env"]
    return {name: str(values[expression.strip("${} ")]) for name, expression in variables.items()}


@pytest.fixture
def action(monkeypatch, capsys, tmp_path):
    """Runs the action, and returns its exit code, its annotations by file, and its summary."""
    summary = tmp_path / "summary.md"
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(summary))

    def run_action(inputs, author=""):
        for name, value in environment(inputs, author).items():
            monkeypatch.setenv(name, value)
        summary.write_text("")
        code = run()
        annotations = re.findall(
            r"^::error (?:file=([^,]*),)?.*?::(.*)", capsys.readouterr().out, re.MULTILINE
        )
        return code, dict(annotations), summary.read_text()

    return run_action


@pytest.fixture
def _contest(monkeypatch):
    """The example on the main branch, with a deal that the tests can win and an entry by ann."""
    monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
    for name in ("GITHUB_SHA", "GIT_DIR", "GIT_INDEX_FILE"):
        monkeypatch.delenv(name, raising=False)
    shutil.copytree(EXAMPLE, "club", ignore=shutil.ignore_patterns("week-*"))
    monkeypatch.chdir("club")
    solitaire.save(WIN.at(0), "deals/week-1.yaml")
    enter("entries/ann/week-1.yaml", "ann", WIN.at(50))
    git("init", "--initial-branch", "main")
    commit()


def pull_request(change, meanwhile=None):
    """Leave the trial merge checked out."""
    git("switch", "--create", "entry")
    change()
    commit()
    git("switch", "main")
    if meanwhile:
        meanwhile()
        commit()
    git("merge", "--no-ff", "--no-edit", "entry")


OWN = "entries/dan/week-1.yaml"
ANNS = "entries/ann/week-1.yaml"
WORKFLOW = ".github/workflows/entry.yml"
# Each trick, with the file to be blamed and a part of the reason.
TRICKS = {
    "deletes a rival": (lambda: (enter(OWN), os.remove(ANNS)), ANNS, "deletes this file"),
    "edits a rival": (lambda: enter(ANNS, "ann", WIN.at(1)), ANNS, "may touch only entries/dan/"),
    "uses a folder like its own": (lambda: enter("entries/dan2/a.yaml"), "entries/dan2/a.yaml", "touch only"),
    "uses another's name": (lambda: enter(OWN, "ann"), OWN, "must be 'dan', not 'ann'"),
    "uses no name": (lambda: enter(OWN, None), OWN, "names none"),
    "hides a second name": (
        lambda: (enter(OWN), append(OWN, "---\n{game: klondike, seed: 1, player: ann, moves: d}\n")),
        OWN,
        "not 'ann'",
    ),
    "copies moves": (lambda: enter(OWN, game=WIN.at(50)), OWN, "as an entry by 'ann'"),
    "pads a copy": (lambda: enter(OWN, game=after(WIN.at(50), "d")), OWN, "as an entry by 'ann'"),
    "breaks the deal": (lambda: append("deals/week-1.yaml", "["), "deals/week-1.yaml", "touch only"),
    "adds only a .txt": (lambda: enter(f"{OWN}.txt"), f"{OWN}.txt", "never be ranked"),
    "adds only a .txt on top": (lambda: enter("entries/dan.yaml.txt"), "entries/dan.yaml.txt", "touch only"),
    "uses a hidden folder": (lambda: enter("entries/dan/.a/b.yaml"), "entries/dan/.a/b.yaml", "hidden"),
    "adds a link": (lambda: (os.mkdir("entries/dan"), os.symlink("../ann/week-1.yaml", OWN)), OWN, "link"),
    "changes the deal": (lambda: append("deals/week-1.yaml"), "deals/week-1.yaml", "touch only"),
    "changes the workflow": (lambda: (enter(OWN), append(WORKFLOW)), WORKFLOW, "touch only"),
    "plays another deal": (
        lambda: enter(OWN, game=solitaire.load(REPLAYS / "klondike-cycle-dead-end.yaml").game),
        OWN,
        "the cards are not",
    ),
    "claims too much": (
        lambda: (enter(OWN), Path(OWN).write_text(Path(OWN).read_text().replace("score: ", "score: 9"))),
        OWN,
        "score",
    ),
    "took hints": (lambda: enter(OWN, hints=1), OWN, "unassisted"),
    "makes no move": (lambda: enter(OWN, game=WIN.at(0)), OWN, "no moves"),
    "changes nothing": (lambda: None, "", "changes no file"),
}


@pytest.mark.usefixtures("_contest")
class TestPullRequest:
    def test_an_honest_entry_passes_though_others_came_in_meanwhile(self, action):
        pull_request(
            lambda: enter("entries/dan/wéek 1.yaml"), lambda: enter("entries/bob/a.yaml", "bob", WIN.at(9))
        )
        code, annotations, summary = action(inputs_of("entry.yml"), "dan")
        assert (code, annotations) == (0, {})
        assert re.findall(r"^\| +\d \| ([a-z]+)", summary, re.MULTILINE) == ["dan", "ann", "bob"]

    @pytest.mark.parametrize("trick", TRICKS)
    def test_a_trick_fails_the_entrants_own_check_and_the_action_alike(self, action, cli, trick):
        change, file, reason = TRICKS[trick]
        own_checks = []
        pull_request(lambda: (change(), own_checks.append(cli("entry dan --json", code=1).json)))
        code, annotations, summary = action(inputs_of("entry.yml"), "dan")
        assert (code, list(annotations)) == (1, [file])
        assert reason in annotations[file] and summary.startswith("## Failed, with 1 fault")
        assert {error.get("file", ""): error["message"] for error in own_checks[0]["errors"]} == annotations

    def test_all_faults_are_told_at_once(self, action):
        def change():
            enter(OWN, "ann", WIN.at(50), hints=1)
            Path(OWN).write_text(Path(OWN).read_text().replace("score: ", "score: 9"))
            enter("entries/dan/b.txt", undos=1)
            append("README.md")

        pull_request(change)
        summary = action(inputs_of("entry.yml"), "dan")[2]
        assert summary.startswith("## Failed, with 7 faults")
        for reason in (
            "touch only",
            "never be ranked",
            "claims score",
            "not 'ann'",
            "same cards",
            "unassisted",
        ):
            assert reason in summary

    def test_a_name_in_any_letter_case_is_one_player(self, action):
        other = after(solitaire.deal("klondike", 42), "47")
        pull_request(
            lambda: (
                enter("entries/ANN/a.yaml", "aNN", WIN.at(50)),
                enter("entries/ann/b.yaml", "Ann", other),
            ),
            lambda: solitaire.save(other.at(0), "deals/week-2.yaml"),
        )
        code, _, summary = action(inputs_of("entry.yml"), "Ann")
        assert code == 0 and re.findall(r"^\| +\d \| (\w+) +\| +(\d)", summary, re.MULTILINE) == [
            ("ann", "2")
        ]

    @pytest.mark.parametrize("change", [lambda: os.remove(ANNS), lambda: enter(ANNS, "ann")])
    def test_players_may_withdraw_or_improve_their_own(self, action, change):
        pull_request(change)
        assert action(inputs_of("entry.yml"), "ann")[:2] == (0, {})

    def test_json_lines_with_no_score_are_an_entry_under_either_spelling_of_a_name(self, action):
        os.mkdir("entries/Zoe\u0308")
        line = '{"game": "klondike", "seed": "1", "player": "Zo\\u00eb", "moves": "d"}\n'
        pull_request(lambda: append("entries/Zoe\u0308/games.jsonl", line * 2))
        code, _, summary = action(inputs_of("entry.yml"), "zo\u00eb")
        assert code == 0 and "Verified 2 replays" in summary

    def test_an_old_git_trusts_anothers_checkout_and_the_runners_config_stays(self, tmp_path):
        pull_request(lambda: enter(OWN))
        home = tmp_path / "runner"
        home.mkdir()
        # Like git 2.30, this takes no configuration from the environment.
        (home / "git").write_text(
            "#!/bin/sh\nunset GIT_CONFIG_COUNT GIT_CONFIG_GLOBAL\n"
            f'GIT_TEST_ASSUME_DIFFERENT_OWNER=1 exec "{shutil.which("git")}" "$@"\n'
        )
        (home / "git").chmod(0o755)
        variables = os.environ | environment(inputs_of("entry.yml"), "dan")
        variables |= {"HOME": str(home), "TMPDIR": str(home), "PATH": f"{home}:{os.environ['PATH']}"}
        assert subprocess.run(["git", "status"], env=variables, capture_output=True).returncode == 128
        subprocess.run(["bash", "-ec", ACTION["runs"]["steps"][-1]["run"]], env=variables, check=True)
        assert os.listdir(home) == ["git"]

    def test_the_organiser_may_add_a_deal(self, action):
        pull_request(lambda: solitaire.save(solitaire.deal("klondike", 2), "deals/week-2.yaml"))
        code, _, summary = action(inputs_of("entry.yml"), "organiser")
        assert code == 0 and "standings over 2 deals" in summary

    @pytest.mark.parametrize(("depth", "expected"), [(1, 2), (2, 0)])
    def test_the_checkout_must_hold_the_parents_of_the_merge(self, action, monkeypatch, depth, expected):
        pull_request(lambda: enter(OWN))
        git("clone", f"--depth={depth}", Path.cwd().as_uri(), "../shallow")
        monkeypatch.chdir("../shallow")
        code, _, summary = action(inputs_of("entry.yml"), "dan")
        assert (code, "fetch-depth 2" in summary) == (expected, bool(expected))

    def test_the_real_step_runs_neither_an_input_nor_a_pull_requests_code(self):
        pull_request(lambda: Path("yaml.py").write_text("open('ran', 'w')"))
        variables = environment(inputs_of("entry.yml") | {"organisers": '"; touch ran; $(touch ran)'}, "dan")
        script = ACTION["runs"]["steps"][-1]["run"]
        done = subprocess.run(["bash", "-ec", script], env=os.environ | variables, capture_output=True)
        assert (done.returncode, os.path.exists("ran")) == (1, False)
        assert b"::error file=yaml.py" in done.stdout


@pytest.fixture
def _second_week(_contest):
    os.mkdir("deals/closed")
    os.rename("deals/week-1.yaml", "deals/closed/week-1.yaml")
    solitaire.save(solitaire.deal("klondike", 42), "deals/week-2.yaml")
    commit()


WEEK_2 = "{game: klondike, seed: 42, player: ann, moves: 47}\n"


@pytest.mark.usefixtures("_second_week")
class TestClosedDeal:
    @pytest.mark.parametrize(
        ("change", "verb"),
        [
            (lambda: enter("entries/ann/better.yaml", "ann"), "adds"),
            (lambda: enter(ANNS, "ann"), "changes"),
            (lambda: os.remove(ANNS), "removes"),
            (lambda: Path(ANNS).write_text(WEEK_2), "removes"),
        ],
    )
    def test_its_entries_stay_as_they_are(self, action, cli, change, verb):
        reason = f"the deal 'week-1' is closed, but the pull request {verb} an entry on it"
        own_checks = []
        pull_request(lambda: (change(), own_checks.append(cli("entry ann", code=1).out)))
        code, annotations, _ = action(inputs_of("entry.yml"), "ann")
        assert (code, list(annotations.values())) == (1, [reason]) and reason in own_checks[0]

    @pytest.mark.parametrize("file", [ANNS, "entries/ann/week-2.yaml"])
    def test_they_go_on_counting_beside_an_open_deal(self, action, file):
        pull_request(lambda: append(file, f"---\n{WEEK_2}"))
        code, _, summary = action(inputs_of("entry.yml"), "ann")
        assert code == 0 and re.search(rf"\| ann +\| +2 \| +0 \| +{WIN.at(50).score + 5} ", summary)
        assert re.findall(r"(week-\d) +\| (\w+)", summary) == [("week-1", "closed"), ("week-2", "open")]


@pytest.mark.usefixtures("_contest")
class TestEntrantsCheck:
    def test_it_passes_an_entry_before_and_after_its_commit_from_any_folder(self, cli, monkeypatch):
        git("clone", ".", "../fork")
        monkeypatch.chdir("../fork/entries")
        enter("dan/week-1.yaml")
        passes = "A pull request by Dan to origin/main would pass, with 1 replay.\n"
        assert cli("entry Dan").out == passes
        commit()
        checked = cli("entry Dan")
        assert checked.out == passes and "last fetch of origin/main" in checked.err

    def test_it_takes_its_rules_from_the_workflow(self, cli):
        Path(WORKFLOW).write_text(Path(WORKFLOW).read_text().replace("unassisted", "won"))
        commit()
        enter(OWN, game=WIN.at(60))
        assert "a win is required" in cli("entry dan", code=1).out

    def test_it_names_what_it_cannot_tell(self, cli):
        git("branch", "old")
        commit()
        git("switch", "old")
        assert "git merge main" in cli("entry dan", code=2).err
        assert "no branch 'mian'" in cli("entry dan --base mian", code=2).err
        os.remove(WORKFLOW)
        assert "this is no contest" in cli("entry dan", code=2).err


@pytest.mark.usefixtures("_contest")
class TestPush:
    INPUTS = inputs_of("standings.yml") | {"par": "false"}

    def test_the_site_is_written_and_copies_are_marked(self, action):
        enter(OWN, game=WIN.at(50))
        commit()
        code, _, summary = action(self.INPUTS)
        assert code == 0 and "Verified 2 replays" in summary and "same as" in summary
        assert "dan" in Path("_site/index.html").read_text("utf-8")

    def test_the_example_hides_the_games_on_open_deals(self, action):
        assert action(self.INPUTS)[0] == 0 and not list(Path("_site").glob("game-*"))
        assert action(self.INPUTS | {"hide-open": "false"})[0] == 0 and list(Path("_site").glob("game-*"))

    def test_a_new_contest_has_a_site(self, action):
        shutil.rmtree("entries/ann")
        shutil.copytree(EXAMPLE / "deals", "deals", dirs_exist_ok=True)
        commit()
        assert action(self.INPUTS | {"title": "Spring & co"})[0] == 0
        index = Path("_site/index.html").read_text("utf-8")
        assert "Spring &amp; co" in index and "deal-" in index

    @pytest.mark.parametrize(
        "trick", ["uses another's name", "adds only a .txt", "adds a link", "took hints"]
    )
    def test_a_bad_entry_that_got_in_stops_the_site(self, action, trick):
        change, file, reason = TRICKS[trick]
        change()
        commit()
        code, annotations, _ = action(self.INPUTS)
        assert code == 1 and reason in annotations[file] and not os.path.exists("_site")


def test_any_repository_can_verify_its_replays(action):
    shutil.copytree(REPLAYS, "replays")
    code, _, summary = action({})
    assert code == 0 and summary.count("###") == 1 and "standings" not in summary
    assert all(f"| replays/{path.name}" in summary for path in REPLAYS.iterdir())
    shutil.copy(FIXTURES / "broken/claim-wrong.yaml", "bad one.yaml")
    code, annotations, summary = action(
        {"paths": "replays/*-win.yaml\nbad one.yaml\n", "require": "won, claim"}
    )
    assert (code, list(annotations)) == (1, ["bad one.yaml"]) and "| bad one.yaml" in summary


def test_the_table_of_files_has_par_and_set_deals_have_standings(action):
    enter("replays/a.yaml", game=after(solitaire.deal("superstition", 1), "1 2"))
    enter("replays/no-moves.yaml", game=solitaire.deal("superstition", 1))
    summary = action({"par": "true"})[2]
    assert "| par " in summary and "no-moves.yaml" in summary
    assert "standings over 1 deal" in action({"like": "replays/a.yaml"})[2]


@pytest.mark.parametrize(
    ("inputs", "cause"),
    [
        ({"paths": "."}, "no replay was found"),
        ({"min-score": "ten"}, "whole number"),
        ({"require": "wun"}, "unknown requirement"),
        ({"par": "yes"}, "true or false"),
        ({"entries": "entries"}, "no such folder"),
        ({"entries": "entries", "paths": "replays"}, "can't go with"),
    ],
)
def test_bad_inputs_are_named(action, inputs, cause):
    code, annotations, _ = action(inputs)
    assert code == 2 and cause in " ".join(annotations.values())


def test_faults_beyond_the_tenth_are_pointed_to(cli, monkeypatch, capsys):
    Path("bad.yaml").write_text("---\n{game: klondike, seed: 1, moves: 33}\n" * 11)
    assert (
        "::notice title=solitaire::GitHub marks only 10 of these 11" in cli("verify . --github", code=1).out
    )
    monkeypatch.setenv("INPUT_PATHS", "bad.yaml")
    assert run() == 1 and "The rest are in the job's summary" in capsys.readouterr().out


@pytest.mark.skipif(sys.platform == "win32", reason="stands a shell script in for Python")
@pytest.mark.parametrize(("par", "no_compile"), [("false", "1"), ("True", "")])
def test_python_finds_its_library_and_only_par_compiles(tmp_path, par, no_compile):
    base = tmp_path / "tool cache/bin/python"
    base.parent.mkdir(parents=True)
    base.write_text(
        '#!/bin/sh\necho "$3|$LD_LIBRARY_PATH|$SOLITAIRE_NO_COMPILE"\n'
        'if [ "$3" = venv ]; then mkdir -p "$4/bin" && cp "$0" "$4/bin/python"; fi\n'
    )
    base.chmod(0o755)
    variables = {"PATH": os.environ["PATH"], "RUNNER_TEMP": str(tmp_path), "GITHUB_OUTPUT": "output"}
    variables |= {"BASE_PYTHON": str(base), "INPUT_PAR": par}
    install = ["bash", "-ec", ACTION["runs"]["steps"][-2]["run"]]
    library = tmp_path / "tool cache/lib"
    calls = subprocess.check_output(install, env=variables, text=True).splitlines()
    assert calls == [f"venv|{library}|", f"pip|{library}|{no_compile}"]
    python = Path("output").read_text().strip().removeprefix("python=")
    assert (
        subprocess.check_output([python, "-I", "-m", "later"], env=variables, text=True)
        == f"later|{library}|\n"
    )


def test_the_manuals_first_workflow_passes_on_our_replays(action):
    example = (ROOT / "docs/verifying.md").read_text("utf-8").split("```yaml\n")[1].split("```")[0]
    shutil.copytree(REPLAYS, "replays")
    assert action(yaml.safe_load(example)["jobs"]["verify"]["steps"][-1]["with"])[0] == 0


def test_the_pre_commit_hook_takes_every_name_that_looks_like_a_replay():
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    names = ["A.YAML", "b.Yml", "c/d.JSON", "e.jsonl", "f.ndjson", "g.yaml.txt", "h.json (1)"]
    others = ["README.md", "a.yaml.svg", "old.json/notes.txt"]
    matching = [name for name in names + others if re.search(hook["files"], f"replays/{name}")]
    assert [name for name in matching if not re.search(hook["exclude"], name)] == names


def test_the_action_and_the_hook_demand_a_score_on_top_of_the_rest(action, cli):
    os.mkdir("replays")
    Path("replays/a.yaml").write_text(WEEK_2.replace("}", ", result: {status: playing}}"))
    code, annotations, _ = action({"require": "claim"})
    assert code == 1 and "a claimed score is required" in annotations["replays/a.yaml"]
    code, _, summary = action({"require-score": "false"})
    assert code == 0 and "Verified 1 replay, 1 with no score claimed" in summary
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    line = f"{hook['entry'].removeprefix('solitaire ')} --require claim replays/a.yaml"
    assert "a claimed score is required" in cli(line, code=1).out


def test_the_summary_names_what_was_passed_over_and_no_path_may_be_empty(action):
    enter("replays/a.yaml")
    enter("replays/week.yaml.txt")
    for inputs, expected in (({}, 0), ({"player": "ann"}, 1)):
        code, _, summary = action(inputs)
        assert code == expected and "replays/week.yaml.txt" in summary
    os.mkdir("empty")
    assert action({"paths": "replays\nempty"})[0] == 2


def test_no_input_is_pasted_into_a_script():
    assert not [step for step in ACTION["runs"]["steps"] if "${{" in step.get("run", "")]


def test_the_action_pins_a_table_and_counts_what_it_trusts(action):
    os.mkdir("replays")
    rules = "rules: {scoring: {turn_up: 7}}\n"
    bonus = "adjustments: [{after: 1, points: 90}]\nresult: {score: 97}\n"
    Path("replays/a.yaml").write_text(f"game: klondike\nseed: 42\nmoves: 47\n{rules}{bonus}")
    Path("replays/rules.yaml").write_text(rules)
    assert "pin its table" in action({"min-score": "7"})[1]["replays/a.yaml"]
    code, _, summary = action({"min-score": "7", "rules": "replays/rules.yaml"})
    assert code == 0 and "90 unchecked points" in summary and "adjusted" in summary
    assert action({"min-score": "8", "rules": "replays/rules.yaml"})[0] == 1


@pytest.mark.usefixtures("_contest")
def test_an_entry_must_have_the_rules_that_the_workflow_names(cli):
    workflow = Path(WORKFLOW)
    workflow.write_text(workflow.read_text().replace("like: deals", "rules: deals/week-1.yaml"))
    commit()
    enter(OWN, game=after(solitaire.deal("klondike", 5), "d"))
    cli("entry dan")
    enter(OWN, game=after(solitaire.deal("klondike", 5, scoring={"start": 999}), "d"))
    assert "scoring must be standard" in cli("entry dan", code=1).out
