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
from solitaire.library.game_files import current_file
from tests.support.command_reference import PAGE, reference
from tests.support.endgames import needs_speed
from tests.support.vectors import FIXTURES, REPLAYS, ROOT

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
    for folder in ("replays", "fixtures", "docs"):
        os.symlink(ROOT / folder, folder)
    Path("position.txt").write_text("".join(blocks(page, "position")))
    for block in blocks(page, "console"):
        cli(block.splitlines()[0].removeprefix("$ solitaire "))
    lines = [
        line for block in blocks(page, "sh") for line in block.splitlines() if line.startswith("solitaire ")
    ]
    assert lines
    for line in lines:
        cli(shlex.join(shlex.split(line, comments=True)[1:]))


@pytest.mark.parametrize("page", ["docs/json.md", "docs/playing.md"])
def test_the_shown_move_is_real(cli, page):
    cli("new klondike --seed 42")
    line, shown = blocks(page, "console")[0].removeprefix("$ solitaire ").split("\n", 1)
    assert cli(line, code=1 if "error" in shown else 0).out == shown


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


# The keys whose objects have a table of their own, wherever they are.
SHAPE_UNDER = {"error": "ERROR", "errors": "ERROR", "board": "BOARD", "steps": "STATE", "analysis": "analyze"}
# Their keys are values, such as suits and scores, or the rules, which each game's page lists.
WITHOUT_KEYS = ("foundations", "histogram", "rules")


def documented_keys():
    """Each key in a table's second column, after the table's name and the object that it is in."""
    page = (ROOT / "docs/json.md").read_text("utf-8")
    for shape, rows in re.findall(r"^\| in `?(\w+)`? \| keys .*\n.*\n((?:\|.*\n)+)", page, re.MULTILINE):
        yield shape, "", "error"
        for row in rows.splitlines():
            parents, keys = (re.findall(r"`(\w+)`", cell) for cell in row.split("|")[1:3])
            yield from ((shape, parent, key) for parent in parents or [""] for key in keys)


def keys_in(data, shape, parent=""):
    if isinstance(data, list):
        for item in data:
            yield from keys_in(item, shape, parent)
    elif isinstance(data, dict) and parent not in WITHOUT_KEYS:
        for key, value in data.items():
            yield shape, parent, key
            yield from keys_in(value, SHAPE_UNDER[key]) if key in SHAPE_UNDER else keys_in(value, shape, key)


@needs_speed
@pytest.mark.parametrize("game", ["klondike", "superstition"])
def test_every_json_key_is_documented(cli, game):
    moves = {"klondike": "47 d d", "superstition": "1 2 3 4 k"}[game]
    states = [f"new {game} --seed 42", f"move {moves}", "show --open", "replay --svg board.svg"]
    lines = ["hint", "analyze", "replay", "solve", "solve --goal score", "games", "config", "verify library"]
    lines += ["scores --standings --par --like library/games", f"survey {game} --seeds 1 --goal score"]
    lines += [f"arena {game} --bot builtin --bot false --deals 1"]
    if game == "klondike":
        Path("position.txt").write_text(blocks("docs/real-cards.md", "position")[0])
        lines += ["deal", "solve --deal position.txt --effort 0.05", f"survey {game} --seeds 1"]
    else:
        lines += [f"puzzle {game} --seed 1"]
    printed = [(cli(line, "--json").json, "STATE") for line in states]
    printed += [(cli(line, "--json").json, line.split()[0]) for line in lines]
    observation = solitaire.load(current_file()).game.observe()
    printed.append((observation.to_dict(), "OBSERVATION"))
    reply = cli("play --json", stdin="par\n").json
    printed.append(({key: reply[key] for key in reply.keys() - printed[0][0].keys()}, "play"))
    assert {key for data, shape in printed for key in keys_in(data, shape)} - set(documented_keys()) == set()


def test_every_json_key_of_a_record_and_of_a_failure_is_documented(cli):
    cli("play superstition", stdin="".join(f"new {seed}\n1\n" for seed in range(11)))
    cli("puzzle superstition --seed 1", stdin="done\n")
    Path("library/games/wrong.yaml").write_text("game: klondike\nseed: 42\nmoves: 47\nresult: {score: 9}\n")
    printed = set(keys_in(cli("stats --review --jobs 1 --json").json, "stats"))
    # Nothing is left in the table that is no longer printed.
    unprinted = {key for key in documented_keys() if key[0] == "stats"} - printed
    assert unprinted == {("stats", "", "error"), ("stats", "", "puzzles_error")}
    assert printed - set(documented_keys()) == set()


def test_the_example_replay_verifies():
    Path("example.yaml").write_text(blocks("docs/replay-format.md", "yaml")[0])
    assert solitaire.load("example.yaml").game.score == 5


def test_the_example_deals_are_one_deal():
    decks = [read_deal(block).deck for block in blocks("docs/other-programs.md", "deal")]
    assert len(decks) >= 4 and set(decks) == {read_deal("pysol:24").deck}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r'(?:\]\(|src=")(?!http)([^)#"]*)#?([^)"]*)', page.read_text("utf-8")):
        target = page.parent / (path or page.name)
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [heading.lower().replace(" ", "-") for heading in headings], path


def test_the_source_files_that_the_manual_names_exist():
    manual = "".join(page.read_text("utf-8") for page in PAGES)
    named = set(re.findall(r"`([\w/]+\.(?:pyi?|sh))`", manual))
    folders = ("engine", "cli", "tests", "docs")
    files = [path.as_posix() for folder in folders for path in (ROOT / folder).rglob("*")]
    assert named
    assert {name for name in named if not any(file.endswith(f"/{name}") for file in files)} == set()


def test_every_fixture_folder_is_described():
    described = (FIXTURES / "README.md").read_text("utf-8")
    paths = [*FIXTURES.iterdir(), *(FIXTURES / "vectors").iterdir()]
    assert {path.name for path in paths if f"`{path.name}" not in described} == {"README.md"}


def test_the_pre_commit_hook():
    (hook,) = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text())
    assert re.search(hook["files"], "replays/game.yaml")
    Path("bad.yaml").write_text("game: klondike\nseed: 1\nresult: {score: 9}\n")
    for file, code in [(REPLAYS / "superstition-complete.yaml", 0), ("bad.yaml", 1)]:
        assert subprocess.run([*shlex.split(hook["entry"]), file], capture_output=True).returncode == code
