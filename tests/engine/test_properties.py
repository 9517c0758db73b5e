"""What every game must do, on random play."""

import json
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solitaire
from solitaire.core.cards import DECK, NAMES, SUIT_CARDS, label
from solitaire.games import GAMES, find_game
from solitaire.games.superstition.rules import CARDS
from tests.support.endgames import RULE_FAMILIES

seeds = st.text(st.characters(exclude_categories=["C", "Zl", "Zp"]), min_size=1, max_size=12).filter(
    str.strip
)
each_game = pytest.mark.parametrize("name", GAMES)


@st.composite
def games(draw, name):
    rules = draw(st.sampled_from([*RULE_FAMILIES, {"scoring": "vegas"}])) if name == "klondike" else {}
    game = solitaire.deal(name, draw(seeds), **rules)
    chooser = draw(st.randoms(use_true_random=True))
    for _ in range(draw(st.integers(0, 150 if name == "klondike" else 15))):
        if legal := game.legal_moves():
            game.apply(chooser.choice(legal))
    return game


def facts(game):
    return game.view(show_hidden=True), game.score, game.status, game.moves, game.seed, game.rules


def every_card(game):
    position = game.position
    if game.name == "superstition":
        in_places = [*position.components, *position.fates.values()]
        return sorted(position.deck + position.hand + position.discarded + in_places), list(CARDS)
    home = [card for suit, height in enumerate(position.foundations) for card in SUIT_CARDS[suit][:height]]
    piles = [card for cards in position.down + position.up for card in cards]
    return sorted(home + piles + position.stock.face_down + position.stock.turned), list(DECK)


@each_game
@given(data=st.data())
def test_no_card_is_lost_or_doubled(name, data):
    found, expected = every_card(data.draw(games(name)))
    assert found == expected


@each_game
@given(data=st.data())
def test_a_move_applies_exactly_when_it_is_listed(name, data):
    game = data.draw(games(name))
    before, made = facts(game), set()
    for move in find_game(name).plain_moves:
        attempt = game.copy()
        try:
            made.update(attempt.apply(move))
        except solitaire.IllegalMoveError:
            assert move not in game.legal_moves()
            assert facts(attempt) == before
    assert made == set(game.legal_moves())


@each_game
@given(data=st.data(), suffix=st.sampled_from([".yaml", ".json"]), player=st.text(min_size=1).map(str.strip))
def test_save_then_load_is_the_same_game(name, data, suffix, player):
    game, path = data.draw(games(name)), Path("game" + suffix)
    solitaire.save(solitaire.Replay(game, player=player, hints=2), path)
    first = path.read_bytes()
    loaded = solitaire.load(path)
    assert (facts(loaded.game), loaded.player or "", loaded.hints) == (facts(game), player, 2)
    solitaire.save(loaded, path)
    assert path.read_bytes() == first


@each_game
@given(data=st.data())
def test_undo_restores_the_game_or_is_refused(name, data):
    game = data.draw(games(name))
    before = facts(game)
    for move in game.legal_moves():
        after = game.copy()
        after.apply(move)
        if find_game(name).no_undo_reason:
            with pytest.raises(solitaire.IllegalMoveError, match="no undo"):
                after.undo()
            after = after.at(game.move_count)
        else:
            after.undo()
        assert facts(after) == before


@each_game
@given(data=st.data())
def test_nothing_shows_an_unseen_card(name, data):
    game = data.draw(games(name))
    shown = game.board().split("\n", 1)[1] + json.dumps(game.view())
    for first in game.legal_moves()[:3]:
        for second in sorted(find_game(name).plain_moves)[::3]:
            try:
                game.copy().apply(f"{first} {second}")
            except solitaire.IllegalMoveError as error:
                shown += f" {error.message.split(': ', 1)[1]}"
    unseen = set(game.position.unseen()) - set(getattr(game.position, "kept", ()))
    assert set(re.findall(r"\w+", shown)).isdisjoint(
        word for card in unseen for word in (NAMES[card], label(card))
    )


@each_game
@given(
    data=st.data(), text=st.text("dDwfFxk1234578-0hs♥ ,;#auto\u0130\u00b2", max_size=8) | st.text(max_size=5)
)
def test_any_text_is_played_or_refused_whole(name, data, text):
    game = data.draw(games(name))
    before = facts(game)
    try:
        made = game.apply(text)
    except (solitaire.UnreadableError, solitaire.IllegalMoveError):
        assert facts(game) == before
    else:
        assert game.moves == before[3] + made
        assert find_game(name).plain_moves.issuperset(made)
