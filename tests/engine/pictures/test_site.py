"""The site of a contest: in a real browser, and among other people's files."""

import re
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import solitaire
from solitaire import pictures
from tests.support.endgames import needs_speed
from tests.support.vectors import FIXTURES, REPLAYS

ODD_NAME = "../<img src=x>&amp;"
NOTHING_OVERFLOWS = """[...document.querySelectorAll('html, .panel')]
    .every((it) => it.scrollWidth <= it.clientWidth)"""


def enter(file, game, player, **details):
    solitaire.save(solitaire.Replay(game, player=player, **details), f"entries/{file}.yaml")


def publish(title=None, hide_open=None, **options):
    scores = solitaire.scores("entries", standings=True, **options)
    return pictures.site(scores, "site", title=title, hide_open=hide_open)


def set_deal(name, seed, **rules):
    Path("deals", name).parent.mkdir(parents=True, exist_ok=True)
    solitaire.save(solitaire.deal("klondike", seed, stock="waste", **rules), f"deals/{name}.yaml")


def files():
    return {path.name: path.read_bytes() for path in Path("site").iterdir()}


def texts_of(page, selector="tbody tr"):
    return [" ".join(text.split()) for text in page.locator(selector).all_inner_texts()]


@pytest.fixture(autouse=True)
def _entries():
    Path("entries").mkdir()
    game = solitaire.load(REPLAYS / "klondike-waste-draw-3-win.yaml").game
    enter("ann", game.at(22), "ann")
    enter("bob", game.at(22), "bob")
    enter("odd", game.at(16), ODD_NAME, hints=1)
    other = solitaire.deal("klondike", "2", stock="waste")
    other.apply("d")
    enter("ann-2", other, "ann")


def test_a_visitor_goes_from_the_standings_to_a_game_and_back(visit):
    Path("entries/cheat.yaml").write_text("game: klondike\nseed: 1\nplayer: cheat\nresult: {score: 999}\n")
    page = visit(publish())
    assert texts_of(page) == [
        "1 ann same as bob 45 22 moves 0 1 move 2 0 22.5 45",
        "1 bob same as ann 45 22 moves – 1 0 45.0 45",
        f"3 {ODD_NAME} assisted 35 16 moves – 1 0 35.0 35",
    ]
    expect(page.get_by_text("Left out: 1 replay")).to_be_visible()

    page.set_viewport_size({"width": 320, "height": 680})
    assert page.evaluate(NOTHING_OVERFLOWS)
    page.locator(".deals a", has_text="Seed 1").click()
    expect(page.locator("h1")).to_have_text("Seed 1")
    assert texts_of(page)[2] == f"3 {ODD_NAME} assisted unfinished 16 35 Watch"
    assert page.evaluate(NOTHING_OVERFLOWS)
    page.get_by_text("Watch").last.click()
    page.get_by_label("Last move").click()
    expect(page.locator("#score")).to_have_text("35")
    page.get_by_text("All games on this deal").click()
    page.get_by_text("← Standings").click()
    expect(page.locator("h1")).to_have_text("Standings")


def test_a_contest_has_its_title_and_its_deals_their_names_and_states(visit):
    for name, seed in [("closed/week-1", "1"), ("week-2", "2"), ("week-10", "3")]:
        set_deal(name, seed)
    enter("bob-again", solitaire.load("entries/bob.yaml").game, "bob")
    page = visit(publish(ODD_NAME, like="deals"), width=320)
    assert page.title() == page.text_content("h1") == ODD_NAME
    assert texts_of(page, ".deals a") == [
        "week-1 closed Best 45, by ann (22 moves) and bob (22 moves) 4 games",
        "week-2 open Best 0, by ann (1 move) 1 game",
        "week-10 open 0 games",
    ]
    assert page.evaluate(NOTHING_OVERFLOWS)
    page.locator(".deals a").first.click()
    assert texts_of(page, "header > *")[:2] == [f"← {ODD_NAME}", "week-1 closed"]
    expect(page.locator("header")).to_contain_text("seed 1")


def test_games_with_their_own_decks_stand_in_one_table(visit):
    shutil.copy(FIXTURES / "vectors/an-apps-own-scores.jsonl", "entries")
    page = visit(publish(), width=320)
    own = page.locator("section", has_text="No seed dealt these cards")
    expect(own).to_contain_text("foundation_to_pile -10")
    games = own.locator("table").last
    scores = [285, 150, 145, 95, 75, 75, 70, 60, 40, 30]
    assert texts_of(games, ".score") == list(map(str, scores))
    assert texts_of(games, ".rank")[3:7] == ["4", "5", "5", "7"]
    assert page.evaluate(NOTHING_OVERFLOWS)
    games.get_by_text("Watch").first.click()
    expect(page.locator("header")).to_contain_text("score 285")


def test_closing_or_renaming_a_deal_breaks_no_link():
    set_deal("week-1", "1")
    publish(like="deals", hide_open=False)
    before = set(files())
    shutil.rmtree("deals")
    set_deal("closed/opening-week", "1")
    publish(like="deals")
    assert set(files()) == before


def test_a_new_contest_lists_its_deals_before_anyone_has_played():
    set_deal("week-1", "unplayed")
    index = Path(publish(like="deals")).read_text("utf-8")
    assert "No games yet." in index and "week-1" in index


def test_every_page_is_linked_and_every_link_leads_to_a_page():
    publish()
    links = {
        link for text in files().values() for link in re.findall(r'href="([^"#]+\.html)"', text.decode())
    }
    assert links == set(files())
    assert len(links) == 1 + 2 + 4


def test_par_is_shown_if_it_was_sought():
    shutil.copy(REPLAYS / "superstition-lost-to-an-ace.yaml", "entries")
    assert "par:" not in Path(publish(game="superstition")).read_text("utf-8")
    assert "par: 10" in Path(publish(game="superstition", par=True)).read_text("utf-8")


def test_a_deal_without_par_says_why():
    Path("entries/lost.yaml").write_text("{game: klondike, seed: 11, rules: {stock: waste}, moves: d}")
    assert "no par: the deal can't be won" in Path(publish(seed="11", par=True)).read_text("utf-8")
    shutil.copy(REPLAYS / "superstition-at-the-table.yaml", "entries")
    assert "no par with real cards" in Path(publish(game="superstition", par=True)).read_text("utf-8")


def test_the_focus_ring_stands_out_on_the_header(visit):
    publish()
    page = visit(next(Path("site").glob("deal-1-*")))
    page.keyboard.press("Tab")
    expect(page.locator("header a:focus-visible")).to_have_css("outline-color", "rgb(255, 255, 255)")


@needs_speed
def test_the_fewest_moves_stand_beside_par():
    found = solitaire.scores("entries", seed="1", standings=True, par=True)
    (deal,) = found.standings[0].deals
    assert f"fewest moves: {deal.par_move_count:d}" in Path(pictures.site(found, "site")).read_text("utf-8")


def test_only_its_own_outdated_pages_are_removed():
    publish()
    (bobs,), (odd,) = Path("site").glob("game-bob-*"), Path("site").glob("game-img-*")
    shutil.copy(bobs, "site/game-kept.html")
    odd.write_bytes(b"<!-- edited -->" + odd.read_bytes())
    Path("site/CNAME").write_text("club.example")
    Path("site/shared.html").write_text(pictures.html(solitaire.deal("superstition")), encoding="utf-8")
    before = files()
    for name in ("bob", "odd"):
        Path(f"entries/{name}.yaml").unlink()
    publish()
    after = files()
    assert set(after) == set(before) - {bobs.name}
    for name in ("game-kept.html", odd.name, "CNAME", "shared.html"):
        assert after[name] == before[name]


def test_a_file_in_the_way_stops_it_before_anything_is_written():
    Path("site").mkdir()
    Path("site/index.html").write_text("<h1>Our club</h1>")
    with pytest.raises(solitaire.UsageError, match=r"index\.html: the site would replace"):
        publish()
    assert files() == {"index.html": b"<h1>Our club</h1>"}


def test_pages_with_other_line_endings_are_still_its_own():
    index = Path(publish())
    before = files()
    index.write_bytes(index.read_bytes().replace(b"\n", b"\r\n"))
    publish()
    assert files() == before


def test_a_game_too_long_for_a_page_is_ranked_without_one():
    Path("entries/long.yaml").write_text(f"game: klondike\nseed: 9\nplayer: dan\nmoves: {'d' * 6000}\n")
    publish(player="dan")
    (deal_page,) = set(files()) - {"index.html"}
    assert b"too long" in files()[deal_page]


def test_a_contest_with_no_games_has_an_index():
    assert "No games yet." in Path(publish(player="nobody")).read_text("utf-8")


def test_scores_that_cannot_make_a_site_are_refused():
    with pytest.raises(solitaire.UsageError, match="standings=True"):
        pictures.site(solitaire.scores("entries"), "site")
    ranked = solitaire.scores("entries", standings=True)
    shutil.copy("entries/odd.yaml", "entries/ann.yaml")
    with pytest.raises(solitaire.UsageError, match="changed since"):
        pictures.site(ranked, "site")


def test_an_open_deal_shows_its_scores_alone_until_it_closes(cli, visit):
    set_deal("week-1", solitaire.load("entries/ann.yaml").game.seed)
    set_deal("closed/week-0", "2")
    command = "scores entries --like deals --site site"
    cli(f"{command} --show-open")
    every_page = set(files())
    assert cli(command).err == ""
    games = [name for name in files() if name.startswith("game-")]
    assert len(games) == 1 and len(every_page) == len(files()) + 3
    links = re.findall(r'href="(game-[^"]*)"', b"".join(files().values()).decode())
    assert set(links) == set(games)
    page = visit("site/index.html")
    page.locator(".deals a", has_text="week-1").click()
    assert texts_of(page)[0] == "1 ann same as bob unfinished 22 45"
    expect(page.locator(".legend")).to_contain_text("once this deal has closed")

    Path("deals/week-1.yaml").rename("deals/closed/week-1.yaml")
    cli(command)
    assert set(files()) == every_page
    assert "hid every game" in cli("scores entries --site site --hide-open").err
    assert not [name for name in files() if name.startswith("game-")]


def test_a_closed_deal_stays_hidden_while_its_cards_are_open_under_other_rules():
    set_deal("closed/week-1", "1")
    set_deal("week-2", "1", scoring="vegas")
    assert "Left out: 1 replay on other cards" in Path(publish(like="deals")).read_text("utf-8")
    assert not [name for name in files() if name.startswith("game-")]
    assert b"once every deal on these cards has closed" in b"".join(files().values())


@pytest.mark.parametrize("narrowing", [{}, {"player": "ann"}, {"seed": "2"}])
@pytest.mark.parametrize("new_name", [None, "best-game.html", "game.html.bak"])
def test_an_edited_page_that_must_now_be_hidden_is_named(new_name, narrowing):
    set_deal("week-1", "1")
    set_deal("closed/week-0", "2")
    publish(like="deals", hide_open=False)
    (page,) = Path("site").glob("game-bob-*")
    page.write_bytes(b"<!-- edited -->" + page.read_bytes())
    page = page.rename(page.with_name(new_name or page.name))
    before = files()
    with pytest.raises(solitaire.UsageError, match="still open") as refusal:
        publish(like="deals", **narrowing)
    assert refusal.value.file == str(page)
    assert files() == before


def test_pages_that_give_no_open_deal_away_may_stay():
    set_deal("week-1", "1")
    set_deal("closed/week-0", "2")
    publish(like="deals")
    (closed_game,), (open_deal,) = Path("site").glob("game-*"), Path("site").glob("deal-1-*")
    shutil.copy(closed_game, "site/best-game.html")
    Path("site/news.html").write_text(f'<a href="{open_deal.name}">This week</a>')
    before = files()
    publish(like="deals")
    assert files() == before
