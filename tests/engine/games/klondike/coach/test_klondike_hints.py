import random

import pytest

import solitaire
from solitaire import hint
from solitaire.core.cards import NAMES
from solitaire.core.game import position_of
from solitaire.games.klondike.coach import hints as klondike_hints
from tests.endgames import RULE_FAMILIES, family_name, needs_speed
from tests.vectors import REPLAYS, SCALE

pytestmark = needs_speed
QUICK = 0.01


def with_unseen_cards_shuffled(game, chooser):
    unseen = [NAMES[card] for card in position_of(game).unseen()]
    others = dict(zip(unseen, chooser.sample(unseen, len(unseen)), strict=True))
    twin = solitaire.deal("klondike", deck=[others.get(name, name) for name in game.deck], **game.rules)
    twin.apply(" ".join(game.moves))
    return twin


@pytest.mark.parametrize("rules", [{}, {"stock": "waste"}, {"scoring": "vegas"}], ids=family_name)
def test_games_that_differ_only_in_unseen_cards_get_the_same_hint(rules):
    game, chooser = solitaire.deal("klondike", 7, **rules), random.Random(1)
    for _ in range(30):
        twin = with_unseen_cards_shuffled(game, chooser)
        assert twin.deck != game.deck and twin.observe() == game.observe()
        advice = hint(game.observe(), effort=QUICK)
        klondike_hints._aim.cache_clear()
        assert hint(twin.observe(), effort=QUICK) == advice
        game.apply(" ".join(advice.moves))


@pytest.mark.parametrize("rules", RULE_FAMILIES, ids=family_name)
def test_following_hints_ends_in_a_win_or_a_true_dead_end(rules):
    """The player also goes their own way now and then, which the hints must recover from."""
    for seed in range(3 * SCALE):
        game, chooser = solitaire.deal("klondike", f"hints {seed}", **rules), random.Random(seed)
        detours = seed % 3 * 15
        while (advice := hint(game, effort=QUICK)).moves:
            assert set(advice.moves[:-1]) <= {"d"} and advice.reason
            if detours and chooser.random() < 0.3:
                detours -= 1
                game.apply(chooser.choice(game.legal_moves()))
            else:
                game.apply(" ".join(advice.moves))
            assert game.move_count < 1500, seed
        assert (game.status, advice.reason) in {
            ("won", "the game is won"),
            ("lost", "the game is at a dead end: nothing useful is left"),
            ("lost", "nothing useful is left"),
        }


def test_hints_win_far_more_often_than_greedy_play():
    wins = 0
    for seed in range(30):
        game = solitaire.deal("klondike", seed, stock="waste")
        while moves := hint(game, effort=QUICK).moves:
            game.apply(" ".join(moves))
        wins += game.status == "won"
    assert wins >= 9


def test_a_card_brought_down_at_the_very_end_goes_back():
    game = solitaire.load(REPLAYS / "klondike-cycle-win.yaml").game
    game.undo()
    game.apply(next(move for move in game.legal_moves() if move[0] == "f"))
    assert "no pile needs it" in hint(game).reason
