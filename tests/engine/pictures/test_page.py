"""The replay page, in a real browser."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

import solitaire
from solitaire import pictures
from tests.support.real_cards import at_the_table
from tests.support.replay_pages import KLONDIKE, READABLE_CARDS, SUPERSTITION, on_show, shown_move
from tests.support.vectors import FIXTURES, REPLAYS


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
                const slider = document.getElementById('slider');
                slider.value = {number};
                slider.dispatchEvent(new Event('input'));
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
    page = watch(SUPERSTITION, stops_clock=True)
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


def test_links_lead_to_a_move_and_the_address_is_put_right(watch):
    page = watch(SUPERSTITION, "#move=999")
    assert (shown_move(page), page.evaluate("location.hash")) == (14, "#move=14")
    for anchor, expected in [("#move=3", 3), ("#move=9999", 14), ("#move=x", 0)]:
        page.evaluate("(anchor) => { location.hash = anchor; }", anchor)
        expect(page.locator("#slider")).to_have_value(str(expected))
        assert page.evaluate("location.hash") == f"#move={expected}"


def test_the_address_follows_play_so_a_reload_keeps_the_move(watch):
    page = watch(SUPERSTITION, stops_clock=True)
    page.keyboard.press("Space")
    page.clock.run_for(2500)
    assert (shown_move(page), page.evaluate("location.hash")) == (4, "#move=4")
    page.reload()
    assert shown_move(page) == 4


def test_the_address_catches_up_after_the_browser_has_refused_to_change_it(watch):
    page = watch(SUPERSTITION)
    page.evaluate("history.replaceState = () => { throw new Error('too often'); }; 0")
    page.keyboard.press("ArrowRight")
    assert page.evaluate("location.hash") == ""
    page.evaluate("delete history.replaceState")
    page.wait_for_function("location.hash === '#move=1'")


def test_a_run_of_turns_is_one_row_and_each_turn_is_still_a_step(watch):
    game = solitaire.deal("klondike", "18", stock="waste", draw=1)
    game.apply("62 d d d 7f" + " d" * 24)
    page = watch(game, "#move=3")
    rows = [" ".join(row.split()) for row in page.locator("#moves a").all_inner_texts()]
    assert len(rows) == 5
    assert rows[2] == "2–4 Turn the stock (3 times) d"
    assert rows[4].startswith("6–29 Turn the stock (23 times) and turn the waste over, which costs")
    expect(page.locator("[aria-current]")).to_contain_text("2–4")
    expect(page.locator("#words")).to_have_text("Turn the stock")
    page.get_by_text("6–29").click()
    assert shown_move(page) == 29


def test_cards_that_are_played_alike_keep_their_own_rows():
    game = solitaire.load(FIXTURES / "pages/arrow-from-covered-card.yaml").game
    assert game.moves[-2:] == ["5f", "5f"]
    assert "<i>118</i>" in pictures.html(game)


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


def test_the_hidden_cards_of_a_table_game_include_its_discards(watch):
    page = watch(REPLAYS / "superstition-at-the-table.yaml", "#move=5")
    discards = {"2D", "6H"}
    assert not discards & set(page.evaluate(READABLE_CARDS))
    page.keyboard.press("h")
    assert discards <= set(page.evaluate(READABLE_CARDS))


@pytest.mark.parametrize("name", ["move-illegal", "move-outside-grammar", "claim-wrong"])
def test_the_last_board_of_a_failed_replay_says_why_it_fails(cli, visit, name):
    path = FIXTURES / "broken" / f"{name}.yaml"
    cli("replay --html failed.html", path, code=1)
    page = visit("failed.html")
    page.keyboard.press("End")
    (report,) = solitaire.verify(path)
    expect(page.locator(".comment:visible")).to_contain_text(report.error.message, ignore_case=True)


def test_a_replays_own_points_and_adjustments_count_at_each_move(watch):
    Path("own.yaml").write_text("""
        game: klondike
        seed: 18
        rules: {stock: waste, draw: 1, scoring: {turn_up: 7, floor: 0}}
        moves: 62 d d d
        adjustments:
          - {after: 0, points: 3, for: <i>balance}
          - {after: 2, points: -6, for: clock}
          - {after: 3, points: -6, for: clock}
          - {after: 4, points: 50}
    """)
    page = watch(Path("own.yaml"))
    expect(page.locator("#words")).to_have_text("The deal (<i>balance +3)")
    for score in (3, 10, 4, 0, 50):
        expect(page.locator("#score")).to_have_text(str(score))
        page.keyboard.press("ArrowRight")
    expect(page.locator("#moves li").last).to_contain_text("(3 times) clock -6 (2 times), adjustment +50")
    expect(page.locator("header")).to_contain_text("The cards alone score 7.")
    page.click("summary")
    expect(page.get_by_text("turn_up 7, floor 0")).to_be_visible()


def test_holding_the_slider_stops_play(watch):
    page = watch(anchor="#move=68", stops_clock=True)
    page.keyboard.press(" ")
    page.hover("#slider")
    page.mouse.down()
    held = shown_move(page)
    page.clock.run_for(5000)
    page.mouse.up()
    assert shown_move(page) == held == 69
