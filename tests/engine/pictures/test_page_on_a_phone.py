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


def swipe(page, selector, across, down, *, after=()):
    """A real touch, which the browser may turn into a scroll. It begins three quarters along the element.

    It goes through the points of `after` first, which are measured from there.
    """
    box = page.locator(selector).bounding_box()
    x, y = box["x"] + 0.75 * box["width"], box["y"] + box["height"] / 2
    screen = page.context.new_cdp_session(page)
    last_across, last_down = after[-1] if after else (0, 0)
    straight = [(last_across + across * step / 10, last_down + down * step / 10) for step in range(1, 11)]
    for step, (right, below) in enumerate([(0, 0), *after, *straight]):
        finger = {"x": x + right, "y": y + below}
        screen.send(
            "Input.dispatchTouchEvent",
            {"type": "touchMove" if step else "touchStart", "touchPoints": [finger]},
        )
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.parametrize("start", ["#graph", "#slider"])
def test_a_scroll_that_starts_on_the_timeline_keeps_the_move(watch, start):
    page = watch(anchor="#move=9", **PHONE)
    swipe(page, start, 12, -100)
    page.wait_for_function("scrollY > 0")
    assert (shown_move(page), page.evaluate("location.hash")) == (9, "#move=9")


@pytest.mark.parametrize("start", ["#graph", "#slider"])
@pytest.mark.parametrize(
    "curve", [[(6, -2), (12, -6), (13, -20)], [(12, 0), (24, -3)]], ids=["slight", "wide"]
)
def test_a_scroll_that_begins_with_a_curve_gives_the_move_back(watch, start, curve):
    page = watch(anchor="#move=9", **PHONE)
    page.evaluate(NOTE_EVERY_MOVE_SHOWN)
    swipe(page, start, 0, -100, after=curve)
    page.wait_for_function("movesShown.length > 1 && movesShown.at(-1) === 'Move 9'", timeout=5000)
    assert (shown_move(page), page.evaluate("location.hash")) == (9, "#move=9")


def test_a_scroll_that_starts_on_the_graph_lets_play_go_on(watch):
    page = watch(**PHONE)
    page.tap("#play")
    swipe(page, "#graph", 0, -100)
    page.wait_for_function("scrollY > 0")
    expect(page.locator("#play")).to_have_attribute("aria-label", "Pause")


@pytest.mark.parametrize("width", [320, 390])
def test_a_tap_on_one_of_many_marks_opens_its_own_move(watch, width):
    remarks = [
        Remark(move, "mistake", "No.", [], grade="mistake") for move in (1, 2, 22, 23, 24, 25, 27, 136)
    ]
    page = watch(review=fixed_review(KLONDIKE, remarks, losing_move=24), **PHONE | {"width": width})
    marks = page.locator("#graph .sign").all()
    assert len(marks) == len(remarks) + 1
    for mark in marks:
        page.evaluate("scrollTo(0, 0)")
        box = mark.bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        assert f"#move={shown_move(page)}" == mark.get_attribute("href")


def test_the_figures_stay_in_view_when_a_mark_scrolls_to_its_remark(watch):
    remark = Remark(22, "unlucky", "A long remark. " * 20, [], None, ["27"], "The other jack.")
    page = watch(review=fixed_review(KLONDIKE, [remark], losing_move=22), **PHONE)
    page.tap("#graph .losing")
    assert page.evaluate("scrollY") > 0
    assert all(page.locator(part).evaluate(IS_UNCOVERED) for part in ("#score", "#chance", "#words"))


@pytest.mark.parametrize("start", ["#graph", "#slider"])
def test_a_tap_or_a_sideways_drag_chooses_a_move(watch, start):
    page = watch(SUPERSTITION, **PHONE)
    box = page.locator(start).bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_function("location.hash === '#move=7'")
    swipe(page, start, -0.6 * box["width"], 5)
    page.wait_for_function("location.hash === '#move=2'")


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
    for _ in ("as it was seen", "with the hidden cards"):
        labels, felt = page.evaluate(LABELS), page.locator("#board").bounding_box()
        assert len(labels) > 8
        for label in labels:
            assert label["size"] >= 11, label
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
