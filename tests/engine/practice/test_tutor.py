import random
from contextlib import closing

import pytest

import solitaire
from solitaire.library.saved_game import SavedGame
from solitaire.practice.tutor import Tutor, objection_to
from tests.support.endgames import needs_speed
from tests.support.real_cards import at_the_table

# In Klondike's seed 1, 27 then gives JS the only place for JC, which lies on four face-down cards.
OPENING = "21 71 64 d d d d d d d w7"


@pytest.fixture(scope="module")
def tutor():
    with closing(Tutor()) as shared:
        yield shared


def saved_game(tutor, name, seed, moves=""):
    game = solitaire.deal(name, seed)
    game.apply(moves)
    tutor.think_ahead(solitaire.deal("superstition", "elsewhere").observe())
    return SavedGame(solitaire.Replay(game))


def random_game(name, seed, most_moves=30):
    game, chooser = solitaire.deal(name, seed), random.Random(seed)
    while game.status == "playing" and game.move_count < most_moves:
        game.apply(chooser.choice(game.legal_moves()))
    return game


@pytest.mark.parametrize(
    ("name", "seeds"), [("superstition", range(8)), pytest.param("klondike", [4], marks=needs_speed)]
)
def test_it_stops_just_the_mistakes_and_blunders_of_the_review(tutor, name, seeds):
    grades = set()
    for seed in seeds:
        game = random_game(name, seed)
        stopped = [
            number
            for number, move in enumerate(game.moves, start=1)
            if tutor.check(SavedGame(solitaire.Replay(game.at(number - 1))), move)
        ]
        mistakes = solitaire.analyze(game, max_nodes=1).mistakes
        assert stopped == [mistake.move for mistake in mistakes if mistake.grade != "inaccuracy"]
        grades |= {mistake.grade for mistake in mistakes}
    assert "inaccuracy" in grades and len(grades) > 1


@pytest.mark.parametrize(
    ("name", "moves", "bad"),
    [("superstition", "", "4"), pytest.param("klondike", OPENING, "27", marks=needs_speed)],
)
def test_the_unseen_cards_change_nothing(tutor, name, moves, bad):
    game = saved_game(tutor, name, 1, moves).game
    twins = [game, *(game.observe().sample(seed) for seed in (1, 2))]
    assert len({twin.board(show_hidden=True).partition("\n")[2] for twin in twins}) == 3
    answers = []
    for twin in twins:
        with closing(Tutor()) as fresh:
            answers.append(
                {move: fresh.check(SavedGame(solitaire.Replay(twin)), move) for move in twin.legal_moves()}
            )
    assert answers[0][bad] and answers[0] == answers[1] == answers[2]


def test_a_warning_does_not_name_the_better_component():
    warnings = 0
    for seed in range(15):
        game = random_game("superstition", seed)
        for mistake in solitaire.analyze(game).mistakes:
            before = game.at(mistake.move - 1)
            objection = objection_to(before.observe(), mistake.played)
            if objection and mistake.better.isdigit():
                better_component = mistake.better_description.split()[2]
                assert better_component in before.board() and better_component not in objection.text
                warnings += 1
    assert warnings > 15


@needs_speed
def test_a_line_stops_at_its_first_bad_move_which_then_passes_in_any_spelling(tutor):
    saved = saved_game(tutor, "klondike", 1)
    stop = tutor.check(saved, f"{OPENING} 27 d")
    assert (stop.sound_moves, stop.objection.move) == (OPENING.split(), "27")
    assert stop.objection.cards == ["JS", "QH", "JC"] and saved.game.move_count == 0
    saved.game.apply(stop.sound_moves)
    tutor.think_ahead(saved.game.observe())
    assert [tutor.check(saved, line) for line in ("27", "2-7", "js", "JSqh")] == [None] * 4
    tutor.think_ahead(saved.game.at(3).observe())
    assert tutor.check(saved, "js")


def test_what_follows_a_bad_move_is_not_read(tutor):
    for rest in ("1", "4", "nonsense"):
        assert tutor.check(saved_game(tutor, "superstition", 1), f"4 {rest}").sound_moves == []


def test_a_real_card_is_not_named_before_the_warning(tutor):
    saved = SavedGame(solitaire.Replay(at_the_table(saved_game(tutor, "superstition", 1).game)))
    assert tutor.check(saved, "4").objection.move == "4"
    assert tutor.check(saved, "4=2c") is None


def test_the_first_judged_move_counts_as_one_hint_even_if_the_game_is_resumed(tutor):
    saved = SavedGame.create(solitaire.Replay(solitaire.deal("superstition", 1), hints=2), "g.yaml")
    assert tutor.check(saved, "nonsense") is None and solitaire.load("g.yaml").hints == 2
    assert tutor.check(saved, "1") is None and solitaire.load("g.yaml").hints == 3
    tutor.check(SavedGame.open("g.yaml"), "4")
    assert solitaire.load("g.yaml").hints == 3


def test_it_recovers_if_its_process_is_killed():
    with closing(Tutor()) as tutor:
        tutor._judge._process.kill()
        tutor._judge._process.wait()
        assert tutor.check(saved_game(tutor, "superstition", 1), "4")
