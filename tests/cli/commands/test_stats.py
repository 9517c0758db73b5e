import os
import shutil

import pytest

import solitaire
from tests.support.vectors import FIXTURES, REPLAYS

WON = solitaire.load(REPLAYS / "klondike-cycle-win.yaml").game
LOST = solitaire.load(REPLAYS / "klondike-cycle-dead-end.yaml").game
REPLAY_OF = {
    "W": solitaire.Replay(WON),
    "w": solitaire.Replay(WON, hints=1, player="bo"),
    "L": solitaire.Replay(LOST),
    "-": solitaire.Replay(WON.at(20)),
    "0": solitaire.Replay(WON.at(0)),
}


def fill_library(marks):
    os.makedirs("library/games")
    for number, mark in enumerate(marks, start=995):
        solitaire.save(REPLAY_OF[mark], f"library/games/2026-01-01-{number}-klondike-1.yaml")


@pytest.mark.parametrize(
    ("marks", "played", "won", "assisted", "streak", "best_streak"),
    [
        ("WWWLLWW", 7, 5, 0, 2, 3),
        ("W0W0", 2, 2, 0, 2, 2),
        ("WW-", 3, 2, 0, 2, 2),
        ("WW-W", 4, 3, 0, 1, 2),
        ("WwW", 3, 2, 1, 1, 1),
        ("WL", 2, 1, 0, 0, 1),
        ("-", 1, 0, 0, 0, 0),
    ],
)
def test_wins_and_streaks(marks, played, won, assisted, streak, best_streak):
    fill_library(marks)
    (group,) = solitaire.stats().groups
    assert (group.played, group.won, group.assisted_wins) == (played, won, assisted)
    assert (group.streak, group.best_streak) == (streak, best_streak)
    assert solitaire.stats("library").groups == [group]


def test_the_report(cli, snapshot):
    cli("stats")
    fill_library("LW-wWW0")
    for copy in "ab":
        shutil.copy(REPLAYS / "klondike-vegas-dead-end.yaml", f"library/games/{copy}.yaml")
    shutil.copy(FIXTURES / "broken/claim-wrong.yaml", "library/games")
    for line in ("stats", "stats --unicode --player bo", "stats --game superstition", "stats library --json"):
        cli(line)
    assert cli("stats --json").json == solitaire.stats().to_dict()
    assert cli.transcript[: cli.transcript.rindex("$ solitaire")] == snapshot


@pytest.mark.parametrize(
    ("days", "streak", "best"),
    [
        (("2025-12-31", "2026-01-01", "2026-01-02", "2026-01-02-2"), 3, 3),
        (("2025-12-31", "2026-01-01"), 2, 2),
        (("2025-12-30", "2025-12-31"), 0, 2),
        (("2025-12-30", "2025-12-31", "2026-01-02", "2026-13-45"), 1, 2),
    ],
)
def test_the_run_of_dailies(cli, days, streak, best):
    for day in days:
        cli(f"play klondike --seed daily-{day}", stdin="d\n")
    dailies = cli("stats --json").json["groups"][0]["dailies"]
    assert (dailies["streak"], dailies["best_streak"]) == (streak, best)


def test_paths_without_a_replay_are_bad_usage(cli):
    os.mkdir("empty")
    assert "no replay was found" in cli("stats empty", code=2).err
    assert "missing" in cli("stats missing", code=2).err


def test_games_can_list_only_the_newest(cli):
    fill_library("WWL")
    assert "2 older games" in cli("games --top 1").out
    listed = cli("games --top 1 --json").json
    assert ([game["status"] for game in listed["games"]], listed["total"]) == (["lost"], 3)
