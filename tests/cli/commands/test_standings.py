import os
import shutil
from pathlib import Path

import pytest

import solitaire
from tests.support.vectors import REPLAYS

WIN = solitaire.load(REPLAYS / "klondike-cycle-win.yaml").game


def enter(name, game, player, **details):
    os.makedirs("entries", exist_ok=True)
    solitaire.save(solitaire.Replay(game, player=player, **details), f"entries/{name}.yaml")


def set_deals(*games):
    os.mkdir("deals")
    for number, game in enumerate(games, start=1):
        solitaire.save(game.at(0), f"deals/week-{number}.yaml")


def after(moves, *deal, **rules):
    game = solitaire.deal(*deal, **rules)
    game.apply(moves)
    return game


def figures(standings):
    keys = ("rank", "player", "deals", "won", "total", "mean")
    return [tuple(row[key] for key in keys) for row in standings["rows"]]


@pytest.fixture
def _club():
    other = after("47", "klondike", 42)
    assert other.score == 5
    set_deals(WIN, other)
    enter("ann-1", WIN, "ann")
    enter("ann-1-worse", WIN.at(50), "ann")
    enter("ann-2", other, "ann")
    enter("bob-1", WIN.at(50), "bob", hints=1)
    enter("cy-2", after("47 d", "klondike", 42), "cy")
    enter("dan-2", after("d 47", "klondike", 42), "dan")


@pytest.mark.usefixtures("_club")
def test_each_players_best_game_on_each_deal_counts(cli):
    (standings,) = cli("scores entries --standings --json").json["standings"]
    part = WIN.at(50).score
    assert figures(standings) == [
        (1, "ann", 2, 1, WIN.score + 5, (WIN.score + 5) / 2),
        (2, "bob", 1, 0, part, part),
        (3, "cy", 1, 0, 5, 5),
        (3, "dan", 1, 0, 5, 5),
    ]
    assert [(deal["seed"], len(deal["rows"])) for deal in standings["deals"]] == [("1", 3), ("42", 3)]
    assert "standings" not in cli("scores entries --json").json


@pytest.mark.usefixtures("_club")
def test_formats(cli, snapshot):
    cli("scores entries")
    cli("scores entries --standings")
    cli("scores entries --standings --format markdown --top 2")
    cli("scores entries --standings --format csv")
    assert cli.transcript == snapshot


def test_missing_a_vegas_deal_is_no_better_than_losing_it(cli):
    games = [after("d", "klondike", seed, scoring="vegas") for seed in (1, 2, 3)]
    set_deals(*games)
    enter("ann-1", games[0], "ann")
    enter("ann-2", games[1], "ann")
    enter("bob-1", games[0], "bob")
    (standings,) = cli("scores entries --standings --like deals --json").json["standings"]
    assert figures(standings) == [(1, "ann", 2, 0, -156, -52), (1, "bob", 1, 0, -156, -52)]


def test_a_deck_that_may_be_stacked_stays_out_of_the_seeded_standings():
    enter("ann", WIN.at(9), "ann")
    enter("bob", after(" ".join(WIN.moves), "klondike", deck=WIN.deck), "bob")
    assert len(solitaire.scores("entries", standings=True).standings) == 2
    set_deals(WIN)
    (standings,) = solitaire.scores("entries", like="deals", standings=True).standings
    assert ([row.player for row in standings.rows], len(standings.deals)) == (["bob", "ann"], 1)


def test_a_copy_is_marked_however_it_is_written_and_whatever_is_shown(cli):
    enter("ann", after("47 d d", "klondike", 42), "ann")
    enter("ann-again", after("47 d d", "klondike", 42), "ann")
    enter("cy", after("d 47 d", "klondike", 42), "cy")
    Path("entries/bob.yaml").write_text("game: klondike\nseed: 42\nplayer: bob\nmoves: 4-7 DD\n")
    (table,) = cli("scores entries --json").json["tables"]
    assert {row["player"]: row.get("same_as") for row in table["rows"]} == {
        "ann": "bob",
        "bob": "ann",
        "cy": None,
    }
    assert solitaire.scores("entries", player="bob").tables[0].rows[0].same_as == "ann"


def test_equal_superstition_games_are_no_copies():
    game = solitaire.load(REPLAYS / "superstition-complete.yaml").game
    enter("ann", game, "ann")
    enter("bob", game, "bob")
    assert [row.same_as for row in solitaire.scores("entries").tables[0].rows] == [None, None]


def test_par_is_of_the_deal(cli, snapshot):
    games = [after("1 2 3 4", "superstition", seed) for seed in (1, 2)]
    set_deals(*games)
    enter("ann", games[0], "ann")
    pars = [solitaire.solve(game.at(0)).score for game in games]
    found = cli("scores entries --like deals --standings --par --json").json
    assert [deal["par"] for deal in found["standings"][0]["deals"]] == pars
    assert found["tables"][0]["rows"][0]["par"] == pars[0]
    cli.transcript = ""
    cli("scores entries --like deals --standings --par")
    cli("scores entries --par")
    cli("scores entries --par --format csv")
    assert cli.transcript == snapshot


@pytest.mark.usefixtures("_club")
@pytest.mark.parametrize(
    ("options", "failing", "reason"),
    [
        ("--require unassisted", ["bob-1"], "counts undos or hints"),
        ("--player ann", ["bob-1", "cy-2", "dan-2", "other"], "must be 'ann'"),
        ("--like deals", ["other"], "the cards are not"),
    ],
)
def test_demands(cli, options, failing, reason):
    enter("other", after("d", "klondike", 7), None)
    failed = [one for one in cli(f"verify entries --json {options}", code=1).json["replays"] if one["error"]]
    assert [Path(one["file"]).stem for one in failed] == failing
    assert all(reason in one["error"]["message"] for one in failed)


@pytest.mark.parametrize("command", ["verify", "scores"])
def test_an_empty_folder_to_match_lets_nothing_pass(cli, command):
    shutil.copy(REPLAYS / "klondike-cycle-win.yaml", "win.yaml")
    os.mkdir("deals")
    assert "nothing to match" in cli(f"{command} win.yaml --like deals", code=2).err


@pytest.mark.usefixtures("_club")
def test_deals_are_named_after_their_files_and_keep_their_order_when_closed(cli):
    os.mkdir("deals/closed")
    os.rename("deals/week-1.yaml", "deals/closed/week-1.yaml")
    solitaire.save(solitaire.deal("klondike", 3), "deals/week-10.yaml")
    solitaire.save(solitaire.deal("superstition", 3), "deals/bonus.yaml")
    found = cli("scores entries --like deals --standings --json").json["standings"]
    assert [[(deal["name"], deal["closed"]) for deal in one["deals"]] for one in found] == [
        [("week-1", True), ("week-2", False), ("week-10", False)],
        [("bonus", False)],
    ]
    printed = cli("scores entries --like deals --standings --title 'Spring *cup*' --format markdown").out
    assert printed.startswith("# Spring \\*cup\\*\n") and "Nobody has played yet." in printed


def test_par_has_the_fewest_moves(cli):
    start = solitaire.deal("klondike", position="foundations: QC QD QH QS; 1: KC; 2: KD; 3: KH; 4: KS")
    enter("ann", after("15 5f 2f 3f 4f", "klondike", position=start.start_position), "ann")
    found = cli("scores entries --standings --par --json").json
    for one in (found["tables"][0]["rows"][0], found["standings"][0]["deals"][0]):
        assert (one["par_move_count"], one["par_move_count_proven"]) == (4, True)


@pytest.mark.usefixtures("_club")
def test_a_site_is_written_beside_what_is_printed(cli):
    printed = cli("scores entries").out
    assert cli("scores entries --site site").out == f"{printed}Wrote the site: site/index.html\n"
    index = cli("scores entries --site site --json").json["site"]
    assert "bob" in Path(index).read_text("utf-8")
    assert "needs files" in cli("scores - --site site", code=2).err


@pytest.mark.parametrize("asked", ["Ren\u00e9e", "Rene\u0301e"])
def test_a_name_is_one_player_however_its_accents_were_typed(asked):
    enter("a", after("72 64", "klondike", 1), "Ren\u00e9e")
    enter("b", after("72 64", "klondike", 1), "Rene\u0301e")
    enter("c", after("47", "klondike", 42), "Rene\u0301e")
    (row,) = solitaire.scores("entries", player=asked, standings=True).standings[0].rows
    assert (row.player, row.total, row.same_as) == ("Ren\u00e9e", 15, None)
    assert solitaire.stats("entries", player=asked).groups[0].played == 3


def test_entries_that_like_leaves_out_are_named_with_the_reason(cli):
    set_deals(WIN)
    enter("ann", WIN, "ann")
    enter("bob", after("47", "klondike", 42), "bob")
    enter("cy", after("d", "klondike", WIN.seed, scoring="vegas"), "cy")
    command = "scores entries --like deals"
    for shown in (
        cli(command).out,
        cli(f"{command} --format markdown").out,
        cli(f"{command} --format csv").err,
    ):
        heading, *_, bob, cy = shown[shown.index("Left out") :].splitlines()
        assert heading.startswith("Left out 2 replays")
        assert "bob.yaml" in bob and "the cards are not those of seed" in bob
        assert "cy.yaml" in cy and "the rules must be" in cy
    left_out = solitaire.scores("entries", like="deals", player="bob").to_dict()["left_out"]
    assert [(Path(one["file"]).name, one["error"]["kind"]) for one in left_out] == [
        ("bob.yaml", "requirement")
    ]
