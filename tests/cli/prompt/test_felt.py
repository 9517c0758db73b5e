"""The cards on felt: what is on show in windows of any size, and clicks and keys through a real terminal."""

import re
import time
from itertools import pairwise

import pytest

import solitaire
from solitaire.core.cards import NUMBERS
from solitaire.core.felt import Size
from solitaire.core.style import Style
from solitaire.library.game_files import current_file
from solitaire.library.saved_game import SavedGame
from solitaire_cli.prompt import layout
from solitaire_cli.prompt.commentary import Teacher
from solitaire_cli.prompt.console import Frame
from tests.support.emulator import CTRL_D, END, ENTER, ESCAPE, RIGHT, TAB, Emulator, moves_in, play
from tests.support.vectors import FIXTURES, REPLAYS

SIZES = [(80, 24), (120, 36), (44, 24)]
WON = solitaire.load(REPLAYS / "klondike-waste-draw-3-win.yaml").game
COMPLETE = solitaire.load(REPLAYS / "superstition-complete.yaml").game


def shown(name):
    return Style(unicode=True).card(name)


def draw(frame, columns, rows, typed=""):
    return layout.on_felt(frame, Size(columns, rows - 2), 0, typed)


def cards_only(drawn):
    rows = drawn.canvas.rows[1:]
    return "\n".join("".join(letter for letter, style in row if "bg-panel" not in style) for row in rows)


def clicked(game, *places):
    """The line that clicks on these words enter."""
    typed = ""
    for words in places:
        drawn = draw(Frame(game), 80, 24, typed)
        y, line = next(row for row in enumerate(cards_only(drawn).split("\n"), 1) if words in row[1])
        typed, presses_enter = drawn.canvas.clicks[line.index(words), y]
    return typed if presses_enter else f"{typed}..."


@pytest.mark.parametrize(("columns", "rows"), SIZES)
@pytest.mark.parametrize("game", ["klondike", "superstition"])
def test_the_first_screen_and_a_move(game, columns, rows, snapshot):
    terminal = play(game, "--seed", 42, felt=True, columns=columns, rows=rows)
    assert terminal.text == snapshot(name="first")
    [offered] = re.findall(r"[Tt]ype (\w+) and press Enter", terminal.panel)
    assert terminal.enter(offered, "Tip") == snapshot(name="moved")
    assert terminal.finish(CTRL_D)[0] == 0


@pytest.mark.parametrize(("columns", "rows"), [*SIZES, (60, 24), (72, 24), (100, 30), (80, 50), (200, 60)])
@pytest.mark.parametrize("words", [0, 300])
def test_no_text_hides_a_card_even_of_the_tallest_pile(columns, rows, words):
    game = solitaire.deal("klondike", 42)
    game.apply("d")
    run = [rank + "CH"[at % 2] for at, rank in enumerate("KQJT98765432A")]
    game.position.up[6] = [NUMBERS[name] for name in run]
    drawn = draw(Frame(game, message="word " * words), columns, rows)
    assert not drawn.is_cut and "cycle stock · draw 3 · standard scoring" in cards_only(drawn)
    for name in [*run, *game.view()["turned"], "QD", "9S"]:
        assert shown(name) in cards_only(drawn)


@pytest.mark.parametrize(("columns", "rows"), SIZES)
def test_superstition_shows_every_pair_at_every_move(columns, rows):
    for at in range(COMPLETE.move_count + 1):
        game = COMPLETE.at(at)
        text, view = cards_only(draw(Frame(game, message="word " * 60), columns, rows)), game.view()
        cards = [
            view["fate"],
            *(place[part] for place in view["places"] for part in ("ace", "component", "fate")),
        ]
        assert all(shown(name) in text for name in cards if name)


@pytest.mark.parametrize("game", [WON.at(45), WON, COMPLETE.at(9)])
def test_a_window_of_any_size_can_be_drawn(game):
    for columns in (1, 9, 30, 43, 71):
        for rows in (3, 4, 8, 15):
            drawn = draw(Frame(game, message="word " * 30, title="広い題 " * 9), columns, rows)
            assert {len(row) for row in drawn.canvas.rows} == {columns}
            assert drawn.is_cut or (columns >= 41 and rows > 4)


def test_a_narrow_title_keeps_the_pass_whatever_else_goes():
    game = solitaire.deal("klondike", "a long seed", scoring="vegas", passes=20)
    game.apply("d" * 100)
    title = "".join(
        letter for letter, _ in draw(Frame(game, clock=lambda: "time 1:00"), 44, 24).canvas.rows[0]
    )
    assert "score -52" in title and "pass 12 of 20" in title


def test_cards_grow_with_the_window():
    tops = (
        re.search("╭Q♦─+╮", cards_only(draw(Frame(solitaire.deal("klondike", 42)), *size))) for size in SIZES
    )
    assert [len(top[0]) for top in tops] == [6, 11, 5]


def test_each_mark_has_a_sign_of_its_own():
    game = solitaire.deal("klondike", 42)
    game.apply("47")
    text = cards_only(draw(Frame(game, game.at(0), hinted=["2S"], stuck=["4C"]), 80, 24, typed="qd"))
    assert {"┏9♠━━•", "╔2♠══!", "╔4♣══×", "╔Q♦══▲", "╔K♠══▼"} <= set(text.split())
    assert "┏K♠━━*" in cards_only(draw(Frame(game, game.at(0)), 80, 24))


@pytest.mark.parametrize("name", ["klondike", "superstition"])
def test_the_felt_is_the_same_wherever_the_unseen_cards_lie(name):
    game = (WON if name == "klondike" else COMPLETE).at(7)
    drawings = [draw(Frame(twin, twin.at(6)), 80, 24).canvas for twin in (game, game.observe().sample(1))]
    assert drawings[0].rows[1:] == drawings[1].rows[1:] and drawings[0].clicks == drawings[1].clicks


@pytest.mark.parametrize("file", ["klondike-waste-draw-3-win.yaml", "klondike-cycle-win.yaml"])
def test_clicks_make_every_move_of_a_game(file):
    won = solitaire.load(REPLAYS / file).game
    for at, move in enumerate(won.moves):
        game = won.at(at)
        word = game.position.ways_to_type(move)[0]
        if move != "d":
            card, place = re.fullmatch(r"(\w+?[cdhs])(\w+)", word).groups()
            card, *onto = (shown(name.upper().replace("10", "T")) for name in (card, place) if len(name) > 1)
            assert clicked(game, card, *(onto or [card if place == "f" else f" {place}   "])) == word


def test_a_second_click_moves_refuses_or_picks_another_card():
    game = solitaire.deal("klondike", 42)
    assert clicked(game, "9♠") == "9s..."
    assert clicked(game, "9♠", "6♠") == "9s6s"
    assert clicked(game, "6♠", "9♠") == "9s..."
    assert clicked(game, "6♠", "24") == "d"


def test_clicks_and_drags_play_and_show_their_notation():
    terminal = play("klondike", "--seed", 42, "-f", "g.yaml", felt=True)
    terminal.click("9♠", until="> 9s  can go to 10d")
    terminal.click("10♦", until="your click typed 9s10d")
    terminal.press(terminal.mouse("Q♦", "K♠"), "your click typed qdks")
    terminal.click("24", "24", until="moves 4")
    terminal.click("2♠", "2♠", until="its foundation")
    terminal.click("Enter", until="moves 5")
    terminal.click("undo", "undo", until="moves 3")
    terminal.click("4♣", until="> 4c")
    terminal.press(ESCAPE, "Enter: turn the stock")
    assert terminal.finish(terminal.mouse("quit"))[0] == 0
    assert moves_in("g.yaml") == ["47", "14", "d"]
    assert terminal.raw.rindex("\x1b[?1000l") > terminal.raw.rindex("\x1b[?1000h")


def test_a_card_is_dragged_to_its_foundation():
    solitaire.save(solitaire.load(REPLAYS / "klondike-cycle-win.yaml").game.at(67), "g.yaml")
    terminal = play("-f", "g.yaml", felt=True)
    terminal.press(terminal.mouse("2♠", "A♠"), "your click typed 2sf")
    assert terminal.finish(CTRL_D)[0] == 0 and moves_in("g.yaml")[67:] == ["wf"]


def test_a_whole_game_of_superstition_by_clicks(snapshot):
    terminal = play("superstition", "--seed", COMPLETE.seed, "-f", "g.yaml", felt=True)
    titles = dict(zip("1234", ["1 north", "2 east", "3 south", "4 west"], strict=True))
    for number, move in enumerate(COMPLETE.moves, start=1):
        if move.startswith("x"):
            terminal.click(*(titles[digit] for digit in move[1:]), until=f"{move}: discard")
        words = "Another game?" if number == COMPLETE.move_count else f"moves {number} "
        terminal.click(titles.get(move, f"{move}: "), until=words)
    assert terminal.text == snapshot
    assert terminal.finish(CTRL_D)[0] == 0 and moves_in("g.yaml") == COMPLETE.moves


def test_44_columns_keep_the_playable_card_and_the_pass():
    game = solitaire.deal("klondike", 1, stock="waste")
    game.apply("d")
    solitaire.save(game, "g.yaml")
    terminal = play("-f", "g.yaml", felt=True, columns=44)
    assert shown(game.view()["turned"][0]) in terminal.felt and "pass 1" in terminal.text
    terminal.resize(36, 120, "Last moves")
    terminal.resize(8, 30, "too small")
    assert terminal.finish(CTRL_D)[0] == 0


def test_a_dead_ends_reason_stands_beside_the_cards_that_it_names(snapshot):
    game = solitaire.load(FIXTURES / "coach/blunder-after-bad-luck.yaml").game
    solitaire.save(game.at(game.move_count - 1), "g.yaml")
    terminal = play("-f", "g.yaml", felt=True)
    terminal.enter(game.moves[-1], "This deal can be won")
    assert "covered for good by Q♦" in terminal.panel and "Q♦" in terminal.felt
    assert "\n".join(map(str.rstrip, terminal.felt.splitlines())) == snapshot
    terminal.press("\x1b[6~", "Another game?")
    assert terminal.finish(CTRL_D)[0] == 0


def test_texts_about_the_board_leave_it_on_show():
    terminal = play("klondike", "--seed", 42, "--no-save", felt=True)
    terminal.enter("dddddddd", "moves 8")
    for keys, words in (("seen\r", "next first"), ("legal\r", "47 9♠"), ("?", "fh5"), ("9" + TAB, "9s10d")):
        terminal.press(keys, words)
        assert "10♦" in terminal.felt
    terminal.press(ESCAPE, "Enter: turn the stock")
    assert "10♦" not in terminal.enter("?", "Enter: back to the board")
    assert terminal.finish(CTRL_D)[0] == 0


@pytest.mark.parametrize("pause", [0, 0.3])
def test_a_key_after_escape_is_not_lost(pause):
    terminal = play("klondike", "--seed", 42, "-f", "g.yaml", felt=True)
    terminal.child.send(ESCAPE)
    time.sleep(pause)
    terminal.enter("47", "moves 1")
    assert terminal.finish(CTRL_D)[0] == 0 and moves_in("g.yaml") == ["47"]


def test_ctrl_z_gives_the_terminal_back_until_fg():
    terminal = Emulator("--norc", "-i", program="bash", felt=True, PS1="$ ")
    terminal.enter("solitaire play klondike --seed 42 -f g.yaml", "Try this")
    terminal.press("\x1a", "Stopped")
    assert terminal.raw.rindex("\x1b[?1000l") > terminal.raw.rindex("\x1b[?1000h")
    terminal.screen.reset()
    terminal.enter("fg", "Try this")
    terminal.click("24", until="moves 1")
    terminal.enter("quit", "Saved as")
    terminal.child.close()


@pytest.mark.parametrize(
    ("environment", "codes"),
    [({"TERM": "xterm"}, set()), ({}, {"5"}), ({"COLORTERM": "truecolor"}, {"2"})],
)
def test_it_uses_the_colours_that_the_terminal_has_and_none_of_its_theme(environment, codes):
    terminal = play("klondike", "--no-save", felt=True, **environment)
    assert set(re.findall(r"[\[;][34]8;([25]);", terminal.raw)) == codes
    assert all(terminal.screen.buffer[y][x].bg != "default" for y in range(22) for x in range(80))
    assert terminal.finish(CTRL_D)[0] == 0


@pytest.mark.parametrize(
    ("setting", "options", "environment"),
    [
        ("unicode=off", [], {}),
        ("color=never", [], {}),
        ("timer=off", ["--no-unicode"], {}),
        ("timer=off", [], {"PYTHONIOENCODING": "ascii"}),
    ],
)
def test_without_colour_or_unicode_the_board_is_text(cli, setting, options, environment):
    cli("config", setting)
    terminal = play("klondike", "--seed", 42, *options, felt=True, **environment)
    assert terminal.text.startswith(solitaire.deal("klondike", 42).board())
    assert terminal.finish(CTRL_D)[0] == 0


def test_the_note_on_the_stock_stays_until_the_player_has_been_through_it():
    terminal = play("klondike", "--seed", 42, felt=True)
    terminal.press(ENTER * 7, "moves 7")
    assert "new --stock waste" in terminal.panel
    assert terminal.finish(CTRL_D)[0] == 0
    terminal = play("klondike", "--seed", 7, felt=True)
    assert "No waste pile" in terminal.panel and "Goal" not in terminal.panel
    assert "No waste pile" not in terminal.press(ENTER * 8, "moves 8")
    assert terminal.finish(CTRL_D)[0] == 0
    terminal = play("klondike", "--seed", 8, felt=True)
    assert "No waste pile" not in terminal.text
    assert terminal.finish(CTRL_D)[0] == 0


def test_tips_come_one_at_a_time_and_once_each():
    teacher, tips = Teacher(has_keys=True, has_mouse=True), []
    teacher.welcome(SavedGame(solitaire.Replay(WON.at(0))), unicode=False)
    for at in range(1, WON.move_count + 1):
        tips.append(teacher.tip_after(WON.at(at), 1))
        for word in re.findall(r"To .*, type (\w+)\.", tips[-1]):
            assert word in ("undo", "seen") or WON.at(at).apply(word)
    told = list(filter(None, tips))
    assert len(set(told)) == len(told) > 4 and not any(first and second for first, second in pairwise(tips))


def test_the_stepper_and_a_puzzle_are_on_the_felt_too(snapshot):
    terminal = Emulator("replay", REPLAYS / "klondike-waste-draw-3-win.yaml", "--step", "--at", 44, felt=True)
    terminal.wait_for("Move 44 of")
    terminal.press(RIGHT, "Move 45 of")
    assert terminal.press("h", "Stock, next first") == snapshot(name="hidden cards")
    assert terminal.press("h" + END, "W O N") == snapshot(name="won")
    assert terminal.finish("q")[0] == 0
    terminal = Emulator("puzzle", "superstition", "--seed", 1, felt=True)
    terminal.wait_for("Find the best play")
    assert "A♣" in terminal.felt
    terminal.enter("done", "Best")
    assert "A♣" in terminal.felt and terminal.finish(CTRL_D)[0] == 0


def test_a_click_at_a_real_table_asks_for_the_new_card():
    solitaire.save(solitaire.deal("klondike", position="qd 2s 4c 9s qh 6s 10d"), "g.yaml")
    terminal = play("-f", "g.yaml", felt=True)
    terminal.click("9♠", "10♦", until="Card:")
    terminal.enter("ks", "moves 1")
    assert "K♠" in terminal.felt and terminal.finish(CTRL_D)[0] == 0


def test_what_was_typed_before_a_warning_does_not_answer_it():
    program = """if True:
        import time, solitaire
        from solitaire_cli.display import Display
        from solitaire_cli.prompt.console import Frame
        from solitaire_cli.prompt.screen import Screen
        frame = Frame(solitaire.deal("klondike", 42), message="Ready")
        with Screen(Display(color=True, felt=True)) as screen:
            screen.ask(frame)
            time.sleep(0.5)
            answer = screen.ask(frame._replace(message="Blunder: no.", warned=["9S"], is_warning=True))
        print(f"<{answer}>")"""
    terminal = Emulator("-c", program, program="python", felt=True)
    terminal.wait_for("Ready")
    terminal.child.send("47\r47\r")
    time.sleep(0.1)
    assert "╔9♠══?" in terminal.press("47\r", "Blunder")
    time.sleep(0.5)
    assert "<d>" in terminal.finish("d\r")[1]


def test_a_lesson_stands_beside_its_own_board_and_leads_to_a_retry():
    terminal = play("superstition", "--seed", 3, felt=True)
    terminal.enter("1 2 3 4 k 1", "moves 6")
    game = solitaire.load(current_file()).game
    lesson = solitaire.analyze(game).lessons(unicode=True)[0]
    terminal.enter("analyze", f"before move {lesson.move}")
    assert lesson.heading.partition(":")[0] in terminal.panel
    assert all(
        shown(place["component"]) in terminal.felt for place in game.at(lesson.move - 1).view()["places"]
    )
    terminal.enter("walk", "step 1 of")
    terminal.press("q", "Review, 1 of")
    terminal.enter("2", "No move is made in a review")
    terminal.press(ESCAPE, "moves 6")
    terminal.press("analyze\rretry\r", f"Make move {lesson.move} again")
    assert terminal.finish(CTRL_D)[0] == 0


def test_the_whole_review_has_each_text_beside_its_board():
    solitaire.save(solitaire.load(FIXTURES / "coach/blunder-after-bad-luck.yaml").game, "g.yaml")
    terminal = play("-f", "g.yaml", felt=True, columns=120, rows=36)
    terminal.enter("analyze all", "1 of 3: before move 44")
    terminal.press(ENTER, "2 of 3: before move 38")
    assert "It shut in 2♠" in terminal.panel and "(2♠)" in terminal.felt
    terminal.press(ENTER, "3 of 3: luck and hindsight")
    assert "the deal was winnable" in terminal.panel and "Q♦" in terminal.felt
    terminal.press(ENTER, "Another game?")
    assert terminal.finish(CTRL_D)[0] == 0


def test_the_rules_are_wrapped_anew_in_a_narrow_window():
    terminal = play("superstition", "--no-save", felt=True, columns=44, COLUMNS="44")
    assert "\n     Fate also turns" not in terminal.enter("rules", "A lower Fate also turns")
    assert terminal.finish(CTRL_D)[0] == 0
