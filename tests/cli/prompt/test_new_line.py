import pytest

import solitaire
from solitaire.dealing import DealRequest
from solitaire.library.saved_game import SavedGame
from solitaire_cli.dealing import deal_game
from solitaire_cli.prompt.new_line import new_line_options, read_new_line


def read(text, earlier=None, **rules):
    saved = SavedGame(solitaire.Replay(solitaire.deal("klondike", 1, **rules), player="ann"))
    return read_new_line(text, saved, earlier or DealRequest("klondike"))


@pytest.mark.parametrize(
    ("text", "game", "seed"),
    [
        ("7 # again", "klondike", "7"),
        ("solitaire 7", "klondike", "7"),
        ("Superstition my  seed", "superstition", "my  seed"),
        ("ann's #1", "klondike", "ann's"),
        ("a#b", "klondike", "a#b"),
        ("-5", "klondike", "-5"),
        ("--force superstition 7", "superstition", "7"),
        ("--seed='a #1' # why not", "klondike", "a #1"),
    ],
)
def test_the_game_and_seed(text, game, seed):
    request, force = read(text)
    replay = deal_game(request)
    assert (replay.game.name, replay.game.seed, replay.player) == (game, seed, "ann")
    assert force == ("--force" in text)


@pytest.mark.parametrize(
    ("before", "text", "after"),
    [
        ({"stock": "waste"}, "klondike --draw 1", ("waste", 1, "unlimited", "standard")),
        ({"draw": 2}, "--scoring vegas", ("waste", 2, 2, "vegas")),
        ({"scoring": "vegas"}, "--draw 1", ("waste", 1, 1, "vegas")),
        ({"scoring": "vegas"}, "--scoring standard", ("waste", 3, "unlimited", "standard")),
        ({"passes": 3}, "--stock cycle", ("cycle", 3, "unlimited", "standard")),
        ({"stock": "cycle", "scoring": "vegas"}, "", ("cycle", 3, "unlimited", "vegas")),
        ({"passes": "unlimited", "scoring": "vegas"}, "", ("waste", 3, "unlimited", "vegas")),
    ],
)
def test_rules_carry_over_as_far_as_they_fit(before, text, after):
    assert tuple(deal_game(read(text, **before)[0]).game.rules.values()) == after


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("--drwa 1", "No such option: --drwa"),
        ("--draw", "requires an argument"),
        ("--draw 4", "draw is 1, 2 or 3"),
        ("7 --seed 8", "given twice"),
        ("--deal -", "standard input"),
        ("-draw 1", "type --draw"),
        ("klondike —daily", "type --daily"),
        ("7 --daily", "not both"),
    ],
)
def test_mistakes_get_the_commands_errors(text, message):
    with pytest.raises(solitaire.UsageError, match=message):
        deal_game(read(text)[0])


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("daily", "--daily"),
        ("klondike easy", "--difficulty easy"),
        ("Vegas", "--scoring vegas"),
        ("klondik", "klondike"),
        ("draw 1", "--draw 1"),
        ("1", None),
        ("n", None),
    ],
)
def test_a_seed_that_looks_like_a_slip_gets_a_note(capsys, text, meant):
    assert read(text)[0].seed
    assert capsys.readouterr().err.partition("Did you mean ")[2] == (f"'new {meant}'?\n" if meant else "")


def test_a_difficulty_carries_over_to_random_deals_of_that_game():
    earlier = DealRequest("klondike", difficulty="hard")
    lines = ("", "--difficulty easy", "7", "--daily", "superstition")
    assert [read(line, earlier)[0].difficulty for line in lines] == ["hard", "easy", None, None, None]


def test_the_options_are_those_of_the_command(cli):
    page = cli("new --help").out
    assert {"--seed", "--draw", "--force"} <= new_line_options().keys()
    assert all(option in page for option in new_line_options())
