"""Each sentence of a reason is read back, and checked against the rules engine or a plain count of cards."""

import random
import re
from collections import Counter
from functools import cache
from itertools import combinations, pairwise
from statistics import fmean

import pytest

import solitaire
from solitaire.core.cards import NAMES, NUMBERS, rank_of
from solitaire.games.superstition.coach.reasons import MISTAKE_KINDS
from solitaire.practice.puzzles import fresh_puzzle
from tests.support.vectors import SCALE

WORDS = ["no", "one", "two", "three", "four", "five", "six", "seven"]
CHECKS = {}


def superstition(seed, moves):
    game = solitaire.deal("superstition", seed)
    game.apply(moves)
    return game


@cache
def random_game(seed):
    game, chooser = solitaire.deal("superstition", seed), random.Random(seed)
    while game.status == "playing":
        game.apply(chooser.choice(game.legal_moves()))
    return game


def value(card):
    return rank_of(NUMBERS.get(card, card)) + 1


def number(word):
    return WORDS.index(word.removesuffix("s").replace("sixe", "six"))


def agrees(printed, chance):
    return abs(int(printed.strip("<> %")) - 100 * chance) < (1 if printed[0] in "<>" else 0.501)


class Board:
    def __init__(self, game, played, better):
        self.position = position = game.position
        self.choices = {choice.move: choice for choice in solitaire.hint(game).choices}
        self.played, self.better = played, better
        self.kept = list(map(value, position.kept_in_hand()))
        self.unseen = [value(card) for card in position.unseen() if card not in position.kept]
        self.free = [value(card) for at, card in enumerate(position.components) if at not in position.fates]
        if position.phase == "place":
            self.fate = NAMES[position.hand[0]]
            self.used, self.spared = (NAMES[position.components[int(move) - 1]] for move in (played, better))

    def has_turned(self, card):
        return self.position.turns[self.position.components.index(NUMBERS[card])] == 1

    def points(self, card):
        return 3 if value(self.fate) == value(card) else int(value(self.fate) > value(card))

    def chance(self, count, holds):
        """Over every way to fill the face-down Hand, and to take `count` Fates from it."""
        hands = _hands(self.kept, self.unseen, len(self.position.face_down_hand()))
        shares = [fmean(map(holds, combinations(hand, count))) for hand in hands]
        return fmean(shares, hands.values())

    def match_chance(self, card, words):
        """The words must name every free Component of the card's rank, and each needs a Fate."""
        cards = re.findall("[2-7][CDHS]", words)
        assert card in cards and [*map(value, cards)] == [value(card)] * self.free.count(value(card))
        return self.chance(len(self.free) - 1, lambda fates: fates.count(value(card)) >= len(cards))

    def held(self, move):
        after = self.position.copy()
        after.apply(move)
        return list(map(value, after.kept))

    def matches(self, move):
        hands = _hands(self.held(move), self.unseen, min(10, len(self.held(move)) + len(self.unseen)))
        shapes = (tuple(sorted(Counter(hand).values())) for hand in hands)
        return fmean(map(_matches_in, shapes), hands.values())


def _hands(sure, unseen, size):
    return Counter((*sure, *new) for new in combinations(sorted(unseen), size - len(sure)))


@cache
def _matches_in(shape):
    hand = [rank for rank, count in enumerate(shape) for _ in range(count)]
    layouts = Counter(
        (tuple(hand[at] for at in laid), fates)
        for laid in combinations(range(len(hand)), 4)
        for fates in combinations([rank for at, rank in enumerate(hand) if at not in laid], 4)
    )
    return fmean([(Counter(laid) & Counter(fates)).total() for laid, fates in layouts], layouts.values())


def says(pattern):
    """Registers the check of a sentence. In its pattern, CARD, PERCENT, WORD and WANTED stand for groups."""
    groups = {
        "CARD": "([2-7][CDHS])",
        "PERCENT": r"([<>]?\d+ %)",
        "WORD": r"(\w+)",
        "WANTED": r"((?:both |all of )?[2-7][CDHS](?:(?:,| and) [2-7][CDHS])*)",
        "LATER": r"(?:the last Fate|the \w+ Fates to come)",
    }
    pattern = re.sub("|".join(groups), lambda name: groups[name[0]], pattern)
    return lambda check: CHECKS.setdefault(pattern, check)


@says("The ace beside CARD has already turned, so this ends the game before round 3")
def ends(board, card):
    return card == board.used and board.has_turned(card) and not board.points(card)


@says("With CARD on CARD, the coach's risk of that is PERCENT")
def other_risk(board, fate, card, risk):
    return (fate, card) == (board.fate, board.spared) and agrees(risk, board.choices[board.better].risk)


@says("The ace beside CARD has already turned, and CARD would have made it safe")
def could_be_safe(board, card, fate):
    return (fate, card) == (board.fate, board.spared) and board.has_turned(card) and board.points(card)


@says("Both aces have already turned, but CARD is harder to beat than CARD, and CARD would have made it safe")
def both_turned(board, hard, easy, fate):
    return could_be_safe(board, hard, fate) and board.has_turned(easy) and value(hard) > value(easy)


@says("Now a lower Fate on CARD ends the game")
def in_danger(board, card):
    return board.position.round == 2 and board.has_turned(card)


@says("The coach's risk of ending before round 3 is PERCENT (?:instead of PERCENT|even this way)")
def risks(board, played, better):
    ours, theirs = board.choices[board.played].risk, board.choices[board.better].risk
    return agrees(played, ours) and (agrees(better, theirs) and ours > theirs if better else theirs == 1)


@says("The game ends after this round either way")
def ends_anyway(board):
    return board.choices[board.played].risk == board.choices[board.better].risk == 1


@says("In the last round, an ace that turns again costs no points")
def last_round(board):
    return board.position.round == 3


@says(r"CARD matches CARD, for 3 points instead of (\d)")
def match_now(board, fate, card, points):
    assert (fate, card) == (board.fate, board.spared)
    return (board.points(card), board.points(board.used)) == (3, int(points))


@says("There was no need to fall short: CARD beats CARD, for a sure point")
def point_now(board, fate, card):
    return (fate, card, board.points(card), board.points(board.used)) == (board.fate, board.spared, 1, 0)


@says("An ace that turns now ends the game if it turns again in round 2")
def first_turn(board):
    return board.position.round == 1 and not board.points(board.used)


@says(r"Scoring (\d) points? now does not make up for that")
def scores_more(board, points):
    return board.points(board.used) == int(points) > board.points(board.spared)


@says(
    "CARD was worth leaving free for a match"
    "(?:, with WORD kept WORD still in the Hand|, and CARD could be spared, since another WORD is free)?"
)
def worth_leaving(board, card, count, rank, spared, twin):
    if count:
        assert board.kept.count(value(card)) == number(count) and number(rank) == value(card)
    if spared:
        assert spared == board.spared and number(twin) == value(spared) and board.free.count(number(twin)) > 1
    return card == board.used


@says("The chance that LATER will match WANTED is PERCENT")
def match_later(board, cards, chance):
    return agrees(chance, board.match_chance(board.spared, cards))


@says("Too few WORD are left to match WANTED later")
def no_match_later(board, rank, cards):
    return number(rank) == value(board.spared) and board.match_chance(board.spared, cards) == 0


@says("The chance that LATER will match WANTED is PERCENT, against PERCENT for matching WANTED")
def likelier_match(board, cards, chance, other_chance, others):
    ours, theirs = board.match_chance(board.used, cards), board.match_chance(board.spared, others)
    return ours > theirs and agrees(chance, ours) and agrees(other_chance, theirs)


@says("That uses up CARD and leaves CARD, which is harder to beat")
def harder_left(board, used, left):
    return (used, left) == (board.used, board.spared) and value(left) > value(used)


@says("The chance that the next Fate is too low is PERCENT for CARD, and PERCENT for CARD")
def too_low(board, hard_chance, hard, easy_chance, easy):
    high = board.chance(1, lambda fates: fates[0] < value(hard))
    low = board.chance(1, lambda fates: fates[0] < value(easy))
    assert (hard, easy) == (board.spared, board.used)
    return high > low and agrees(hard_chance, high) and agrees(easy_chance, low)


@says(
    "Matches need cards of one rank, and this throws away WORD WORD"
    "(?:, with )?(?:WORD more in the Hand)?(?: and )?(?:WORD more not seen yet)?"
)
def thrown_away(board, count, rank, held, unseen):
    ours, theirs = (board.held(move).count(number(rank)) for move in (board.played, board.better))
    stated = [number(word or "no") for word in (count, held, unseen)]
    return stated == [theirs - ours, ours, board.unseen.count(number(rank))]


@says("Matches need cards of one rank, and this keeps a lone (.+) in place of new cards")
def lone(board, ranks):
    ours, theirs = board.held(board.played), board.held(board.better)
    return all(
        ours.count(rank) == 1 and rank not in theirs for rank in map(number, re.split(", | and ", ranks))
    )


@says("No other WORD is left to match the WORD WORD that you keep")
def stray(board, rank, count, _):
    return number(rank) not in board.unseen and board.held(board.played).count(number(rank)) == number(count)


@says("Kept cards shut out new ones, and this keeps WORD WORD")
def too_many(board, count, rank):
    ours, theirs = (board.held(move).count(number(rank)) for move in (board.played, board.better))
    return number(count) == ours > theirs


@says(r"The (\d+) cards not seen yet include (.+), but (?:only )?(.+)")
def not_seen(board, total, many, few):
    groups = [words.split() for words in [*re.split(", | and ", many), few]]
    counts_hold = all(board.unseen.count(number(rank)) == number(count) for count, rank in groups)
    return counts_hold and int(total) == len(board.unseen)


@says(r"Your choice offers (\S+) matches in round (\d) on average, (instead of|and the other) (\S+)")
def offers(board, played, round_number, link, better):
    ours, theirs = board.matches(board.played), board.matches(board.better)
    cost = board.choices[board.better].expected_score - board.choices[board.played].expected_score
    assert link != "instead of" or 2 * (theirs - ours) * (3 - board.position.round) >= cost / 2 - 1e-5
    assert (int(round_number), ours < theirs) == (board.position.round + 1, link == "instead of")
    return (float(played), float(better)) == pytest.approx((ours, theirs), abs=0.00501)


@says("The better Hand is dealt to its last card, so you would know which Fates are to come")
def every_card_is_dealt(board):
    ours, theirs = (len(board.held(move)) + len(board.unseen) for move in (board.played, board.better))
    return ours > theirs == 8


@says("The cost is the coach's estimate.*|The coach's estimate favours the other Hand.*")
def estimated(board):
    return not board.choices[board.better].exact


def check(game, played, better, text):
    board = Board(game, played, better)
    for sentence in text.removesuffix(".").split(". "):
        ((holds, found),) = (
            (holds, found) for pattern, holds in CHECKS.items() if (found := re.fullmatch(pattern, sentence))
        )
        assert holds(board, *found.groups()), sentence


def test_every_sentence_of_every_reason_holds():
    kinds = set()
    for seed in range(20 * SCALE):
        game = random_game(seed)
        for mistake in solitaire.analyze(game).mistakes:
            check(game.at(mistake.move - 1), mistake.played, mistake.better, mistake.why)
            kinds.add(mistake.kind)
    assert kinds | {"other"} == set(MISTAKE_KINDS)


def test_close_moves_get_true_reasons_too():
    """A puzzle explains a move that gives up too little for a grade."""
    for seed in range(6 * SCALE):
        for made in range(random_game(seed).move_count):
            game = random_game(seed).at(made)
            best, *others = solitaire.hint(game).choices
            for other in others:
                if 0.15 < best.expected_score - other.expected_score < 0.5:
                    reason = game.kind.puzzle_setter.why_better(game.observe(), other.moves, best.moves)
                    check(game, other.move, best.move, reason.text)


def test_between_two_fives_the_reason_is_the_ace_that_has_turned():
    (*_, mistake) = solitaire.analyze(superstition("c-3", "2 4 3 1 x1 1 3")).mistakes
    assert (mistake.move, mistake.kind) == (7, "risked-ace")
    assert mistake.why == (
        "The ace beside 5C has already turned, and 5H would have made it safe. Now a lower Fate on 5C ends "
        "the game. The coach's risk of ending before round 3 is 31 % instead of 0 %."
    )


def test_discarding_every_pair_is_explained_by_what_the_pairs_shut_out():
    puzzle = fresh_puzzle("superstition", "b", {})
    game = puzzle.game
    reason = game.kind.puzzle_setter.why_better(game.observe(), puzzle.tempting.moves, puzzle.best)
    assert reason.kind == "kept-strays" and "is left to match the" in reason.text
    check(game, "k", puzzle.best[0], reason.text)


def test_each_chance_is_the_one_before_plus_its_luck_less_its_cost():
    for seed in range(20):
        game = random_game(seed)
        review = solitaire.analyze(game)
        assert sum(review.costs) == pytest.approx(review.cost)
        for made, (before, after) in enumerate(pairwise(review.chances)):
            choices = solitaire.hint(game.at(made)).choices
            (played,) = (choice for choice in choices if choice.move == game.moves[made])
            assert before - review.costs[made] == pytest.approx(played.expected_score, abs=1e-5)
            assert played.expected_score + review.lucks[made] == pytest.approx(after, abs=1e-5)
            assert made + 1 in review._stories or abs(review.lucks[made]) + review.costs[made] < 1e-5


def test_a_lost_game_names_the_ace_that_ended_it():
    game = superstition("c-3", "2 4 3 1 x1 1 3 4 2")
    text = " ".join(solitaire.analyze(game).text(full=True).split())
    assert "lost at move 8: 3H fell short of 5C and turned that ace a second time, so there was no" in text
    assert "was lost" not in solitaire.analyze(game.at(8)).text(full=True)


def test_luck_is_told_by_the_cards_that_came():
    for seed in range(20):
        game = random_game(seed)
        for made, story in solitaire.analyze(game)._stories.items():
            position = game.at(made).position
            fate, *others = sorted(
                re.findall("[2-7][CDHS]", story.source_of_luck),
                key=lambda card: card != NAMES[position.hand[0]],
            )
            free = [NAMES[card] for at, card in enumerate(position.components) if at not in position.fates]
            matched = [card for card in free if value(card) == value(fate)]
            beaten = [card for card in free if value(card) < value(fate)]
            assert fate == NAMES[position.hand[0]]
            if not position.fates:
                assert others == free and "estimate" in story.source_of_luck
            else:
                assert others == (matched or beaten or free)
                assert ("a match" if matched else "beats" if beaten else "too low") in story.source_of_luck


def test_an_estimate_that_the_count_of_matches_contradicts_blames_nobody():
    game = superstition(28, "3 2 1 4 x12 2 4 3 1 x14")
    found = solitaire.analyze(game)
    assert found.costs[9] > 0.5 and 10 not in [mistake.move for mistake in found.mistakes]
    before, better = game.at(9), solitaire.hint(game.at(9)).moves[0]
    reason = game.kind.puzzle_setter.why_better(before.observe(), ["x14"], [better])
    assert "a count of the matches does not" in reason.text
    check(before, "x14", better, reason.text)
