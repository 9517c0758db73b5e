import json
import re
from dataclasses import replace

import pytest

import solitaire
from solitaire.core.puzzle_setter import LEVELS
from solitaire.practice import puzzles
from solitaire.practice.attempt import Attempt
from solitaire.practice.puzzles import Play, Puzzle, fresh_puzzle, puzzle_at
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
    puzzle = puzzle_at(superstition(""), ["2"], ["1"])
    assert (puzzle.game.move_count, puzzle.best, puzzle.tempting.moves) == (0, ["2"], ["1"])
    assert Puzzle.from_dict(json.loads(json.dumps(puzzle.to_dict()))) == puzzle
    assert puzzle_at(superstition(""), ["1"], ["2"]) is None


@pytest.mark.parametrize("seed", ["1", "2", "3"])
def test_a_fresh_puzzle_follows_from_its_seed_and_its_trap_costs_a_point(seed):
    puzzle = fresh_puzzle("superstition", seed, {})
    assert puzzle == fresh_puzzle("superstition", seed, {})
    assert puzzle.judge(puzzle.best).is_right and not puzzle.judge([]).is_right
    assert puzzle.judge(puzzle.tempting.moves).loss >= 1


@pytest.mark.parametrize("level", LEVELS)
def test_a_fresh_puzzle_has_the_level_that_is_asked_for(level):
    assert fresh_puzzle("superstition", "q0", {}, level).to_dict()["level"] == level


@pytest.mark.parametrize(
    ("best", "level"),
    [("d", "easy"), ("d d d d w1", "easy"), ("12 d w1 3f", "medium"), ("12 w1 3f 4f", "hard")],
)
def test_a_klondike_level_counts_the_moves_besides_turns(endgame, best, level):
    assert replace(endgame, best=best.split()).level == level


def test_about_half_of_the_seeds_look_at_openings_first(monkeypatch):
    monkeypatch.setattr(puzzles, "_first_puzzle", lambda _game, _level, most_moves: most_moves)
    assert 30 < sum(fresh_puzzle("klondike", str(seed), {}) <= 40 for seed in range(100)) < 70


@needs_speed
def test_a_klondike_puzzle_holds_and_its_easy_answer_is_short():
    puzzle = fresh_puzzle("klondike", "q1", {"stock": "waste"}, "easy")
    assert len([move for move in puzzle.best if move != "d"]) <= 3
    assert puzzle.judge(puzzle.best).is_right and puzzle.judge(puzzle.tempting.moves).loss >= 0.15


def test_any_play_that_is_as_good_is_right(endgame):
    as_good = endgame.judge(["7f"])
    assert as_good.is_right
    assert [(row.name, row.figure) for row in as_good.rows] == [
        ("Tempting", "46 %"),
        ("Yours", "62 %"),
        ("Best", "62 %"),
    ]
    missed = endgame.judge(["36"])
    assert missed.loss == pytest.approx(4 / 24, abs=0.001)
    lost, yours, best = map(int, re.findall(r"([0-9]+) (?:%|points)", missed.text()))
    assert (yours, lost) == (46, best - yours)
    assert "of your chance to win.\nYours  46 %  9C onto 10D" in missed.text()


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
    attempt = Attempt(Puzzle(render(solitaire.Replay(game)), ["k"], None, 9, Play(["k"], None, 9)))
    attempt.play("x1")
    assert attempt.moves == ["k"]
