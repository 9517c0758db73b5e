"""Options that several commands share, and the look of their output."""

import io
import sys
from pathlib import Path

import pexpect
import pytest

import solitaire
from solitaire.core.text import shorten
from tests.support.endgames import needs_speed
from tests.support.vectors import REPLAYS


@pytest.fixture(autouse=True)
def _games(cli):
    cli("new klondike --seed 1")
    cli("new superstition --seed 1 -f s.yaml")
    cli("move 1 2 -f s.yaml")


@pytest.mark.parametrize(
    "line",
    [
        "new klondike --force",
        "restart --force",
        "play klondike --no-save --force",
        "play klondike --no-save -f other.yaml",
        "show --json --unicode",
        "show --json --color always",
        "games --unicode",
        "replay --at 0 --delay 1",
        "replay --json --delay 1",
        "verify s.yaml --json --quiet",
        "scores --json --format csv",
        "solve -f s.yaml --force",
        "solve -f s.yaml --timeout 5",
        "analyze s.yaml --max-memory 100",
        "survey superstition --seeds 1 --max-nodes 5",
        "survey superstition --seeds 1 --bot --timeout 5",
    ],
)
def test_an_option_without_effect_is_no_error(cli, line):
    assert cli(line).out


def test_the_last_of_a_repeated_option_applies(cli):
    assert cli("new klondike --seed 1 --seed=2 --json").json["seed"] == "2"


def test_a_name_given_on_resuming_is_saved(cli):
    cli("play -f s.yaml --player Ann")
    assert solitaire.load("s.yaml").player == "Ann"
    assert "'Ann'" in cli("play -f s.yaml --player Bo").err


def test_another_spelling_of_a_name_replaces_no_player(cli):
    cli("play -f s.yaml --player Jos\u00e9")
    assert cli("play -f s.yaml --player Jose\u0301").err == ""


def test_either_of_two_like_files_will_do(cli):
    cli("new klondike --seed 1 -f k.yaml")
    cli("new klondike --seed 2 -f other.yaml")
    checked = cli("verify s.yaml k.yaml other.yaml --like s.yaml --like k.yaml --json", code=1).json
    assert [report["ok"] for report in checked["replays"]] == [True, True, False]


@needs_speed
def test_a_deal_given_as_a_seed_gets_a_note(cli):
    digits = cli("deal --as digits").out.strip()
    Path("deals.txt").write_text(f"# three deals\npysol:32007\n{digits}  # ours\npysol:#24\n")
    for seed in ("pysol:32007", digits):
        dealt = cli("new klondike --json --seed", seed)
        assert dealt.json["seed"] == seed and "--deal" in dealt.err
    assert "--deals" in cli("survey klondike --seeds-from deals.txt --max-nodes 10").err
    rows = cli("survey klondike --deals deals.txt --draw 1 --json").json["deals"]
    assert [row["deal"] for row in rows] == ["pysol:32007", digits, "pysol:24"]
    assert rows[0]["verdict"] == "unwinnable"
    assert cli("survey klondike --deals pysol:1..3 --json").json["summary"]["deals"] == 3


def test_a_wrong_line_among_deals_is_named(cli):
    Path("deals.txt").write_text("pysol:1\n\nnonsense\n")
    assert "deals.txt:3:" in cli("survey klondike --deals deals.txt", code=1).err
    assert "at most" in cli("survey klondike --deals pysol:1..99999999999", code=2).err


def test_suits_fall_back_to_letters(cli, monkeypatch):
    from solitaire_cli.main import run

    letters, stream = cli("show").out, io.TextIOWrapper(io.BytesIO(), "cp1252")
    monkeypatch.setattr(sys, "stdout", stream)
    assert run(["show", "--unicode"]) == 0
    assert stream.buffer.getvalue().decode() == letters


@pytest.mark.parametrize("command", ["verify .", "scores .", "games"])
def test_tables_fit_a_terminal(cli, command):
    game = solitaire.deal("superstition", "a long seed " * 9)
    game.apply("1")
    solitaire.save(solitaire.Replay(game, player="山田　太郎" * 9, hints=1), f"{'long name ' * 9}.yaml")
    Path("won.yaml").write_text((REPLAYS / "klondike-cycle-win.yaml").read_text())
    cli("new superstition --seed", game.seed)
    lines = pexpect.run(f"solitaire {command}", encoding="utf-8").replace("\r\n", "\n").split("\n")
    shown = [line.rpartition("\r")[2] for line in lines]
    assert any("---" in line for line in shown)
    assert [line for line in shown if shorten(line, 80) != line] == []
