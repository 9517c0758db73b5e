import json
import os

import pexpect
import pytest

import solitaire
from solitaire.library import SavedGame
from solitaire.progress import HighScores

SEVEN = "qd 2s 4c 9s qh 6s 10d"
FIVE = "2c 3c 4c 7c 5c"
PILES = "1: KH / 2: XX QS / 3: XX*2 5D / 4: XX*3 6D / 5: XX*4 7D / 6: XX*5 8D / 7: XX*6 9D"


def has_a_rival(position):
    saved = SavedGame(solitaire.Replay(solitaire.deal("klondike", position=position)))
    high_score, _ = HighScores().remarks(saved)
    return "first score" not in high_score


def test_a_script_gives_the_cards_on_its_first_line(cli):
    cli("config draw=1")
    cli("play klondike --table", stdin=f"{SEVEN}  # as dealt\nd=4d\n")
    (listed,) = cli("games --json").json["games"]
    assert listed["file"].endswith("-klondike-table.yaml")
    assert solitaire.load(listed["file"]).game.moves == ["d=4D"]


def test_a_bot_gets_an_answer_to_the_cards_too(cli):
    out = cli("play superstition --table --json --no-save", stdin=f"{FIVE}\n1=5d\nnew --table {FIVE}\n").out
    states = [json.loads(line) for line in out.splitlines()]
    assert [(state["seed"], state["move_count"]) for state in states] == [(None, 0), (None, 1), (None, 0)]


def test_a_terminal_asks_again_after_a_mistake():
    child = pexpect.spawn("solitaire play klondike --table --plain -f g.yaml", encoding="utf-8", timeout=30)
    for expected, typed in (("seven face-up cards", "qd 2s"), ("not 2", SEVEN), ("at the table", "quit")):
        child.expect(expected)
        child.sendline(typed)
    child.expect(pexpect.EOF)
    assert solitaire.load("g.yaml").game.has_unknown_cards


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--table", "--deal"),
        ("--table --seed 1", "not both"),
        ("--table --winnable", "unknown"),
        (f"--deal '{SEVEN}' --winnable", "unknown cards"),
        (f"--deal '{SEVEN}' --difficulty easy", "every card known"),
    ],
)
def test_what_cannot_be_done_with_unknown_cards(cli, flags, message):
    assert message in cli(f"play klondike {flags}", code=2).err
    assert not os.path.exists("library")


@pytest.mark.parametrize(
    ("settings", "text", "flags", "rules", "note"),
    [
        ("draw=1", "", "", ("cycle", 1), ""),
        ("draw=1", "rules: draw=3 /", "", ("cycle", 3), "implies --draw 3"),
        ("draw=1", "rules: draw=3 /", "--draw 2", ("cycle", 2), ""),
        ("stock=cycle", "waste: 9C /", "", ("waste", 3), "implies --stock waste"),
    ],
)
def test_flags_beat_a_positions_rules_which_beat_the_settings(cli, settings, text, flags, rules, note):
    cli(f"config {settings}")
    dealt = cli(f"new klondike --json {flags} --deal", f"{text} {PILES} / stock: rest")
    assert tuple(dealt.json["rules"].values())[:2] == rules
    assert note in dealt.err and bool(note) == bool(dealt.err)


def test_a_table_game_can_be_started_again_in_every_way(cli):
    cli("play superstition --table -f g.yaml", stdin=f"{FIVE}\n1=5d 2=5h\n")
    first = cli("replay g.yaml --at 0 --json").json["board"]
    assert cli("new --like g.yaml --json").json["board"] == first
    assert cli("new --from g.yaml --at 1 --json").json["board"]["fate"] == "5D"
    assert cli("restart --json").json["board"] == first


def test_table_games_have_a_record_of_their_own(cli):
    cli("play klondike --seed 1", stdin="d\n")
    for _ in range(2):
        cli("play klondike --table", stdin=f"{SEVEN}\nd=4d6d8s\n")
    groups = cli("stats --json").json["groups"]
    assert [(group["from_position"], group["played"]) for group in groups] == [(True, 2), (False, 1)]
    assert has_a_rival(SEVEN)
    assert not has_a_rival(f"ac {SEVEN[3:]}")
