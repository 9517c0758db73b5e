"""--daily, --difficulty, --like and --from."""

import datetime
import os
import shutil
from pathlib import Path

import pytest

import solitaire
from solitaire.dealing import DealRequest, retry
from solitaire.games.klondike.coach.difficulty import rate
from solitaire.library.game_files import current_file
from tests.support.endgames import needs_speed
from tests.support.vectors import REPLAYS

WIN = REPLAYS / "klondike-waste-draw-1-win.yaml"


def daily(day, game="klondike", **rules):
    return DealRequest(game, rules=rules, daily=datetime.date.fromisoformat(day)).fulfil().replay


@needs_speed
@pytest.mark.parametrize(
    ("day", "rules", "suffix"),
    [
        ("2026-12-25", {}, 1),
        ("2027-01-03", {}, 3),
        ("2026-12-27", {"stock": "waste"}, 2),
        ("2027-01-03", {"scoring": "vegas"}, 3),
        ("2026-12-27", {"draw": 1}, 1),
    ],
)
def test_the_daily_deal_is_the_first_that_can_be_won(day, rules, suffix):
    seeds = [f"daily-{day}", *(f"daily-{day}-{number}" for number in range(2, suffix + 1))]
    verdicts = [solitaire.solve(solitaire.deal("klondike", seed, **rules)).verdict for seed in seeds]
    assert verdicts == ["unwinnable"] * (suffix - 1) + ["winnable"]
    assert daily(day, **rules).game.seed == seeds[-1]


def test_an_undecided_deal_is_never_passed_over(monkeypatch):
    def gives_up(game, budget, tidy):
        assert (budget.seconds, budget.nodes) == (None, None)
        return solitaire.Solution("unknown", [], None, 1, "memory")

    monkeypatch.setattr("solitaire.library.daily.solve_within", gives_up)
    with pytest.raises(solitaire.UndecidedError, match="daily-2026-01-02"):
        daily("2026-01-02")


@needs_speed
def test_play_resumes_the_daily_that_was_asked_for(cli, monkeypatch):
    def moves_after(line):
        cli(line, stdin="d\n")
        return cli("show --json").json["move_count"]

    assert moves_after("play klondike --daily") == 1
    assert moves_after("play --daily --draw 1") == 1
    cli("new superstition")
    assert moves_after("play klondike --daily") == 2
    assert moves_after("play --daily") == 2
    assert len(os.listdir("library/games")) == 3
    assert "you had begun" in cli("new --daily").err
    monkeypatch.setattr("solitaire.library.game_files.today", lambda: "2026-01-03")
    assert moves_after("play --daily") == 1
    assert cli("show --json").json["seed"].startswith("daily-2026-01-03")


@needs_speed
@pytest.mark.parametrize(
    ("suffix", "is_daily"), [("", False), ("-2", False), ("-3", True), ("-03", False), ("-7", False)]
)
def test_only_the_days_own_seed_makes_a_daily(cli, monkeypatch, suffix, is_daily):
    monkeypatch.setattr("solitaire.library.game_files.today", lambda: "2027-01-03")
    cli(f"play klondike --seed daily-2027-01-03{suffix}", stdin="d\n")
    assert cli("stats --json").json["groups"][0]["dailies"]["played"] == is_daily
    state = cli("play --daily --json", stdin="show\n").json
    assert (state["seed"], state["move_count"]) == ("daily-2027-01-03-3", int(is_daily))


def test_a_seed_that_only_looks_like_a_daily_gives_no_result_to_share(cli):
    cli("new superstition --seed daily-2026-01-02-7")
    shown = cli("move", *cli("solve --json").json["moves"]).out
    assert "Daily" not in shown and "None" not in shown


def test_a_named_file_is_resumed_only_if_it_holds_todays_deal(cli):
    for move in "12":
        cli("play superstition --daily -f g.yaml", stdin=move)
    assert solitaire.load("g.yaml").game.moves == ["1", "2"]
    assert not os.path.exists("library")
    shutil.copy(WIN, "g.yaml")
    assert "--force" in cli("play superstition --daily -f g.yaml", code=2).err


@needs_speed
def test_finishing_a_daily_prints_a_result_that_spoils_nothing(cli):
    cli("new --daily")
    moves = solitaire.solve(solitaire.load(current_file()).game).moves
    assert "Daily" not in cli("move", *moves[:-1]).out
    cli("undo")
    shown = cli("move", *moves[-2:]).out
    assert shown.splitlines()[-2:] == [
        "Daily 2026-01-02: Klondike, cycle stock, draw 3, standard scoring",
        f"Won after {len(moves)} moves, with 1 undo. Score: {cli('show --json').json['score']}.",
    ]
    assert "Daily" not in cli("show -f", WIN).out


@needs_speed
@pytest.mark.parametrize("wanted", ["easy", "medium", "hard"])
def test_a_random_deal_has_the_difficulty(cli, wanted):
    cli(f"new --difficulty {wanted} --stock waste -f g.yaml")
    assert rate(solitaire.load("g.yaml").game.position) == wanted


@needs_speed
def test_a_named_deal_is_checked_for_its_difficulty(cli):
    rating = rate(solitaire.deal("klondike", 1).position)
    other = "easy" if rating == "hard" else "hard"
    assert f"is {rating} under" in cli(f"new klondike --seed 1 --difficulty {other}", code=1).err
    assert "unwinnable" in cli("new klondike --deal pysol:32007 --draw 1 --difficulty hard", code=1).err
    assert not os.path.exists("library")
    assert cli(f"new klondike --seed 1 --difficulty {rating} --json").json["seed"] == "1"


@pytest.mark.parametrize("path", sorted(REPLAYS.glob("*.yaml")), ids=lambda path: path.stem)
def test_like_starts_the_same_game_afresh(cli, path):
    cli("new -f g.yaml --like", path)
    assert cli("verify g.yaml --json --like", path).json["replays"][0]["move_count"] == 0
    assert solitaire.load("g.yaml").player is None and not solitaire.verify("g.yaml")[0].assisted


def test_a_retry_is_a_new_assisted_game(cli):
    original = f"{WIN.read_text()}notes: mine\n"
    Path("old.yaml").write_text(original)
    cli("play --from old.yaml --at 7 -f new.yaml --player bo", stdin="d\n")
    again = solitaire.load("new.yaml")
    assert again.game.moves == [*solitaire.load(WIN).game.moves[:7], "d"]
    assert again.player == "bo" and solitaire.verify("new.yaml")[0].assisted
    assert "another file" in cli("new --from old.yaml --at 7 -f ./old.yaml --force", code=2).err
    assert Path("old.yaml").read_text() == original
    assert "already won" in cli("new --from old.yaml").err
    assert cli("new --from old.yaml --at 0 --json").json["move_count"] == 0


def test_a_retry_shares_nothing_with_the_game_in_memory():
    replay = solitaire.Replay(solitaire.load(WIN).game, hints=2)
    again = retry(replay, 3)
    again.game.undo(2)
    assert (again.game.move_count, again.undos, again.hints, replay.game.status) == (1, 1, 2, "won")


def test_one_of_several_replays_can_be_chosen(cli):
    Path("two.yaml").write_text("game: klondike\nseed: a\n---\ngame: superstition\nseed: b\n")
    assert cli("new --like two.yaml --document 2 --json").json["game"] == "superstition"
    assert "--document" in cli("new --like two.yaml", code=2).err


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("new klondike --daily --seed 1", "--seed or --daily"),
        ("play --like g.yaml --from g.yaml", "--like or --from"),
        ("play --daily --difficulty easy", "same for everyone"),
        ("new klondike --difficulty brutal", "easy, medium or hard"),
        ("new superstition --difficulty easy", "no difficulty rating"),
        ("play --at 0", "--at needs --from"),
        ("play --document 1", "--document needs"),
        ("new --from g.yaml --at 9999", "there is no move 9999"),
        ("new superstition --like g.yaml", "is of Klondike"),
        ("new --like g.yaml --draw 3", "has draw 1, not 3"),
        ("new --like missing.yaml", "missing.yaml"),
    ],
)
def test_options_that_do_not_fit_are_refused(cli, line, message):
    shutil.copy(WIN, "g.yaml")
    assert message in cli(line, code=2).err
    assert not os.path.exists("library")
