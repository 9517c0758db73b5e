"""A replay may bring its own table of points and adjustments, and must gain nothing by them."""

import csv
import json
import os
from pathlib import Path

import pytest

import solitaire
from tests.support.vectors import FIXTURES

TABLE = {"turn_up": 5, "floor": 0}
BONUS = [{"after": 1, "points": 9000, "for": "bonus"}, {"after": 1, "points": -2}]


def write(name, scoring="standard", moves="47", seed="42", **keys):
    """On seed 42, the move 47 turns up a card."""
    os.makedirs("games", exist_ok=True)
    replay = {"game": "klondike", "seed": seed, "rules": {"scoring": scoring}, "moves": moves, "player": name}
    Path(f"games/{name}.json").write_text(json.dumps(replay | keys))
    return f"games/{name}.json"


def pin(rules, path="rules.json"):
    Path(path).write_text(json.dumps({"rules": rules}))
    return path


def test_adjustments_do_not_reach_a_minimum(cli):
    game = write("ann", adjustments=BONUS, result={"score": 9003})
    assert "9,000 unchecked points" in cli(f"verify {game} --min-score 5").out
    assert "the cards alone give 5" in cli(f"verify {game} --min-score 6", code=1).out
    cli(f"verify {write('bob', adjustments=[{'after': 1, 'points': -5}])} --min-score 5")


def test_a_minimum_needs_a_pinned_table(cli):
    game = write("ann", TABLE)
    assert "pin its table" in cli(f"verify {game} --min-score 0", code=1).out
    assert "pin its table" in cli(f"verify {write('empty', {})} --min-score 0", code=1).out
    cli(f"verify {game} --min-score 5 --rules {pin({'scoring': TABLE})}")
    cli(f"verify {game} --min-score 6 --rules rules.json", code=1)
    cli(f"verify {game} --min-score 5 --like {write('deal', TABLE, moves='')}")
    cli(f"verify {write('bob', 'windows')} --min-score 5")
    cheat = write("eve", TABLE | {"start": 999})
    for option in ("--rules rules.json", "--like games/deal.json"):
        assert "must not have start: 999" in cli(f"verify {cheat} --min-score 5 {option}", code=1).out


@pytest.mark.parametrize(
    ("rules", "difference"),
    [
        ({"scoring": {"turn_up": 6}}, "scoring must have turn_up: 5, not 6; scoring must have floor: 0"),
        ({"scoring": TABLE, "draw": 1}, "draw must be 3, not 1"),
        ({}, "not standard"),
    ],
)
def test_the_rules_that_differ_are_named(rules, difference):
    (report,) = solitaire.verify(write("ann", rules=rules), rules=Path(pin({"scoring": TABLE})))
    assert report.error.kind == "requirement" and difference in report.error.message


def test_rules_hold_on_any_cards_in_any_spelling(cli):
    write("ann", {"floor": 0, "win": 0, "turn_up": 5}, "d", seed="7")
    cli(f"verify games --rules {write('bob', TABLE)}")
    Path("other.yaml").write_text("{game: superstition, seed: 1}")
    assert "must be klondike" in cli("verify other.yaml --rules games/bob.json", code=1).out


def test_the_file_of_rules_may_lie_among_the_replays(cli):
    os.mkdir("games")
    rules = pin({"scoring": TABLE}, "games/rules.json")
    assert "no replay was found" in cli(f"verify games --rules {rules}", code=2).err
    write("ann", TABLE)
    summary = cli(f"verify games --rules {rules}").out.splitlines()[-1]
    assert "1 replay: 1 ok" in summary and summary.endswith(f"passed over 1 file of another type: {rules}")
    assert cli(f"verify games --rules {rules} --json").json["passed_over"]["names"] == [rules]
    assert "1 ok, 1 failed" in cli("verify games", code=1).out
    assert [report.ok for report in solitaire.verify("games", rules=rules)] == [True]
    false_claim = write("bob", TABLE, result={"score": 6})
    assert "claims score 6" in cli(f"verify games --rules {false_claim}", code=1).out


@pytest.mark.parametrize("text", ["", "{}", "rules: {scoring: {turnup: 5}}", "scoring: windows"])
def test_a_faulty_file_of_rules_is_bad_usage(cli, text):
    Path("rules.yaml").write_text(text)
    assert "rules.yaml" in cli(f"verify {write('ann')} --rules rules.yaml", code=2).err


def test_an_update_gains_nothing_and_a_report_spares_the_rules(cli):
    game, rules = write("ann", TABLE), pin({"scoring": TABLE})
    before = Path(game).read_text(), Path(rules).read_text()
    cli(f"verify {game} --update --min-score 1", code=1)
    cli(f"verify {game} --rules {rules} --junit {rules}", code=2)
    assert (Path(game).read_text(), Path(rules).read_text()) == before


def test_ranks_go_by_the_cards(cli, snapshot):
    write("ann")
    write("bob", moves="d", adjustments=BONUS)
    write("eve", {"start": 9999}, "d d", rules={"scoring": {"start": 9999}, "draw": 1})
    write("wendy", "windows", "d d d")
    cli("verify games")
    cli("scores games")
    cli("scores games --standings")
    assert cli.transcript == snapshot
    rows = csv.DictReader(cli("scores games --format csv").out.splitlines())
    assert [(row["score"], row["unchecked"]) for row in rows][:2] == [("5", "0"), ("0", "9000")]


def test_adjustments_do_not_hide_a_copy():
    write("ann")
    write("bob", adjustments=BONUS)
    (table,) = solitaire.scores("games").tables
    assert [(row.rank, row.same_as) for row in table.rows] == [(1, "bob"), (1, "ann")]


def test_the_site_shows_the_cards_score_and_spells_out_a_table(cli):
    write("ann", TABLE, adjustments=BONUS)
    assert "have no par" in cli("scores games --site site --par").err
    index = Path("site/index.html").read_text("utf-8")
    assert "turn_up 5" in index and "by the cards alone" in index
    (page,) = Path("site").glob("game-*.html")
    assert "9003" not in page.read_text("utf-8").replace(",", "")


def test_an_apps_games_make_one_table():
    (table,) = solitaire.scores(FIXTURES / "vectors/an-apps-own-scores.jsonl").tables
    assert table.own_decks and table.played == 10
