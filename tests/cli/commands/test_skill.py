import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from random import Random

import pytest

import solitaire
from solitaire import coaching
from solitaire.core.intervals import difference_interval
from solitaire.games import find_game
from solitaire.library import reviews
from solitaire.library.game_files import current_file
from solitaire.library.played_games import digest_of_game
from solitaire.library.reviews import KeptMistake, KeptReview, ReviewCache

CACHE = Path("library/reviews")


def add_game(seed, moves="1 2", name="superstition", **details):
    game = solitaire.deal(name, seed)
    game.apply(moves)
    os.makedirs("library/games", exist_ok=True)
    solitaire.save(solitaire.Replay(game, **details), f"library/games/2026-01-01-{seed}-{name}.yaml")
    return game


def skill(**arguments):
    (group,) = solitaire.stats(**arguments).groups
    return group.skill


@pytest.fixture
def reviewed(monkeypatch):
    """The seeds of the games that are reviewed from now on."""
    seeds, analyze = [], coaching.analyze
    monkeypatch.setattr(
        coaching, "analyze", lambda game, **more: seeds.append(game.seed) or analyze(game, **more)
    )
    return seeds


def test_skill_sums_up_the_reviews_of_the_games_without_help(cli):
    analyses = [solitaire.analyze(add_game(seed, "1 2 3 4")) for seed in (1, 2, 3)]
    add_game(4, hints=1)
    add_game(5, undos=1)
    cli("play superstition --seed 1", stdin="2\n")
    found = cli("stats --review --jobs 2 --json").json["groups"][0]["skill"]
    mistakes = [mistake for analysis in analyses for mistake in analysis.mistakes]
    assert (found["reviewed"], found["missing"], found["trend"], found["latest"]) == (3, 0, None, None)
    assert found["mean_cost"] == pytest.approx(sum(analysis.cost for analysis in analyses) / 3)
    assert found["mean_blunders"] == sum(mistake.grade == "blunder" for mistake in mistakes) / 3 > 0
    words = find_game("superstition").puzzle_setter.mistake_kinds
    assert {kind["kind"] for kind in found["kinds"]} == {mistake.kind for mistake in mistakes}
    for kind in found["kinds"]:
        losses = [mistake.loss for mistake in mistakes if mistake.kind == kind["kind"]]
        assert (kind["description"], kind["count"]) == (words[kind["kind"]], len(losses))
        assert kind["cost"] == pytest.approx(sum(losses))


def test_a_review_is_made_once_on_request_and_again_if_the_game_changes(cli, reviewed):
    for seed in (1, 2):
        add_game(seed)
    assert "2 games not yet reviewed: run 'solitaire stats --review'" in cli("stats").out
    assert (reviewed, skill().reviewed, skill().mean_cost) == ([], 0, None)
    assert skill(review=True) == skill(review=True) == skill() == skill(paths="library")
    add_game(1, "2 1")
    assert (skill().missing, skill(review=True).missing, reviewed) == (1, 0, ["2", "1", "1"])


@pytest.mark.parametrize("change", ["version", "weights", "code", "build"])
def test_a_changed_coach_renews_the_reviews(monkeypatch, change):
    files = {"weights": Path("package/games/net.bin"), "code": Path("package/core/review.py")}
    for file in files.values():
        file.parent.mkdir(parents=True)
        file.write_text("1")
    monkeypatch.setattr(solitaire, "__file__", os.path.abspath("package/__init__.py"))
    add_game(1)
    skill(review=True)
    if change == "version":
        monkeypatch.setattr(solitaire, "__version__", "99")
    elif change == "build":
        is_compiled = find_game("klondike").is_search_compiled()
        monkeypatch.setattr(find_game("klondike"), "is_search_compiled", lambda: not is_compiled)
    else:
        files[change].write_text("2")
        reviews._checksum_of_coach.cache_clear()
    assert (skill().reviewed, skill(review=True).reviewed, skill().reviewed) == (0, 1, 1)


def test_a_damaged_value_costs_only_its_own_review():
    games = [add_game(seed) for seed in (1, 2, 3)]
    whole, key = skill(review=True), digest_of_game(games[0]).encode()
    CACHE.write_bytes(CACHE.read_bytes().replace(key + b'",', key + b'"\xff'))
    assert skill().reviewed == 2
    assert skill(review=True) == skill() == whole


def test_reviews_that_cannot_be_kept_fail_no_command(cli):
    cli("play superstition --seed 1", stdin="1\n")
    CACHE.mkdir()
    assert cli("stats --review --json").json["groups"][0]["skill"]["reviewed"] == 1
    cli("analyze")
    cli("puzzle --json")


def test_writers_at_the_same_time_lose_nothing():
    def keep(number):
        ReviewCache().add(KeptReview(str(number), number, []))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(keep, range(40)))
    cache = ReviewCache()
    assert [cache.get(str(number)).cost for number in range(40)] == list(range(40))


def test_reviewing_can_be_stopped_and_resumed(cli, monkeypatch, reviewed):
    def stop_at_two(_bar, done, total):
        if (done, total) == (2, 3):
            raise KeyboardInterrupt

    for seed in (1, 2, 3):
        add_game(seed)
    monkeypatch.setattr("solitaire_cli.output.ProgressBar.show", stop_at_two)
    assert "so far are kept" in cli("stats --review --jobs 1", code=130).err
    cli("stats --review --jobs 1")
    assert reviewed == ["3", "2", "1"]


def test_analyze_keeps_the_review_of_a_library_game_alone(cli, monkeypatch):
    cli("play superstition --seed 1 -f named.yaml", stdin="1\n")
    cli("analyze named.yaml")
    cli("play superstition --seed 2", stdin="1\n")
    with monkeypatch.context() as patch:
        patch.setenv("SOLITAIRE_FILE", current_file())
        cli("analyze")
    assert not CACHE.exists()
    assert cli("analyze --json").json["cost"] == skill().mean_cost


def test_a_game_past_the_limit_is_left_out_with_a_word(cli, monkeypatch, reviewed):
    monkeypatch.setattr("solitaire.progress.MAX_REVIEWED_MOVES", 2)
    add_game(1, "1 2 3")
    text = cli("stats --review").out
    assert "leaves out 1 game" in text and "not yet reviewed" not in text and not reviewed


def keep_costs(costs, lengths=None):
    cache = ReviewCache()
    for seed, cost in enumerate(costs):
        game = add_game(seed, "d" * (lengths[seed] if lengths else 9), "klondike")
        mistake = KeptMistake(1, "d", "d", cost, "blunder" if cost >= 0.2 else "mistake", "a", "one kind")
        cache.add(KeptReview(digest_of_game(game), cost, [mistake]))


HIGH, LOW = [0.3, 0.4] * 5, [0.1, 0.15] * 5


@pytest.mark.parametrize(
    ("costs", "lengths", "trend"),
    [
        (HIGH + LOW, None, "better"),
        (LOW + HIGH, None, "worse"),
        (HIGH[:9] + LOW, None, None),
        ([0.9, 0, 0, 0, 0] * 2 + [0] * 10, None, "unclear"),
        (HIGH + LOW, [9] * 10 + [2] * 10, "unclear"),
    ],
)
def test_a_trend_needs_enough_games_that_are_alike_and_a_wide_gap(costs, lengths, trend):
    keep_costs(costs, lengths)
    found = skill()
    assert (found.trend, found.latest.reviewed, found.earlier.reviewed) == (trend, 10, len(costs) - 10)
    assert found.latest.mean_cost == pytest.approx(sum(costs[-10:]) / 10)


def test_a_player_who_does_not_change_is_seldom_told_of_a_trend():
    random = Random(1)
    costs = ([random.expovariate(1) ** 2 for _ in range(60)] for _ in range(200))
    intervals = [difference_interval(each[:10], each[10:]) for each in costs]
    assert sum(low > 0 or high < 0 for low, high in intervals) <= 10


def test_the_text(cli, snapshot):
    keep_costs(HIGH + LOW)
    cli(
        "play superstition --seed 3",
        stdin="".join(f"{move}\n" for move in solitaire.solve(solitaire.deal("superstition", 3)).moves),
    )
    text = cli("stats").out
    assert "Completed 1" in text and "Mean moves" not in text
    assert text == snapshot
