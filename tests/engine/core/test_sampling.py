import json
import pickle
import random
import re
from collections import Counter

import pytest

import solitaire
from solitaire import Observation, UsageError, exchange
from tests.support.vectors import ROOT

STARTS = {
    "cycle": lambda: solitaire.deal("klondike", 7),
    "vegas": lambda: solitaire.deal("klondike", 7, scoring="vegas"),
    "superstition": lambda: solitaire.deal("superstition", 7),
    "superstition again": lambda: solitaire.deal("superstition", 12),
}


def random_play(game, seed, moves=60):
    chooser = random.Random(seed)
    yield game
    while game.legal_moves() and game.move_count < moves:
        game.apply(chooser.choice(game.legal_moves()))
        yield game


@pytest.mark.parametrize("start", STARTS)
@pytest.mark.parametrize("seed", range(4))
def test_a_sample_looks_like_the_game(start, seed):
    for game in random_play(STARTS[start](), seed):
        observation = game.observe()
        sample = observation.sample(seed)
        assert sample.observe() == observation
        assert sample.at(game.move_count // 2).observe() == game.at(game.move_count // 2).observe()


@pytest.mark.parametrize("file", sorted((ROOT / "fixtures/format-2").iterdir()), ids=lambda file: file.name)
def test_a_sample_from_any_start_knows_every_card(file):
    played = solitaire.load(file).game
    for count in range(0, played.move_count + 1, 3):
        observation = played.at(count).observe()
        sample = Observation.from_dict(observation.to_dict()).sample(count)
        assert not sample.has_unknown_cards
        assert (sample.legal_moves(), sample.score) == (observation.legal, observation.score)
        assert sample.view().get("piles") == observation.board.get("piles")


@pytest.mark.parametrize("stock", ["cycle", "waste"])
def test_a_sample_of_a_game_under_way_keeps_unseen_cards_unseen(stock):
    game = solitaire.deal("klondike", 42, stock=stock)
    game.apply("47 d d")
    observation = solitaire.deal("klondike", position=exchange.write_position(game)).observe()
    assert observation.sample(1).observe() == observation


@pytest.mark.parametrize("seed", range(3))
def test_unknown_cards_in_a_waste_stay_unseen(seed):
    dealt = solitaire.deal("klondike", 42, stock="waste")
    dealt.apply("47 d d d")
    text = re.sub(r"waste: (\w\w ){8}", "waste: XX*8 ", exchange.write_position(dealt))
    at_table = solitaire.deal("klondike", position=text)
    truth = at_table.observe().sample("truth")
    assert at_table.observe().seen["waste"].count(None) == 8
    for _ in random_play(truth, seed, moves=40):
        observed, sampled = truth.observe().to_dict(), truth.observe().sample(seed).observe().to_dict()
        assert sampled == observed
        assert truth.move_count or truth.observe().seen == at_table.observe().seen


@pytest.mark.parametrize("name", ["klondike", "superstition"])
def test_the_seed_settles_a_sample_and_never_gives_the_deal_away(name):
    game = solitaire.deal(name, 1)
    hidden = [game.observe().sample(seed).view(show_hidden=True) for seed in (1, 1, 2, None)]
    assert hidden[0] == hidden[1] != hidden[2] != hidden[3]
    assert game.view(show_hidden=True) not in hidden


def test_each_unseen_card_is_as_likely_to_be_the_next_fate():
    game = solitaire.deal("superstition", 12)
    game.apply("1 2 3 4 k")
    observation, kept = game.observe(), game.view()["kept_in_hand"]
    samples = (observation.sample(seed).view(show_hidden=True) for seed in range(1000))
    counts = Counter(view["hidden"]["hand"][0] for view in samples)
    assert kept and all(abs(counts.pop(card) - 200) < 50 for card in kept)
    assert len(counts) == game.view()["deck"] + 5 - len(kept)
    assert max(counts.values()) < 2.5 * min(counts.values())


def test_a_sample_can_be_solved_from_any_move():
    game = solitaire.deal("superstition", 7)
    game.apply("1 2 3 4 k 2")
    sample = pickle.loads(pickle.dumps(game.observe().sample(3)))
    for count in (0, 5, 6):
        earlier = sample.at(count)
        solution = solitaire.solve(earlier)
        earlier.apply(solution.moves)
        assert earlier.score == solution.score >= solitaire.solve(sample).score


@pytest.mark.parametrize("name", ["klondike", "superstition"])
def test_the_arenas_line_is_read(name):
    *_, game = random_play(solitaire.deal(name, 7), 1, moves=7)
    line = json.dumps({"deal": 1, **game.observe().to_dict()}, sort_keys=True)
    assert {Observation.from_dict(line), Observation.from_dict(json.loads(line))} == {game.observe()}


@pytest.mark.parametrize(
    "change",
    [
        {"game": "chess"},
        {"moves": ["33"]},
        {"moves": 3},
        {"seen": {}},
        {"board": {}},
        {"rules": {}},
        {"score": 9},
    ],
    ids=str,
)
def test_a_wrong_observation_is_refused(change):
    with pytest.raises(UsageError, match="this is no observation"):
        Observation.from_dict(solitaire.deal("klondike", 7).observe().to_dict() | change)
