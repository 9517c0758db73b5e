"""The replay page on a small screen, under a finger."""

import pytest
from playwright.sync_api import expect

from solitaire import Remark
from tests.support.replay_pages import KLONDIKE, PHONE, SUPERSTITION, fixed_review, shown_move
from tests.support.vectors import REPLAYS

LABELS = """() => [...document.querySelectorAll('.marking.shown text')].map((label) => ({
    text: label.textContent,
    size: parseFloat(getComputedStyle(label).fontSize) * label.getScreenCTM().a,
    baseline: label.y.baseVal[0].value,
    left: label.getBoundingClientRect().left,
    right: label.getBoundingClientRect().right,
}))"""
NOTE_EVERY_MOVE_SHOWN = """() => {
    const count = document.getElementById('move-count');
    window.movesShown = [];
    new MutationObserver(() => movesShown.push(count.textContent)).observe(count, {childList: true});
}"""
IS_UNCOVERED = """(element) => {
    const box = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(box.x + 3, box.y + 3));
}"""

# Paths of a finger, as offsets from where it lands.
SCROLL = [(1, -10 * step) for step in range(1, 11)]
CURVED_SCROLL = [(12, 0), (24, -3), *((24, -10 * step) for step in range(1, 11))]
SHORT_FLICK = [(8, -1), (16, -4), (22, -12), (25, -25), (26, -40)]
SIDEWAYS = [(10 * step, 1) for step in range(1, 7)]
TWITCH = [(6, -2), (12, -4)]


def point_at(page, selector, move):
    """Where the graph or the slider stands for this move."""
    graph, box = (page.locator(part).bounding_box() for part in ("#graph", selector))
    share = move / int(page.get_attribute("#slider", "max"))
    return graph["x"] + share * graph["width"], box["y"] + box["height"] / 2


def touch(page, start, path=()):
    """A real touch, which the browser may turn into a tap or a scroll."""
    screen = page.context.new_cdp_session(page)
    for step, (right, below) in enumerate([(0, 0), *path]):
        finger = {"x": start[0] + right, "y": start[1] + below}
        kind = "touchMove" if step else "touchStart"
        screen.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    page.evaluate("new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)))")


@pytest.mark.parametrize("start", ["#graph", "#slider"])
def test_no_swipe_on_the_graph_or_beside_the_thumb_changes_the_move(watch, start):
    page = watch(anchor="#move=9", **PHONE)
    page.evaluate(NOTE_EVERY_MOVE_SHOWN)
    for path in (TWITCH, SHORT_FLICK, SIDEWAYS, CURVED_SCROLL, SCROLL):
        touch(page, point_at(page, start, 80), path)
    page.wait_for_function("scrollY > 0")
    assert page.evaluate("movesShown") == []


@pytest.mark.parametrize("path", [SHORT_FLICK, CURVED_SCROLL, SCROLL], ids=["flick", "curved", "straight"])
def test_a_scroll_that_starts_on_the_thumb_gives_the_move_back(watch, path):
    page = watch(anchor="#move=9", **PHONE)
    touch(page, point_at(page, "#slider", 9), path)
    assert (shown_move(page), page.evaluate("location.hash")) == (9, "#move=9")


def test_a_tap_on_the_graph_or_a_drag_of_the_thumb_chooses_a_move(watch):
    page = watch(SUPERSTITION, **PHONE)
    touch(page, point_at(page, "#graph", 7))
    page.wait_for_function("location.hash === '#move=7'")
    touch(page, point_at(page, "#slider", 12))
    assert shown_move(page) == 7
    # The finger lands beside the middle of the thumb, and moves it by 60 of the graph's 281 pixels.
    x, y = point_at(page, "#slider", 7)
    touch(page, (x + 18, y), SIDEWAYS)
    page.wait_for_function("location.hash === '#move=10'")


@pytest.mark.parametrize("path", [KLONDIKE, SUPERSTITION], ids=["klondike", "superstition"])
def test_the_eye_moves_no_control(watch, path):
    page = watch(path, "#move=9", **PHONE)
    for width, height in [(375, 664), (320, 568), (412, 915), (768, 1024), (844, 390)]:
        page.set_viewport_size({"width": width, "height": height})
        page.locator("#reveal").scroll_into_view_if_needed()
        before = page.locator("#timeline").bounding_box()
        page.tap("#reveal")
        assert page.locator("#timeline").bounding_box() == pytest.approx(before, abs=0.1), width


@pytest.mark.parametrize("start", ["#graph", "#slider"])
def test_a_scroll_that_starts_on_the_timeline_lets_play_go_on(watch, start):
    page = watch(**PHONE)
    page.tap("#play")
    touch(page, point_at(page, start, 1), SCROLL)
    page.wait_for_function("scrollY > 0")
    expect(page.locator("#play")).to_have_attribute("aria-label", "Pause")


@pytest.mark.parametrize("width", [320, 375])
def test_a_tap_on_one_of_many_marks_opens_its_own_move(watch, width):
    remarks = [
        Remark(move, "mistake", "No.", [], grade="mistake") for move in (1, 2, 22, 23, 24, 25, 27, 136)
    ]
    page = watch(review=fixed_review(KLONDIKE, remarks, losing_move=24), **PHONE | {"width": width})
    marks = page.locator("#graph .mark").all()
    assert len(marks) == len(remarks)
    for mark in marks:
        page.evaluate("scrollTo(0, 0)")
        box = mark.bounding_box()
        sign = mark.locator(".sign").bounding_box()
        assert min(box["width"], box["height"]) >= 44 and sign["width"] >= 24
        page.touchscreen.tap(sign["x"] + 2, sign["y"] + sign["height"] / 2)
        assert f"#move={shown_move(page)}" == mark.get_attribute("href")


def test_the_figures_stay_in_view_when_a_mark_scrolls_to_its_remark(watch):
    remark = Remark(22, "unlucky", "A long remark. " * 20, [], None, ["27"], "The other jack.")
    page = watch(review=fixed_review(KLONDIKE, [remark], losing_move=22), **PHONE)
    page.tap("#graph .losing")
    assert page.evaluate("scrollY") > 0
    assert all(page.locator(part).evaluate(IS_UNCOVERED) for part in ("#score", "#chance", "#words"))


@pytest.mark.parametrize("size", [{}, {"width": 844, "height": 390}], ids=["upright", "sideways"])
def test_the_board_stays_in_view_for_a_tap_in_the_list_or_on_the_better_move(watch, size):
    review = fixed_review(KLONDIKE, [Remark(22, "mistake", "A long remark. " * 9, ["27"], grade="mistake")])
    page = watch(review=review, **PHONE | size)
    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    for target in (
        page.locator("#moves a").nth(3),
        page.locator("#moves .mistake a"),
        page.locator(".better"),
    ):
        target.tap()
        expect(page.locator("#board")).to_be_in_viewport(ratio=0.99)
    expect(page.locator("#words")).to_contain_text("Instead: J♠ onto Q♥")


@pytest.mark.parametrize(
    ("name", "move"), [("klondike-draw-2-three-passes-win", 30), ("superstition-lost-to-an-ace", 9)]
)
def test_the_labels_can_be_read_and_neither_meet_nor_leave_the_felt(watch, name, move):
    page = watch(REPLAYS / f"{name}.yaml", f"#move={move}", **PHONE)
    # The board shrinks to make room for the hidden cards.
    for least_size in (11, 9):
        labels, felt = page.evaluate(LABELS), page.locator("#board").bounding_box()
        assert len(labels) > 8
        for label in labels:
            assert label["size"] >= least_size, label
            assert felt["x"] <= label["left"] < label["right"] <= felt["x"] + felt["width"], label
            beside = [it for it in labels if it is not label and abs(it["baseline"] - label["baseline"]) < 20]
            assert all(it["right"] < label["left"] or label["right"] < it["left"] for it in beside), label
        page.keyboard.press("h")


@pytest.mark.parametrize("path", [KLONDIKE, SUPERSTITION], ids=["klondike", "superstition"])
def test_the_board_and_the_buttons_fit_the_screen(watch, path):
    page = watch(path, "#move=9")
    for width, height in [(320, 680), (390, 750), (844, 390), (1280, 720)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        corners = page.locator(".card, .controls button").evaluate_all(
            "(all) => all.map((it) => it.getBoundingClientRect()).map((box) => [box.right, box.bottom])"
        )
        assert all(right <= width and bottom <= height for right, bottom in corners), (width, height)
