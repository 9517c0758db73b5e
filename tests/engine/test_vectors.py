import pytest

import solitaire
from solitaire.core.cards import names
from solitaire.core.deal import clean_seed, shuffled
from solitaire.games.superstition.rules import CARDS
from tests.support.vectors import played, result_of, rows


@pytest.mark.parametrize("row", rows("shuffles.tsv"), ids=lambda row: row["seed"])
def test_seeds_deal_the_same_everywhere(row):
    assert solitaire.deal("klondike", row["seed"]).deck == row["klondike_deck"].split()
    assert names(shuffled(CARDS, clean_seed(row["seed"]), 1)) == row["superstition_deck"].split()


@pytest.mark.parametrize(("name", "count"), [("games.jsonl", 300), ("peer-wins.jsonl", 200)])
def test_recorded_games_give_their_result_and_legal_moves(name, count):
    assert len(rows(name)) == count
    for row in rows(name):
        game = played(row)
        assert result_of(game) == row["result"], row["seed"]
        assert sorted(game.legal_moves()) == sorted(row.get("legal", [])), row["seed"]
        assert game.moves == row["moves"].split()
