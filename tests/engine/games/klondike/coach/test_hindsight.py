import pytest

import solitaire
from solitaire.core.search import Solution
from solitaire.games.klondike.coach.hindsight import look_back


def reviewed(last_winnable, unknown=()):
    """A review of 40 moves, by a solver whose answers are given."""
    game = solitaire.deal("klondike", 42)
    game.apply("d" * 40)

    def solve(position):
        verdict = "winnable" if position.move_count <= last_winnable else "unwinnable"
        return Solution("unknown" if position.move_count in unknown else verdict, ["47"], None, 0)

    return look_back(game, solve)


@pytest.mark.parametrize("last_winnable", range(40))
def test_the_losing_move_is_the_first_after_which_no_win_is_left(last_winnable):
    review = reviewed(last_winnable)
    assert (review.deal, review.losing_move, review.losing_range) == ("winnable", last_winnable + 1, None)


def test_no_move_is_blamed_for_a_bad_deal_or_in_a_live_game():
    assert (reviewed(-1).deal, reviewed(-1).losing_move) == ("unwinnable", None)
    assert (reviewed(40).deal, reviewed(40).losing_move) == ("winnable", None)


def test_a_search_that_gives_up_leaves_a_range_only_where_it_matters():
    assert reviewed(30, unknown={0, 20}).losing_move == 31
    review = reviewed(30, unknown={30, 31})
    assert (review.losing_move, review.losing_range) == (None, [30, 32])
    assert reviewed(30, unknown=range(41)).deal == "unknown"
