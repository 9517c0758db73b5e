"""A review on the replay page, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

import solitaire
from solitaire import Mistake, Remark
from solitaire.core.cards import RANKS
from tests.support.endgames import needs_speed
from tests.support.replay_pages import (
    KLONDIKE,
    READABLE_CARDS,
    SUPERSTITION,
    fixed_review,
    on_show,
    shown_move,
)
from tests.support.vectors import FIXTURES, REPLAYS

# The cards that a viewer sees at the start and the end of the arrow, or null without an arrow.
CARDS_UNDER_ARROW = """() => {
    const arrow = document.getElementById('arrow');
    if (!arrow.hasAttribute('d')) return null;
    return [0, arrow.getTotalLength()].map((length) => {
        const {x, y} = arrow.getPointAtLength(length).matrixTransform(arrow.getScreenCTM());
        const card = document.elementsFromPoint(x, y).find((element) => element.matches('.card'));
        return card?.querySelector('.face use').getAttribute('href').slice(-2) ?? null;
    });
}"""
RINGED_CARDS = """() => [...document.querySelectorAll('.card')]
    .filter((card) => getComputedStyle(card, '::after').content !== 'none')
    .map((card) => card.querySelector('.face use').getAttribute('href').slice(-2)).sort()"""


def board_after(game, move_count, moves):
    game = game.at(move_count)
    game.apply(moves)
    return on_show(game.view())


def test_a_review_marks_the_mistake_and_plays_the_better_move(watch):
    mistake = Remark(22, "mistake", "J♠ was the <b>jack</b>.", ["27", "d"], grade="mistake")
    page = watch(
        review=fixed_review(KLONDIKE, [mistake, Remark(70, "unlucky", "Alas.", [])]),
        stops_clock=True,
    )
    expect(page.locator("#review")).to_contain_text("1 mistake")
    expect(page.locator("#moves li.mistake")).to_contain_text(
        "Better: J♠ onto Q♥ empties pile 2, then turn the"
    )
    page.locator("#graph .mistake").click()
    assert shown_move(page) == 22
    expect(page.get_by_text("J♠ was the <b>jack</b>.")).to_be_visible()
    assert page.evaluate(CARDS_UNDER_ARROW) == ["JS", "QH"]
    played = page.evaluate(READABLE_CARDS)

    page.get_by_text("Show the better move").click()
    page.clock.run_for(5000)
    better = board_after(solitaire.load(KLONDIKE).game, 21, "27 d")
    assert set(page.evaluate(READABLE_CARDS)) == better != set(played)
    page.get_by_text("Back to the game").click()
    assert page.evaluate(READABLE_CARDS) == played
    page.keyboard.press("n")
    assert (shown_move(page), page.get_attribute("#arrow", "d")) == (70, None)
    expect(page.locator(".keys")).to_contain_text("N next remark B better move")


@pytest.mark.parametrize("better", [[], ["d"]], ids=["unlucky", "mistake"])
def test_the_losing_move_has_its_own_mark_and_plays_what_kept_the_win(watch, better):
    game = solitaire.load(KLONDIKE).game
    kind, grade = ("mistake", "blunder") if better else ("unlucky", None)
    remark = Remark(
        22, kind, "Alas.", better, grade=grade, hindsight=["27"], hindsight_text="The other jack."
    )
    page = watch(review=fixed_review(KLONDIKE, [remark], losing_move=22), stops_clock=True)
    page.locator(".summary").get_by_role("link", name="move 22").click()
    assert shown_move(page) == 22
    expect(page.locator("#graph .mark")).to_have_text("??" if better else "×")
    expect(page.locator("#moves .losing")).to_have_count(1)
    expect(page.locator(".comment.losing")).to_contain_text("The other jack.")
    for moves, lead in [*((move, "Instead: ") for move in better), ("27", "In hindsight: J♠ onto Q♥")]:
        page.keyboard.press("b")
        page.clock.run_for(2000)
        expect(page.locator("#words")).to_contain_text(lead)
        assert set(page.evaluate(READABLE_CARDS)) == board_after(game, 21, moves)
    page.keyboard.press("b")
    assert set(page.evaluate(READABLE_CARDS)) == on_show(game.at(22).view())


def test_hindsight_that_agrees_with_the_better_move_is_played_once_as_both(watch):
    remark = Remark(22, "mistake", "Alas.", ["27", "d"], "blunder", ["27"], "The other jack.")
    page = watch(KLONDIKE, "#move=22", review=fixed_review(KLONDIKE, [remark], losing_move=22))
    expect(page.get_by_text("The other jack.")).to_be_visible()
    page.keyboard.press("b")
    expect(page.locator("#words")).to_contain_text("in hindsight the way to win")
    page.keyboard.press("b")
    expect(page.get_by_text("Back to the game")).to_have_count(0)
    page.get_by_text("Show what kept the win").click()
    expect(page.locator("#words")).to_contain_text("In hindsight: J♠ onto Q♥")


@needs_speed
def test_the_page_opens_at_the_lesson_and_keeps_hindsight_apart(watch):
    path = FIXTURES / "coach/blunder-after-bad-luck.yaml"
    review = solitaire.analyze(solitaire.load(path).game)
    lesson = review.lessons(unicode=True)[0]
    page = watch(path, review=review)
    assert shown_move(page) == lesson.move == 44
    expect(page.locator("#words")).to_have_text("Played: K♦ to empty pile 2")
    expect(page.locator(".comment:visible")).to_contain_text(lesson.advice)
    expect(page.locator(".comment:visible")).not_to_contain_text("K♦ to empty pile 2")
    page.keyboard.press("Home")
    parts = page.locator(".summary section")
    expect(parts.locator("strong")).to_have_text(["The lesson", "The whole game", "In hindsight"])
    expect(parts.first).to_contain_text(lesson.heading)
    expect(parts.filter(has_text="winnable")).to_contain_text("In hindsight")


def test_mistakes_of_one_kind_are_one_lesson_that_leads_to_each(watch):
    words = dict.fromkeys(("played", "better", "description", "better_description", "why"), "d")
    losses = {10: ("haste", 0.05), 20: ("space", 0.06), 30: ("haste", 0.07), 40: ("haste", 0.05)}
    mistakes = [
        Mistake(
            move=move,
            kind=kind,
            loss=loss,
            grade="inaccuracy",
            better_moves=[],
            advice=f"Tip {move}",
            **words,
        )
        for move, (kind, loss) in losses.items()
    ]
    remarks = [Remark(move, "mistake", "d", [], "inaccuracy") for move in losses]
    page = watch(anchor="#move=0", review=fixed_review(KLONDIKE, remarks, mistakes=mistakes))
    expect(page.locator("#lead")).to_have_text("The lesson: move 30")
    expect(page.locator(".lesson")).to_contain_text(["17 percentage points", "Move 20"])
    expect(page.locator(".lesson a")).to_have_text(["Move 30", "10", "30", "40", "Move 20"])
    page.locator(".lesson").get_by_role("link", name="40").click()
    assert shown_move(page) == 40
    expect(page.locator(".comment:visible .advice")).to_have_text("Tip 40")


def test_a_game_without_a_mistake_opens_at_the_deal_with_praise(watch):
    page = watch(review=fixed_review(KLONDIKE))
    assert shown_move(page) == 0
    expect(page.get_by_text("Well played")).to_be_visible()


def test_the_graph_shows_the_chance_with_the_mistakes_on_it_by_grade(watch):
    grades = {10: "inaccuracy", 20: "inaccuracy", 30: "mistake", 40: "blunder"}
    remarks = [Remark(move, "mistake", "No.", [], grade=grade) for move, grade in grades.items()]
    page = watch(review=fixed_review(KLONDIKE, remarks, [0.75] * 40 + [0.25] * 97))
    expect(page.locator(".graph-title")).to_have_text("Chance to win 75 %")
    expect(page.locator("#graph .sign")).to_have_text(["?!", "?!", "?", "??"])
    expect(page.locator("#review button")).to_have_text(["1 blunder", "1 mistake", "2 inaccuracies"])
    heights = [page.locator(f"#graph .{grade}").bounding_box()["y"] for grade in ("mistake", "blunder")]
    assert heights[0] < heights[1]
    page.get_by_text("1 blunder").click()
    assert (shown_move(page), page.text_content("#chance")) == (40, "25 %")


def test_a_game_for_points_has_a_graph_of_the_expected_score(watch):
    page = watch(
        SUPERSTITION,
        "#move=14",
        review=fixed_review(SUPERSTITION, [], [17.26] * 14 + [25.0], "expected_score"),
    )
    expect(page.locator(".graph-title")).to_have_text("Expected score 25.0")
    page.keyboard.press("Home")
    expect(page.locator("#chance")).to_have_text("17.3")


def picked_up(game, move):
    """The lowest card that a move between the waste, the piles and the foundations takes away."""
    after = game.copy()
    after.apply(move)
    if move[0] == "w":
        return game.view()["turned"][0]
    before, left = (it.view()["piles"][int(move[0]) - 1]["up"] for it in (game, after))
    return next(card for card in before if card not in left)


def laid_on(game, move):
    """None for an empty place."""
    if move[1] == "f":
        rank, suit = picked_up(game, move)
        return None if rank == "A" else RANKS[RANKS.index(rank) - 1] + suit
    return next(reversed(game.view()["piles"][int(move[1]) - 1]["up"]), None)


@pytest.mark.parametrize(
    "path", [FIXTURES / "pages/arrow-from-covered-card.yaml", KLONDIKE], ids=["draw-1", "draw-3"]
)
def test_an_arrow_joins_only_the_cards_that_the_better_move_picks_up_and_lays_on(watch, path):
    game, remarks, cards = solitaire.load(path).game.at(90), [], []
    for made, played in enumerate(game.moves):
        others = [move for move in game.at(made).legal_moves() if move != played and move[0] not in "df"]
        if others:
            better = max(others)
            remarks.append(Remark(made + 1, "mistake", "No.", [better], grade="mistake"))
            cards.append([picked_up(game.at(made), better), laid_on(game.at(made), better)])
    page = watch(game, review=fixed_review(game, remarks))
    starts = page.evaluate(
        f"""(count) => Array.from({{length: count}}, () => [...'nb'].map((key) => {{
            document.body.dispatchEvent(new KeyboardEvent('keydown', {{key, bubbles: true}}));
            return ({CARDS_UNDER_ARROW})();
        }}))""",
        len(remarks),
    )
    after_the_move_played, before_it = zip(*starts, strict=True)
    assert list(before_it) == cards
    assert all(start in (card, None) for start, card in zip(after_the_move_played, cards, strict=True))
    assert sum(map(bool, after_the_move_played)) > len(cards) / 2


def test_an_arrow_follows_a_card_that_the_played_move_took_away_and_shows_a_turn(watch):
    lines = {24: ["d", "d"], 25: ["w5"]}
    remarks = [Remark(move, "mistake", "No.", better, grade="mistake") for move, better in lines.items()]
    page = watch(KLONDIKE, "#move=25", review=fixed_review(KLONDIKE, remarks))
    assert page.evaluate(CARDS_UNDER_ARROW) == ["JH", "QC"]
    page.keyboard.press("ArrowLeft")
    view = solitaire.load(KLONDIKE).game.at(24).view(show_hidden=True)
    start, end = page.evaluate(CARDS_UNDER_ARROW)
    assert start in view["hidden"]["stock"] and end in view["turned"]


def test_a_better_line_keeps_the_figure_from_before_until_a_new_card_shows(watch):
    # The first move shows no card, and the second turns one up. Hindsight's line has no figure of its own.
    remark = Remark(22, "mistake", "No.", ["27", "52"], "mistake", ["d"], "A turn.")
    page = watch(
        KLONDIKE,
        "#move=22",
        review=fixed_review(KLONDIKE, [remark], [0.75] * 22 + [0.25] * 115),
        stops_clock=True,
    )
    figures = []
    for key in ("b", None, None, "b", None, "b"):
        if key:
            page.keyboard.press(key)
        else:
            page.clock.run_for(800)
        figures.append(page.text_content("#chance"))
    assert figures == ["75 %", "75 %", "was 75 %", "75 %", "was 75 %", "25 %"]


def test_swings_of_luck_and_small_slips_are_named_and_lead_to_their_moves(watch):
    chances, costs = [0.4] * 10 + [0.7] * 10 + [0.67] * 10 + [0.2] * 107, [0] * 19 + [0.03] + [0] * 116
    page = watch(review=fixed_review(KLONDIKE, [], chances, luck_at=[10, 20, 30], costs=costs))
    expect(page.locator("#graph .sign")).to_have_text(["↑", "↓"])
    expect(page.locator(".summary")).to_contain_text("Move 30: The 8♦ cut your chance to win from 67 %")
    page.get_by_role("link", name="move 20", exact=True).click()
    expect(page.get_by_text("A small slip, which cost 3 percentage points.")).to_be_visible()
    page.get_by_text("2 swings of luck").click()
    assert shown_move(page) == 30
    expect(page.locator(".comment:visible")).to_contain_text("Bad luck The 8♦ cut your chance")


def test_stuck_cards_are_ringed_from_the_move_that_shut_them_in(watch):
    remark = Remark(22, "unlucky", "Alas.", [], None, ["27"], "The other jack.")
    page = watch(review=fixed_review(KLONDIKE, [remark], losing_move=22, stuck=(22, ["QC", "TC"])))
    expect(page.locator(".summary")).to_contain_text("Q♣ never moves.")
    assert page.evaluate(RINGED_CARDS) == []
    page.keyboard.press("n")
    assert page.evaluate(RINGED_CARDS) == ["QC", "TC"]
    expect(page.locator("#stuck:visible")).to_contain_text("Q♣ and 10♣")
    page.keyboard.press("b")
    assert page.evaluate(RINGED_CARDS) == [] and page.locator("#stuck").is_hidden()


def test_a_low_window_shows_the_whole_of_a_long_remark_and_its_hindsight(watch):
    words = "Both red kings lie under Q♣, and so does 10♣. "
    remark = Remark(22, "mistake", words * 12, ["d"], "blunder", ["27"], words * 4)
    review = fixed_review(KLONDIKE, [remark], losing_move=22, stuck=(22, ["QC"]))
    page = watch(KLONDIKE, "#move=22", review=review, width=1366, height=625)
    for part in (".comment.losing p", "#stuck", "#board", ".controls"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_better_discard_has_no_arrow(watch):
    page = watch(
        SUPERSTITION,
        "#move=5",
        review=fixed_review(SUPERSTITION, [Remark(5, "mistake", "No.", ["x134"], grade="mistake")]),
        stops_clock=True,
    )
    assert page.evaluate(CARDS_UNDER_ARROW) is None
    page.keyboard.press("b")
    assert page.evaluate(CARDS_UNDER_ARROW) is None


@needs_speed
@pytest.mark.parametrize(
    ("replay", "last_figure"),
    [
        (FIXTURES / "coach" / "unlucky-king.yaml", r"\d %"),
        (REPLAYS / "superstition-lost-to-an-ace.yaml", r"^10\.0$"),
    ],
    ids=["klondike", "superstition"],
)
def test_a_review_sums_the_game_up_beside_par(watch, replay, last_figure):
    review = solitaire.analyze(solitaire.load(replay).game)
    page = watch(replay, "#move=1", review=review, height=1024)
    summary = page.locator(".summary:visible")
    expect(summary).to_have_count(0)
    page.get_by_text(f"par {review.par}", exact=True).click()
    expect(summary).to_contain_text(" began at ")
    expect(page.locator("#chance")).to_have_text(re.compile(last_figure))
    expect(summary).to_contain_text(str(review.par))


def test_a_long_remark_leaves_its_button_on_the_screen_and_the_list_as_it_was(watch):
    remark = Remark(22, "mistake", "Words. " * 300, ["27"], grade="mistake")
    page = watch(anchor="#move=1", review=fixed_review(KLONDIKE, [remark]))
    for width, height, least in [(1366, 768, 350), (1366, 625, 220), (1280, 1024, 280), (1024, 768, 180)]:
        page.set_viewport_size({"width": width, "height": height})
        page.fill("#slider", "1")
        before = page.locator("#move-list").bounding_box()
        page.get_by_role("button", name="1 mistake").click()
        expect(page.get_by_text("Show the better move")).to_be_in_viewport(ratio=1)
        assert page.locator("#move-list").bounding_box() == before
        assert before["height"] >= least, width
        assert page.evaluate("document.documentElement.scrollHeight") == height
