"""Whole outputs, files of several deals, and addresses, as people post them."""

import json
from textwrap import wrap

import pytest

import solitaire
from solitaire import IllegalMoveError, UnreadableError, UsageError
from solitaire.core.cards import names
from solitaire.games.klondike.exchange.deals import WRITERS, read_deal
from solitaire.games.klondike.exchange.lines import apply_line
from solitaire.games.klondike.exchange.pasted import split_deals
from tests.support.vectors import FIXTURES


def text_of(name):
    return (FIXTURES / "deals" / f"{name}.txt").read_text()


def waste_game(seed, draw=3):
    return solitaire.deal("klondike", seed, stock="waste", draw=draw)


def deck_in(text):
    return names(read_deal(text).deck)


def decks_in(text):
    return [deck_in(deal.text) for deal in split_deals(text)]


OUTPUT = text_of("whole-output")
BOARD, RESULT = OUTPUT.split("\n\n")
VERDICT, TIMING, LINE = RESULT.strip().split("\n")
DECK = waste_game("out-a1").deck
RULE = "-" * 40
COMMANDS = [
    "$ ./KSolve -dc 1 -mvs deal.txt",
    "ann@desk:~/src$ time KSolve -mvs deal.txt",
    "[ann@desk src]$ KSolve -mvs deal.txt",
    "(base) ann@desk src % ./KSolve deal.txt",
    "root@box:/src# ./KSolve deal.txt",
    r"C:\Users\Ann Lee>KlondikeSolver.exe /MVS deal.txt",
    r"PS C:\src> .\KSolve -mvs deal.txt",
    "build/KSolve -mvs deal.txt",
]
BELOW = [
    "\nreal\t0m2.513s\nuser\t0m2.4s\nsys\t0m0.1s\n$ ",
    "./KSolve -mvs deal.txt  2.41s user 0.10s system 99% cpu 2.513 total",
    f"{RULE}\nTook 2513 ms.\n====",
    "2.41user 0.10system 0:02.51elapsed 99%CPU\n0inputs+0outputs (0major+90minor)pagefaults 0swaps",
]
PLAYBACK = (
    f"{BOARD}\n\n{VERDICT}\n{TIMING}\n{RULE}\n  1: Draw 15 cards from the stock pile.\n"
    f" 16: Move AC from waste to clubs.\n\n{BOARD.replace('AC ', '')}\n\n{RULE}\n{LINE}\n"
)


@pytest.mark.parametrize(("name", "seed"), [("reversed-board", "rev-a"), ("command-above", "cmd-a")])
def test_a_posted_deal(name, seed):
    assert deck_in(text_of(name)) == waste_game(seed).deck


@pytest.mark.parametrize(
    "text",
    [OUTPUT, PLAYBACK, *(f"{command}\n{OUTPUT}" for command in COMMANDS), *(OUTPUT + end for end in BELOW)],
    ids=range(2 + len(COMMANDS) + len(BELOW)),
)
def test_a_whole_output_is_a_deal_and_a_line(text):
    assert [deck_in(text)] == decks_in(text) == [DECK]
    for notation in ("klondike-solver", "ksolve"):
        game = waste_game("out-a1", draw=1)
        apply_line(game, text, notation)
        assert (game.status, game.move_count, game.score) == ("won", 164, 515)


@pytest.mark.parametrize("verdict", ["Unsolvable.", "Too big.", "Impossible.", VERDICT])
def test_an_output_without_moves_is_a_deal_and_no_line(verdict):
    text = f"{BOARD}\n\n{verdict}\n{TIMING}\n"
    assert deck_in(text) == DECK
    with pytest.raises(UnreadableError, match="no moves follow"):
        apply_line(waste_game("out-a1", draw=1), text, "ksolve")


@pytest.mark.parametrize("below", ["W9", "drx", "W5 then home", "some more\nW5"])
def test_what_may_be_a_slip_in_a_line_is_refused(below):
    with pytest.raises(UnreadableError, match="not a KSolve move"):
        apply_line(waste_game("out-a1", draw=1), OUTPUT + below, "ksolve")


@pytest.mark.parametrize(
    "post",
    [
        "Hello, I get this:\n{}\nAny idea why?\n-- \nSent from my phone",
        "{}\nRules: draw 1, unlimited redeals",
        "{}\n* * *\n2.5 seconds\nPress any key to continue . . .",
        "+-----+\n{}+-----+",
        "[code]{}[/code]",
        "<pre>\n{}</pre>",
    ],
)
def test_a_deal_and_a_line_are_read_out_of_a_post(post):
    assert deck_in(post.format(text_of("reversed-board"))) == waste_game("rev-a").deck
    assert deck_in(post.format(OUTPUT)) == DECK
    for output in (OUTPUT, f"{LINE}\n", OUTPUT.replace(" ", "\N{NO-BREAK SPACE}")):
        game = waste_game("out-a1", draw=1)
        apply_line(game, post.format(output), "ksolve")
        assert game.status == "won"


def test_without_a_board_the_deal_is_the_commands_as_its_solver_reads_it():
    digits = WRITERS["digits"](DECK)
    assert deck_in(f"$ ./KlondikeSolver /O 2 /D {digits}\n{RESULT}") == DECK
    exchanged = [name.translate(str.maketrans("HS", "SH")) for name in DECK]
    for below in (RESULT, "It never ends."):
        assert deck_in(f"$ ./KSolve -o 2 -d {digits}\n{below}") == exchanged


def test_ksolves_draws_count_cards():
    game = waste_game("dr-a1")
    apply_line(game, text_of("draws-count-cards"), "ksolve")
    assert (game.status, game.move_count, game.score) == ("won", 123, 680)
    for line, cause in [("DR4", "no number of turns draws 4 cards"), ("DR21 DR6", "the stock has 3")]:
        with pytest.raises(IllegalMoveError, match=cause):
            apply_line(waste_game("dr-a1"), line, "ksolve")
    with pytest.raises(UsageError, match="its notation is ksolve"):
        apply_line(waste_game("out-a1"), OUTPUT, "klondike-solver")


def test_a_file_of_several_boards():
    text = text_of("several-boards")
    assert decks_in(text) == [waste_game("many-a1").deck, waste_game("many-a2").deck]
    assert [deal.line for deal in split_deals(text)] == [2, 4]
    with pytest.raises(UnreadableError, match="several deals"):
        read_deal(text)


def every_form():
    texts = [write(DECK) for write in WRITERS.values()]
    texts.append(json.dumps(json.loads(WRITERS["solvitaire"](DECK)), indent=2))
    texts.append("\n".join(" ".join(DECK[at : at + 13]) for at in range(0, 52, 13)))
    texts.append(f"Deal: {WRITERS['digits'](DECK)}\n\n  A  B  C  D  E\n+5C 7H 2D\nMoves: @AF\nDone 00:01")
    others = ["solver-output-0", "solver-output-1", "board-numbered", "reversed-board", "command-above"]
    return [*texts, OUTPUT, "pysol: #24", *map(text_of, others)]


def test_any_form_may_follow_any_other():
    forms = {text: deck_in(text) for text in every_form()}
    for first in forms:
        for second in forms:
            assert decks_in(f"{first}\n{second}") == [forms[first], forms[second]], (first, second)
            if forms[first] == forms[second]:
                assert deck_in(f"{first}\n{second}") == forms[first], (first, second)
        with pytest.raises(UnreadableError, match="several deals"):
            read_deal(f"{first}\n{text_of('deal-shown-twice')}")


def test_one_deal_shown_twice_is_that_deal():
    assert deck_in(text_of("deal-shown-twice")) == waste_game("twice-a").deck
    cards = " ".join(deck_in("pysol:24"))
    for text in (f"{cards}\nThat is pysol:24.", f"That is pysol:24.\n{cards}"):
        assert read_deal(text) == read_deal("pysol:24")


ADDRESS = "https://greenfelt.net/klondike3?game=48213"
DIGITS = WRITERS["digits"](deck_in(ADDRESS))


@pytest.mark.parametrize(
    "post",
    [
        "{0}.",
        "{0} beat me",
        "Wasted an hour: {0}, as ever",
        "Hello,\nis this one ({0}) lost?\nAnn",
        "[this deal]({0})",
        "[{0}]({0})",
        '[Game #2]({0} "hard")',
        "* {0}\n* no luck",
        "Try **{0}**, `{0}` or _{0}_!",
        '<a href="{0}">here</a>',
        "[url={0}]here[/url]",
        "Deal: {0} is the one\nThanks",
        "Green Felt: {0}",
        "Took 20 minutes on “{0}”…",
        "KSolve gives up on {0}",
        "See {0}\n```\nd d w3\n```",
    ],
)
def test_a_deal_in_a_sentence_or_a_link(post):
    for deal in (ADDRESS, ADDRESS + "&x=1#top", "greenfelt:48213", DIGITS, " ".join(wrap(DIGITS, 3))):
        assert deck_in(post.format(deal)) == deck_in(ADDRESS), deal


def test_an_address_in_a_sentence_keeps_its_number_and_its_draw():
    assert read_deal(text_of("address-in-sentence")) == read_deal(ADDRESS)
    assert read_deal(ADDRESS).mentioned_rules == {"draw": 3}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"Try {ADDRESS} or {ADDRESS}4.", "several deals"),
        (f"Try {ADDRESS}, which is:\n{BOARD}", "several deals"),
        (f"Try pysol:1 or {DIGITS}", "several deals"),
        ("Try pysol:1..9 today", "several deals"),
        ("Try pysol:1, 2, 3 today", "whole number"),
        (f"Hello,\ntry {DIGITS[1:]}!", "not 155"),
        ("Try https://greenfelt.net/freecell?game=1!", "'freecell'"),
        (f"Try {ADDRESS}x3", "not a form of deal"),
    ],
    ids=range(8),
)
def test_a_sentence_with_two_deals_or_a_wrong_one_is_refused(text, cause):
    with pytest.raises(solitaire.SolitaireError, match=cause):
        read_deal(text)


def test_a_comment_or_a_link_to_no_game_does_not_count_beside_a_deal():
    assert deck_in(f"# not {ADDRESS}\nI play at https://greenfelt.net/klondike.\n{BOARD}") == DECK


def test_talk_around_one_deal_is_passed_over_but_not_in_a_list():
    for text in every_form():
        assert deck_in(f"Is this as hard as it looks? The board:\n{text}\nThanks, Ann") == deck_in(text), text
    assert [deal.text for deal in split_deals("pysol:1\npysl:2\n")] == ["pysol:1", "pysl:2"]


@pytest.mark.parametrize("other", ["Game: 6330", "game: klondike", "5C 7H", "waste: 7D", "rules: draw=1"])
def test_what_may_be_part_of_a_deal_is_no_talk(other):
    with pytest.raises(UnreadableError):
        read_deal(f"{other}\n{' '.join(DECK)}")


@pytest.mark.parametrize(
    "address",
    [
        "https://greenfelt.net/klondike3?game=123",
        "<http://www.GreenFelt.net/klondike?game=123>",
        "greenfelt.net/klondike3?x=1&game=123#top",
    ],
)
def test_a_green_felt_address(address):
    imported = read_deal(address)
    assert (imported.source, imported.deck) == ("greenfelt:123", read_deal("greenfelt:123").deck)


@pytest.mark.parametrize(
    ("page", "cause"), [("freecell?game=1", "'freecell'"), ("klondike", "no game number")]
)
def test_another_address_is_refused(page, cause):
    with pytest.raises(UsageError, match=cause):
        read_deal(f"https://greenfelt.net/{page}")


@pytest.mark.parametrize(
    "text", ["https://greenfelt.net/klondike?game=1", f"{COMMANDS[0]}\n{OUTPUT}"], ids="12"
)
def test_the_draw_that_a_deal_comes_with_is_its_default(cli, text):
    assert cli("new --json -f a.yaml --deal", text).json["rules"]["draw"] == 1
    assert cli("new --json -f b.yaml --draw 2 --deal", text).json["rules"]["draw"] == 2


def test_a_short_deal_in_a_list_does_not_take_in_the_next():
    short, whole = " ".join(DECK[1:]), " ".join(DECK)
    assert [deal.text for deal in split_deals(f"{short}\n{whole}")] == [short, whole]
