import random

import pytest

import solitaire
from solitaire.core.cards import label
from solitaire.core.style import Style
from solitaire.games.klondike.board import describe_move
from tests.support.vectors import ROOT


def words(game, move, *, unicode=False):
    return describe_move(game.position, move, Style(unicode=unicode))


@pytest.mark.parametrize(
    ("number", "expected"),
    [
        (1, "turn the stock"),
        (2, "A♣ home"),
        (31, "turn the waste over, which costs 70 points"),
        (38, "6♣ onto 7♥ turns up a card in pile 7"),
    ],
)
def test_moves_are_told_in_cards(number, expected):
    game = solitaire.load(ROOT / "replays/klondike-waste-draw-1-win.yaml").game
    assert words(game.at(number - 1), game.moves[number - 1], unicode=True) == expected


def test_no_description_names_an_unseen_card():
    game, chance = solitaire.deal("klondike", seed="1"), random.Random(1)
    for _ in range(300):
        unseen = {label(card) for card in game.position.unseen()}
        for move in game.legal_moves():
            assert unseen.isdisjoint(words(game, move).split())
        game.apply(chance.choice(game.legal_moves()))
