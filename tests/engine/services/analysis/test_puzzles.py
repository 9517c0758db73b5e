import json
import re

import pytest

import solitaire
from solitaire.replay.writer import render
from solitaire.services.analysis.puzzles import Play, Puzzle, fresh_puzzle, puzzles_in
from solitaire.services.practice.attempt import Attempt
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


def test_a_mistake_makes_a_puzzle_and_a_sound_move_none():
    (puzzle,) = puzzles_in(superstition("1"))
    assert (puzzle.game.move_count, puzzle.best, puzzle.tempting.moves) == (0, ["2"], ["1"])
    assert Puzzle.from_dict(json.loads(json.dumps(puzzle.to_dict()))) == puzzle
    assert puzzles_in(superstition("2")) == []


@pytest.mark.parametrize("seed", ["1", "2", "3"])
def test_a_fresh_puzzle_follows_from_its_seed_and_its_trap_costs_a_point(seed):
    puzzle = fresh_puzzle("superstition", seed, {})
    assert puzzle == fresh_puzzle("superstition", seed, {})
    assert puzzle.judge(puzzle.best).is_right and not puzzle.judge([]).is_right
    assert puzzle.judge(puzzle.tempting.moves).loss >= 1


def test_any_play_that_is_as_good_is_right(endgame):
    assert endgame.judge(["7f"]).is_right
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
