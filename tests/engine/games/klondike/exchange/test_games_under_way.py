"""Other programs' files that hold a game under way, or one with unknown cards."""

import json
import random

import pytest

import solitaire
from solitaire.core.game import Game
from solitaire.exchange import apply_line, read_deal, write_deal, write_position
from solitaire.games import deal_of_import, find_game, with_usual_rules
from tests.support.real_cards import at_the_table, opening_of
from tests.support.vectors import FIXTURES, REPLAYS, SCALE

ONE_TURN, ENDGAME = (
    (FIXTURES / f"deals/position-{name}.json").read_text() for name in ("one-turn", "endgame")
)


def imported_game(text, name="klondike", **chosen):
    kind = find_game(name)
    imported = read_deal(kind, text)
    return Game(deal_of_import(kind, imported, with_usual_rules(kind, imported, chosen)))


def opened(game):
    return write_position(game, show_hidden=True)


def test_solvitaires_positions():
    seeded = solitaire.deal("klondike", "m1", stock="waste")
    seeded.apply("d")
    assert opened(imported_game(ONE_TURN)) == opened(seeded)
    endgame = imported_game(ENDGAME)
    endgame.apply("1f 1f 2f")
    assert endgame.status == "won"
    flat = json.loads(ENDGAME)
    flat["foundations"] = [card for suit in flat.pop("foundation") for card in suit]
    assert opened(imported_game(json.dumps(flat))) == opened(endgame.at(0))


def test_klondike_solvers_boards_in_play():
    seeded = solitaire.deal("klondike", "n1", stock="waste")
    seeded.apply("5f d")
    numbered = (FIXTURES / "deals/board-numbered.txt").read_text()
    for old, new in {" 0:": " 0: JS 5C AC", "8: AC 5C JS": "8:", "AS -QH": "QH ", "11:": "11: AS"}.items():
        numbered = numbered.replace(old, new)
    arrows = (FIXTURES / "deals/solver-output-1.txt").read_text()
    for old, new in {"==> AC 5C JS": "JS 5C AC ==>", "<QH> AS": "QH", "S-0": "S-A"}.items():
        arrows = arrows.replace(old, new)
    assert opened(imported_game(numbered)) == opened(imported_game(arrows)) == opened(seeded)


def test_unknown_cards_make_it_a_game_at_the_table():
    seeded = solitaire.deal("klondike", 42, stock="waste")
    hidden = json.loads(write_deal(seeded, "solvitaire"))
    hidden["stock"] = ["XX"] * 24
    hidden["tableau piles"] = [["##"] * len(pile[1:]) + pile[-1:] for pile in hidden["tableau piles"]]
    seven_cards = imported_game(f"```\n{opening_of(seeded)}\n```", stock="waste")
    assert opened(imported_game(json.dumps(hidden))) == opened(seven_cards) == write_position(seeded)


def test_superstitions_five_cards():
    assert imported_game("2c 3c 4c 7c 5c", "superstition").view()["fate"] == "5C"
    with pytest.raises(solitaire.UsageError, match="takes a seed"):
        imported_game("pysol:24", "superstition")


@pytest.mark.parametrize("name", ["klondike-cycle-win", "klondike-draw-2-three-passes-win"])
def test_a_printed_position_reads_back(name):
    game = solitaire.load(REPLAYS / f"{name}.yaml").game
    for count in [*range(0, game.move_count, 9), game.move_count]:
        for text in (write_position(game.at(count)), opened(game.at(count))):
            assert opened(imported_game(text)) == text


def test_what_needs_a_whole_deck():
    won = solitaire.load(REPLAYS / "klondike-draw-2-three-passes-win.yaml").game
    twin = at_the_table(won)
    assert write_deal(twin) == write_deal(won)
    for refused, cause in [
        (lambda: write_deal(twin.at(5)), "has unknown cards"),
        (lambda: write_deal(imported_game(ENDGAME), "pysol"), "began from a position"),
        (lambda: apply_line(twin.at(0), "DR1", "klondike-solver"), "has unknown ones"),
        (lambda: solitaire.survey("klondike", deals=[opening_of(won)]), "all 52 cards"),
    ]:
        with pytest.raises(solitaire.UsageError, match=cause):
            refused()


def test_a_damaged_position_is_refused_or_is_saved_and_loaded(monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    samples = [ONE_TURN, ENDGAME, write_position(imported_game(ONE_TURN)), "qd 2s 4c 9s qh 6s 10d"]
    chooser, survivors = random.Random(1), 0
    for _ in range(800 * SCALE):
        text = chooser.choice(samples)
        at = chooser.randrange(len(text))
        splinter = chooser.choice(["", "XX", '"XX",', "[],", "null", *'#:/*()?"[],\n 19KSh'])
        try:
            game = imported_game(text[:at] + splinter + text[at + chooser.choice((0, 1, 2, 6)) :])
        except solitaire.SolitaireError:
            continue
        survivors += 1
        solitaire.save(game, f"{survivors}.yaml")
        assert opened(solitaire.load(f"{survivors}.yaml").game) == opened(game)
    assert survivors > 30
