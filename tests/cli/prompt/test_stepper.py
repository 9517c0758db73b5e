import os
from contextlib import nullcontext
from unittest.mock import Mock

import pytest

import solitaire
from solitaire import Remark
from solitaire.library.game_files import current_file
from solitaire_cli.display import Display
from solitaire_cli.prompt.stepper import Stepper
from tests.support.emulator import CTRL_D, DOWN, END, ESCAPE, HOME, LEFT, RIGHT, Emulator, moves_in
from tests.support.replay_pages import fixed_review
from tests.support.vectors import FIXTURES, REPLAYS


def frames_shown(monkeypatch, remarks, answers, **findings):
    replay = solitaire.load(REPLAYS / "klondike-waste-draw-3-win.yaml")
    monkeypatch.setattr(solitaire, "analyze", lambda game: fixed_review(game, remarks, **findings))
    console = Mock(ask=Mock(side_effect=[*answers, "q"]), working=lambda *_: nullcontext(), display=Display())
    Stepper(replay, console, lambda: "").run()
    return [call.args[0] for call in console.ask.call_args_list]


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
    retried = solitaire.load(current_file())
    assert retried.game.moves == moves_in(file)[:6]
    assert retried.undos + retried.hints and file.read_bytes() == original


def test_stepping_alone_saves_nothing():
    terminal = Emulator("replay", REPLAYS / "klondike-cycle-win.yaml", "--step")
    terminal.wait_for("The deal")
    assert terminal.finish(ESCAPE)[0] == 0
    assert os.listdir() == []


def test_jumping_between_mistakes_under_the_chart():
    game = solitaire.deal("superstition", 3)
    game.apply("1 2 3 4 k 1 2 3 4")
    solitaire.save(game, "g.yaml")
    first, second = solitaire.analyze(game).remarks()[:2]
    terminal = Emulator("replay", "g.yaml", "--step")
    terminal.wait_for("The deal")
    *_, legend, _, track, _, _ = terminal.press(END + "r", "Expected score here: 5.00").rstrip().splitlines()
    assert "X blunder" in legend and track[first.move - 1] in "X?i"
    for key, remark in (("m", first), ("m", second), ("M", first)):
        screen = terminal.press(key, f"Move {remark.move - 1} of")
        assert " ".join(remark.text.split()) in " ".join(screen.split())
        assert "too small" not in screen
    assert terminal.finish("q")[0] == 0


@pytest.mark.parametrize(
    ("better", "told"),
    [([], "The other jack."), (["d"], "The other jack."), (["27", "d"], "that would have kept the win")],
)
def test_the_losing_move_has_its_hindsight_whatever_its_grade(monkeypatch, better, told):
    kind, grade = ("mistake", "inaccuracy") if better else ("unlucky", None)
    remark = Remark(22, kind, "Alas.", better, grade, ["27"], "The other jack.")
    assert told in frames_shown(monkeypatch, [remark], "m")[-1].message


def test_a_failed_replay_is_stepped_through_but_not_played_on():
    terminal = Emulator("replay", FIXTURES / "from-an-app/illegal-move.json", "--step")
    terminal.wait_for("fails to verify")
    assert "move 21 (77)" in terminal.press(END, "Move 20 of 20")
    terminal.press("p", "no game can start from it")
    assert terminal.finish("q")[0] == 1
    assert os.listdir() == []


def test_one_key_walks_the_better_line_and_then_hindsight_and_comes_back(monkeypatch):
    remark = Remark(22, "mistake", "Alas.", ["d", "d", "27"], "blunder", ["27"], "The other jack.")
    _, refused, before, *walked, back = frames_shown(monkeypatch, [remark], "wmwwww")
    assert "m goes to one" in refused.refusal and "w: better line" in before.footer
    assert [frame.game.moves[21:] for frame in walked] == [["d", "d"], ["d", "d", "27"], ["27"]]
    assert [frame.message.split(",")[0] for frame in walked[1:]] == ["Better than move 22", "In hindsight"]
    assert back.message == before.message


def test_a_game_without_a_mistake_says_so(monkeypatch):
    assert "found no mistake" in frames_shown(monkeypatch, [], "m")[-1].message


def test_a_remark_marks_what_the_move_shuts_in(monkeypatch):
    remarks = [Remark(5, "unlucky", "Alas.", []), Remark(22, "unlucky", "It shut in QC. " * 30, [])]
    _, short, long = frames_shown(monkeypatch, remarks, "mm", stuck=(22, ["QC"]))
    assert (short.stuck, long.stuck) == ([], ["QC"])


def test_a_game_begun_in_the_stepper_hides_the_cards_that_the_stepper_showed():
    terminal = Emulator("replay", REPLAYS / "klondike-cycle-win.yaml", "--step", "--open")
    terminal.wait_for("Stock, next first")
    assert "next first" not in terminal.press("p", "counts as assisted")
    assert "next first" not in terminal.enter("replay", "Move 0 of 0")
    assert terminal.finish(CTRL_D)[0] == 0
