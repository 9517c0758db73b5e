import json
import re

import pytest

import solitaire
from solitaire.core.puzzle_setter import LEVELS
from solitaire.practice import puzzles
from solitaire.practice.puzzles import Attempt, Play, Puzzle, fresh_puzzle, judge, puzzle_at
from solitaire.practice.queue import kinds_of_mistake
from solitaire.replay.writer import render
from tests.support.endgames import needs_speed
from tests.support.real_cards import at_the_table
from tests.support.vectors import FIXTURES


def superstition(moves):
    game = solitaire.deal("superstition", 3)
    game.apply(moves)
    return game


@pytest.fixture
def endgame():
    """With real cards. Its best play wins 5 layouts of 8, and 36 wins 11 of 24."""
    vector = json.loads((FIXTURES / "vectors/endgames.jsonl").read_text().splitlines()[0])
    game = solitaire.deal("klondike", position=vector["position"], stock="waste")
    return Puzzle(render(solitaire.Replay(game)), ["3f"], 0.625, None, Play(["36"], 11 / 24, None))


def test_a_wide_gap_makes_a_puzzle():
    game = superstition("")
    margins = game.kind.puzzle_setter.margins(game.observe())
    puzzle = puzzle_at(game, ["2"], ["1"], margins)
    assert puzzle.kind == "missed-match"
    assert (puzzle.game.move_count, puzzle.best, puzzle.tempting.moves) == (0, ["2"], ["1"])
    assert Puzzle.from_dict(json.loads(json.dumps(puzzle.to_dict()))) == puzzle
    assert puzzle_at(game, ["1"], ["2"], margins) is None


@pytest.mark.parametrize("seed", ["1", "2", "3"])
def test_a_fresh_puzzle_follows_from_its_seed_and_its_trap_costs_a_point(seed):
    puzzle = fresh_puzzle("superstition", seed, {})
    assert puzzle == fresh_puzzle("superstition", seed, {})
    assert judge(puzzle, puzzle.best).is_right and not judge(puzzle, []).is_right
    assert puzzle.expected_score - puzzle.tempting.expected_score >= 1
    assert not judge(puzzle, puzzle.tempting.moves).is_right


@pytest.mark.parametrize("level", LEVELS)
def test_a_fresh_puzzle_has_the_level_that_is_asked_for(level):
    assert fresh_puzzle("superstition", "q0", {}, level).to_dict()["level"] == level


@pytest.mark.parametrize(
    ("best", "level"),
    [("d", "easy"), ("d d d d w1", "easy"), ("12 d w1 3f", "medium"), ("12 w1 3f 4f", "hard")],
)
def test_a_klondike_level_counts_the_moves_besides_turns(endgame, best, level):
    assert endgame.game.kind.puzzle_setter.level_of(endgame.game.observe(), best.split()) == level


def test_about_half_of_the_seeds_look_at_openings_first(monkeypatch):
    monkeypatch.setattr(puzzles, "_first_puzzle", lambda _game, _level, most_moves: most_moves)
    assert 30 < sum(fresh_puzzle("klondike", str(seed), {}) <= 40 for seed in range(100)) < 70


@needs_speed
def test_a_klondike_puzzle_holds_and_its_easy_answer_is_short():
    puzzle = fresh_puzzle("klondike", "q1", {"stock": "waste"}, "easy")
    assert len([move for move in puzzle.best if move != "d"]) <= 3
    assert judge(puzzle, puzzle.best).is_right and not judge(puzzle, puzzle.tempting.moves).is_right
    assert puzzle.win_chance - puzzle.tempting.win_chance >= 0.15


def test_any_play_that_is_as_good_is_right(endgame):
    as_good = judge(endgame, ["7f"])
    assert as_good.is_right
    assert [(row.name, row.figure) for row in as_good.rows] == [
        ("Tempting", "46 %"),
        ("Yours", "62 %"),
        ("Best", "62 %"),
    ]
    missed = judge(endgame, ["36"])
    assert not missed.is_right
    lost, yours, best = map(int, re.findall(r"([0-9]+) (?:%|percentage points)", missed.text()))
    assert (yours, lost) == (46, best - yours)
    assert "of your chance to win.\nYours  46 %  9C onto 10D" in missed.text()


@pytest.mark.parametrize(("seed", "level"), [("4", "medium"), ("5", None)])
def test_an_answer_is_a_miss_only_if_a_review_would_grade_it(seed, level):
    puzzle = fresh_puzzle("superstition", seed, {}, level)
    for move in puzzle.game.legal_moves():
        game = puzzle.game.copy()
        game.apply(move)
        graded = [mistake.move for mistake in solitaire.analyze(game).mistakes]
        assert judge(puzzle, [move]).is_right == (game.move_count not in graded)


@pytest.mark.parametrize("kind", sorted(kinds_of_mistake()["superstition"].keys() - {"other"}))
def test_a_review_gives_the_trap_of_a_fresh_puzzle_the_kind_that_was_asked_for(kind):
    puzzle = fresh_puzzle("superstition", "c", {}, kind=kind)
    game = puzzle.game.copy()
    game.apply(puzzle.tempting.moves)
    last = solitaire.analyze(game).mistakes[-1]
    assert (puzzle.kind, last.kind, last.move) == (kind, kind, game.move_count)


def test_a_play_ends_before_a_new_card_shows_and_a_refused_line_changes_nothing(endgame):
    attempt = Attempt(endgame)
    with pytest.raises(solitaire.IllegalMoveError):
        attempt.play("3f 11")
    attempt.play("3f")
    attempt.undo()
    assert (attempt.moves, attempt.game.move_count) == ([], 0)
    attempt.play("3f 2s never-read")
    assert (attempt.is_over, attempt.moves, attempt.game.moves) == (True, ["3f", "7f"], ["3f"])
    assert endgame.game.move_count == 0


def test_a_discard_with_real_cards_needs_no_names_and_may_name_a_lower_pair():
    game = at_the_table(superstition("1 2 3 4"))
    discard = Play([game.legal_moves()[-1]], None, 8)
    attempt = Attempt(Puzzle(render(solitaire.Replay(game)), ["k"], None, 9, discard))
    attempt.play("x1")
    assert attempt.moves == ["k"]
