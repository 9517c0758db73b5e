import json
import random
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import solitaire
from solitaire.games import find_game
from solitaire.replay.documents import Document
from solitaire.replay.verifier import check
from tests.engine.replay.test_reading import MESSY
from tests.support.vectors import FIXTURES, REPLAYS, SCALE, result_of

SAMPLES = [*MESSY.values(), *(path.read_bytes() for path in sorted(FIXTURES.glob("format-*/*")))]
SPLINTERS = [
    *(bytes([byte]) for byte in b"\0\t\n\r !\"#%&'*,-:>?@[\\]`{|}~0d\x80\xff"),
    *(
        b"\n---\n",
        b"\n...\n",
        b": ",
        b"- ",
        b"\n  ",
        b" # c\n",
        b"null",
        b"!!str ",
        b"&a ",
        b"*a ",
        b"\\u",
        b"\\U99999999",
    ),
    *(char.encode() for char in "\ufeff\xa0\x85\u2028\U0001f0a1"),
]


def own_error_or_round_trip(data):
    path = Path("fuzz.yaml")
    path.write_bytes(data)
    reports = solitaire.verify(path)
    if len(reports) > 1 or not reports[0].ok:
        with pytest.raises(solitaire.SolitaireError):
            solitaire.load(path)
        return False
    replay = solitaire.load(path)
    if replay.game.has_unknown_cards and replay.game.move_count:
        replay.game.undo()
    elif not replay.game.has_unknown_cards:
        replay.game.apply("".join(replay.game.legal_moves()[:1]))
    replay.hints += 1
    try:
        solitaire.save(replay, path)
    except solitaire.StorageError:
        assert path.read_bytes() == data
        return False
    again = solitaire.load(path)
    assert (again.game.moves, again.game.seed, again.player) == (
        replay.game.moves,
        replay.game.seed,
        replay.player,
    )
    return True


def test_mutated_files(either_parser, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    chooser, survivors = random.Random(1), 0
    for _ in range(1500 * SCALE):
        data = chooser.choice(SAMPLES)
        for _ in range(chooser.choice((1, 1, 2, 4))):
            at = chooser.randrange(len(data))
            data = data[:at] + chooser.choice([b"", *SPLINTERS]) + data[at + chooser.choice((0, 0, 1, 5)) :]
        survivors += own_error_or_round_trip(data)
    assert survivors > 50


@given(st.binary(max_size=60) | st.lists(st.sampled_from(SPLINTERS), max_size=12).map(b"".join))
def test_random_bytes_are_no_replay(data):
    assert not own_error_or_round_trip(data)


def replay_text(game, moves, claim):
    return json.dumps(
        {"game": game.name, "seed": game.seed, "rules": game.rules, "moves": " ".join(moves), "result": claim}
    )


@pytest.mark.parametrize(
    "name", ["klondike-vegas-dead-end", "klondike-draw-2-three-passes-win", "superstition-complete"]
)
def test_every_single_change_is_caught_or_is_another_true_game(name):
    game = solitaire.load(REPLAYS / f"{name}.yaml").game
    moves, claim = game.moves, result_of(game)
    assert check(Document(replay_text(game, moves, claim))).ok
    for key, value in [("score", game.score + 1), ("moves", len(moves) - 1), ("status", "playing")]:
        assert check(Document(replay_text(game, moves, claim | {key: value}))).error.kind == "claim"
    for at in range(len(moves)):
        before, after = moves[:at], moves[at + 1 :]
        changes = [
            before + after,
            [*before, moves[at], *moves[at:]],
            [*before, *after[:1], moves[at], *after[1:]],
        ]
        changes += [[*before, other, *after] for other in sorted(find_game(game.name).plain_moves)]
        for changed in changes:
            if check(Document(replay_text(game, changed, claim))).ok:
                other = game.at(0)
                for move in changed:
                    assert len(other.apply(move)) == 1
                assert result_of(other) == claim
