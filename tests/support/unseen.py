"""Klondike games that look the same to the player, and differ in the cards not yet seen."""

import solitaire
from solitaire.core.cards import NAMES


def with_unseen_cards_shuffled(game, chooser):
    unseen = [NAMES[card] for card in game.position.unseen()]
    others = dict(zip(unseen, chooser.sample(unseen, len(unseen)), strict=True))
    twin = solitaire.deal("klondike", deck=[others.get(name, name) for name in game.deck], **game.rules)
    twin.apply(" ".join(game.moves))
    return twin
