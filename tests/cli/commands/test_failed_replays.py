"""Watching a replay that fails."""

import json
import shlex
import shutil
from pathlib import Path

import pytest

from tests.support.vectors import FIXTURES

LEGAL_MOVES = {"illegal-move.json": 20, "wrong-score.json": 231}


@pytest.fixture(autouse=True)
def _files(_own_folder):
    shutil.copytree(FIXTURES / "from-an-app", ".", dirs_exist_ok=True)


@pytest.mark.parametrize(("name", "legal"), LEGAL_MOVES.items())
def test_every_form_shows_the_legal_part_and_then_the_error(cli, name, legal):
    error = cli("verify --json", name, code=1).json["replays"][0]["error"]
    for flags in ("", "--step", f"--at {legal}"):
        shown = cli(f"replay {name} {flags}", stdin="\n" * legal, code=1)
        assert (
            f"moves {legal} " in shown.out and error["message"] in shown.err and "--update" not in shown.err
        )
    steps = cli("replay --json", name, code=1).json
    assert (len(steps["steps"]), steps["error"]) == (legal + 1, error)
    board = cli("replay --json --at 3", name, code=1).json
    assert (board["move_count"], board["error"]) == (3, error)
    drawn = cli("replay --json --svg a.svg --html a.html", name, code=1).json
    assert (drawn["move_count"], drawn["error"]) == (legal, error)
    assert "<svg" in Path("a.svg").read_text("utf-8")
    assert "This replay failed to verify, at line 1" in Path("a.html").read_text("utf-8")


def test_a_board_past_the_bad_move_is_the_last_legal_one(cli):
    assert cli("replay illegal-move.json --at 21 --json", code=1).json["move_count"] == 20
    assert "there is no move 232" in cli("replay wrong-score.json --at 232", code=2).err


def test_a_page_shows_a_bad_word_as_text(cli):
    Path("g.json").write_text(json.dumps({"game": "klondike", "seed": "1", "moves": "d <blink>"}))
    page = cli("replay g.json --html -", code=1).out
    assert "Move 2 (&lt;blink&gt;)" in page and "<blink>" not in page


@pytest.mark.parametrize("name", ["it's mine.json", "-dash.json"])
@pytest.mark.parametrize("count", [1, 2])
def test_verify_names_the_command_that_shows_the_board(cli, name, count):
    Path(name).write_text(f"[{', '.join([Path('illegal-move.json').read_text()] * count)}]")
    printed = cli("verify --quiet --", name, code=1).out
    commands = [line.partition(": solitaire ")[2] for line in printed.splitlines() if "To see" in line]
    assert len(commands) == count
    for command in commands:
        assert cli("", *shlex.split(command), "--json", code=1).json["move_count"] == 20


def test_annotations_and_junit_have_the_cause_and_the_command(cli):
    annotation = cli("verify no-stock-rule.json -q --github --junit j.xml", code=1).out.splitlines()[0]
    for text in (annotation, Path("j.xml").read_text()):
        assert "would hold with stock: waste" in text and "replay no-stock-rule.json --at 4" in text


@pytest.mark.parametrize("name", LEGAL_MOVES)
def test_no_command_builds_on_it_or_ranks_it(cli, name):
    before = Path(name).read_bytes()
    for line in ("move d -f", "undo -f", "hint -f", "analyze", "new klondike --at 3 --from"):
        cli(line, name, code=1)
    assert Path(name).read_bytes() == before
    ranked = cli("scores --json right.json", name).json
    assert [row["file"] for table in ranked["tables"] for row in table["rows"]] == ["right.json"]


def test_update_is_advised_only_where_no_cause_is_known(cli):
    assert "--update" in cli("move d -f wrong-score.json", code=1).err
    assert "--update" not in cli("move d -f given-up.json", code=1).err
