"""Each sentence of a reason is read back, and held against the rules engine."""

import random
import re
from itertools import takewhile

import pytest

import solitaire
from solitaire.core.cards import NUMBERS, SUIT_CARDS, SUIT_OF, fits_on
from solitaire.games.klondike.coach.move_facts import is_lasting
from solitaire.games.klondike.coach.reasons import MISTAKE_KINDS, why_better
from tests.support.endgames import brute_force, needs_speed
from tests.support.unseen import with_unseen_cards_shuffled
from tests.support.vectors import SCALE

pytestmark = needs_speed
RULES = [{}, {"stock": "waste"}, {"passes": 3}, {"scoring": "vegas"}, {"draw": 1, "passes": 2}]
CARD = r"\b(?:10|[2-9AJQK])[CDHS]\b"


def cards_in(words):
    return [NUMBERS[name.replace("10", "T")] for name in re.findall(CARD, words)]


def offered(position):
    position, cards = position.copy(), set()
    for _ in range(60):
        cards.update(position.stock.turned[-1:])
        if position.stock.can_turn():
            position.apply("d")
    return cards


def cards_moved(start, moves):
    steps = [(start.after(moves[:at]), move) for at, move in enumerate(moves)]
    return [before.moved_card(move) for before, move in steps if move != "d"]


def offered_after(start, played, better, card):
    """What turning offers after the worse move and the better play's earlier stock cards."""
    position = start.after([played])
    stock = position.stock
    for earlier in takewhile(lambda other: other != card, cards_moved(start, better)):
        if earlier in stock.face_down + stock.turned:
            assert earlier in offered(position)
            while stock.turned[-1:] != [earlier]:
                stock.turn()
            stock.turned.pop()
    return offered(position)


def check(sentence, start, played, better):
    ours, theirs, unseen = start.after([played]), start.after(better), set(start.unseen())
    named, moved = cards_in(sentence), cards_moved(start, better)
    assert unseen.isdisjoint(named)

    def places(position, card):
        return [pile for pile in position.piles_taking(card) if unseen.isdisjoint(position.up[pile][-1:])]

    if found := re.search("the only place for (.*)", sentence):
        for card in cards_in(found[1]):
            assert not places(ours, card)
            assert places(theirs, card) or card in moved
    elif found := re.search(r"(\w+) no longer comes up.*, once", sentence):
        [card] = cards_in(found[1])
        assert card in moved and card not in offered_after(start, played, better, card)
    elif found := re.search("so (.*) no longer comes? up|passes over (.*), (?:which|and this)", sentence):
        for card in cards_in(found[1] or found[2]):
            assert card in offered(start) - offered(ours)
            assert card in offered(theirs) or card in moved
    elif found := re.search(r"(\w+) (?:can move later|comes round again)|still play (\w+)", sentence):
        [card] = cards_in(found[1] or found[2])
        assert card in offered(theirs) or any(card in up for up in theirs.up)
        assert places(theirs, card) or theirs.fits_foundation(card)
    elif "After the better play" in sentence and "can go" in sentence:
        assert named[0] in offered(theirs)
        assert theirs.fits_foundation(named[0]) if "home" in sentence else places(theirs, named[0])
    elif found := re.match(r"Moving \w+ would turn up a card in pile (\d)", sentence):
        assert start.up[int(found[1]) - 1][0] == named[0] and start.down[int(found[1]) - 1]
        assert named[0] in moved or places(theirs, named[0])
        return True
    elif "turning after yours does not" in sentence:
        assert offered(ours).isdisjoint(named) and set(named) <= {*offered(theirs), *moved}
    elif found := re.search(r"it waits for (\d+) cards? of its suit, and \w+ for (\d+)", sentence):
        lower = [[other for other in SUIT_CARDS[SUIT_OF[card]] if other < card] for card in named]
        waits = [sum(not start.is_home(card) for card in cards) for cards in lower]
        assert waits == [int(found[1]), int(found[2])] == sorted(waits)
    elif "does not fit on" in sentence:
        assert fits_on(named[1], named[0]) and not fits_on(named[1], named[2]) and named[1] in moved
    elif "can't come back down" in sentence:
        assert named[1] in moved and ours.is_home(named[0]) and ours.is_home(named[1])
    elif "off its foundation" in sentence:
        assert theirs.is_home(named[1]) or named[1] in moved
        assert not ours.is_home(named[0]) and not ours.fits_foundation(named[1])
    elif "would make a place for" in sentence:
        assert fits_on(named[1], named[0]) and set(named) <= set(moved)
    elif "no play can ever show another card" in sentence:
        assert not brute_force(ours, lambda position: len(position.unseen()) < len(unseen), 300)
    elif found := re.search(r"Pile (\d) has (\d) face-down cards to free, and pile (\d) only (\d)", sentence):
        pile, deep, other, shallow = map(int, found.groups())
        assert (len(start.down[pile - 1]), len(start.down[other - 1])) == (deep, shallow)
        assert (better[-1][0], played[0]) == (str(pile), str(other))
    else:
        return False
    if found := re.search(r"up a card in pile (\d)", sentence):
        assert len(theirs.down[int(found[1]) - 1]) < len(start.down[int(found[1]) - 1])
    return True


def choices_in_bad_play(seed):
    """Each lasting move of a random game, beside the coach's play if that begins otherwise."""
    game, chooser = solitaire.deal("klondike", f"reasons {seed}", **RULES[seed % 5]), random.Random(seed)
    while game.status == "playing" and game.move_count < 70:
        move = chooser.choice(game.legal_moves())
        better = game.kind.puzzle_setter.best_play(game.observe(), 0.003)
        if is_lasting(game.position, move) and better[:1] != [move]:
            yield game.copy(), move, better
        game.apply(move)


def test_reasons_are_true_favour_the_better_play_and_ignore_where_unseen_cards_lie():
    kinds, checked = set(), 0
    for seed in range(10 * SCALE):
        for game, played, better in choices_in_bad_play(seed):
            start = game.position
            reason = why_better(start, [played], better)
            twin = with_unseen_cards_shuffled(game, random.Random(seed))
            assert why_better(twin.position, [played], better) == reason
            checked += sum(check(each, start, played, better) for each in re.findall(r"\S.*?\.", reason.text))
            kinds.add(reason.kind)
    assert checked > 50 and {"only-place", "stock-order", "missed-card", "haste"} < kinds <= set(
        MISTAKE_KINDS
    )


def test_two_stock_cards_in_the_wrong_order_lose_a_third():
    game = solitaire.deal("klondike", "r3-1", stock="waste")
    game.apply(
        "d 56 45 73 d 6f 64 2f 62 d 26 62 d w3 d d fh6 6f d 37 d d 73 d w2 w6 d d d wf d d w4 4f 6f "
        "fh6 6f d d d d d fd6 d 6f d d "
    )
    better = game.copy().apply("d w5 ddddddd wf 6f")
    reason = why_better(game.position, ["wf"], better)
    assert reason.kind == "stock-order" and reason.text.startswith("If you take 2S before 5S")
    lost = offered(game.position.after(better)) - offered(game.position.after(["wf", "d", "w5", "6f"]))
    assert set(cards_in(reason.text)[2:]) == lost == {NUMBERS["4H"]}


@pytest.mark.parametrize(
    ("seed", "made", "played", "better", "difference"),
    [
        (175, "d" * 11, "w1", "ddddd w1 ddddddddd wf 1f 6f", "the better play brings up 2H and 9S"),
        (129, "ddddddddd 42 3f 14 d wf dd", "w1", "dd w6 d w1 71", "QS, which does not fit on KC"),
    ],
)
def test_two_stock_cards_that_want_one_place_are_told_apart(seed, made, played, better, difference):
    game = solitaire.deal("klondike", seed, stock="waste")
    game.apply(made)
    better = game.copy().apply(better)
    reason = why_better(game.position, [played], better)
    assert reason.kind == "only-place" and "two stock cards" in reason.advice and difference in reason.text
    assert all(check(each, game.position, played, better) for each in reason.text.split(". "))
