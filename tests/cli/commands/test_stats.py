import os
import shutil

import pytest

import solitaire
from tests.support.vectors import FIXTURES, REPLAYS

WON = solitaire.load(REPLAYS / "klondike-cycle-win.yaml").game
LOST = solitaire.load(REPLAYS / "klondike-cycle-dead-end.yaml").game
DETAILS = {"w": {"hints": 1, "player": "bo"}}
GAME_OF = {"W": WON, "w": WON, "L": LOST, "-": WON.at(20), "0": WON.at(0)}


def fill_library(marks):
    os.makedirs("library/games")
    for number, mark in enumerate(marks, start=995):
        replay = solitaire.Replay(GAME_OF[mark], **DETAILS.get(mark, {}))
        solitaire.save(replay, f"library/games/2026-01-01-{number}-klondike-1.yaml")


@pytest.fixture
def _no_repeats(monkeypatch):
    """The library is filled with copies of two games, which here stand for as many deals."""
    monkeypatch.setattr("solitaire.library.played_games.cards_digest", lambda deal: None)


@pytest.fixture
def _settled_files(monkeypatch):
    """The index leaves out a file that has only just been written, so a quick test might see no index."""
    monkeypatch.setattr("solitaire.library.played_games._has_settled", lambda *_: True)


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
@pytest.mark.usefixtures("_no_repeats")
def test_wins_and_streaks(marks, played, won, assisted, streak, best_streak):
    fill_library(marks)
    (group,) = solitaire.stats().groups
    assert (group.played, group.won, group.assisted_wins) == (played, won, assisted)
    assert (group.streak, group.best_streak) == (streak, best_streak)
    assert solitaire.stats("library").groups == [group]


@pytest.mark.usefixtures("_no_repeats", "_settled_files")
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
        (("2025-12-31", "2026-01-01", "2026-01-02", "2026-01-02"), 3, 3),
        (("2025-12-31", "2026-01-01-2", "2026-01-02-1"), 0, 1),
        (("2025-12-31", "2026-01-01"), 2, 2),
        (("2025-12-30", "2025-12-31"), 0, 2),
        (("2025-12-30", "2025-12-31", "2026-01-02", "2026-13-45"), 1, 2),
    ],
)
def test_the_run_of_dailies(cli, days, streak, best):
    for day in days:
        cli(f"play superstition --seed daily-{day}", stdin="1\n")
    dailies = cli("stats --json").json["groups"][0]["dailies"]
    assert (dailies["streak"], dailies["best_streak"]) == (streak, best)


@pytest.mark.parametrize("script", ["stats", "games"])
@pytest.mark.parametrize("elsewhere", ["--no-save", "-f g.yaml"])
@pytest.mark.usefixtures("_settled_files")
def test_a_game_that_is_kept_elsewhere_writes_no_index(cli, elsewhere, script):
    fill_library("WL")
    cli(f"play klondike {elsewhere}", stdin=script)
    assert os.listdir("library") == ["games"]
    cli("play klondike", stdin="stats")
    assert "index" in os.listdir("library")


def test_paths_without_a_replay_are_bad_usage(cli):
    os.mkdir("empty")
    assert "no replay was found" in cli("stats empty", code=2).err
    assert "missing" in cli("stats missing", code=2).err


def test_games_can_list_only_the_newest(cli):
    fill_library("WWL")
    assert "2 older games" in cli("games --top 1").out
    listed = cli("games --top 1 --json").json
    assert ([game["status"] for game in listed["games"]], listed["total"]) == (["lost"], 3)


def test_a_deal_that_is_dealt_again_makes_no_unassisted_win(cli):
    cli("play", stdin=(FIXTURES / "scripts/same-deal-again.txt").read_text())
    (group,) = solitaire.stats().groups
    assert (group.won, group.assisted_wins, group.best_streak) == (0, 3, 0)
    assert solitaire.stats("library").groups == [group]
    shutil.copytree("library/games", "elsewhere")
    assert solitaire.stats("elsewhere").groups[0].won == 2


@pytest.mark.parametrize(
    ("earlier", "won"),
    [("", 1), ("d", 0), ("d\nundo", 0), ("new 1 --draw 1\nd", 0), ("new 2\nd", 1)],
)
def test_what_counts_as_an_earlier_try(cli, earlier, won):
    script = f"{earlier}\nnew {WON.seed} --draw 3\n{' '.join(WON.moves)}\n"
    cli(f"play klondike --seed {WON.seed}", stdin=script)
    assert sum(group.won for group in solitaire.stats().groups) == won


def test_a_daily_that_is_dealt_again_says_so(cli):
    moves = solitaire.solve(solitaire.deal("superstition", "daily-2026-01-02")).moves
    cli("play superstition --daily", stdin="1\n")
    cli("new superstition --daily")
    assert "an earlier try" in cli("move", *moves).out
    assert "Dailies: 1 played, 0 completed, and 1 with help." in cli("stats").out
    cli("games --resume 2")
    assert "an earlier try" in cli("move 2 3 4 k 1 2 3 4").out


def test_moves_and_times_are_of_unassisted_wins(cli):
    os.mkdir("mine")
    for name, details in enumerate([{"seconds": 61}, {"seconds": 7201}, {}, {"seconds": 5, "undos": 1}]):
        solitaire.save(solitaire.Replay(WON, **details), f"mine/{name}.yaml")
    solitaire.save(solitaire.Replay(LOST, seconds=2), "mine/lost.yaml")
    assert f"Mean moves in a win: {WON.move_count}. Best time: 1:01. Mean: 1:00:31." in cli("stats mine").out


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps no pipes in folders")
def test_the_library_is_searched_as_any_folder_is(cli):
    os.makedirs("library/games/folder.yaml")
    solitaire.save(WON, "library/games/A.YAML")
    for name in ("games/pipe.yaml", "index", "current", "config.txt"):
        os.mkfifo(f"library/{name}")
    os.symlink("pipe.yaml", "library/games/link.yaml")
    assert "Won 1 of 1" in cli("stats").out
    assert [game["status"] for game in cli("games --json").json["games"]] == ["won"]
