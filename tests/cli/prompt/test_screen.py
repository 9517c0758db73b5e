import os
import signal
import termios
from contextlib import nullcontext
from unittest.mock import Mock

import pytest

import solitaire
from solitaire import Hint, Replay, library
from solitaire.core.cards import NUMBERS
from solitaire.core.felt import Size
from solitaire.dealing import DealRequest
from solitaire.library import saved_game
from solitaire.library.game_files import current_file, make_current
from solitaire.library.saved_game import SavedGame
from solitaire_cli.display import Display
from solitaire_cli.prompt import layout
from solitaire_cli.prompt.console import Frame
from solitaire_cli.prompt.conversation import Conversation
from solitaire_cli.prompt.session import Session
from tests.support.emulator import CTRL_C, CTRL_D, ENTER, RIGHT, TAB, UP, moves_in, play
from tests.support.vectors import REPLAYS


def test_a_few_moves_of_klondike(snapshot):
    terminal = play("klondike", "--seed", 42, "-f", "g.yaml")
    assert terminal.text == snapshot(name="first")
    assert terminal.enter("9s10d", "moves 1") == snapshot(name="marks")
    assert terminal.enter("35", "can't go") == snapshot(name="refusal")
    assert terminal.press(ENTER * 5, "moves 6") == snapshot(name="turns")
    assert "did you mean hint?" in terminal.enter("hnit", "hnit' is")
    terminal.enter("undo 2", "Took back d d:")
    terminal.enter("redo", "moves 5")
    terminal.press(UP + ENTER, "moves 6")
    terminal.enter("redo", "nothing to redo")
    assert terminal.press("q" + TAB, "qdks") == snapshot(name="completion")
    terminal.press(CTRL_C + "red" + TAB, "> redo")
    terminal.press(CTRL_C + "\x1b[200~d # one\nd\n\x1b[201~" + ENTER, "moves 8")
    assert terminal.enter("help", "back to the board") == snapshot(name="help")
    terminal.press(ENTER, "moves 8")
    assert all(cell.fg == "default" for row in terminal.screen.buffer.values() for cell in row.values())
    code, after = terminal.finish(CTRL_D)
    assert code == 0 and "Saved as g.yaml" in after
    assert moves_in("g.yaml") == ["47", *"d" * 7]


def test_enter_plays_a_hint_once_and_hidden_cards_count_as_hints():
    terminal = play("klondike", "--seed", 42, "-f", "g.yaml", "--no-unicode", NO_COLOR="")
    assert terminal.screen.buffer[6][2].fg == "red"
    advice = solitaire.hint(solitaire.deal("klondike", 42)).moves
    assert "Hint (Enter plays it)" in terminal.enter("hint", "Enter: play the hint")
    terminal.enter("why", "without peeking")
    terminal.enter("show", "Enter: play the hint")
    terminal.press(ENTER * 2, f"moves {len(advice) + 1}")
    assert moves_in("g.yaml") == [*advice, "d"]
    assert "play the hint" not in terminal.enter(f"undo {len(advice) + 1}", "moves 0")
    terminal.enter("redo", "moves 1")
    terminal.enter("par", "counts as a hint")
    assert solitaire.load("g.yaml").hints == 2
    terminal.press("replay\r" + RIGHT, "Move 1 of")
    assert solitaire.load("g.yaml").hints == 2
    terminal.press("h", "counts as a hint")
    terminal.press("hhq", "Enter: turn the stock")
    assert "Stock, next first" not in terminal.text
    assert solitaire.load("g.yaml").hints == 3
    terminal.enter("new 7", "Go on? [y/N]")
    terminal.enter("", "Enter: turn the stock")
    assert solitaire.load("g.yaml").game.seed == "42"
    terminal.press("new 7 --draw 1\ry\r", "draw 1")
    assert terminal.finish(CTRL_C)[0] == 0


def test_finishing_and_the_ending(snapshot):
    won = solitaire.load(REPLAYS / "klondike-cycle-win.yaml").game
    at = next(at for at in range(won.move_count) if won.at(at).position.finishing_moves())
    terminal = play("klondike", "--seed", won.seed)
    assert terminal.enter(" ".join(won.moves[:at]), "finish the game") == snapshot(name="offer")
    ending = terminal.press(ENTER, "Another game?")
    for words in ("You won", "Par: score", "best", "new high score", "Won 1 of 1"):
        assert words in ending
    for word, heading in (("stats", "Klondike"), ("scores", "rank"), ("games", "current game")):
        terminal.enter(word, heading)
    terminal.enter("par", "Par: score")
    _, after = terminal.finish("quit\r")
    assert "You won" in after
    assert solitaire.load(current_file()).hints == 0


def test_superstition_through_resizes(snapshot):
    terminal = play("superstition", "--seed", 10, "--no-save")
    assert terminal.text == snapshot(name="first")
    moves = moves_in(REPLAYS / "superstition-lost-to-an-ace.yaml")
    usual = terminal.enter(" ".join(moves[:3]), "moves 3")
    assert usual == snapshot(name="placed")
    assert terminal.resize(12, 72, "upright") == snapshot(name="small")
    terminal.resize(5, 30, "too small")
    assert terminal.resize(24, 80, "+----+") == usual
    terminal.press(ENTER, "moves 4")
    assert terminal.enter(" ".join(moves[4:]), "Another game?") == snapshot(name="ending")
    assert terminal.finish(CTRL_D)[0] == 0


def test_being_terminated_gives_the_terminal_back():
    terminal = play("klondike", "--no-save")
    settings = os.dup(terminal.child.child_fd)
    assert not termios.tcgetattr(settings)[3] & termios.ECHO
    terminal.child.kill(signal.SIGTERM)
    assert terminal.finish()[0] == 128 + signal.SIGTERM
    assert termios.tcgetattr(settings)[3] & termios.ECHO
    os.close(settings)


@pytest.mark.parametrize("refusal", ["", "word " * 40])
def test_the_longest_pile_fits_with_a_message(refusal):
    game = solitaire.deal("klondike", 42)
    game.position.up[6] = [NUMBERS[rank + "SH"[at % 2]] for at, rank in enumerate("KQJT98765432A")]
    drawn = layout.as_text(Frame(game, refusal=refusal), Size(80, 22), 0, Display())
    lines = ["".join(letter for letter, _ in row) for row in drawn.canvas.rows]
    assert len(lines) == 22
    assert sum(line[36:37] == "[" for line in lines[4:]) == 14
    assert not drawn.is_cut and "[ : ]" not in "".join(lines)


def test_a_finished_daily_gives_its_result_again(cli):
    seed = cli("new superstition --daily --json").json["seed"]
    cli("move", *solitaire.solve(solitaire.deal("superstition", seed)).moves)
    terminal = play()
    assert "Daily " in terminal.text
    assert "Daily " in terminal.finish(CTRL_D)[1]


def test_another_program_may_put_another_game_in_the_file():
    terminal = play("klondike", "--seed", 42, "-f", "g.yaml")
    terminal.enter("47", "moves 1")
    solitaire.save(solitaire.Replay(solitaire.deal("superstition", 1)), "g.yaml")
    assert "Round 1 of 3" in terminal.enter("d", "another program changed the game")
    assert terminal.finish(CTRL_D)[0] == 0


def test_two_cards_are_one_move_only_for_a_person(cli):
    terminal = play("klondike", "--seed", 42, "-f", "g.yaml")
    terminal.enter("9s 10d", "47: 9S onto 10D")
    terminal.enter("d", "moves 2")
    assert "Turned: 4D(now) 6D 8S" in terminal.enter("seen", "21 unseen")
    assert terminal.finish(CTRL_D)[0] == 0
    assert solitaire.load("g.yaml").hints == 0
    assert "move 2 (10d)" in cli("play klondike --seed 42 --no-save", stdin="9s 10d\n", code=1).err


def test_the_timer_runs_is_kept_and_the_lesson_is_given_once(cli):
    cli("config timer=on")
    terminal = play("klondike", "--seed", 42)
    first = current_file()
    assert "Try this" in terminal.wait_for("time 0:02")
    terminal.enter("47", "moves 1")
    assert "Try this" not in terminal.enter("new 7", "seed 7")
    assert terminal.finish(CTRL_D)[0] == 0
    seconds = solitaire.load(first).seconds
    assert seconds >= 2
    cli("play klondike --seed 8", stdin="d\n")
    assert solitaire.load(current_file()).seconds == 0
    make_current(first)
    terminal = play()
    assert "Try this" not in terminal.text and "time 0:00" not in terminal.text and "time" in terminal.text
    assert terminal.finish(CTRL_D)[0] == 0


def test_a_look_from_a_second_window_stops_no_move_and_adds_no_time(cli, monkeypatch):
    monkeypatch.setattr(saved_game, "monotonic", lambda: now)
    cli("config timer=on")
    cli("new klondike --seed 42")
    now = 0
    first, second = (Session(library.SavedGame.open(), DealRequest("klondike"), Display()) for _ in range(2))
    now = 30
    second.clock.save()
    now = 40
    assert first.play("47") == (1, None)
    assert solitaire.load(current_file()).seconds == 40
    with pytest.raises(solitaire.StorageError, match="another program changed the game"):
        second.play("d")


@pytest.mark.parametrize("look", ["--plain", "--no-plain"])
def test_closing_the_terminal_keeps_the_time(cli, look):
    cli("config timer=on")
    terminal = play("klondike", "--seed", 42, look)
    assert solitaire.load(current_file()).seconds == 0
    terminal.child.ptyproc.fileobj.close()
    terminal.child.wait()
    assert solitaire.load(current_file()).seconds > 0


def test_another_programs_deal_gets_the_warning_of_a_repeat_in_any_form(cli):
    cli("play klondike --deal pysol:1", stdin="d\n")
    terminal = play("klondike", "--deal", cli("deal --as digits").out)
    assert "played this deal before" in terminal.text
    assert "played this deal before" not in terminal.enter("new --deal pysol:2 --draw 1", "draw 1")
    assert terminal.finish(CTRL_D)[0] == 0


def test_a_wrong_name_is_corrected_while_a_card_is_asked_for():
    solitaire.save(solitaire.deal("klondike", position="qd 2s 4c 9s qh 6s 10d"), "g.yaml")
    terminal = play("-f", "g.yaml")
    terminal.enter("47", "Card:")
    terminal.enter("2s", "'correct' it first")
    assert "[ 2C]" in terminal.enter("correct 2s 2c", "is now 2C")
    terminal.enter("2s", "moves 1")
    terminal.enter("correct 9s 9h", "--force")
    terminal.enter("correct 9s 9h --force", "moves 0")
    assert terminal.finish(CTRL_D)[0] == 0


def test_a_deal_that_was_played_before_says_so_at_once(cli):
    cli("play klondike --seed 42", stdin="d\n")
    terminal = play("klondike", "--seed", 42)
    assert "You have played this deal before" in terminal.text
    assert "played this deal before" in terminal.enter("new 42 --draw 1", "draw 1")
    assert "played this deal" not in terminal.enter("new 43", "seed 43")
    assert terminal.finish(CTRL_D)[0] == 0


def test_a_figure_is_not_parted_from_its_sign():
    assert layout.wrapped(f"{'x' * 77} 60 %.", 80)[-1] == "60 %."


def test_a_hint_marks_its_cards_until_it_is_played():
    terminal = play("superstition", "--seed", 3, "--no-save")
    screen = terminal.enter("hint", "Enter: play the hint")
    assert "!3D!" in screen and "!3C!" in screen and "3C onto 3D" in screen
    assert "!" not in terminal.press(ENTER, "moves 1")
    assert terminal.finish(CTRL_D)[0] == 0


def test_enter_plays_nothing_after_the_advice_to_stop(monkeypatch):
    monkeypatch.setattr(SavedGame, "hint", lambda _: Hint(["d"], "stop here", expected_score=3, stop=True))
    saved = SavedGame(Replay(solitaire.deal("klondike", 42)))
    session = Session(saved, DealRequest("klondike"), Display())
    console = Mock(ask=Mock(side_effect=["hint", "", "quit"]), working=lambda *_: nullcontext())
    Conversation(session, console).run(with_tutor=False)
    _, advised, after_enter = (call.args[0] for call in console.ask.call_args_list)
    assert advised.message.startswith("Hint: Stop here.") and session.game.move_count == 0
    assert "Enter" not in " ".join([advised.message, *advised.footer, *after_enter.footer])
