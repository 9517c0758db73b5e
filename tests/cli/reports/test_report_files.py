"""A report never costs the user a log, an input or a finished result."""

import json
import os
import shutil
import subprocess
from pathlib import Path
from xml.etree import ElementTree

import pytest

import solitaire
from solitaire_cli.reports import destination, verification
from tests.support.vectors import REPLAYS

SURVEY = "survey superstition --seeds 1..2 --jobs 1"


@pytest.fixture(autouse=True)
def _game(_own_folder):
    shutil.copy(REPLAYS / "superstition-complete.yaml", "g.yaml")
    shutil.copy("g.yaml", "g")


@pytest.mark.parametrize(
    ("command", "mark"),
    [
        ("verify g.yaml -q --junit /dev/stdout", "</testsuites>"),
        ("verify g.yaml -q --junit /dev/stderr 2>&1", "</testsuites>"),
        ("verify g.yaml -q --junit /dev/fd/3 3>&1 >/dev/null", "</testsuites>"),
        (f"{SURVEY} --csv /dev/stdout", "seed,score"),
    ],
)
def test_a_report_is_written_through_to_a_log(command, mark):
    subprocess.run(f"(echo before; solitaire {command}; echo after) > ci.log", shell=True, check=True)
    log = Path("ci.log").read_text()
    assert log.startswith("before\n") and mark in log and log.endswith("\nafter\n")


def test_a_dash_gives_standard_output_to_the_report_alone(cli):
    verified, surveyed = cli("verify g.yaml --junit -"), cli(f"{SURVEY} --csv -")
    assert ElementTree.fromstring(verified.out).get("tests") == "1" and "1 ok" in verified.err
    assert len(surveyed.out.splitlines()) == 3 and "Mean par" in surveyed.err
    assert "--json" in cli("verify g.yaml --junit - --json", code=2).err
    assert not os.path.exists("-")


@pytest.mark.parametrize(
    "line",
    [
        "verify g --junit g",
        "verify g --junit ./link",
        "verify g.yaml --like g --junit g",
        "verify g.yaml --junit g",
        "survey superstition --seeds-from seeds --csv seeds",
        "survey klondike --deals seeds --csv seeds",
    ],
)
def test_no_input_or_replay_is_overwritten(cli, line):
    Path("seeds").write_text("pysol:1\n")
    os.symlink("g", "link")
    cli(line, code=2)
    assert (Path("seeds").read_text(), Path("g").read_text()) == ("pysol:1\n", Path("g.yaml").read_text())


@pytest.mark.parametrize("path", ["nowhere/r.csv", "/proc/r.csv", ".", "x" * 300, "g/r.csv"])
def test_outputs_are_checked_before_the_work(cli, monkeypatch, path):
    for call in ("survey", "solve"):
        monkeypatch.setattr(solitaire, call, lambda *_, **__: pytest.fail("the work began"))
    assert "can't write" in cli(f"{SURVEY} --csv", path, code=2).err
    assert "can't write" in cli("solve -f g.yaml -o", path, code=2).err


def test_a_late_failure_still_prints_the_result(cli, monkeypatch):
    def full_disk(path, _text):
        raise solitaire.StorageError("can't save it: no space left on device", file=path)

    monkeypatch.setattr(destination, "write_text", full_disk)
    assert "Mean par of 2 games" in cli(f"{SURVEY} --csv r.csv", code=2).out
    data = cli(f"{SURVEY} --csv r.csv --json", code=2).json
    assert (len(data["deals"]), data["error"]["kind"]) == (2, "io")


@pytest.mark.parametrize("arguments", ["empty", "missing.yaml", "g.yaml --like missing.yaml"])
def test_a_run_that_fails_leaves_no_passing_report(cli, arguments):
    os.mkdir("empty")
    cli("verify g.yaml --junit r.xml")
    cli(f"verify {arguments} --junit r.xml", code=2)
    assert ElementTree.parse("r.xml").getroot().get("errors") == "1"


def test_ctrl_c_leaves_whole_json_and_no_passing_report(cli, monkeypatch):
    add, added = verification.JsonListing.add, []

    def interrupted(listing, report, update):
        add(listing, report, update)
        added.append(report)
        if len(added) == 1200:
            raise KeyboardInterrupt

    monkeypatch.setattr(verification.JsonListing, "add", interrupted)
    stream = "---\ngame: superstition\nseed: 1\n" * 1500
    data = cli("verify - --json --jobs 1 --junit r.xml", stdin=stream, code=130).json
    assert (len(data["replays"]), data["ok"], data["error"]["kind"]) == (1200, False, "interrupted")
    assert ElementTree.parse("r.xml").getroot().get("errors") == "1"


def test_ctrl_c_leaves_whole_steps():
    game = solitaire.deal("klondike", 1)
    game.apply("d" * 20_000)
    solitaire.save(game, "long.yaml")
    with subprocess.Popen(["solitaire", "replay", "long.yaml", "--json"], stdout=subprocess.PIPE) as process:
        start = process.stdout.read(5000)
        process.send_signal(2)
        data = json.loads(start + process.stdout.read())
    assert (process.returncode, data["error"]["kind"]) == (130, "interrupted")
