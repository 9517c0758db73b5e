import json
import os
import re
import shutil
from itertools import count
from pathlib import Path

import pytest

import solitaire
from solitaire.dealing import DealRequest
from solitaire.library.game_files import current_file
from solitaire.library.played_games import digest_of_game
from solitaire.library.reviews import KeptMistake, KeptReview, ReviewCache
from solitaire.practice import queue
from solitaire.practice.puzzles import Play, Puzzle
from solitaire.replay.writer import render
from tests.support.emulator import CTRL_D, ENTER, play
from tests.support.endgames import needs_speed
from tests.support.vectors import FIXTURES

GAME = Path("library/games/mine.yaml")


@pytest.fixture
def _a_game_with_mistakes():
    """Its first Fate is not put on its match."""
    os.makedirs(GAME.parent)
    game = solitaire.deal("superstition", 3)
    game.apply("1")
    solitaire.save(game, GAME)


def answer(moves):
    return f"{' '.join(moves)}\ndone\n"


def on_day(monkeypatch, day):
    monkeypatch.setattr("solitaire.library.game_files.today", lambda: day)


@pytest.mark.usefixtures("_a_game_with_mistakes")
def test_a_missed_puzzle_comes_back_on_a_later_day_until_it_is_solved(cli, monkeypatch):
    first = cli("puzzle --json").json
    assert "seed: '3'" in first["replay"] and "puzzles" not in cli("stats --json").json
    groups, saved = cli("stats --json").json["groups"], GAME.read_bytes()
    assert (first["best"], first["tempting"]["moves"]) == (["2"], ["1"])
    assert "0 solved of 1 tried" in cli("puzzle", stdin=answer(first["tempting"]["moves"])).out
    assert cli("puzzle superstition --json").json != first
    assert GAME.read_bytes() == saved
    assert cli("stats --json").json["groups"] == groups

    on_day(monkeypatch, "2026-01-03")
    GAME.unlink()
    assert "Missed puzzle" in cli("puzzle", stdin=answer(first["best"])).out
    assert cli("stats --json").json["puzzles"] == {"tried": 1, "solved": 1, "waiting": 0}
    assert "puzzles" not in cli("stats --game klondike --json").json
    on_day(monkeypatch, "2026-01-04")
    assert cli("puzzle superstition --json").json != first


def test_an_answer_that_was_just_shown_earns_nothing(cli):
    best = cli("puzzle superstition --seed 1 --json").json["best"]
    assert not os.path.exists("library")
    cli("puzzle superstition --seed 1", stdin="done\n")
    assert "does not count" in cli("puzzle superstition --seed 1", stdin=answer(best)).out
    assert "0 solved of 1 tried" in cli("stats").out


def test_a_refused_line_ends_a_script_and_counts_no_try(cli):
    assert "is no move" in cli("puzzle superstition --seed 1", stdin="oops\ndone\n", code=1).err
    assert solitaire.stats().puzzles is None


def test_each_game_is_searched_once_until_it_changes(cli, monkeypatch):
    searched = []

    def review_of(game, progress):
        searched.append(game.seed)
        return KeptReview(digest_of_game(game), 0, [])

    monkeypatch.setattr(queue, "review_of", review_of)
    cli("play superstition --seed a", stdin="1\nnew b\n1\nnew c\n1\n")
    cli("play klondike --seed other", stdin="d\n")
    for line in ("games --resume 3", "move 2"):
        cli(line)
        cli("puzzle superstition --json")
    assert searched == ["c", "b", "a", "b"]


@pytest.mark.usefixtures("_a_game_with_mistakes")
def test_an_edit_that_keeps_a_games_size_is_searched(cli):
    with_mistake = GAME.read_text()
    GAME.write_text(with_mistake.replace("  1\n", "  2\n"))
    assert "seed: '3'" not in cli("puzzle superstition --json").json["replay"]
    GAME.write_text(with_mistake)
    assert "seed: '3'" in cli("puzzle superstition --json").json["replay"]


DAMAGED = (FIXTURES / "library/puzzles-damaged").read_text()
WHOLE = DAMAGED.replace('"tried_on": null', '"tried_on": "2026-01-01"')


def with_each_value_wrong(values):
    """Every copy of a record in which one value, at any depth, is replaced or left out."""
    for key, value in values.items():
        yield {other: kept for other, kept in values.items() if other != key}
        for wrong in (None, 7, float("nan"), "9", "", [], ["9"], ["3", "3"], [None], {}):
            yield values | {key: wrong}
        if isinstance(value, dict):
            yield from (values | {key: wrong} for wrong in with_each_value_wrong(value))


def test_a_record_with_any_wrong_value_is_called_damaged_or_works(cli, monkeypatch):
    os.mkdir("library")
    Path("library/puzzles").write_text(WHOLE)
    puzzle = Puzzle.from_dict(cli("puzzle --json").json)
    monkeypatch.setattr(queue, "fresh_puzzle", lambda *_: puzzle)
    others = {"searched": {"a.yaml": 1}, "too_slow": {"b.yaml": "2026-01-01"}, "rungs": {"superstition": 4}}
    damaged = 0
    for record in with_each_value_wrong(json.loads(WHOLE) | others):
        Path("library/puzzles").write_text(json.dumps(record))
        solitaire.stats()
        try:
            posed = queue.PuzzleQueue(DealRequest("superstition"), any_game=True).next()
        except solitaire.StorageError as error:
            assert "is damaged" in error.message
            damaged += 1
        else:
            assert (posed.puzzle.best, posed.puzzle.tempting.moves) == (["3"], ["4"])
            assert posed.puzzle.game.move_count == 12 and isinstance(posed.file, str | None)
    assert damaged > 150


@pytest.mark.parametrize(
    "damage", ["", "[]", '{"puzzles": {"a": {}}, "searched": {}}', DAMAGED, "[" * 100_000], ids=range(5)
)
def test_a_damaged_record_is_named_and_kept(cli, damage):
    os.mkdir("library")
    Path("library/puzzles").write_text(damage)
    assert "library/puzzles: the record of your puzzles is damaged" in cli("puzzle", code=2).err
    assert "library/puzzles: the record of your puzzles is damaged" in cli("stats").out
    assert "is damaged" in cli("stats --json").json["puzzles_error"]["message"]
    assert Path("library/puzzles").read_text() == damage


@pytest.mark.usefixtures("_a_game_with_mistakes")
def test_the_word_leads_to_puzzles_and_back_to_the_game(cli):
    best = cli("puzzle --json").json["best"]
    terminal = play("klondike", "--seed", 42)
    assert "Not seen yet" in terminal.enter("puzzle superstition", "Find the best play")
    terminal.enter(" ".join(best), "1 solved of 1")
    terminal.press(ENTER, "Find the best play")
    assert "seed 42" in terminal.enter("quit", "Back to your game")
    assert terminal.finish(CTRL_D)[0] == 0
    assert solitaire.load(current_file()).hints == 0


@pytest.mark.usefixtures("_a_game_with_mistakes")
def test_puzzles_and_statistics_share_their_reviews(cli, monkeypatch):
    cli("puzzle --json")
    assert solitaire.stats().groups[0].skill.reviewed == 1
    os.remove("library/puzzles")
    monkeypatch.setattr(queue, "review_of", None)
    assert "seed: '3'" in cli("puzzle --json").json["replay"]


@pytest.mark.usefixtures("_a_game_with_mistakes")
@pytest.mark.parametrize("elsewhere", ["--no-save", "-f g.yaml"])
def test_a_game_that_is_kept_elsewhere_writes_no_review(elsewhere):
    terminal = play("superstition", *elsewhere.split())
    assert "mine.yaml" in terminal.enter("puzzle", "Find the best play")
    terminal.finish(CTRL_D)
    assert not os.path.exists("library/reviews")


def test_the_level_follows_the_results_in_each_game_except_under_a_seed(cli):
    seeded = cli("puzzle superstition --seed 1 --json").json
    puzzles = queue.PuzzleQueue(DealRequest("superstition"), any_game=False)
    seeds = count()

    def level_after(level, *results):
        for is_right in results:
            replay = render(solitaire.Replay(solitaire.deal("superstition", next(seeds))))
            puzzle = Puzzle(replay, ["1"], None, 9, Play(["2"], None, 1))
            object.__setattr__(puzzle, "level", level)
            puzzles.note_try(queue.PosedPuzzle(puzzle), is_right=is_right)
        return puzzles.level_in("superstition")

    assert level_after("easy", False, True, True) == "easy"
    assert level_after("easy", *[True] * 9) == level_after("hard", False, False) == "medium"
    assert cli("puzzle superstition --json").json["level"] == "medium"
    assert level_after("medium", True, True, True) == level_after("hard", *[True] * 9, False) == "hard"
    assert (level_after("hard", False), puzzles.level_in("klondike")) == ("medium", "easy")
    assert cli("puzzle superstition --seed 1 --json").json == seeded


@pytest.mark.usefixtures("_a_game_with_mistakes")
def test_a_chosen_level_holds_for_the_players_own_mistakes_too(cli):
    other = cli("puzzle superstition --level medium --json").json
    assert other["level"] == "medium" and "seed: '3'" not in other["replay"]
    assert "seed: '3'" in cli("puzzle --level easy --json").json["replay"]


@pytest.mark.usefixtures("_a_game_with_mistakes")
def test_a_game_that_uses_up_the_time_is_named_and_lets_the_others_by(cli, monkeypatch):
    cli("play superstition --seed slow", stdin="1 2 3 4 k 1 2 3 4\n")
    ticks = count()
    monkeypatch.setattr(queue, "thread_time", lambda: next(ticks) * 0.5)
    note = cli("puzzle superstition --json").err
    assert "ran out of time in library/games/2026-01-02-001-superstition-slow.yaml" in note
    assert next(ticks) < 12
    assert "seed: '3'" in cli("puzzle superstition --json").json["replay"]
    cli("puzzle", stdin="done\n")
    cli("analyze")
    assert "seed: 'slow'" in cli("puzzle superstition --json").json["replay"]


@pytest.mark.usefixtures("_a_game_with_mistakes")
def test_a_search_that_runs_out_between_games_goes_on_next_time(cli, monkeypatch):
    monkeypatch.setattr(queue, "_SEARCH_SECONDS", 0)
    assert "ran out of time, and goes on" in cli("puzzle superstition").out
    monkeypatch.setattr(queue, "_SEARCH_SECONDS", 5)
    assert "ran out" not in (text := cli("puzzle superstition").out) and "from your game" in text


def test_a_large_mistake_that_makes_no_puzzle_is_named(cli):
    cli("play superstition --seed 3", stdin="2\n")
    overrated = KeptMistake(1, "2", "1", 3, "blunder", "other", "other errors")
    ReviewCache().add(KeptReview(digest_of_game(solitaire.load(current_file()).game), 3, [overrated]))
    note = cli("puzzle superstition --json").err
    assert "move 1 of 2026-01-02-001-superstition-3.yaml, makes no puzzle" in note


def test_a_game_past_the_reviews_limit_is_named(cli, monkeypatch):
    monkeypatch.setattr("solitaire.coaching.MAX_REVIEWED_MOVES", 1)
    cli("play superstition --seed 3", stdin="1 2\n")
    assert "makes no puzzles: a review takes at most 1 moves" in cli("puzzle superstition --json").err


@needs_speed
def test_a_blunder_makes_a_puzzle_however_long_its_answer(cli, monkeypatch):
    monkeypatch.setattr(queue, "_SEARCH_SECONDS", 100)
    os.makedirs(GAME.parent)
    shutil.copy(FIXTURES / "library/blunder-with-a-long-answer.yaml", GAME)
    text = cli("puzzle --level hard", stdin="w1\ndone\nw\nw\nq\nquit\n").out
    assert "Puzzle (hard) from your game mine.yaml, move 49" in text and "That gives up" in text
    assert "The best play, step 2 of" in text and text.count("That gives up") == 2


@pytest.mark.usefixtures("_a_game_with_mistakes")
def test_the_command_that_stats_prints_poses_your_own_mistake_and_then_fresh_ones(cli):
    cli("analyze library/games/mine.yaml")
    (command,) = re.findall("To practise: solitaire (.*)", cli("stats").out)
    own = cli(f"{command} --json").json
    assert own["kind"] == "missed-match" and "seed: '3'" in own["replay"]
    cli(command, stdin=answer(own["best"]))
    fresh = cli("puzzle --kind Missed-Match --json").json
    assert fresh["kind"] == "missed-match" and fresh["replay"] != own["replay"]


def test_an_inaccuracy_makes_a_puzzle_only_for_its_kind(cli):
    cli("play superstition --seed 12", stdin="1\n")
    (mistake,) = solitaire.analyze(solitaire.load(current_file()).game).mistakes
    assert mistake.grade == "inaccuracy"
    assert "from your game" not in cli("puzzle superstition").out
    assert "from your game" in cli(f"puzzle --kind {mistake.kind}").out


def test_a_kind_that_cannot_be_posed_is_refused_in_plain_words(cli):
    unknown = cli("puzzle --kind hast", code=2).err
    assert "haste" in unknown and "kept-strays" in unknown
    assert "Superstition has ended-game" in cli("puzzle superstition --kind haste", code=2).err
    assert "--scoring vegas" in cli("puzzle --kind card-brought-down --scoring standard", code=2).err
    assert "--passes 3" in cli("puzzle --kind needless-pass --stock cycle", code=2).err


@needs_speed
@pytest.mark.parametrize(("kind", "rule"), [("needless-pass", "passes: 3"), ("wrong-pile", "stock: cycle")])
def test_a_fresh_puzzle_has_the_rules_that_its_kind_needs(cli, kind, rule):
    puzzle = cli(f"puzzle --kind {kind} --seed a --json").json
    assert puzzle["kind"] == kind and rule in puzzle["replay"]


def test_the_next_run_does_not_pose_a_neighbouring_move(cli):
    cli("play superstition --seed 5", stdin="1 2\n")
    origins = [cli("puzzle superstition", stdin="answer\n").out for _ in range(3)]
    assert ["from your game" in text for text in origins] == [True, False, True]


@needs_speed
def test_done_before_the_choice_asks_to_go_on_and_counts_no_try(cli):
    text = cli("puzzle klondike --seed 3 --level hard", stdin="2f\ndone\n").out
    assert "Go on" in text and solitaire.stats().puzzles is None
