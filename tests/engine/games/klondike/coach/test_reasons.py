"""Each sentence of a reason is read back, and held against the rules engine."""

import random
import re

import solitaire
from solitaire.core.cards import NUMBERS
from solitaire.games.klondike.coach.reasons import MISTAKE_KINDS, why_better
from solitaire.games.klondike.coach.sight import is_lasting, moved_card, position_after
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
    steps = [(position_after(start, moves[:at]), move) for at, move in enumerate(moves)]
    return [moved_card(before, move) for before, move in steps if move != "d"]


def check(sentence, start, played, better):
    ours, theirs, unseen = position_after(start, [played]), position_after(start, better), set(start.unseen())

    def places(position, card):
        return [pile for pile in position.piles_taking(card) if unseen.isdisjoint(position.up[pile][-1:])]

    if found := re.search("the only place for (.*)", sentence):
        for card in cards_in(found[1]):
            assert not places(ours, card)
            assert places(theirs, card) or card in cards_moved(start, better)
    elif "no longer offers" in sentence or "won't offer again" in sentence:
        for card in cards_in(sentence.partition("offers")[2] or sentence):
            assert card in offered(start) - offered(ours) - unseen
            assert card in offered(theirs) or card in cards_moved(start, better)
    elif found := re.search("would bring up (.*)", sentence):
        [card] = cards_in(found[1])
        assert card not in offered(ours) and card in cards_moved(start, better)
    elif "can wait" in sentence or "comes round again" in sentence:
        [card] = cards_in(sentence)
        assert card in offered(theirs) or any(card in up for up in theirs.up)
        assert places(theirs, card) or theirs.fits_foundation(card)
    elif "no play can show another card" in sentence:
        assert not brute_force(ours, lambda position: len(position.unseen()) < len(unseen), 300)
    elif found := re.search(r"(\d) cards lie face down in pile (\d), and only (\d) in pile (\d)", sentence):
        deep, pile, shallow, other = map(int, found.groups())
        assert (len(start.down[pile - 1]), len(start.down[other - 1])) == (deep, shallow)
        assert (better[-1][0], played[0]) == (str(pile), str(other))
    else:
        return False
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
