import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pexpect
import pytest

import solitaire
from tests.support.vectors import FIXTURES, REPLAYS

UNCLAIMED = "game: klondike\nseed: 42\nmoves: 47\n"


@pytest.fixture
def _entries():
    os.mkdir("entries")
    for name in ("claim-wrong", "misspelt-result", "move-illegal"):
        shutil.copy(FIXTURES / "broken" / f"{name}.yaml", "entries")
    shutil.copy(REPLAYS / "klondike-cycle-win.yaml", "entries/won.YML")
    Path("entries/unclaimed.yaml").write_text(UNCLAIMED)
    Path("entries/notes.txt").write_text("no replay")


def test_reports(cli, snapshot, _entries):
    cli("verify entries --junit report.xml", code=1)
    cli("verify entries --quiet --github", code=1)
    cli("verify entries/won.YML entries/move-illegal.yaml --json", code=1)
    cli("verify entries/won.YML --quiet")
    cli("verify -", stdin=f"{UNCLAIMED}---\n{UNCLAIMED}result: {{score: 5}}")
    assert cli.transcript + Path("report.xml").read_text() == snapshot
    assert len(ElementTree.parse("report.xml").findall(".//failure")) == 3


def test_nothing_to_check_is_bad_usage(cli, snapshot, _entries):
    os.mkdir("empty")
    for line in (
        "verify empty",
        "verify -",
        "verify entries missing.yaml --json",
        "verify - --update",
        "verify --junit entries/unclaimed.yaml entries",
        "verify entries --junit nowhere/report.xml",
        "verify entries --like entries/claim-wrong.yaml",
    ):
        cli(line, code=2)
    assert cli.transcript == snapshot


@pytest.mark.parametrize(
    ("options", "passing"),
    [
        ("--require won", {"won", "complete"}),
        ("--require finished", {"won", "complete", "lost"}),
        ("--require claim", {"won", "complete", "lost"}),
        ("--require score", {"won", "complete", "lost"}),
        ("--min-score 25", {"won", "complete"}),
        ("--require won --require claim --min-score 26", {"won"}),
    ],
)
def test_requirements(cli, options, passing):
    files = [
        REPLAYS / f"{name}.yaml"
        for name in ("klondike-cycle-win", "superstition-complete", "klondike-vegas-dead-end")
    ]
    reports = cli(f"verify --json {options} -", *files, stdin=UNCLAIMED, code=1).json["replays"]
    assert {report["status"] for report in reports if report["ok"]} == passing
    assert {report["error"]["kind"] for report in reports if not report["ok"]} == {"requirement"}


def test_like_compares_the_game_the_cards_and_the_rules(cli):
    Path("challenge.yaml").write_text(UNCLAIMED)
    entries = [
        f"game: klondike\ndeck: {solitaire.deal('klondike', 42).deck}",
        "game: klondike\nseed: 43",
        "game: klondike\nseed: 42\nrules: {draw: 1}",
        "game: superstition\nseed: 42",
    ]
    reports = cli("verify - --like challenge.yaml --json", stdin="\n---\n".join(entries), code=1).json[
        "replays"
    ]
    assert [report["error"] and report["error"]["message"].split()[1] for report in reports] == [
        None,
        "cards",
        "rules",
        "game",
    ]


def test_update_mends_claims_and_nothing_else(cli, _entries):
    before = {path.name: path.read_bytes() for path in Path("entries").iterdir()}
    assert "2 results updated" in cli("verify entries --update", code=1).out
    changed = {path.name for path in Path("entries").iterdir() if path.read_bytes() != before[path.name]}
    assert changed == {"claim-wrong.yaml", "unclaimed.yaml"}
    cli("verify entries/claim-wrong.yaml entries/unclaimed.yaml --require claim")
    Path("two.yaml").write_text(text := f"{UNCLAIMED}---\n{UNCLAIMED}")
    assert "several replays" in cli("verify two.yaml --update", code=2).out
    assert Path("two.yaml").read_text() == text


@pytest.mark.parametrize("demand", ["--require won", "--min-score 650", "--player ann"])
def test_update_leaves_a_replay_that_misses_a_demand(cli, demand):
    Path("cut.yaml").write_text(text := f"{UNCLAIMED}result: {{status: won, score: 650}}\n")
    shown = cli(f"verify cut.yaml --update {demand}", code=1).out
    assert "stays {status: won, score: 650}" in shown and "wrong" in shown
    assert Path("cut.yaml").read_text() == text


def test_update_always_tells_the_old_claim_and_the_new(cli):
    Path("cut.yaml").write_text(f"{UNCLAIMED}result: {{status: won}}\n")
    assert cli("verify cut.yaml --update --quiet --require score").out == (
        "UPDATED cut.yaml: the result was {status: won}, and is now {status: playing, score: 5, moves: 1}\n"
    )
    Path("cut.yaml").write_text(f"{UNCLAIMED}result: {{score: 650}}\n")
    (entry,) = cli("verify cut.yaml --update --json").json["replays"]
    assert (entry["claimed_before"], entry["claimed"]["score"]) == ({"score": 650}, 5)


@pytest.mark.parametrize("name", ["games.jsonl", "games.NDJSON"])
def test_a_folder_is_searched_for_json_lines(cli, name):
    Path("good.yaml").write_text(UNCLAIMED)
    Path(name).write_text('{"game": "klondike", "seed": "42", "moves": "47", "result": {"score": 9999}}\n')
    assert "claims score 9999" in cli("verify .", code=1).out
    assert "claims score 9999" in cli("scores .").out


def test_a_null_score_is_a_claim_but_no_score(cli):
    text = f"{UNCLAIMED}result: {{status: playing, score: null}}"
    assert "1 passed with no score claimed" in cli("verify - --require claim", stdin=text).out
    assert "a claimed score is required" in cli("verify - --require score", stdin=text, code=1).out


@pytest.mark.parametrize("command", ["verify", "scores", "stats"])
@pytest.mark.parametrize("path", ["empty", "emp*", "*.json", "blank", "blank/a.yaml", "-"])
def test_each_path_must_give_a_replay(cli, command, path):
    os.mkdir("empty")
    os.mkdir("blank")
    Path("blank/a.yaml").write_text("# no game\n")
    Path("good.yaml").write_text(UNCLAIMED)
    assert ("standard input" if path == "-" else path) in cli(f"{command} good.yaml", path, code=2).err


def test_a_path_with_no_replay_is_annotated(cli):
    os.mkdir("empty")
    assert "::error title=solitaire usage::no replay was found" in cli("verify empty --github", code=2).out


def test_paths_may_overlap(cli):
    os.makedirs("top/inner")
    Path("top/inner/a.yaml").write_text(UNCLAIMED)
    assert "1 replay: 1 ok" in cli("verify top/inner top ./top top/inner/a.yaml").out


@pytest.mark.parametrize(
    "command",
    [
        *("verify", "verify --quiet", "verify --json", "verify --junit -", "verify --json --github"),
        *("scores", "scores --json", "stats", "stats --json"),
    ],
)
def test_every_report_names_a_misnamed_replay_among_many_files(cli, command):
    os.mkdir("top")
    for name in ("good.yaml", "week.yaml.txt", *(f"picture-{number}.png" for number in range(30))):
        Path("top", name).write_text(UNCLAIMED)
    shown = cli(f"{command} top").out
    assert "top/week.yaml.txt" in shown and "31" in shown and shown.count(".png") == 4


def test_a_players_name_matches_however_its_accents_are_stored(cli):
    composed, decomposed = "Zo\u00eb", "Zoe\u0308"
    for written, wanted in ((composed, decomposed), (decomposed, composed)):
        cli("verify - --player", wanted, stdin=f"{UNCLAIMED}player: {written}")
        cli("verify - --player Zoe", stdin=f"{UNCLAIMED}player: {written}", code=1)


def test_folder_search(cli):
    os.makedirs("top/inner")
    os.mkdir("top/.hidden")
    for name in ("top/b.yaml", "top/inner/a.json", "top/.hidden/c.yaml", "top/d.txt"):
        Path(name).write_text(UNCLAIMED)
    os.symlink("..", "top/inner/loop")
    os.symlink("b.yaml", "top/a-link.yaml")
    os.symlink("self.yaml", "top/self.yaml")
    os.mkfifo("top/pipe.yaml")
    found = cli("verify top top/b.yaml --json", code=1).json
    verdicts = [(report["file"], report["ok"]) for report in found["replays"]]
    assert verdicts == [("top/b.yaml", True), ("top/self.yaml", False), ("top/inner/a.json", True)]
    assert found["other_files"] == 2
    assert found["passed_over"]["names"] == ["top/pipe.yaml", "top/d.txt", "top/.hidden/"]
    assert cli("verify top top/d.txt top/.hidden --json", code=1).json["passed_over"]["names"] == [
        "top/pipe.yaml"
    ]


def test_any_number_of_jobs_gives_the_same_output():
    os.mkdir("many")
    texts = [f"game: klondike\nseed: {seed}\nmoves: d d w{seed % 7 + 1}\n" for seed in range(1300)]
    for seed, text in enumerate(texts[:300]):
        Path(f"many/{seed}.yaml").write_text(text)
    Path("many/stream.yaml").write_text(f"# {'padding ' * 20}\n---\n".join(texts))
    for form in (["--json"], []):
        one, three = (
            subprocess.run(
                ["solitaire", "verify", "many", "--jobs", jobs, *form], capture_output=True, text=True
            )
            for jobs in "13"
        )
        assert (one.returncode, one.stdout, one.stderr) == (three.returncode, three.stdout, "")
    assert "1,600 replays" in one.stdout


def test_a_terminal_shows_progress():
    child = pexpect.spawn("solitaire", ["verify", str(REPLAYS)], dimensions=(24, 80), timeout=60)
    assert b" replays/s]" in child.read()
