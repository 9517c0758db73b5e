"""The documentation's examples are run."""

import doctest
import os
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

import solitaire
from solitaire.games.klondike.exchange.deals import read_deal
from tests.support.command_reference import PAGE, reference
from tests.support.endgames import needs_speed
from tests.support.vectors import REPLAYS, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"^```{language}\n(.*?)^```", (ROOT / page).read_text("utf-8"), re.DOTALL | re.MULTILINE
    )


def test_the_command_reference_is_current():
    assert PAGE.read_text() == reference(), "run: python -m tests.support.command_reference"


def test_the_readme_shows_real_output(cli):
    examples = [
        example for block in blocks("README.md", "console") for example in block.split("$ solitaire ")[1:]
    ]
    assert examples
    for example in examples:
        line, shown = example.split("\n", 1)
        assert cli(line).out == shown


@needs_speed
@pytest.mark.parametrize(
    "page", ["README.md", "docs/other-programs.md", "docs/real-cards.md", "docs/solver.md"]
)
def test_the_commands_run(cli, page):
    os.symlink(REPLAYS, "replays")
    Path("position.txt").write_text("".join(blocks(page, "position")))
    for block in blocks(page, "console"):
        cli(block.splitlines()[0].removeprefix("$ solitaire "))
    lines = [
        line for block in blocks(page, "sh") for line in block.splitlines() if line.startswith("solitaire ")
    ]
    assert lines
    for line in lines:
        cli(shlex.join(shlex.split(line, comments=True)[1:]))


def test_the_readmes_deal_can_be_won(cli):
    cli(blocks("README.md", "console")[0].splitlines()[0].removeprefix("$ solitaire "), "--winnable")


def test_the_python_example():
    outcome = doctest.testfile(str(ROOT / "docs/programming.md"), module_relative=False, encoding="utf-8")
    assert outcome.attempted and not outcome.failed


@needs_speed
def test_the_script_for_several_cores_runs():
    Path("script.py").write_text(blocks("docs/programming.md", "py")[0])
    share = subprocess.check_output([sys.executable, "script.py"], text=True).split()[0]
    assert 0.7 < float(share) < 0.9


def keys_in(data):
    if isinstance(data, list):
        return {key for item in data for key in keys_in(item)}
    if not isinstance(data, dict):
        return set()
    # These have values, such as suits and scores, for their keys.
    nested = [value for key, value in data.items() if key not in ("foundations", "histogram")]
    return set(data) | keys_in(nested)


@needs_speed
@pytest.mark.parametrize("game", ["klondike", "superstition"])
def test_every_json_key_is_documented(cli, game):
    moves = {"klondike": "47 d d", "superstition": "1 2 3 4 k"}[game]
    lines = [f"new {game} --seed 42", f"move {moves}", "show --open", "hint", "analyze", "replay", "solve"]
    lines += ["games", "stats", "config", "verify library", "scores --standings", "solve --goal score"]
    lines += [f"survey {game} --seeds 1 --goal score", f"arena {game} --bot builtin --bot false --deals 1"]
    printed = keys_in([cli(line, "--json").json for line in lines])
    printed |= keys_in(solitaire.load(cli("show --json").json["file"]).game.observe().to_dict())
    assert printed - set(re.findall(r"`(\w+)`", (ROOT / "docs/json.md").read_text("utf-8"))) == set()


def test_the_example_replay_verifies():
    Path("example.yaml").write_text(blocks("docs/replay-format.md", "yaml")[0])
    assert solitaire.load("example.yaml").game.score == 5


def test_the_example_deals_are_one_deal():
    decks = [read_deal(block).deck for block in blocks("docs/other-programs.md", "deal")]
    assert len(decks) >= 4 and set(decks) == {read_deal("pysol:24").deck}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        headings = re.findall(
            r"^#+ (.*)", (page.parent / (path or page.name)).read_text("utf-8"), re.MULTILINE
        )
        assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings]


def test_the_pre_commit_hook():
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert re.search(hook["files"], "replays/game.yaml")
    Path("bad.yaml").write_text("game: klondike\nseed: 1\nresult: {score: 9}\n")
    for file, code in [(REPLAYS / "superstition-complete.yaml", 0), ("bad.yaml", 1)]:
        assert subprocess.run([*shlex.split(hook["entry"]), file], capture_output=True).returncode == code
