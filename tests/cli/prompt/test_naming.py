import solitaire
from tests.support.emulator import CTRL_D, ENTER, moves_in, play


def saved_at_the_table(name, opening):
    solitaire.save(solitaire.Replay(solitaire.deal(name, position=opening)), "g.yaml")


def test_at_the_table_it_asks_for_new_cards(snapshot):
    saved_at_the_table("klondike", "qd 2s 4c 9s qh 6s 10d")
    terminal = play("-f", "g.yaml")
    assert terminal.enter("9s10d", "Card:") == snapshot
    terminal.enter("qd", "QD can't be there")
    terminal.enter("nine", "'nine' is not cards")
    assert "* KS*" in terminal.enter("ks", "moves 1")
    terminal.press(ENTER, "Name the next 3 cards")
    terminal.press(ENTER, "Nothing has changed")
    terminal.press("dd\r4d\r", "Name the next 2 cards")
    terminal.enter("6d, 8s", "Move 3 turns")
    terminal.enter("10s 3d 7c", "moves 3")
    terminal.press("undo\r", "Took back")
    terminal.press("redo\r", "moves 3")
    assert "4D 6D 8S 10S 3D 7C XX XX" in terminal.press("replay\rh", "Stock, next first")
    assert terminal.finish("qquit\r")[0] == 0
    assert moves_in("g.yaml") == ["47=KS", "d=4D6D8S", "d=TS3D7C"]


def test_named_moves_stand_when_a_later_one_is_refused():
    saved_at_the_table("klondike", "qd 2s 4c 9s qh 6s 10d")
    terminal = play("-f", "g.yaml")
    assert "moves 2" in terminal.press("47 d 33 d\r9c\r4d 6d 8s\r", "move 3 (33): pile 3 can't move")
    assert terminal.finish(CTRL_D)[0] == 0
    assert moves_in("g.yaml") == ["47=9C", "d=4D6D8S"]


def test_a_wrong_name_among_several_is_asked_for_again():
    saved_at_the_table("klondike", "qd 2s 4c 9s qh 6s 10d")
    terminal = play("-f", "g.yaml")
    assert "Name the next 3 cards" in terminal.press("d\rqd\r6d 8s\r", "QD can't be there")
    terminal.enter("4d 6d 8s", "moves 1")
    assert terminal.finish(CTRL_D)[0] == 0
    assert moves_in("g.yaml") == ["d=4D6D8S"]


def test_superstition_at_the_table_with_a_hint():
    saved_at_the_table("superstition", "2c 3c 4c 7c 5c")
    terminal = play("-f", "g.yaml")
    terminal.press("hint\r\r", "shows the next Fate")
    assert "*5D*" in terminal.enter("5d", "moves 1")
    terminal.enter("undo", "Took back")
    terminal.press("1=5d 2\r5h\r3\r2d\r\r", "moves 4")
    terminal.press("k\r6c 6d 2c 3c 4c\r", "Round 2")
    assert terminal.finish(CTRL_D)[0] == 0
    assert moves_in("g.yaml") == ["1=5D", "2=5H", "3=2D", "4", "k=6C6D2C3C4C"]
