import re

import pytest

import solitaire
from solitaire.core import guide
from solitaire.core.cards import NAMES, NUMBERS
from solitaire.core.guide import as_meant, quick_help, seen
from solitaire.core.style import Style
from tests.support.real_cards import at_the_table
from tests.support.vectors import REPLAYS


def text_board(game, *, earlier=None, color=False, unicode=False, **options):
    return guide.marked_board(game, guide.marks(game, earlier=earlier), Style(color, unicode), **options)


def with_the_longest_pile():
    game = solitaire.deal("klondike", 42)
    ranks = "KQJT98765432A"
    game.position.up[6] = [NUMBERS[rank + "SH"[index % 2]] for index, rank in enumerate(ranks)]
    return game


def marks(game, line):
    earlier = game.copy()
    game.apply(line)
    board = text_board(game, height=24, earlier=earlier).replace("w>", "  ")
    return re.findall(r"> ?(\w+)<", board), re.findall(r"\* ?(\w+)\*", board)


def test_marks_follow_the_last_line():
    game = solitaire.deal("klondike", 42)
    assert marks(game, "47") == (["9S"], ["KS"])
    assert marks(game, "d") == ([], ["4D"])
    assert marks(game, "14") == (["QD"], [])
    assert marks(game, "") == ([], [])
    other = solitaire.deal("superstition", 42)
    assert marks(other, "1") == (["4C"], [other.view()["fate"]])


@pytest.mark.parametrize("name", ["klondike", "superstition"])
def test_with_room_and_no_change_it_is_the_usual_board(name):
    game = solitaire.deal(name, 42)
    assert text_board(game, height=24, color=True) == game.board(color=True)


def test_the_longest_pile_loses_no_card_in_19_lines_and_keeps_its_ends_in_fewer(snapshot):
    game = with_the_longest_pile()
    for height in range(9, 27):
        board = text_board(game, height=height)
        assert len(board.splitlines()) <= height
        assert ("[ : ]" in board) == (height < 19)
        assert "[ KS]" in board and "[ AS]" in board
    assert text_board(game, height=19, show_hidden=True) == snapshot


def test_superstition_in_few_lines(snapshot):
    game = solitaire.load(REPLAYS / "superstition-lost-to-an-ace.yaml").game
    assert text_board(game, height=12, earlier=game.at(game.move_count - 1)) == snapshot


@pytest.mark.parametrize("name", ["klondike", "superstition"])
def test_every_deal_has_a_legal_example_that_names_no_unseen_card(name):
    for seed in range(60):
        game = solitaire.deal(name, seed)
        line, meaning = guide.first_example(game)
        assert game.copy().apply(line) != ["d"] or game.legal_moves() == ["d"]
        unseen = {NAMES[card].replace("T", "10") for card in game.position.unseen()}
        assert unseen.isdisjoint(re.findall(r"\w+", meaning))


def test_long_runs_and_long_lines_are_counted():
    game = solitaire.deal("klondike", 42)
    game.apply("d" * 16 + " 47")
    assert (
        guide.describe(game, since=0) == "ddddd ddddd ddddd d, then 47: 9S onto 10D turns up a card in pile 4"
    )
    assert guide.describe(game, since=17) == ""
    won = solitaire.load(REPLAYS / "klondike-cycle-win.yaml").game
    assert guide.describe(won, since=won.move_count - 20).startswith("20 moves, ending with ")


@pytest.mark.parametrize("file", ["klondike-cycle-win.yaml", "klondike-waste-draw-3-win.yaml"])
def test_finishing_wins_and_is_offered_only_when_every_card_is_known(file):
    whole = solitaire.load(REPLAYS / file).game
    for at in range(whole.move_count):
        game = whole.at(at)
        view, moves = game.view(), game.position.finishing_moves()
        if game.position.unseen():
            assert not moves
        elif moves or not view["stock"] + view["waste"]:
            game.apply(moves)
            assert game.status == "won"


def endgame(stock, rules):
    return solitaire.deal("klondike", position=f"rules: {rules}\nfoundations: KC KD KH 9S\nstock: {stock}")


def test_finishing_goes_through_the_stock_unless_that_takes_thought():
    game = endgame("KS QS JS TS", "stock=waste draw=1")
    game.apply(game.position.finishing_moves())
    assert game.status == "won"
    assert endgame("TS JS QS KS", "stock=waste draw=3 passes=1").position.finishing_moves() == []


@pytest.mark.parametrize(
    ("line", "meant"),
    [("6s 7d", "6s7d"), (" 6S,  7♦", "6S7♦"), ("7d 6s", "7d 6s"), ("6s 7d d", "6s 7d d"), ("d d", "d d")],
)
def test_two_cards_are_one_move_if_the_first_fits_on_the_second(line, meant):
    game = solitaire.deal("klondike", position="6s 7d 8c 2h kd 4c 9s")
    assert as_meant(game, line) == meant
    game.apply("6s7d")
    assert as_meant(game, line) == line


def test_advice_can_be_typed_as_it_is_written():
    game = solitaire.deal("klondike", 42)
    assert as_meant(game, "47 d (5 times) wf") == "47 d d d d d wf"


def test_superstitions_unseen_cards_are_listed_by_rank_and_suit():
    assert "Not seen yet: 2C 2D 2H 2S 3C 3D 4C 4D 4S" in seen(solitaire.deal("superstition", "qm74gf"))


def test_superstitions_example_is_a_match_if_there_is_one():
    assert "matches" in guide.first_example(solitaire.deal("superstition", "qm74gf"))[1]


@pytest.mark.parametrize(
    ("name", "move", "lines"),
    [
        ("klondike", "35", ["3 5", "3 to 5", "move pile 3 to pile 5"]),
        ("klondike", "wf", ["w f", "w home", "w to foundation"]),
        ("klondike", "7h8s", ["7h on 8s", "7h onto 8s", "move 7h to 8s"]),
        ("klondike", "7H5", ["7H 5", "7H TO 5"]),
        ("klondike", "d 35=9c d", ["draw 3 5=9c turn"]),
        ("superstition", "x34", ["x 3 4", "X 4,3", "x 34", "discard 3 and 4", "keep 1 2", "k12"]),
        ("superstition", "k", ["keep", "keep all"]),
        ("superstition", "x1234", ["x all", "discard all"]),
        ("superstition", "4=5d", ["west=5d"]),
    ],
)
def test_plain_words_are_put_into_notation(name, move, lines):
    assert {solitaire.deal(name, 1).position.in_notation(line) for line in lines} == {move}


@pytest.mark.parametrize(
    ("name", "line"),
    [
        *(("klondike", line) for line in ("7h 8s", "f5 3f", "35 5f", "d 2d 10d", "7h f5", "3 55")),
        *(("superstition", line) for line in ("x3 4", "k 1", "k,1", "x", "discard", "x 3 3", "x 5", "1 2")),
    ],
)
def test_a_line_that_is_readable_or_unclear_is_left_as_it_is(name, line):
    assert solitaire.deal(name, 1).position.in_notation(line) == line


def test_a_person_places_no_fate_before_seeing_it():
    game = solitaire.deal("superstition", 1)
    assert [as_meant(game, line) for line in ("x3 4", "x1,3", "x1 1 2 3 4")] == ["x34", "x13", "x1 1 2 3 4"]


def test_the_last_moves_count_a_run_of_turns_as_one():
    game = solitaire.deal("klondike", 42)
    game.apply("d 47 d d d")
    assert guide.last_moves(game, 2) == [("47", "9S onto 10D"), ("d ×3", "turn the stock")]


@pytest.mark.parametrize("stock", ["cycle", "waste"])
def test_seen_names_just_the_seen_cards_and_turning_offers_them_as_it_says(stock):
    game = solitaire.deal("klondike", 42, stock=stock)
    shown = set()
    for move in ["d"] * 8:
        game.apply(move)
        shown.update(card.replace("T", "10") for card in game.view()["turned"])
        cards = dict(re.findall(r"\b(\w+[CDHS])\b(?:\((\w+)\))?", seen(game)))
        assert set(cards) == shown and any(cards.values())
        for card, turns in cards.items():
            if turns:
                later = game.copy()
                later.apply("" if turns == "now" else "d" * int(turns))
                assert later.view()["turned"][0] == card.replace("10", "T")


def test_the_tip_about_windows_is_for_the_other_stock():
    assert "Windows" in quick_help(solitaire.deal("klondike", 1))
    assert "Windows" not in quick_help(solitaire.deal("klondike", 1, scoring="vegas"))


def test_the_routine_move():
    assert solitaire.deal("klondike", 42).position.routine_move() == "d"
    game = solitaire.deal("superstition", 42)
    assert game.position.routine_move() is None
    game.apply("1 2 4")
    assert game.position.routine_move() == "3"


@pytest.mark.parametrize("file", ["klondike-waste-draw-3-win.yaml", "superstition-complete.yaml"])
def test_at_the_table_the_guide_says_what_it_does_in_the_seeded_game(file):
    seeded = solitaire.load(REPLAYS / file).game
    twin = at_the_table(seeded)
    for at in range(1, seeded.move_count + 1):
        answers = []
        for whole in (seeded, twin):
            game = whole.at(at)
            board = text_board(game, height=22, earlier=whole.at(at - 1), unicode=True).partition("\n")[2]
            words = guide.describe(game, since=at - 1).partition(": ")[2]
            moves = guide.typed_moves(game), game.position.routine_move(), game.position.finishing_moves()
            answers.append((board, words, moves, guide.last_moves(game, 3)))
        assert answers[0] == answers[1]


@pytest.mark.parametrize(
    ("stock", "cards"), [("waste", "[ 4D] [ 6D] w>[ 8S]  [###]"), ("cycle", "w>[ 4D] [ 6D] [ 8S]  [###]")]
)
def test_turned_cards_lie_in_the_order_of_their_turning(stock, cards):
    game = solitaire.deal("klondike", 42, stock=stock)
    game.apply("d")
    assert game.board().splitlines()[3].endswith(cards)
