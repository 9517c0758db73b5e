"""--deal outside `new`, resuming under --like, the settings for dealing, and a survey's lists."""

import csv
import json
import os
from pathlib import Path

import pytest

import solitaire
from solitaire import exchange
from solitaire.games.klondike.coach.difficulty import rate
from tests.support.endgames import needs_speed
from tests.support.vectors import ROOT

pytestmark = needs_speed


@pytest.fixture
def phone():
    game = solitaire.deal("klondike", 42, stock="waste")
    game.apply("47 d")
    Path("phone.txt").write_text(exchange.write_position(game))
    return "phone.txt"


@pytest.mark.parametrize("command", ["hint --effort 0.1", "solve --effort 0.01"])
def test_a_position_is_answered_and_nothing_is_saved(cli, phone, command, monkeypatch):
    answer = cli(f"{command} --json --draw 1 --deal", phone)
    assert "draw 1" in answer.err and os.listdir() == [phone]
    assert cli(f"{command} --json --draw 1 --deal -", stdin=Path(phone).read_text()).json == answer.json
    cli("new klondike --draw 1 -f g.yaml --deal", phone)
    assert cli(f"{command} --json -f g.yaml").json == answer.json
    monkeypatch.setenv("SOLITAIRE_FILE", "g.yaml")
    assert cli(f"{command} --json --draw 1 --deal", phone).json == answer.json


def test_five_cards_are_a_game_of_superstition(cli):
    assert cli("hint --json --deal '2c 3c 4c 7c 5c'").json["moves"][0] in "1234"


def test_a_dead_end_is_an_answer(cli):
    assert cli("solve --deal", ROOT / "fixtures/deals/dead-end-unseen.txt").out.startswith("unwinnable:")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("hint --draw 1", "--draw needs --deal"),
        ("solve --deal phone.txt -f g.yaml", "not both"),
        ("solve --deal phone.txt -o phone.txt --force", "never changes"),
        ("hint --deal missing.txt", "no such file"),
    ],
)
def test_what_does_not_fit_is_refused(cli, phone, line, message):
    assert message in cli(line, code=2).err


@pytest.mark.parametrize("command", ["hint -f", "solve -f", "play -f", "analyze", "new --like", "verify"])
@pytest.mark.parametrize("form", ["position", "pysol", "solvitaire", "digits"])
def test_a_position_given_as_a_replay_gets_advice(cli, command, form):
    cli("new klondike --seed 42")
    Path("phone.txt").write_text(cli(f"deal --as {form}").out)
    refusal = cli(command, "phone.txt", code=1)
    assert "give it to --deal" in refusal.out + refusal.err


def test_play_like_resumes_the_same_deal_and_no_other(cli):
    cli("new klondike --seed 1 -f week.yaml")
    for _ in range(2):
        cli("play --like week.yaml -f entry.yaml --player ann", stdin="d\n")
    assert solitaire.load("entry.yaml").game.moves == ["d", "d"]
    for other in ("--seed 2", "--seed 1 --draw 1"):
        cli(f"new klondike {other} -f other.yaml")
        assert "to go on with the game" in cli("play --like other.yaml -f entry.yaml", code=2).err
    cli("play --like week.yaml -f entry.yaml --force")
    assert solitaire.load("entry.yaml").game.moves == []


@pytest.fixture
def seeds(monkeypatch):
    """Random seeds come in this order: an unwinnable deal, a winnable one that is not easy, an easy one."""
    first = {}
    for seed in map(str, range(1, 100)):
        game = solitaire.deal("klondike", seed)
        if solitaire.solve(game, goal="verdict", max_nodes=2000).verdict == "unwinnable":
            first.setdefault("lost", seed)
        elif rating := rate(game.position):
            first.setdefault("easy" if rating == "easy" else "winnable", seed)
        if len(first) == 3:
            break
    in_turn = iter([first["lost"], first["winnable"], first["easy"]] * 9)
    monkeypatch.setattr("solitaire.dealing.random_seed", lambda: next(in_turn))
    return first


@pytest.mark.parametrize(
    ("settings", "flags", "dealt"),
    [
        ("winnable=on", "", "winnable"),
        ("difficulty=easy", "", "easy"),
        ("difficulty=hard", "--difficulty easy", "easy"),
        ("difficulty=easy winnable=on", "--difficulty any", "winnable"),
        ("difficulty=easy winnable=on", "--no-winnable", "lost"),
        ("difficulty=easy winnable=on", "-f g.yaml", "lost"),
    ],
)
def test_a_random_deal_in_the_library_obeys_the_settings(cli, seeds, settings, flags, dealt):
    cli(f"config {settings}")
    assert cli(f"new klondike --json {flags}").json["seed"] == seeds[dealt]


def test_the_settings_reach_the_prompt_and_leave_named_deals_alone(cli, seeds):
    cli("config difficulty=easy winnable=on")
    script = f"show\nnew {seeds['lost']}\nnew\nnew superstition 1\n"
    states = map(json.loads, cli("play klondike --json", stdin=script).out.splitlines())
    assert [state["seed"] for state in states] == [seeds["easy"], seeds["lost"], seeds["easy"], "1"]
    assert cli("new --daily --json").json["seed"].startswith("daily-")
    assert cli("new superstition --json").json["game"] == "superstition"


def test_a_survey_of_several_boards_has_a_row_with_the_rules_for_each(cli):
    games = [solitaire.deal("klondike", seed) for seed in ("a", "b")]
    Path("boards.txt").write_text("\n\n".join(exchange.write_deal(game, "pysol") for game in games))
    shown = cli("survey klondike --deals boards.txt --draw 1 --max-nodes 1 --csv rows.csv").out
    rows = list(csv.DictReader(Path("rows.csv").read_text().splitlines()))
    assert [row["deal"].split() for row in rows] == [game.deck for game in games]
    assert list(rows[1].items())[-4:] == [
        ("stock", "waste"),
        ("draw", "1"),
        ("passes", "unlimited"),
        ("scoring", "standard"),
    ]
    assert "undecided deals as lost" in shown


@pytest.mark.parametrize("command", ["hint --effort 0.01 --deal", "solve --max-nodes 100000 --deal"])
def test_settings_do_not_reach_a_deal_that_is_only_asked_about(cli, command):
    before = cli(command, "pysol:24")
    cli("config draw=1 scoring=vegas unicode=on color=always")
    assert cli(command, "pysol:24") == before


def test_a_link_is_a_deal_and_a_missing_file_is_none(cli):
    cli("new -f g.yaml --deal", "[this](greenfelt.net/klondike3?game=5)")
    assert solitaire.load("g.yaml").source == "greenfelt:5"
    assert "no such file" in cli("new --deal deals/pysol:24.txt", code=2).err
