import pytest

import solitaire


def test_seeds_are_text_as_written():
    decks = {tuple(solitaire.deal("klondike", seed).deck) for seed in ("42", "042", "2026-12-25", "no")}
    assert len(decks) == 4
    assert solitaire.deal("klondike", " e\u0301 ").seed == "\u00e9"
    assert solitaire.deal("Solitaire", 42).deck == solitaire.deal("klondike", "42").deck


@pytest.mark.parametrize("seed", ["", " ", "x" * 201, "a\nb", "a\x1b", "\ufeffa", "a\u2028b", "\udc80"])
def test_bad_seeds_are_refused(seed):
    with pytest.raises(solitaire.UsageError, match="seed"):
        solitaire.deal("klondike", seed)


def test_a_random_seed_deals_the_same_again():
    game = solitaire.deal("klondike")
    assert solitaire.deal("klondike", game.seed).deck == game.deck
    assert solitaire.deal("klondike").seed != game.seed
