"""`same_as` sees through padding, and leaves honest games alone."""

import os
import random

import pytest

import solitaire
from tests.support.vectors import REPLAYS, played, rows

PILES = "2: KD QC JD TC 9D; 3: KH QS JH TS 9H; 4: KS QH JS TH 9S"
RECORDED = ["cycle-win", "waste-draw-3-win", "vegas-dead-end", "at-the-table", "from-a-position"]


def marks(*games):
    os.makedirs("entries", exist_ok=True)
    for number, game in enumerate(games):
        solitaire.save(solitaire.Replay(game, player=f"p{number}"), f"entries/{number}.yaml")
    rows = [row for table in solitaire.scores("entries").tables for row in table.rows]
    return [row.same_as for row in sorted(rows, key=lambda row: row.player)]


def there_and_back(game):
    """Each pair of moves that leaves every card where it is."""
    for there in (move for move in game.legal_moves() if move[0] not in "dw"):
        moved = game.copy()
        try:
            moved.apply(there)
        except solitaire.NamesNeededError:
            continue
        for back in (move for move in moved.legal_moves() if move[0] not in "dw"):
            again = moved.copy()
            try:
                again.apply(back)
            except solitaire.NamesNeededError:
                continue
            if again.view() == game.view():
                yield [there, back]


@pytest.mark.parametrize("name", RECORDED)
def test_to_and_fro_moves_hide_no_copy(name):
    original = solitaire.load(REPLAYS / f"klondike-{name}.yaml").game
    copy, chance = original.at(0), random.Random(1)
    for move in original.moves:
        if detours := list(there_and_back(copy)):
            copy.apply(chance.choice(detours))
        copy.apply(move)
    assert copy.move_count > original.move_count and marks(original, copy) == ["p1", "p0"]


def test_nor_does_a_card_that_stays_down_while_others_move():
    start = solitaire.deal("klondike", position="foundations: 8C 8D 8H 8S; 1: KC QD JC TD 9C; " + PILES)
    original, copy, honest = start.copy(), start.copy(), start.copy()
    original.apply("3f 2f 1f 4f auto")
    copy.apply(["fd1", "3f", "1f", *original.moves[1:]])
    honest.apply("2f 3f 1f 4f auto")
    assert marks(original, copy, honest) == ["p1", "p0", None]


def test_an_added_turn_hides_no_copy():
    original = solitaire.load(REPLAYS / "klondike-cycle-win.yaml").game.at(50)
    copy = original.copy()
    copy.apply("d")
    assert marks(original, copy) == ["p1", "p0"]


def test_two_solvers_wins_on_one_deal_are_no_copies():
    best = [played(row) for row in rows("best-lines.jsonl")]
    deals = [(game.seed, game.rules) for game in best]
    peers = [played(row) for row in rows("peer-wins.jsonl") if (row["seed"], row["rules"]) in deals]
    assert len(peers) >= 10 and not any(marks(*best, *peers))


def test_short_games_must_have_the_very_same_moves():
    games = [solitaire.deal("klondike", 42) for _ in range(3)]
    for game, moves in zip(games, ["47 d", "47 d", "d 47"], strict=True):
        game.apply(moves)
    assert marks(*games) == ["p1", "p0", None]


@pytest.mark.parametrize(("seed", "only_move"), [(5, "25"), (1090, "7f")])
def test_a_deal_that_ends_at_once_makes_no_copies(seed, only_move):
    game = solitaire.deal("klondike", seed)
    game.apply(only_move)
    assert game.status == "lost" and marks(game, game) == [None, None]
