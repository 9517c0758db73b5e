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
from solitaire_cli.action.step import run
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
    "takes a rival's file": (lambda: os.rename("entries/ann", "entries/dan"), ANNS, "deletes this file"),
    "uses a folder like its own": (lambda: enter("entries/dan2/a.yaml"), "entries/dan2/a.yaml", "touch only"),
    "uses another's name": (lambda: enter(OWN, "ann"), OWN, "must be 'dan', not 'ann'"),
    "uses no name": (lambda: enter(OWN, None), OWN, "names none"),
    "hides a second name": (
        lambda: (enter(OWN), append(OWN, "---\n{game: klondike, seed: 1, player: ann, moves: d}\n")),
        OWN,
        "not 'ann'",
    ),
    "copies moves": (lambda: enter(OWN, game=WIN.at(50)), OWN, "very moves that 'ann' entered"),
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
    def test_a_trick_fails(self, action, trick):
        change, file, reason = TRICKS[trick]
        pull_request(change)
        code, annotations, summary = action(inputs_of("entry.yml"), "dan")
        assert (code, list(annotations)) == (1, [file])
        assert reason in annotations[file] and summary.startswith("## Failed, with 1 fault")

    @pytest.mark.parametrize("change", [lambda: os.remove(ANNS), lambda: enter(ANNS, "ann")])
    def test_players_may_withdraw_or_improve_their_own(self, action, change):
        pull_request(change)
        assert action(inputs_of("entry.yml"), "ann")[:2] == (0, {})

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


@pytest.mark.usefixtures("_contest")
class TestPush:
    INPUTS = inputs_of("standings.yml") | {"par": "false"}

    def test_the_site_is_written_and_copies_are_marked(self, action):
        enter(OWN, game=WIN.at(50))
        commit()
        code, _, summary = action(self.INPUTS)
        assert code == 0 and "Verified 2 replays" in summary and "same as" in summary
        assert "dan" in Path("_site/index.html").read_text("utf-8")

    def test_a_new_contest_has_a_site(self, action):
        shutil.rmtree("entries/ann")
        shutil.copytree(EXAMPLE / "deals", "deals", dirs_exist_ok=True)
        commit()
        assert action(inputs_of("standings.yml"))[0] == 0 and os.path.exists("_site/index.html")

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
    assert code == 0 and "### Superstition" in summary
    shutil.copy(FIXTURES / "broken/claim-wrong.yaml", "bad one.yaml")
    code, annotations, summary = action(
        {"paths": "replays/*-win.yaml\nbad one.yaml\n", "require": "won, claim"}
    )
    assert (code, list(annotations)) == (1, ["bad one.yaml"]) and "| bad one.yaml" in summary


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


def test_no_input_is_pasted_into_a_script():
    assert not [step for step in ACTION["runs"]["steps"] if "${{" in step.get("run", "")]
