import os

import solitaire
from solitaire import library
from tests.support.emulator import CTRL_D, DOWN, ESCAPE, HOME, LEFT, RIGHT, Emulator, moves_in
from tests.support.vectors import REPLAYS


def test_stepping_and_playing_on(snapshot):
    file = REPLAYS / "superstition-lost-to-an-ace.yaml"
    original = file.read_bytes()
    terminal = Emulator("replay", file, "--step", "--at", 2)
    assert terminal.wait_for("Move 2 of 9") == snapshot(name="start")
    terminal.press(RIGHT * 2 + LEFT, "Move 3 of 9")
    assert "turned twice" in terminal.press(DOWN, "Move 9 of 9")
    terminal.press("p", "the game is over")
    terminal.press(HOME + LEFT, "The deal")
    terminal.enter("10", "there is no move 10")
    terminal.enter("6", "Move 6 of 9")
    assert terminal.press("h", "Deck, next first") == snapshot(name="hidden")
    assert "next first" not in terminal.press("p", "counts as assisted")
    assert terminal.finish(CTRL_D)[0] == 0
    retried = solitaire.load(library.current_file())
    assert retried.game.moves == moves_in(file)[:6]
    assert retried.undos + retried.hints and file.read_bytes() == original


def test_stepping_alone_saves_nothing():
    terminal = Emulator("replay", REPLAYS / "klondike-cycle-win.yaml", "--step")
    terminal.wait_for("The deal")
    assert terminal.finish(ESCAPE)[0] == 0
    assert os.listdir() == []


def test_jumping_between_mistakes():
    file = REPLAYS.parent / "fixtures" / "coach" / "stock-mistake.yaml"
    remarks = solitaire.analyze(solitaire.load(file).game).remarks()
    first, second = [remark for remark in remarks if remark.kind != "risk"][:2]
    terminal = Emulator("replay", file, "--step")
    terminal.wait_for("The deal")
    for key, remark in (("m", first), ("m", second), ("M", first)):
        screen = terminal.press(key, f"Move {remark.move - 1} of")
        assert " ".join(remark.text.split()) in " ".join(screen.split())
        assert "too small" not in screen
    assert terminal.finish("q")[0] == 0
