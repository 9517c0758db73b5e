"""Games from real programs verify under the published tables, and a wrong value in a table is found."""

import json
from pathlib import Path

import pytest
import yaml

import solitaire
from tests.support.vectors import FIXTURES, ROOT

TABLES = ROOT / "docs/examples/scoring"
APPS = sorted(table.stem for table in TABLES.glob("*.yaml"))


def games_of(app):
    return FIXTURES / "apps" / f"{app}.jsonl"


def rules_of(app):
    return yaml.safe_load((TABLES / f"{app}.yaml").read_text())["rules"]


def failures_under(app, **changes):
    """The messages if the app's games had been written with this table in place of its own."""
    rules = rules_of(app)
    rules["scoring"] |= changes
    games = [json.loads(line) | {"rules": rules} for line in games_of(app).read_text().splitlines()]
    Path("games.jsonl").write_text("\n".join(json.dumps(game) for game in games))
    return [report.error.message for report in solitaire.verify("games.jsonl") if report.error]


def test_each_table_has_games():
    assert sorted(games.stem for games in (FIXTURES / "apps").iterdir()) == APPS


@pytest.mark.parametrize("app", APPS)
def test_an_apps_own_scores_hold_under_its_table(app):
    reports = solitaire.verify(games_of(app), rules=TABLES / f"{app}.yaml", require="score")
    assert [report.error for report in reports] == [None] * 5
    assert [report.status for report in reports].count("won") == 2


@pytest.mark.parametrize("app", APPS)
def test_the_games_pin_every_value_of_the_table(app):
    for key, value in rules_of(app)["scoring"].items():
        assert failures_under(app, **{key: value + 1}), key


@pytest.mark.parametrize(
    ("app", "written", "played"),
    [
        ("aisleriot", {"foundation_to_pile": 1}, "with foundation_to_pile: -1"),
        ("aisleriot", {"turn_up": 5}, "without turn_up"),
        ("tswaters-klondike", {"waste_to_foundation": 10}, "with waste_to_foundation: 5"),
        ("tswaters-klondike-vegas", {"floor": 0}, "without floor"),
        ("solitaire95", {"free_turn_overs": 2}, "with free_turn_overs: 1"),
    ],
)
def test_every_failure_names_the_value_that_was_played(app, written, played):
    messages = failures_under(app, **written)
    assert messages
    for message in messages:
        assert played in message.partition("The table would give")[2]


def test_no_value_is_named_if_none_gives_the_claim():
    game = json.loads(games_of("aisleriot").read_text().splitlines()[0])
    Path("game.json").write_text(json.dumps(game | {"moves": ["d"], "result": {"score": 7}}))
    (report,) = solitaire.verify("game.json")
    assert report.error.message == "the result claims score 7, but the replay gives 0"
