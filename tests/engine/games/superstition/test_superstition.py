import pytest

import solitaire
from tests.support.vectors import REPLAYS, rows


def test_points_and_turns_count_only_after_the_fourth_fate():
    game = solitaire.deal("superstition", 42)
    game.apply("1 2 3")
    assert (game.score, [place["turns"] for place in game.view()["places"]]) == (0, [0, 0, 0, 0])
    game.apply("4")
    assert (game.score, [place["turns"] for place in game.view()["places"]]) == (3, [1, 0, 0, 0])


@pytest.mark.parametrize(("typed", "logged"), [("x1", "k"), ("X421", "x24"), ("K", "k")])
def test_discards_are_logged_rising_and_without_lower_pairs(typed, logged):
    assert solitaire.deal("superstition", 42).apply(f"1 2 3 4 {typed}")[-1] == logged


def test_the_last_hand_has_eight_cards_once_the_deck_runs_out():
    view = solitaire.load(REPLAYS / "superstition-eight-card-hand.yaml").game.at(10).view()
    assert (view["round"], view["deck"], len(view["places"]) + 1 + view["hand"]) == (3, 0, 8)


def test_par_is_that_of_the_vectors():
    for row in rows("par.tsv"):
        game = solitaire.deal("superstition", row["seed"])
        solution = solitaire.solve(game)
        game.apply(" ".join(solution.moves))
        assert (game.score, solution.score, game.legal_moves()) == (int(row["par"]), int(row["par"]), [])


def best_by_trying_everything(game):
    def after(move):
        other = game.copy()
        other.apply(move)
        return other

    return max((best_by_trying_everything(after(move)) for move in game.legal_moves()), default=game.score)


@pytest.mark.parametrize("moves_made", [6, 7, 9, 10, 12, 14])
def test_par_from_the_middle_of_a_game(moves_made):
    game = solitaire.load(REPLAYS / "superstition-complete.yaml").game.at(moves_made)
    assert solitaire.solve(game).score == best_by_trying_everything(game)
