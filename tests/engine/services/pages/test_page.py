"""The replay page, in a real browser."""

import json
from dataclasses import dataclass
from pathlib import Path

import pytest
from playwright.sync_api import expect

import solitaire
from solitaire import pictures
from solitaire.core.cards import RANKS
from solitaire.core.extras.advice import Analysis, Remark
from tests.support.endgames import needs_speed
from tests.support.real_cards import at_the_table
from tests.support.vectors import FIXTURES, REPLAYS

KLONDIKE = REPLAYS / "klondike-waste-draw-3-win.yaml"
SUPERSTITION = REPLAYS / "superstition-complete.yaml"

# The cards whose rank a viewer can see, column by column, asked of the browser point by point.
READABLE_CARDS = """() => [...document.querySelectorAll('.card .face')]
    .filter((face) => getComputedStyle(face).visibility === 'visible')
    .map((face) => ({face, box: face.parentNode.getBoundingClientRect()}))
    .filter(({face, box}) => {
        const found = document.elementsFromPoint(box.x + box.width * 0.19, box.y + box.width * 0.19);
        return found.find((element) => element.matches('.card')) === face.parentNode;
    })
    .sort((one, other) => one.box.x - other.box.x || one.box.y - other.box.y)
    .map(({face}) => face.querySelector('use').getAttribute('href').slice(-2))"""


@dataclass(frozen=True)
class FixedReview(Analysis):
    def remarks(self, *, unicode=False):
        return [
            Remark(22, "mistake", "J♠ was the <b>jack</b>.", ["27", "d"]),
            Remark(70, "risk", "Close.", []),
        ]


@pytest.fixture
def watch(visit):
    def open_page(replay=KLONDIKE, anchor="", *, review=False, **options):
        replay = solitaire.load(replay) if isinstance(replay, Path) else replay
        Path("game.html").write_text(pictures.html(replay, review=review), encoding="utf-8")
        return visit("game.html", anchor, **options)

    return open_page


def on_show(view):
    if "places" in view:
        placed = [place[role] for place in view["places"] for role in ("ace", "component", "fate")]
        return set(filter(None, [*placed, view["fate"]]))
    home = [RANKS[height - 1] + suit for suit, height in view["foundations"].items() if height]
    return {*home, *view["turned"], *(card for pile in view["piles"] for card in pile["up"])}


def shown_move(page):
    return int(page.input_value("#slider"))


@pytest.mark.parametrize(
    ("path", "stride"),
    [(KLONDIKE, 9), (REPLAYS / "klondike-cycle-dead-end.yaml", 19), (SUPERSTITION, 1)],
    ids=["waste", "cycle", "superstition"],
)
def test_the_frames_show_the_engines_cards_and_score(watch, path, stride):
    game, page = solitaire.load(path).game, watch(path)
    for number in range(game.move_count, -1, -stride):
        cards, score = page.evaluate(
            f"""() => {{
                document.querySelector('#moves a[href="#move={number}"]').click();
                return [({READABLE_CARDS})(), document.getElementById('score').textContent];
            }}"""
        )
        then = game.at(number)
        assert (set(cards), int(score)) == (on_show(then.view()), then.score), number
        for pile in then.view().get("piles", []):
            assert " ".join(pile["up"]) in " ".join(cards), number


def test_buttons_keys_slider_graph_and_list_all_move_through_the_game(watch):
    page = watch()
    graph = page.locator("#graph").bounding_box()
    for act, expected in [
        (lambda: page.keyboard.press("ArrowLeft"), 0),
        (lambda: page.get_by_label("Next move").click(), 1),
        (lambda: page.keyboard.press("ArrowRight"), 2),
        (lambda: page.keyboard.press("End"), 136),
        (lambda: page.keyboard.press("ArrowRight"), 136),
        (lambda: page.get_by_label("Previous move").click(), 135),
        (lambda: page.get_by_label("First move").click(), 0),
        (lambda: page.fill("#slider", "40"), 40),
        (lambda: page.press("#slider", "ArrowRight"), 41),
        (lambda: page.mouse.click(graph["x"] + graph["width"] / 2, graph["y"] + 5), 68),
        (lambda: page.locator("#moves a", has_text="J♣ onto Q♥ turns up a card in pile 6").click(), 22),
    ]:
        act()
        assert shown_move(page) == expected
        assert page.evaluate("location.hash") == f"#move={expected}"
    expect(page.locator("#words")).to_have_text("J♣ onto Q♥ turns up a card in pile 6")


def test_it_plays_pauses_and_stops_at_the_end(watch):
    page = watch(SUPERSTITION)
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.get_by_label("Play", exact=True).click()
    page.clock.run_for(1700)
    page.keyboard.press("Space")
    page.clock.run_for(5000)
    assert shown_move(page) == 3
    page.keyboard.press("Space")
    expect(page.get_by_label("Pause")).to_be_visible()
    page.clock.run_for(60_000)
    assert shown_move(page) == 14
    expect(page.get_by_label("Play", exact=True)).to_be_visible()
    expect(page.get_by_text("Score: 25 of a possible")).to_be_visible()


def test_links_lead_to_a_move(watch):
    page = watch(SUPERSTITION, "#move=9")
    assert shown_move(page) == 9
    for anchor, expected in [("#move=3", "3"), ("#move=9999", "14"), ("#move=x", "0")]:
        page.evaluate("(anchor) => { location.hash = anchor; }", anchor)
        expect(page.locator("#slider")).to_have_value(expected)


@pytest.mark.parametrize(
    ("path", "count"), [(KLONDIKE, 52), (SUPERSTITION, 28)], ids=["klondike", "superstition"]
)
def test_hidden_cards_show_on_request(watch, path, count):
    page = watch(path, "#move=8")
    before = page.evaluate(READABLE_CARDS)
    page.get_by_label("Show hidden cards").click()
    assert len(before) < len(set(page.evaluate(READABLE_CARDS))) == count
    page.keyboard.press("h")
    assert page.evaluate(READABLE_CARDS) == before


def test_a_review_marks_the_mistake_and_plays_the_better_move(watch):
    page = watch(review=FixedReview())
    expect(page.locator("#review")).to_contain_text("1 mistake")
    expect(page.locator("#moves .mistake")).to_contain_text(
        "Better: J♠ onto Q♥ empties pile 2, then turn the"
    )
    page.locator("#graph .mistake").click()
    assert shown_move(page) == 22
    expect(page.get_by_text("J♠ was the <b>jack</b>.")).to_be_visible()
    assert page.get_attribute("#arrow", "d")
    played = page.evaluate(READABLE_CARDS)

    page.clock.install()
    page.get_by_text("Show the better move").click()
    page.clock.run_for(5000)
    better = solitaire.load(KLONDIKE).game.at(21)
    better.apply("27 d")
    assert set(page.evaluate(READABLE_CARDS)) == on_show(better.view()) != set(played)
    page.get_by_text("Back to the game").click()
    assert page.evaluate(READABLE_CARDS) == played
    page.keyboard.press("n")
    assert (shown_move(page), page.get_attribute("#arrow", "d")) == (70, None)


@needs_speed
@pytest.mark.parametrize(
    ("replay", "words"),
    [
        (FIXTURES / "coach" / "unlucky-king.yaml", "slipped away at move 32"),
        (REPLAYS / "superstition-lost-to-an-ace.yaml", "luck was worth"),
    ],
    ids=["klondike", "superstition"],
)
def test_a_review_sums_the_game_up_beside_par(watch, replay, words):
    review = solitaire.analyze(solitaire.load(replay).game)
    page = watch(replay, "#move=1", review=review)
    summary = page.locator(".summary:visible")
    expect(summary).to_have_count(0)
    page.get_by_text(f"par {review.par}", exact=True).click()
    expect(summary).to_contain_text(words)
    expect(summary).to_contain_text(str(review.par))


@pytest.mark.parametrize(("motion", "glides"), [("no-preference", True), ("reduce", False)])
def test_cards_glide_unless_motion_is_reduced(watch, motion, glides):
    page = watch(SUPERSTITION, reduced_motion=motion)
    moving = page.evaluate("document.getElementById('next').click(), document.getAnimations().length")
    assert bool(moving) == glides


def test_dark_mode_darkens_the_page(watch):
    page = watch(SUPERSTITION)
    red_part = "Number(getComputedStyle(document.body).backgroundColor.match(/\\d+/)[0])"
    assert page.evaluate(red_part) > 200
    page.emulate_media(color_scheme="dark")
    assert page.evaluate(red_part) < 50


@pytest.mark.parametrize("path", [KLONDIKE, SUPERSTITION], ids=["klondike", "superstition"])
def test_the_table_and_the_buttons_fit_the_screen(watch, path):
    page = watch(path, "#move=9")
    for width, height in [(320, 680), (390, 750), (844, 390), (1280, 720)]:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        corners = page.locator(".card, .controls button").evaluate_all(
            "(all) => all.map((it) => it.getBoundingClientRect()).map((box) => [box.right, box.bottom])"
        )
        assert all(right <= width and bottom <= height for right, bottom in corners), (width, height)


def test_names_notes_and_seeds_stay_text(watch):
    words = "</title></script><img src=x onerror=alert(1)> {{ 7*7 }} &amp; \"'::" + "w" * 10
    notes = f"<!--\n{words}" + "x" * 300
    document = {"game": "klondike", "seed": words, "player": words, "notes": notes, "date": "<i>today"}
    Path("odd.json").write_text(json.dumps(document))
    page = watch(Path("odd.json"), width=320)
    expect(page.locator("header bdi")).to_have_text([words, words, "<i>today"])
    assert page.text_content("#notes") == notes
    assert page.locator("img").count() == 0
    assert len(page.evaluate(READABLE_CARDS)) == 7
    assert page.evaluate("document.documentElement.scrollWidth") == 320


@pytest.mark.parametrize(
    ("path", "moves"), [(KLONDIKE, 22), (SUPERSTITION, 7)], ids=["klondike", "superstition"]
)
def test_a_table_game_shows_what_is_known(watch, path, moves):
    game = at_the_table(solitaire.load(path).game.at(moves))
    page = watch(game, f"#move={moves}")
    expect(page.get_by_text("never named")).to_be_visible()
    assert set(page.evaluate(READABLE_CARDS)) == on_show(game.view())
    page.keyboard.press("h")
    assert page.evaluate(READABLE_CARDS).count("XX") == str(game.view(show_hidden=True)).count("XX") > 0


@needs_speed
def test_a_long_remark_leaves_its_button_on_the_screen(watch):
    page = watch(FIXTURES / "coach/stock-mistake.yaml", review=True, height=660)
    page.get_by_text("1 mistake").click()
    expect(page.get_by_text("Show the better move")).to_be_in_viewport(ratio=1)
    expect(page.locator(".comment.mistake p")).to_contain_text("winnable")
    assert page.evaluate("document.documentElement.scrollHeight") == 660
