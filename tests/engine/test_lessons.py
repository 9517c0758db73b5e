"""The lesson that a review leads with, in both games."""

import random
import re
from functools import cache

import pytest

import solitaire
from solitaire.core.style import Style, cards_named_in
from solitaire.games.klondike.coach import grading
from solitaire.games.superstition.coach import review as superstition_review
from tests.support.endgames import needs_speed
from tests.support.unseen import with_unseen_cards_shuffled
from tests.support.vectors import FIXTURES, SCALE

pytestmark = needs_speed
RULES = [{"stock": "waste"}, {}, {"scoring": "vegas"}, {"passes": 3}]
TALL_PILES = """
rules: passes=1
foundations: 2C 2D 2H 2S
waste: KC
stock: QH
1: KD QC JH TS 9D 8S 7H 6C 5D 4S 3H
2: KH QS JD TC 9H 8C 7D 6S 5H 4C 3D
3: KS QD JS TD 9S 8D 7S 6D 5S 4D 3S
4: JC TH 9C 8H 7C 6H 5C 4H 3C
"""


def recorded(name):
    return solitaire.analyze(solitaire.load(FIXTURES / "coach" / f"{name}.yaml").game)


def printed(review, **options):
    return " ".join(review.text(**options).split())


@cache
def careless(name, seed):
    """A game of random moves, but none down from a foundation, with its review."""
    rules = RULES[seed % len(RULES)] if name == "klondike" else {}
    game, chooser = solitaire.deal(name, f"careless {seed}", **rules), random.Random(seed)
    while game.status == "playing" and game.move_count < 30:
        game.apply(chooser.choice([move for move in game.legal_moves() if move[0] != "f"]))
    return game, solitaire.analyze(game, max_nodes=1)


def careless_games():
    klondike = [careless("klondike", seed) for seed in range(4 * SCALE)]
    return klondike + [careless("superstition", seed) for seed in range(12 * SCALE)]


def test_the_lesson_is_the_costliest_graded_move_and_bad_luck_gets_one_line():
    review = recorded("blunder-after-bad-luck")
    assert (review.lessons()[0].move, review.retry_at, review.losing_move) == (44, 43, 38)
    assert review.text().startswith("Move 44 was a blunder")
    assert [line for line in review.text().splitlines() if "38" in line] == [
        "Bad luck, in hindsight: move 38 was no mistake, but it left no way to win."
    ]
    assert "You could not know that 2S" in printed(review, full=True)


def test_mistakes_of_one_kind_are_one_lesson():
    review = recorded("same-lesson-six-times")
    [lesson] = review.lessons()
    assert (lesson.move, lesson.moves) == (27, [6, 11, 19, 24, 26, 27])
    assert lesson.cost == pytest.approx(sum(mistake.loss for mistake in review.mistakes))
    assert "Moves 6, 11, 19, 24, 26 and 27 were alike: 35 percentage points in all." in review.text()
    assert (review.text().count("Better:"), review.text(full=True).count("Better:")) == (1, 6)
    assert "unwinnable: your 59 % at the start counted all the ways" in printed(review, full=True)


def test_a_card_that_shifts_the_stock_is_blamed_for_the_card_that_it_hides():
    lesson = recorded("ace-can-wait").lessons()[1]
    assert (lesson.move, lesson.kind) == (16, "stock-order")
    assert "Taking AD shifts the stock, so JC no longer comes up in the next pass" in lesson.text
    assert "JC" in lesson.cards and "JC" in lesson.off_board[1]


def test_the_mistake_does_not_read_as_advice():
    text = recorded("keep-only").lessons()[0].text
    assert text.startswith("You chose to keep only 6D+6S, and discard 6C+7D and 4S+7S.")
    # The two Hands offer nearly as many matches, which can't explain 0.8 points.
    assert "matches in round 3" not in text and "you would know which Fates are to come" in text


def test_two_free_sevens_are_said_to_need_two_sevens():
    assert "Too few sevens are left to match both 7H and 7S later." in printed(recorded("second-seven"))


def test_a_game_with_no_graded_move_was_well_played():
    review = recorded("unlucky-hint")
    assert review.lessons() == [] and review.text().startswith("Well played")


def test_a_review_fits_the_screen_and_shows_each_card_that_it_names():
    reviews = [review for _, review in careless_games() if review.mistakes]
    assert len(reviews) > 10
    for review in reviews:
        lines, lesson = review.text().splitlines(), review.lessons()[0]
        assert len(lines) <= 20 and max(map(len, lines)) < 80
        assert lesson.move == max(review.mistakes, key=lambda mistake: mistake.loss).move
        assert set(cards_named_in(" ".join(re.findall(r"! ?(\w+)!", review.text())))) == set(lesson.cards)


def test_tall_piles_are_shortened_to_fit_but_keep_the_cards_that_are_named():
    game = solitaire.deal("klondike", position=TALL_PILES)
    lines = game.kind.draw_board(game.view(), game.rules, Style(), marks={"8S": "hinted"}, height=11)
    assert [line[:5] for line in lines[4:]] == ["[ KD]", "[ : ]", "! 8S!", "[ : ]", "[ 5D]", "[ 4S]", "[ 3H]"]


def test_one_move_is_judged_as_the_review_judges_it_whatever_the_unseen_cards_are():
    graded = 0
    for game, review in careless_games()[2:8]:
        mistakes = {mistake.move: mistake for mistake in review.mistakes}
        graded += len(mistakes)
        for number, move in enumerate(game.moves, start=1):
            before = game.at(number - 1)
            if game.name == "klondike":
                twin = with_unseen_cards_shuffled(before, random.Random(number))
                assert grading.judge_move(twin.observe(), move) == mistakes.get(number)
            else:
                assert superstition_review.judge_move(before.observe(), move) == mistakes.get(number)
    assert graded > 5
