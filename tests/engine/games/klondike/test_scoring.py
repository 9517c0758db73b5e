import pytest

import solitaire
from solitaire.core.game import steps
from tests.support.vectors import played, rows


@pytest.mark.parametrize(("draw", "scores"), [(1, [150, 50, 0, 0, 0]), (3, [250, 250, 250, 230, 210])])
def test_turning_the_waste_over_costs_at_most_the_score(draw, scores):
    game = solitaire.deal("klondike", 1, stock="waste", draw=draw)
    game.position.score = 250
    for expected in scores:
        game.apply("d" * (24 // draw + 1))
        assert game.score == expected


def test_round_trips_earn_nothing():
    tried = 0
    for row in rows("games.jsonl")[:60]:
        game = played(row)
        for move in game.legal_moves() if game.name == "klondike" else []:
            back = f"{move[-1]}f" if move[0] == "f" else move[::-1]
            once, often = game.copy(), game.copy()
            try:
                once.apply(f"{move} {back}")
                often.apply(f"{move} {back} " * 100)
            except solitaire.SolitaireError:
                continue
            assert often.score <= once.score
            tried += move != "d"
    assert tried > 20


def test_a_vegas_score_is_always_five_a_card():
    vegas = [row for row in rows("games.jsonl") if row.get("rules", {}).get("scoring") == "vegas"]
    assert vegas
    for row in vegas:
        for _, game in steps(played(row)):
            assert game.score == -52 + 5 * sum(game.view()["foundations"].values())


def test_each_event_earns_its_own_entry_of_the_table():
    table = {"waste_to_pile": 1, "waste_to_foundation": 100, "pile_to_foundation": 10_000, "turn_up": 10**6}
    game = solitaire.deal("klondike", 1, stock="waste", draw=1, scoring=table | {"win": 10**8})
    moves = solitaire.solve(game).moves
    to_pile = sum(move[0] == "w" and move != "wf" for move in moves)
    from_pile = sum(move[0].isdigit() and move[-1] == "f" for move in moves)
    expected = to_pile + 100 * (24 - to_pile) + 10_000 * from_pile + 10**6 * 21 + 10**8
    game.apply(moves)
    assert (game.status, game.score) == ("won", expected)


def test_the_moves_before_an_illegal_one_keep_their_points():
    position = solitaire.deal("klondike", 42).position
    with pytest.raises(solitaire.IllegalMoveError):
        position.apply_all(["47", "33"], [])
    assert position.score == 5
