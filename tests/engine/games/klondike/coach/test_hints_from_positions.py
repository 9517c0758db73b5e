"""Hints in games that are taken up halfway, with cards that nobody has named."""

import random

import pytest

import solitaire
from solitaire.core.cards import NAMES, without_names
from solitaire.games.klondike.real_cards.arrangement import Arrangement
from solitaire.games.klondike.real_cards.table import TabletopKlondike
from solitaire.games.klondike.real_cards.text import position_text
from tests.support.endgames import RULE_FAMILIES, family_name, needs_speed
from tests.support.vectors import SCALE

pytestmark = needs_speed


def taken_up_halfway(seed, rules):
    """A game whose player has forgotten some stock and waste cards, and the true position beside it."""
    chooser, played = random.Random(f"{seed} {rules}"), solitaire.deal("klondike", f"halfway {seed}", **rules)
    for _ in range(chooser.randrange(5, 40)):
        played.apply(chooser.choice(played.legal_moves() or [""]))
    real = played.position
    covered = real.stock.face_down + real.stock.turned[:-1]
    forgotten = chooser.sample(covered, chooser.randint(0, len(covered)))
    text = position_text(
        Arrangement.of(real).without([*real.unseen(), *forgotten]), is_cycle=real.rules.cycle
    )
    return solitaire.deal("klondike", position=text, **played.rules), TabletopKlondike(
        Arrangement.of(real), real.rules
    )


def play_with_names(game, truth, move):
    table = game.position
    shown = zip(table.cards_shown_by(move), truth.cards_shown_by(move), strict=True)
    names = "".join(NAMES[card] for stand_in, card in shown if stand_in in table.unknown)
    truth.apply(move)
    game.apply(f"{move}={names}" if names else move)


@pytest.mark.parametrize("rules", [*RULE_FAMILIES, {"scoring": "vegas"}], ids=family_name)
def test_following_hints_ends_in_a_win_or_a_true_dead_end(rules):
    for seed in range(SCALE):
        game, truth = taken_up_halfway(seed, rules)
        while moves := solitaire.hint(game, effort=0.01).moves:
            assert not any(game.position.names_needed(move) for move in moves[:-1] if move == "d")
            for move in moves:
                play_with_names(game, truth, move)
            assert game.move_count < 1500
        assert game.status in ("won", "lost"), seed


@pytest.mark.parametrize("rules", [{"passes": 2}, {"draw": 1, "passes": 1}, {}], ids=family_name)
def test_no_choice_names_or_needs_an_unknown_card(rules):
    game, truth = taken_up_halfway(3, rules)
    for _ in range(6):
        advice = solitaire.hint(game, effort=0.01)
        unknown = [NAMES[card].replace("T", "10") for card in game.position.unknown]
        for choice in advice.choices:
            assert not any(name in choice.description for name in unknown)
            game.copy().apply(" ".join(choice.moves[:-1]))
        for move in advice.moves:
            play_with_names(game, truth, move)


def test_a_review_works_from_a_position():
    game, truth = taken_up_halfway(5, {"stock": "waste"})
    chooser = random.Random(0)
    for _ in range(25):
        play_with_names(game, truth, chooser.choice(game.legal_moves()))
    found = solitaire.analyze(game)
    assert (found.deal, found.is_complete) == ("unknown", True)
    for mistake in found.mistakes:
        assert mistake.played == without_names(game.moves[mistake.move - 1])
