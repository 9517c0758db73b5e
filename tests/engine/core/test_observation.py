import json
import pickle

import pytest

import solitaire
from solitaire.core.cards import NAMES


def test_it_remembers_the_stock_in_its_order():
    game = solitaire.deal("klondike", 42, stock="waste")
    stock = game.deck[28:]
    game.apply("d d")
    seen = game.observe().seen
    assert (seen["waste"], seen["stock"]) == (stock[5::-1], [None] * 18)
    game.apply("d" * 7)
    assert game.observe().seen["stock"] == stock


@pytest.mark.parametrize(("name", "moves"), [("klondike", "47 d"), ("superstition", "1 2 3 4 x1234 2")])
def test_it_holds_no_seed_and_no_unseen_card(name, moves):
    game = solitaire.deal(name, "secret" if name == "superstition" else "42")
    game.apply(moves)
    observation = game.observe()
    unseen = [NAMES[card] for card in game.position.unseen()]
    for text in (json.dumps(observation.to_dict()), pickle.dumps(observation).decode("latin-1")):
        assert [word for word in ("seed", game.seed, *unseen) if f'"{word}"' in text] == []


def test_its_attributes_are_its_keys():
    game = solitaire.deal("klondike", 42)
    game.apply("47")
    observation = game.observe()
    assert all(getattr(observation, key) == value for key, value in observation.to_dict().items())
    assert (observation.board, observation.legal) == (game.view(), game.legal_moves())
    assert (observation.rules, observation.score, observation.moves) == (game.rules, 5, ["47"])


def test_nothing_changes_it():
    game = solitaire.deal("klondike", 42)
    observation = game.observe()
    observation.board["piles"].clear()
    observation.to_dict()["legal"].append("12")
    game.apply("47")
    with pytest.raises(AttributeError):
        observation.score = 1
    assert {observation} == {game.at(0).observe()}
