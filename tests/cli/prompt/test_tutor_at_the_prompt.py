import time

import pexpect
import pytest

import solitaire
from solitaire.library.game_files import current_file
from tests.support.emulator import CTRL_D, ENTER, moves_in, play
from tests.support.endgames import needs_speed

# Its first Fate, 7H, matches Component 1.
GAME = ("superstition", "--seed", 1, "-f", "g.yaml")


def read_the_warning():
    """Keys are not taken in the moment after a warning, when no person can have read it."""
    time.sleep(0.6)


def test_keys_typed_ahead_do_not_confirm_a_warning_and_the_move_typed_again_does():
    terminal = play(*GAME, "--tutor")
    warning = terminal.press(f"4{ENTER}4{ENTER}", "Type 4 again")
    assert "Blunder" in warning and "?4C?" in warning and moves_in("g.yaml") == []
    read_the_warning()
    terminal.enter("hint", "7H onto 7D")
    terminal.enter("4", "moves 1")
    assert terminal.finish(CTRL_D)[0] == 0
    assert (moves_in("g.yaml"), solitaire.load("g.yaml").hints) == (["4"], 2)


def test_a_click_is_stopped_and_a_second_click_plays_it():
    terminal = play(*GAME, "--tutor", felt=True)
    terminal.click("4♣", until="Blunder")
    read_the_warning()
    assert moves_in("g.yaml") == []
    terminal.click("4♣", until="moves 1")
    terminal.finish(CTRL_D)


@needs_speed
def test_enter_plays_a_turn_that_was_stopped_but_only_once_the_warning_shows():
    game = solitaire.deal("klondike", "b-7")
    game.apply("dddddddd 7f 21 31 6f d w3 d w3 d w4 d d w6 wf w6 3f 4f d w6 wf d wf w2 w6 d wf")
    solitaire.save(game, "g.yaml")
    terminal = play("-f", "g.yaml", "--tutor")
    terminal.press(ENTER * 5, "Press Enter to play it anyway")
    read_the_warning()
    assert moves_in("g.yaml") == game.moves
    terminal.press(ENTER, f"moves {game.move_count + 1}")
    terminal.finish(CTRL_D)


@pytest.mark.parametrize("look", ["--plain", "--words"])
def test_a_scrolling_prompt_warns_too(look):
    child = pexpect.spawn("solitaire", ["play", *map(str, GAME), "--tutor", look], encoding="utf-8")
    child.expect("> ")
    child.send("4\n4\n")
    child.expect("Type 4 again.*> ")
    child.sendline("quit")
    child.expect(pexpect.EOF)
    assert moves_in("g.yaml") == []


def test_the_setting_and_the_word_switch_it_and_each_game_counts_it_once(cli):
    cli("config tutor=on")
    terminal = play("superstition", "--seed", 1)
    terminal.enter("1", "moves 1")
    terminal.enter("new 1", "moves 0")
    terminal.enter("tutor off", "The tutor is off")
    terminal.enter("4", "moves 1")
    assert solitaire.load(current_file()).hints == 0
    terminal.enter("new 1", "moves 0")
    terminal.enter("tutor", "The tutor is on")
    terminal.enter("4", "Blunder")
    read_the_warning()
    terminal.finish(CTRL_D)
    assert solitaire.load(current_file()).hints == 1


@pytest.mark.parametrize("flags", ["", "--tutor", "--tutor --json"])
def test_a_script_gets_no_tutor_and_no_mark(cli, flags):
    cli("config tutor=on")
    cli(f"play superstition --seed 1 {flags}", stdin="tutor on\n4\n")
    replay = solitaire.load(current_file())
    assert (replay.game.moves, replay.hints) == (["4"], 0)
