"""The documentation's examples are run."""

import doctest
import os
import re
import shlex
import subprocess
from pathlib import Path

import pytest
import yaml

import solitaire
from solitaire.games.klondike.exchange.deals import read_deal
from tests.support.command_reference import PAGE, reference
from tests.support.endgames import needs_speed
from tests.support.vectors import REPLAYS, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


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


def test_the_example_replay_verifies():
    Path("example.yaml").write_text(blocks("docs/replay-format.md", "yaml")[0])
    assert solitaire.load("example.yaml").game.score == 5


def test_the_example_deals_are_one_deal():
    decks = [read_deal(block).deck for block in blocks("docs/other-programs.md", "deal")]
    assert len(decks) >= 4 and set(decks) == {read_deal("pysol:24").deck}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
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
