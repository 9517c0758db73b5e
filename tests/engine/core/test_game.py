import pickle
import random

import pytest

import solitaire
from solitaire.core.cards import NAMES
from solitaire.games.klondike.rules import Klondike


def facts(game):
    return game.view(show_hidden=True), game.score, game.status, game.moves


def refusal(game, line):
    """None if the line is legal."""
    try:
        game.copy().apply(line)
    except solitaire.SolitaireError as error:
        return error.to_dict(), error.__context__
    return None


def test_going_back_any_distance_gives_the_game_as_it_was():
    game, chooser, history = solitaire.deal("klondike", 3, stock="waste"), random.Random(1), []
    for _ in range(600):
        history.append(facts(game))
        game.apply(chooser.choice(game.legal_moves()))
        if chooser.random() < 0.02:
            game.undo(chooser.randint(1, min(game.move_count, 70)))
            assert facts(game) == history[game.move_count]
            del history[game.move_count :]
    assert len(history) > 130
    assert [facts(game.at(count)) for count in range(len(history))] == history
    loaded = pickle.loads(pickle.dumps(game.at(130)))
    loaded.apply(" ".join(game.moves[130:]))
    assert [facts(loaded.at(count)) for count in reversed(range(len(history)))] == history[::-1]


def test_undo_replays_few_moves_however_long_the_game(monkeypatch):
    game = solitaire.deal("klondike", 42)
    game.apply("d" * 10_000)
    solitaire.save(game, "long.yaml")
    game, replayed, apply_all = solitaire.load("long.yaml").game, [], Klondike.apply_all

    def counting(position, moves, made):
        replayed.append(len(moves))
        apply_all(position, moves, made)

    game.undo()
    monkeypatch.setattr(Klondike, "apply_all", counting)
    for _ in range(200):
        game.undo()
    assert len(replayed) == 200 and max(replayed) < 64


def test_a_card_name_does_not_tell_where_the_card_is():
    game = solitaire.deal("klondike", 42)
    for ending in ("zz", "33", "12"):
        errors = [refusal(game, f"47 {card} {ending}")[0] for card in NAMES]
        wordings = {(error["kind"], error["move"], error["message"].split("): ")[1]) for error in errors}
        assert len(wordings) == 1


@pytest.mark.parametrize("seed", range(12))
def test_a_refusal_is_the_same_wherever_the_unseen_cards_lie(seed):
    game, chooser = solitaire.deal("klondike", seed, stock=("cycle", "waste")[seed % 2]), random.Random(seed)
    unseen = [NAMES[card] for card in game.position.unseen()]
    for _ in range(40):
        others = dict(zip(unseen, chooser.sample(unseen, len(unseen)), strict=True))
        twin = solitaire.deal("klondike", deck=[others.get(name, name) for name in game.deck], **game.rules)
        ahead = game.copy()
        for _ in range(chooser.randrange(6)):
            ahead.apply(chooser.choice(ahead.legal_moves()))
        extras = chooser.choices(["auto", "f3", "wf", "w4", "25", "7f", "33", "zz", *NAMES[::5]], k=3)
        line = " ".join(ahead.moves + extras)
        ours, theirs = refusal(game, line), refusal(twin, line)
        assert ours == theirs or None in (ours, theirs), line


def test_a_refusal_does_not_tell_whether_superstition_would_end():
    errors = set()
    for seed in range(30):
        game = solitaire.deal("superstition", seed)
        errors.add(str(refusal(game, "1 2 3 4 k 1 2 3 4 k zz")))
        errors.add(str(refusal(game, "1 2 3 4 k 1 2 3 4 1")))
        errors.add(str(refusal(game, "1 2 3 4 k 1 1")))
    assert len(errors) == 3


def test_a_fault_that_needs_no_hidden_card_is_named_exactly():
    error, _ = refusal(solitaire.deal("klondike", 42), "47 d 12")
    assert error["move"] == 3 and "piles build down" in error["message"]


@pytest.mark.parametrize("name", ["klondike", "superstition"])
def test_a_game_is_pickled_without_its_loaded_parts(name):
    game = solitaire.deal(name, "1")
    assert game.kind.primer and solitaire.hint(game, effort=0.01).moves
    assert b"Primer" not in pickle.dumps(game.kind)
    assert pickle.loads(pickle.dumps(game.kind)) is game.kind
    assert pickle.loads(pickle.dumps(game)).view() == game.view()
