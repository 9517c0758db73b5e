import json
import os
from pathlib import Path

import pytest

import solitaire
from solitaire.library.settings import read_settings
from tests.support.vectors import REPLAYS

RED = "\x1b[31m"


def rules_of(outcome):
    return tuple(outcome.json["rules"].values())


def test_settings_are_shown_set_and_cleared(cli, snapshot):
    cli("config")
    assert not os.path.exists("library")
    cli("config STOCK=Waste 'player=Ann #1 = é' unicode=yes draw=1")
    cli("config draw= --json")
    for wrong in ("colour=never", "draw=4", "plain=maybe", "draw", "draw=1 draw=2", "'player=a\nb'"):
        cli(f"config {wrong}", code=2)
    cli("config draw=2 stock=cycle passes=3", code=2)
    assert Path("library/config.txt").read_text("utf-8") == "stock=waste\nplayer=Ann #1 = é\nunicode=on\n"
    assert cli.transcript == snapshot


@pytest.mark.parametrize(
    ("settings", "flags", "rules"),
    [
        ("stock=waste draw=1", "", ("waste", 1, "unlimited", "standard")),
        ("stock=waste draw=1", "--draw 3", ("waste", 3, "unlimited", "standard")),
        ("passes=3", "--stock cycle", ("cycle", 3, "unlimited", "standard")),
        ("stock=cycle draw=2", "--passes 1", ("waste", 2, 1, "standard")),
        ("scoring=vegas", "--draw 1", ("waste", 1, 1, "vegas")),
        ("stock=cycle draw=1", "--deal pysol:24", ("waste", 1, "unlimited", "standard")),
        ("draw=1", f"--like '{REPLAYS}/klondike-cycle-win.yaml'", ("cycle", 3, "unlimited", "standard")),
    ],
)
def test_flags_win_over_configured_rules(cli, settings, flags, rules):
    cli(f"config {settings}")
    assert rules_of(cli(f"new klondike --json {flags}")) == rules


def test_the_name_signs_new_games_of_either_kind(cli):
    cli("config player=Ann draw=1")
    for line in ("new superstition", "play klondike", "new klondike --player Bo", "new klondike --player ''"):
        cli(line)
    assert [game["player"] for game in cli("games --json").json["games"]] == [None, "Bo", "Ann", "Ann"]


def test_another_game_at_the_prompt_takes_the_configured_rules(cli):
    cli("config draw=1")
    for flags, draw in (("", 1), ("--no-save", 3), ("-f g.yaml", 3)):
        assert cli(f"play superstition --json {flags}", stdin="new klondike\n").json["rules"]["draw"] == draw


@pytest.mark.parametrize(
    "line",
    [
        "new klondike --seed 1",
        "play",
        "move d",
        "undo",
        "restart",
        "show",
        "games --resume 1",
        "replay --at 0",
    ],
)
def test_the_look_applies_in_the_library_unless_a_flag_says_otherwise(cli, line):
    cli("play klondike --seed 1", stdin="d d d\n")
    cli("config unicode=on color=always")
    shown = cli(line).out
    assert RED in shown and "♠" in shown
    shown = cli(f"{line} --no-unicode --color auto").out
    assert RED not in shown and "♠" not in shown
    assert cli(f"{line} --json").err == ""


def test_a_named_or_unsaved_game_never_depends_on_settings(cli, monkeypatch):
    def outputs():
        lines = ("new klondike --seed 1 -f g.yaml --force", "move d -f g.yaml", "replay g.yaml")
        shown = [cli(line) for line in (*lines, "play klondike --seed 1 --no-save", "play --no-save")]
        monkeypatch.setenv("SOLITAIRE_FILE", "g.yaml")
        shown.append(cli("show"))
        monkeypatch.delenv("SOLITAIRE_FILE")
        return shown, Path("g.yaml").read_text()

    cli("new klondike --seed 2")
    before = outputs()
    cli("config player=Ann draw=1 unicode=on color=always")
    assert outputs() == before


def test_a_faulty_line_is_named_and_passed_over_and_comments_are_kept(cli):
    os.mkdir("library")
    Path("library/config.txt").write_text("# mine\ndraw = 1\ncolor=pink\ndrwa=2\n")
    dealt = cli("new klondike --json")
    assert dealt.json["rules"]["draw"] == 1
    assert "config.txt:3: color is" in dealt.err and "config.txt:4: unknown setting" in dealt.err
    assert cli("new klondike").err.count("config.txt:3") == 1
    assert cli("config drwa= color=never").err == ""
    assert Path("library/config.txt").read_text() == "# mine\ndraw = 1\ncolor=never\n"


def test_settings_that_are_no_text_stop_no_game(cli):
    os.mkdir("library")
    Path("library/config.txt").write_bytes(b"\x80\x00\xff")
    assert "config.txt" in cli("new klondike").err


def test_scores_takes_neither_settings_nor_index_for_a_replay(cli):
    cli("config player=Ann")
    cli("play superstition --seed 1", stdin="1 2 3 4 k 1 2 3 4 k 1 2 3 4\n")
    solitaire.stats()
    assert json.loads(cli("scores --json").out)["skipped"] == []


def write_settings(text):
    os.makedirs("library", exist_ok=True)
    Path("library/config.txt").write_text(text, "utf-8")


@pytest.mark.parametrize(
    "name", ["me  # note", "me #note", '"A B"', "'A B'", "“A B”", "me ; note", "me#note", "Ann draw=1"]
)
def test_a_doubtful_name_is_kept_and_named_until_config_confirms_it(cli, name):
    write_settings(f"draw=1\nplayer={name}\n")
    assert "config.txt:2: your name is" in cli("new klondike").err
    assert cli("games --json").json["games"][0]["player"] == name
    assert cli("config", f"player={name}").err == ""
    assert cli("config --json").json["settings"]["player"] == name
    cli("config player=Bo")
    assert Path("library/config.txt").read_text() == "draw=1\nplayer=Bo\n"


@pytest.mark.parametrize("name", ["Ann #1", "Ann#1234", "C#", "O'Neil", "E=mc2"])
def test_a_name_that_is_no_slip_gets_no_note(cli, name):
    write_settings(f"player={name}\n")
    assert cli("config").err == ""


def test_other_values_may_have_a_comment_or_quotes(cli):
    write_settings('draw=1#3 is hard\nstock="waste"\ntimer=on ; why not\npasses= # none\n')
    shown = cli("config --json")
    chosen = {key: value for key, value in shown.json["settings"].items() if value is not None}
    assert (chosen, shown.err) == ({"stock": "waste", "draw": 1, "timer": True}, "")


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("stock=cycle\npasses=3\n", "config.txt:2: passes=3 has no effect"),
        ("passes=3\nstock=cycle\n", "config.txt:1: passes=3 has no effect"),
        ("draw=1\ndraw=2\n", "config.txt:1: draw is set again on line 2"),
    ],
)
def test_lines_that_contradict_each_other_are_named(cli, text, note):
    write_settings(text)
    assert note in cli("new klondike").err
    assert note in cli("config player=Ann").err
    assert note in cli("config scoring=vegas").err


def test_difficulty_and_winnable_are_no_rules(cli):
    cli("config difficulty=Easy winnable=yes draw=1")
    settings = read_settings()
    assert (settings.difficulty, settings.winnable, settings.rules) == ("easy", True, {"draw": 1})
    assert "easy, medium or hard" in cli("config difficulty=brutal", code=2).err
