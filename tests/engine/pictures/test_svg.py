import re
from xml.etree import ElementTree

import pytest

import solitaire
from solitaire import pictures
from solitaire.core.cards import NAMES
from solitaire.core.scene import CARD_HEIGHT, CARD_WIDTH, scene_of
from tests.support import doc_images
from tests.support.real_cards import at_the_table
from tests.support.vectors import REPLAYS

EVERY_REPLAY = pytest.mark.parametrize("path", sorted(REPLAYS.glob("*.yaml")), ids=lambda path: path.stem)


def named_in(svg):
    return set(re.findall(r"sol-(\w\w)\b", svg)) & set(NAMES)


@pytest.mark.parametrize("path", doc_images.BOARDS, ids=lambda path: path.name)
def test_the_pictures_in_the_docs_are_current(path):
    assert path.read_text("utf-8") == doc_images.picture(path), "run: python -m tests.support.doc_images"


def test_a_picture_names_only_the_cards_on_show():
    game = solitaire.deal("klondike", "1", stock="waste")
    game.apply("d d")
    view = game.view()
    assert named_in(pictures.svg(game)) == {*view["turned"], *(pile["up"][0] for pile in view["piles"])}
    assert named_in(pictures.svg(game, show_hidden=True)) == set(NAMES)

    game = solitaire.deal("superstition", "2")
    assert named_in(pictures.svg(game)) == {"AC", "AD", "AH", "AS", "3S", "2D", "3H", "7D", "5C"}
    assert len(named_in(pictures.svg(game, show_hidden=True))) == 28


def test_the_order_of_the_hidden_cards_leaves_no_trace():
    deck = solitaire.deal("klondike", "1").deck
    games = [solitaire.deal("klondike", deck=cards) for cards in (deck, deck[:28] + deck[:27:-1])]
    assert len({pictures.svg(game) for game in games}) == 1
    assert len({pictures.svg(game, show_hidden=True) for game in games}) == 2


@EVERY_REPLAY
def test_every_card_has_one_place_on_the_felt(path):
    game = solitaire.load(path).game
    for number in range(0, game.move_count + 1, 3):
        for is_open in (False, True):
            scene = scene_of(game.at(number), is_open=is_open, names_every_card=True)
            named = [card.name for card in scene.cards if card.name]
            assert len(scene.cards) == (52 if game.name == "klondike" else 28)
            assert len(set(named)) == len(named) and (len(named) == len(scene.cards) or game.start_position)
            assert len({(card.pile, card.layer) for card in scene.cards}) == len(scene.cards)
            for card in scene.cards:
                assert 0 < card.x < scene.width - CARD_WIDTH and 0 < card.y < scene.height - CARD_HEIGHT


@pytest.mark.parametrize("stand_in", [None, "XX"])
def test_a_card_that_nobody_knows_shows_a_question_mark(stand_in):
    game = solitaire.deal("klondike", "1")
    view = game.view(show_hidden=True)
    view["hidden"]["piles"][6][:2] = view["hidden"]["stock"][:2] = [stand_in] * 2
    cards = game.kind.picture(view, game.rules, is_open=True).cards
    assert len({card.identity for card in cards}) == 52
    assert sum(card.face == "XX" for card in cards) == 4


@pytest.mark.parametrize("draw", [2, 3])
def test_the_playable_card_of_a_waste_lies_on_top_at_the_right(draw):
    game = solitaire.deal("klondike", "1", stock="waste", draw=draw)
    game.apply("d d")
    turned = [card for card in scene_of(game, is_open=False).cards if card.pile == "turned"]
    playable = game.view()["turned"][0]
    assert max(turned, key=lambda card: card.x).name == playable
    assert max(turned, key=lambda card: card.layer).name == playable


def test_the_open_picture_of_a_table_game_names_its_discards():
    game = solitaire.load(REPLAYS / "superstition-at-the-table.yaml").game.at(5)
    assert {"2D", "6H"} <= named_in(pictures.svg(game, show_hidden=True)) - named_in(pictures.svg(game))


def test_a_seed_stays_text():
    root = ElementTree.fromstring(pictures.svg(solitaire.deal("superstition", '<g>&"\uffff')))
    assert 'Superstition · seed <g>&"\\uffff' in root.itertext()


def test_a_notebook_shows_the_picture():
    game = solitaire.deal("klondike", "1")
    assert game._repr_svg_() == pictures.svg(game)


def test_a_table_game_shows_the_cards_that_were_named_and_no_others():
    seeded = solitaire.load(REPLAYS / "klondike-waste-draw-3-win.yaml").game.at(22)
    game = at_the_table(seeded)
    assert named_in(pictures.svg(game, at=3)) == named_in(pictures.svg(seeded, at=3))
    opened = pictures.svg(game, at=0, show_hidden=True)
    assert named_in(opened) == set(filter(None, seeded.observe().seen["deck"]))
    assert "at the table · ? is unknown" in opened
