import json
import random
from pathlib import Path

import pytest

import solitaire
from solitaire import Replay, UnreadableError, UsageError
from solitaire.corrections import MovesWouldBeLostError, correct
from tests.support.real_cards import at_the_table

OPENING = "qd 2s 4c 9s qh 6s 10d"
CROSS = "2c 3c 4c 7c 5c"


def table_game(moves, opening=OPENING):
    game = solitaire.deal("klondike" if len(opening.split()) == 7 else "superstition", position=opening)
    game.apply(moves)
    return Replay(game)


def assert_same(replay, other):
    assert (replay.game.start_position, replay.game.moves) == (other.game.start_position, other.game.moves)
    assert replay.game.observe() == other.game.observe()


@pytest.mark.parametrize("text", ["9c 8h", "9C=8H", "9♣ to 8♥", "9c8h", "9c -> 8h", "9c is 8h at move 1"])
def test_a_card_is_corrected_and_the_moves_stand(text):
    replay = table_game("47=9c d=4d6d8s")
    assert correct(replay, text) == ["9C, named in move 1, is now 8H."]
    assert_same(replay, table_game("47=8h d=4d6d8s"))
    assert replay.undos == 0


def test_an_opening_card_is_corrected():
    replay = table_game("47=9c d=4d6d8s")
    assert correct(replay, "10d 10h") == ["10D, named at the start, is now 10H."]
    assert_same(replay, table_game("47=9c d=4d6d8s", OPENING.replace("10d", "10h")))


def test_the_wrong_name_is_free_for_the_card_that_really_has_it():
    replay = table_game("47=9c")
    with pytest.raises(solitaire.IllegalMoveError, match="9C can't be there: it is in pile 4"):
        replay.game.apply("d=9c6d8s")
    correct(replay, "9c 8c")
    assert replay.game.apply("d=9c6d8s") == ["d=9C6D8S"]


def test_a_card_that_was_named_elsewhere_changes_places():
    replay = table_game("47=9c d=4d6d8s")
    assert correct(replay, "2s 6d") == [
        "2S, named at the start, is now 6D.",
        "The two change places: 6D, named in move 2, is now 2S.",
    ]
    assert_same(replay, table_game("47=9c d=4d2s8s", OPENING.replace("2s", "6d")))


def test_moves_that_become_illegal_go_only_by_force_and_are_listed():
    replay = table_game("d=4d6d8s 47=9c d=2h3h5h")
    with pytest.raises(
        MovesWouldBeLostError, match=r"with 9S as 9H, the game would stop at move 2 .* 2 moves"
    ):
        correct(replay, "9s 9h")
    assert_same(replay, table_game("d=4d6d8s 47=9c d=2h3h5h"))
    assert correct(replay, "9s 9h", force=True)[-1] == "Taken back: 47=9C d=2H3H5H"
    assert (replay.game.moves, replay.undos) == (["d=4D6D8S"], 2)


def test_two_wrong_cards_are_corrected_together():
    replay = table_game("47=9c")
    correct(replay, "9s 9h, 10d 10c")
    assert_same(replay, table_game("47=9c", "qd 2s 4c 9h qh 6s 10c"))


def test_superstition_tells_how_the_round_and_the_score_change():
    replay = table_game("1=5d 2=5h 3=2d 4 k=6c6d2c3c4c", CROSS)
    assert correct(replay, "2d 7d") == [
        "2D, named in move 3, is now 7D.",
        "Move 4 is now: 7D matches 7C, and round 1 scores 6 points.",
        "Move 5 is now: keep every pair.",
        "The score is 6, not 3.",
    ]
    assert_same(replay, table_game("1=5d 2=5h 3=7d 4 k=6c6d2c3c4c", CROSS))


def test_of_a_card_that_was_named_twice_the_latest_is_meant():
    replay = table_game("1=5d 2=5h 3=2d 4 k=6c6d2c3c4c", CROSS)
    assert correct(replay, "4c 4s") == [
        "4C, named in move 5, is now 4S.",
        "4C stays as it was named at the start. To change that too: correct 4c 4s at 0",
    ]
    correct(replay, "4c 4s at 0")
    assert_same(replay, table_game("1=5d 2=5h 3=2d 4 k=6c6d2c3c4s", CROSS.replace("4c", "4s")))


@pytest.mark.parametrize("name", ["klondike", "superstition"])
def test_a_correction_can_be_corrected_back(name):
    chooser, corrected = random.Random(1), 0
    seeded = solitaire.deal(name, 3)
    while seeded.legal_moves() and seeded.move_count < 30:
        seeded.apply(chooser.choice(seeded.legal_moves()))
    true = Replay(at_the_table(seeded))
    for number, move in enumerate(true.game.moves, start=1):
        if "=" in move:
            replay, card = Replay(true.game.copy()), move[-2:]
            other = card[0] + {"C": "S", "S": "C", "D": "H", "H": "D"}[card[1]]
            try:
                correct(replay, f"{card} {other} at {number}")
            except MovesWouldBeLostError:
                continue
            assert replay.game.moves[number - 1].endswith(other)
            correct(replay, f"{other} {card} at {number}")
            assert_same(replay, true)
            corrected += 1
    assert corrected >= 3


@pytest.mark.parametrize(
    ("text", "error", "message"),
    [
        ("", UsageError, "as you named it, then as it really is"),
        ("9c", UsageError, "as you named it, then as it really is"),
        ("9c 9c", UsageError, "9C is given twice"),
        ("9c 8c 9c 7c", UsageError, "9C is corrected twice"),
        ("8h 9c", UsageError, "8H has not been named"),
        ("9c 8c at 0", UsageError, "9C was named in move 1, not at the start"),
        ("9c 1x", UnreadableError, "'1x' is not a card"),
        ("qd 8h 2s 8h", UnreadableError, "8H is in pile 1 and in pile 2"),
    ],
)
def test_what_is_refused(text, error, message):
    replay = table_game("47=9c")
    with pytest.raises(error, match=message):
        correct(replay, text)
    assert_same(replay, table_game("47=9c"))


def test_a_seeded_game_has_nothing_to_correct():
    with pytest.raises(UsageError, match="knows its own cards"):
        correct(Replay(solitaire.deal("klondike", 1)), "9c 9s")


def corrected_file(name, text, correction):
    Path(name).write_text(text, "utf-8")
    replay = solitaire.load(name)
    correct(replay, correction)
    solitaire.save(replay, name)
    assert solitaire.load(name).game.start_position == replay.game.start_position
    return Path(name).read_text("utf-8")


def test_a_file_keeps_all_that_was_written_by_hand():
    text = """# Sunday
game: klondike
notes: mine
position: |  # as dealt
  foundations: KH KD
  waste: 7c  # as it was
  stock: rest
  2: ## a♠
moves: |
  d=2C3C4C  # slow
result: {status: playing, score: 0, moves: 1}
"""
    assert corrected_file("game.yaml", text, "as 5s") == text.replace("a♠", "5S")


def test_a_json_file_stays_json():
    text = json.dumps({"game": "superstition", "position": "2c\n3c4c 7c 5c", "x-table": "kitchen"})
    saved = json.loads(corrected_file("game.json", text, "3c 3d"))
    assert (saved["position"], saved["x-table"]) == ("2c\n3D4c 7c 5c", "kitchen")
